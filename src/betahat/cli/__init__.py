"""The `betahat` command. Each subcommand loads what it needs only when it runs."""

import sys
from typing import Any

import typer

from betahat.cli.commands import app
from betahat.cli.contributing import contributing
from betahat.cli.export import export
from betahat.errors import BetahatError
from betahat.language import say, sentences

app.add_typer(export, name="export")
app.add_typer(contributing)


def _worded(error: Any) -> str:
    """Typer's complaint about a command line, in the user's language."""
    if parameter := getattr(error, "param", None):
        name = parameter.opts[0] if parameter.opts[0][0] == "-" else parameter.opts[0].upper()
        low, high = getattr(parameter, "min", None), getattr(parameter, "max", None)
        key = "missing" if not error.message else "range" if high else "invalid"
        cause = say(f"cli.usage.{key}", name=name, low=low, high=high)
    elif option := getattr(error, "option_name", None):
        key = "unknown" if hasattr(error, "possibilities") else "invalid"
        cause = say(f"cli.usage.{key}", name=option)
    else:
        cause = say("cli.usage.unreadable")
    command = error.ctx.command_path if error.ctx else "betahat"
    return sentences(cause, say("cli.usage.see", command=f"{command} --help"))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # β̂ must print under any locale
        stream.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    try:
        sys.exit(app(standalone_mode=False))
    except BetahatError as error:
        sys.exit(str(error))
    except typer.TyperException as error:
        if error.format_message():  # without arguments, the help has been shown instead
            print(_worded(error), file=sys.stderr)
        sys.exit(2)
