"""What the subcommands share: the language, common options, and a progress bar."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from betahat.errors import set_language
from betahat.files import Track
from betahat.language import available, say
from betahat.language.choice import system_language

if TYPE_CHECKING:
    from betahat.homework.assignment import Assignment

set_language(system_language())  # first, since the help texts are worded on import


def _speak(lang: str | None) -> str | None:
    if lang:
        set_language(lang)
    return lang


def option(key: str, *names: str, **settings: Any) -> Any:
    """An option whose help is the message `cli.options.<key>`."""
    return typer.Option(*names, help=say(f"cli.options.{key}", languages=available()), **settings)


Lang = Annotated[str | None, option("lang", callback=_speak, is_eager=True)]
Out = Annotated[Path, option("out")]
Seed = Annotated[str | None, option("seed")]
Source = Annotated[str, typer.Argument(metavar="NAME|FILE.toml")]


def assignment_in(source: str, handed_out: bool = False) -> "Assignment":
    from betahat.homework.assignment import read_assignment

    assignment = read_assignment(source, handed_out)
    for note in assignment.notes:
        print(note)
    return assignment


def progress_bar(key: str) -> Track:
    from rich.console import Console
    from rich.progress import track

    def tracked(items: Iterable[Any], total: int | None = None) -> Iterable[Any]:
        return track(items, say(key), total=total, console=Console(stderr=True))

    return tracked
