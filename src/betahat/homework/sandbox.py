"""Running a student's function in a process of its own, inside bubblewrap.

Only what it returns comes back. The right answers never enter that process.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from betahat import limits
from betahat.language import Message
from betahat.practice.coding import Cases
from betahat.practice.tasks import Outcome

PROGRAM = (Path(__file__).parent / "sandboxed.py").read_text("utf-8")
PACKAGES = [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
PACKAGES.append(str(Path(np.__file__).parents[1]))
# The interpreter itself: a virtual environment's lies in a folder that the sandbox does not see.
PYTHON = str(Path(getattr(sys, "_base_executable", sys.executable)).resolve())
SYSTEM = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")


def _bubblewrap(program: str) -> list[str]:
    """No network, no other process, nothing to write to, and nothing to read but libraries."""
    readable = [*SYSTEM, PYTHON, f"{sys.base_prefix}/lib", f"{sys.base_prefix}/lib64", *PACKAGES]
    return [
        *(program, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"),
        *(word for path in readable for word in ("--ro-bind-try", path, path)),
        *("--dev-bind", "/dev/null", "/dev/null", "--remount-ro", "/", "--chdir", "/"),
    ]


def confined(cells: Sequence[str], name: str, cases: Cases) -> list[Outcome] | None:
    """What the cells' function gives in each case; None where there is no working bubblewrap."""
    program = shutil.which("bwrap")
    return _run([*_bubblewrap(program), PYTHON], cells, name, cases) if program else None


def unconfined(cells: Sequence[str], name: str, cases: Cases) -> list[Outcome] | None:
    """With the same limits, but free to read, write and connect as the user is."""
    return _run([sys.executable], cells, name, cases)


def outcomes(cells: Sequence[str], name: str, cases: Cases, trusted: bool) -> list[Outcome] | None:
    """In the sandbox. Where there is none, `trusted` code runs without it."""
    if (found := confined(cells, name, cases)) or not trusted:
        return found
    # An empty cell tells whether it was the sandbox that failed, or the student's code that spoilt it.
    return None if confined([""], name, cases) else unconfined(cells, name, cases)


def _run(python: list[str], cells: Sequence[str], name: str, cases: Cases) -> list[Outcome] | None:
    if max(map(len, cells)) > limits.FUNCTION_LENGTH:
        return [Message("practice.function.too_long", limit=limits.FUNCTION_LENGTH)] * len(cases)
    allowed = {
        "CPU": limits.FUNCTION_SECONDS,
        "AS": limits.FUNCTION_MEMORY,
        "FSIZE": limits.FUNCTION_OUTPUT,
        **{"NOFILE": 64, "NPROC": 0, "CORE": 0},
    }
    request: dict[str, object] = {"cells": cells, "name": name, "cases": cases}
    request |= {"limits": allowed, "packages": PACKAGES}
    environment = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
    if os.name == "nt":  # where Python does not start without these
        environment |= {key: os.environ.get(key, "") for key in ("SYSTEMROOT", "PATH")}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as results,
    ):
        with contextlib.suppress(subprocess.TimeoutExpired, OSError):
            subprocess.run(
                [*python, "-I", "-S", "-B", "-c", PROGRAM],
                input=json.dumps(request).encode(),
                stdout=results,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=environment,
                timeout=limits.FUNCTION_WAIT,
            )
        results.seek(0)
        ready, *lines = results.read(limits.FUNCTION_OUTPUT).split(b"\n", len(cases) + 1)
    if ready.strip() != b'"ready"':
        return None  # the fault is not the student's
    return [_outcome(line) for line in [*lines, *[b""] * len(cases)][: len(cases)]]


def _outcome(line: bytes) -> Outcome:
    """The student's code could have written anything here."""
    try:
        outcome = json.loads(line)
        if "error" in outcome:
            return str(outcome["error"])[:300]
        if "type" in outcome:
            return Message("practice.function.not_numbers", kind=str(outcome["type"])[:60])
        return None if outcome["value"] is None else np.array(outcome["value"], float)
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
        return Message("practice.function.stopped", seconds=limits.FUNCTION_SECONDS)
