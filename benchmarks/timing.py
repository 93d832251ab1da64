"""What the benchmarks share: the best of several runs, seeded data, and a Markdown table."""

import time

import numpy as np
import pandas as pd


def best(action, seconds=1.5):
    """Milliseconds for the quickest of at least three runs."""
    times = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def sample(n, k, decimals=2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(50, 10, (n, k))
    y = 900 + X @ rng.normal(size=k) + rng.normal(0, 10, n)
    X, y = (X, y) if decimals is None else (X.round(decimals), y.round(decimals))
    names = [f"x{j + 1}" for j in range(k)]
    return f"y ~ {' + '.join(names)}", pd.DataFrame(X, columns=names).assign(y=y)


def flats(n):
    """Data as they are met with: mixed precision, a column of text, and gaps."""
    rng = np.random.default_rng(3)
    data = pd.DataFrame({"area": rng.uniform(20, 200, n).round(1), "age": rng.integers(0, 120, n)})
    data["distance"], data["kind"] = (
        rng.lognormal(1, 0.5, n),
        rng.choice(["flat", "house", "loft"], n),
    )
    data["price"] = (50_000 + 2500 * data.area - 300 * data.age + rng.normal(0, 9000, n)).round(-1)
    data.loc[rng.random(n) < 0.03, "area"] = np.nan
    return data


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")


def versus(ours, theirs):
    return f"{ours:.3g}", f"{theirs:.4g}", f"{theirs / ours:.1f}×"


def line(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
