"""Set betahat up in .venv, the first time, and run it.

python run.py start [DIR] [--lang L]    open the course; any other betahat command works too
python run.py test [PYTEST OPTIONS]     run the tests
python run.py lint                      run ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")


def run(*command, cwd=None):
    environment = {**os.environ, "PATH": f"{TOOLS}{os.pathsep}{os.getenv('PATH', '')}"}
    with subprocess.Popen(list(map(str, command)), cwd=cwd, env=environment) as process:
        while process.returncode is None:
            try:
                process.wait()
            except KeyboardInterrupt:  # the program gets it too, and decides
                continue
    if process.returncode:
        sys.exit(process.returncode)


def install(extras):
    """At the versions in constraints.txt, unless BETAHAT_NEWEST is set."""
    pins = [] if os.getenv("BETAHAT_NEWEST") else ["--constraint", "constraints.txt"]
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = (
        TOOLS.parent
        / f"installed-{hashlib.sha256(recipe + repr((extras, pins)).encode()).hexdigest()[:12]}"
    )
    if not done.exists():
        print("Installing into .venv. This takes a few minutes, once.", flush=True)
        if not (TOOLS / "pip").exists() and not (TOOLS / "pip.exe").exists():
            venv.create(TOOLS.parent, with_pip=True)
        run(PYTHON, "-m", "pip", "install", "--editable", f".{extras}", *pins, cwd=ROOT)
        done.touch()


def main(command="--help", *options):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("betahat needs Python 3.11 or later.")
    if command == "test":
        install("[test,peers]" if os.getenv("CI") else "[test]")
        run(PYTHON, "-m", "pytest", "--numprocesses=auto", *options, cwd=ROOT)
    elif command == "lint":
        install("[lint]")
        for check in ("ruff check .", "ruff format --check .", "mypy", "lint-imports"):
            tool, *arguments = check.split()
            run(TOOLS / tool, *arguments, cwd=ROOT)
    else:
        install("")
        run(PYTHON, "-m", "betahat", command, *options)


if __name__ == "__main__":
    main(*sys.argv[1:])
