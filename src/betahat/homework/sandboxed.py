"""The program that runs a student's function. It is passed as text, and imports nothing of ours.

It reads a request as JSON, and writes a line of JSON when it is ready and after each call.
"""

import contextlib
import json
import os
import sys
from typing import Any


def restrict(limits: dict[str, int]) -> None:
    if sys.platform != "win32":
        import resource

        for name, limit in limits.items():
            # Linux has them all; macOS refuses the one on memory.
            with contextlib.suppress(*[ValueError, OSError] * (sys.platform != "linux")):
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def described(error: BaseException) -> dict[str, str]:
    return {"error": f"{type(error).__name__}: {error}"[:300]}


def main() -> None:
    request, results = json.load(sys.stdin), os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what the student prints goes where errors go: nowhere
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    sys.path.append(request["packages"])
    sys.modules["betahat"] = None  # type: ignore[assignment]  # it would do the student's work
    import numpy as np

    def report(outcome: Any) -> None:
        print(json.dumps(outcome), file=results, flush=True)

    restrict(request["limits"])
    report("ready")
    name, names = request["name"], dict[str, Any](np=np, __name__="answer")
    failure = described(NameError(f"name {name!r} is not defined"))
    try:
        exec(compile(request["source"], "cell", "exec"), names)
    except BaseException as error:  # a failing trial below the definition does no harm
        failure = described(error)
    for case in request["cases"]:
        try:
            if name not in names:
                report(failure)
                continue
            value = names[name](*(np.array(argument, float) for argument in case))
            blank = value is None or value is ...
            report({"value": None if blank else np.asarray(value, float).tolist()})
        except BaseException as error:
            report(described(error))
    os._exit(0)  # without waiting for anything that the student's code left behind


if __name__ == "__main__":
    main()
