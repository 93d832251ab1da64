"""The `betahat` command. Each command loads what it needs only when it runs."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from betahat.errors import BetahatError, known_language, set_language
from betahat.language import available, current, say
from betahat.language.choice import system_language

T = TypeVar("T")
USUAL_FOLDER = "betahat-course"
set_language(system_language())  # first, since the help texts are worded below
app = typer.Typer(
    help=say("cli.help"), no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)

Lang = Annotated[str | None, typer.Option(help=say("cli.options.lang", languages=available()))]


def tracked(items: Iterable[T], key: str, total: int | None = None) -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track

    return track(items, say(key), total=total, console=Console(stderr=True))


@app.command(
    help=say("cli.start.help"),
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def start(
    context: typer.Context,
    place: Annotated[str, typer.Argument(metavar="DIR")] = USUAL_FOLDER,
    lang: Lang = None,
    launch: Annotated[bool, typer.Option(help=say("cli.options.launch"))] = True,
) -> None:
    from betahat.course import start as course

    set_language(lang or current())
    is_option = place.startswith("-")  # one of JupyterLab's, with no DIR before it
    folder, options = Path(USUAL_FOLDER if is_option else place), [place] * is_option + context.args
    written, kept = course.install(
        folder, current(), lambda pages: tracked(pages, "cli.start.writing")
    )
    print(say("cli.start.done", written=written, kept=kept, folder=folder))
    if launch:
        print(say("cli.start.opening"), flush=True)
        raise typer.Exit(course.launch(folder, current(), options))


@app.command(help=say("cli.explain.help"))
def explain(
    file: Path,
    formula: str,
    lang: Lang = None,
    out: Annotated[Path | None, typer.Option(help=say("cli.options.out_file"))] = None,
    step: Annotated[str | None, typer.Option(help=say("cli.options.step"))] = None,
    drop_dependent: Annotated[
        bool, typer.Option("--drop-dependent", help=say("cli.options.drop_dependent"))
    ] = False,
    encoding: Annotated[str | None, typer.Option(help=say("cli.options.encoding"))] = None,
    decimal: Annotated[str | None, typer.Option(help=say("cli.options.decimal"))] = None,
    sheet: Annotated[str | None, typer.Option(help=say("cli.options.sheet"))] = None,
) -> None:
    from betahat.fitting import regress

    set_language(lang or current())
    # Under an ASCII locale, Python leaves the bytes of a name like вес undecoded.
    formula = formula.encode(errors="surrogateescape").decode(errors="replace")
    if out and out.exists() and file.exists() and out.samefile(file):
        raise BetahatError("output_is_input", file=str(out))
    fit = regress(
        formula,
        file,
        drop_dependent=drop_dependent,
        encoding=encoding,
        decimal=decimal,
        sheet=sheet,
    )
    explanation = fit.explain(step)
    if out:
        explanation.save(out)
    print(say("cli.written", path=out) if out else explanation)


Out = Annotated[Path, typer.Option(help=say("cli.options.out"))]
Source = Annotated[str, typer.Argument(metavar="NAME|FILE.toml")]


@app.command(help=say("cli.assign.help"))
def assign(
    source: Source,
    roster: Annotated[Path, typer.Option(help=say("cli.options.roster"))],
    out: Out,
    lang: Lang = None,
) -> None:
    from betahat.homework import assigning
    from betahat.homework.assignment import read_assignment
    from betahat.homework.roster import read_roster

    set_language(lang or current())
    added, kept = assigning.assign(
        read_assignment(source),
        read_roster(roster),
        out,
        lambda items: tracked(items, "cli.assign.working"),
    )
    print(say("cli.assign.done", added=added, kept=kept, folder=out / "students"))


@app.command(help=say("cli.grade.help"))
def grade(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    submissions: Path,
    out: Out,
    gradebook: Annotated[Path | None, typer.Option(help=say("cli.options.gradebook"))] = None,
    column: Annotated[str | None, typer.Option(help=say("cli.options.column"))] = None,
    lang: Lang = None,
) -> None:
    from betahat.homework import grading

    set_language(lang or current())
    marks = grading.grade(
        folder,
        submissions,
        out,
        gradebook,
        column,
        lambda items: tracked(items, "cli.grade.working"),
    )
    marked = sum(student.score is not None for student in marks)
    print(say("homework.report.marked", marked=marked, students=len(marks)))
    print(say("cli.grade.done", report=out / "report.html"))


export = typer.Typer(help=say("cli.export.help"), no_args_is_help=True)
app.add_typer(export, name="export")
Variants = Annotated[int, typer.Option(min=1, max=1000, help=say("cli.options.variants"))]
Lessons = Annotated[list[int] | None, typer.Argument(min=1, max=19)]


@export.command(help=say("cli.export.site"))
def site(out: Out, lang: Lang = None) -> None:
    from betahat.course.export.site import write_site

    set_language(lang or current())
    languages = [current()] if lang else available()
    _export(
        out,
        lambda: write_site(
            out, languages, lambda items, n: tracked(items, "cli.export.working", n)
        ),
    )


@export.command(help=say("cli.export.slides"))
def slides(out: Out, lessons: Lessons = None, lang: Lang = None) -> None:
    from betahat.course.export.slides import write_slides

    set_language(lang or current())
    _export(
        out,
        lambda: write_slides(
            out, lessons or (), lambda items, n: tracked(items, "cli.export.working", n)
        ),
    )


@export.command(help=say("cli.export.worksheet"))
def worksheet(
    out: Out, source: Source = "by-hand", variants: Variants = 4, lang: Lang = None
) -> None:
    from betahat.course.export.worksheet import write_worksheets

    set_language(lang or current())
    _export(out, lambda: write_worksheets(out, source, variants))


@export.command(help=say("cli.export.nbgrader"))
def nbgrader(out: Out, source: Source = "by-hand", lang: Lang = None) -> None:
    from betahat.course.export.nbgrader import write_source

    set_language(lang or current())
    _export(out, lambda: write_source(out, source))


@export.command(help=say("cli.export.moodle"))
def moodle(
    out: Out, source: Source = "by-hand", variants: Variants = 20, lang: Lang = None
) -> None:
    from betahat.course.export.moodle import write_bank

    set_language(lang or current())
    _export(out, lambda: write_bank(out, source, variants))


def _export(out: Path, write: Callable[[], Path]) -> None:
    try:
        print(say("cli.written", path=write()))
    except OSError:
        raise BetahatError("cannot_write", file=str(out)) from None


@app.command(hidden=True)
def translations(
    lang: str, names: Annotated[list[str] | None, typer.Argument()] = None, accept: bool = False
) -> None:
    """List what is missing, stale or inconsistent in the files whose names start like this.

    With --accept, first record that they translate the English as it is now.
    """
    from betahat.course import translations

    if accept:
        translations.accept(lang, names or [""])
    faults = list(translations.faults(lang, names or [""]))
    sys.exit("\n".join(faults) or None)


@app.command(help=say("cli.build.help"), hidden=True)
def build(
    numbers: Annotated[list[int] | None, typer.Argument()] = None,
    lang: Lang = None,
    out: Path = Path(),
    jobs: int = 2,
) -> None:
    from concurrent.futures import ProcessPoolExecutor
    from functools import partial

    from betahat.course import assembly, build

    languages: Sequence[str] = [known_language(lang)] if lang else available()
    pages = [
        page
        for code in languages
        for page in assembly.pages(code)
        if not numbers or page.number in numbers
    ]
    with ProcessPoolExecutor(jobs) as pool:
        list(
            tracked(
                pool.map(partial(build.build, root=out), pages), "cli.start.writing", len(pages)
            )
        )
    print(say("cli.written", path=out.resolve()))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # β̂ must print under any locale
        stream.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    try:
        app()
    except BetahatError as error:
        sys.exit(str(error))
