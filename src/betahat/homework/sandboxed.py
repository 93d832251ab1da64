"""The program that runs a student's function. It is passed as text, and imports nothing of ours.

It reads a request as JSON, and writes a line of JSON when it is ready and after each call.
"""

import ast
import json
import os
import re
import sys
from typing import Any

IPYTHON_LINE = re.compile(r"(?m)^([ \t]*)(?:[%!].*|[\w.]+\?\??[ \t]*)$")


def restrict(limits: dict[str, int]) -> None:
    if sys.platform != "win32":
        import resource

        for name, limit in limits.items():
            try:
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))
            except (ValueError, OSError):
                if sys.platform == "linux":  # macOS always refuses the limit on memory
                    raise


def described(error: BaseException) -> dict[str, str]:
    return {"error": f"{type(error).__name__}: {error}"[:300]}


def statements(cell: str) -> list[ast.stmt]:
    """Without IPython's own commands, and without the trials that follow the last definition."""
    try:
        body = ast.parse(cell, "cell").body
    except SyntaxError:
        body = ast.parse(IPYTHON_LINE.sub(r"\1pass", cell), "cell").body
    while body and isinstance(body[-1], ast.Expr | ast.For | ast.While):
        body.pop()
    return body


def define(cells: list[str], names: dict[str, Any]) -> list[BaseException]:
    """A line that fails, perhaps for want of the notebook, does not stop the rest."""
    errors: list[BaseException] = []
    for cell in cells:
        try:
            for statement in statements(cell):
                try:
                    exec(compile(ast.Module([statement], []), "cell", "exec"), names)
                except Exception as error:
                    errors.append(error)
        except BaseException as error:
            errors.append(error)
    return errors


def ignore_plots() -> None:
    """Matplotlib needs a folder to write to, and a picture earns nothing here."""
    from unittest.mock import MagicMock

    sys.modules["matplotlib"] = library = MagicMock()
    sys.modules["matplotlib.pyplot"] = library.pyplot
    library.pyplot.subplots.return_value = MagicMock(), MagicMock()


def main() -> None:
    request, results = json.load(sys.stdin), os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what the student prints goes where errors go: nowhere
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    sys.path += request["packages"]
    sys.modules["betahat"] = None  # type: ignore[assignment]  # it would do the student's work
    if any("matplotlib" in cell for cell in request["cells"]):
        ignore_plots()
    import numpy as np

    def report(outcome: Any) -> None:
        print(json.dumps(outcome), file=results, flush=True)

    def called(function: Any, case: list[Any]) -> dict[str, Any]:
        value = function(*(np.array(argument, float) for argument in case))
        try:
            return {
                "value": None
                if value is None or value is ...
                else np.asarray(value, float).tolist()
            }
        except (TypeError, ValueError):
            return {"type": type(value).__name__}

    restrict(request["limits"])
    report("ready")
    name, names = request["name"], dict[str, Any](np=np, display=print, __name__="answer")
    errors = define(request["cells"], names)
    for case in request["cases"]:
        try:
            report(called(eval(name, names), case))
        except NameError as error:  # often only the echo of a line that failed
            causes = (e for e in errors if isinstance(e, SyntaxError | ImportError))
            report(described(next(causes, error)))
        except BaseException as error:
            report(described(error))
    os._exit(0)  # without waiting for anything that the student's code left behind


if __name__ == "__main__":
    main()
