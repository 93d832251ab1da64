"""`betahat export`: the lecturer's kit."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from betahat.cli.options import Lang, Out, Seed, Source, assignment_in, option, progress_bar
from betahat.files import writing
from betahat.language import available, current, say

export = typer.Typer(help=say("cli.export.help"), no_args_is_help=True)
Variants = Annotated[int, option("variants", min=1, max=1000)]
Lessons = Annotated[list[int] | None, typer.Argument(min=1, max=19)]


def _export(out: Path, write: Callable[[], Path]) -> None:
    with writing(out):
        path = write()
    print(say("cli.written", path=path))


@export.command(help=say("cli.export.site"))
def site(out: Out, lang: Lang = None) -> None:
    from betahat.course.export.site import write_site

    languages = [current()] if lang else available()
    _export(out, lambda: write_site(out, languages, progress_bar("cli.export.working")))


@export.command(help=say("cli.export.slides"))
def slides(out: Out, lessons: Lessons = None, lang: Lang = None) -> None:
    from betahat.course.export.slides import write_slides

    _export(out, lambda: write_slides(out, lessons or (), progress_bar("cli.export.working")))


@export.command(help=say("cli.export.worksheet"))
def worksheet(
    out: Out,
    source: Source = "by-hand",
    variants: Variants = 4,
    seed: Seed = None,
    lang: Lang = None,
) -> None:
    from betahat.course.export.worksheet import write_worksheets

    _export(out, lambda: write_worksheets(out, assignment_in(source), variants, seed))


@export.command(help=say("cli.export.nbgrader"))
def nbgrader(out: Out, source: Source = "by-hand", seed: Seed = None, lang: Lang = None) -> None:
    from betahat.course.export.nbgrader import write_source

    _export(out, lambda: write_source(out, assignment_in(source), seed))


@export.command(help=say("cli.export.moodle"))
def moodle(
    out: Out,
    source: Source = "by-hand",
    variants: Variants = 20,
    seed: Seed = None,
    lang: Lang = None,
) -> None:
    from betahat.course.export.moodle import write_bank

    _export(out, lambda: write_bank(out, assignment_in(source), variants, seed))
