"""The subcommands for those who write or translate lessons. The help does not list them."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from betahat.cli.options import Lang, progress_bar
from betahat.language import available, current, say

contributing = typer.Typer()


@contributing.command(hidden=True)
def translations(
    lang: str, names: Annotated[list[str] | None, typer.Argument()] = None, accept: bool = False
) -> None:
    """List what is missing, stale or inconsistent in the files whose names start like this.

    With --accept, first record that they translate the English as it is now.
    """
    from betahat.course import translations

    if accept:
        translations.accept(lang, names or [""])
    sys.exit("\n".join(translations.faults(lang, names or [""])) or None)


@contributing.command(help=say("cli.build.help"), hidden=True)
def build(
    numbers: Annotated[list[int] | None, typer.Argument()] = None,
    lang: Lang = None,
    out: Path = Path(),
    jobs: int = 2,
) -> None:
    from concurrent.futures import ProcessPoolExecutor

    from betahat.course import assembly, build

    pages = [
        page
        for code in ([current()] if lang else available())
        for page in assembly.pages(code)
        if not numbers or page.number in numbers
    ]
    with ProcessPoolExecutor(jobs) as pool:
        built = pool.map(partial(build.build, root=out), pages)
        list(progress_bar("cli.start.writing")(built, len(pages)))
    print(say("cli.written", path=out.resolve()))
