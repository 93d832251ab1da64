"""The everyday subcommands: start, explain, assign and grade."""

from pathlib import Path
from typing import Annotated

import typer

from betahat.cli.options import Lang, Out, Seed, Source, assignment_in, option, progress_bar
from betahat.errors import BetahatError
from betahat.language import current, say

USUAL_FOLDER = "betahat-course"

app = typer.Typer(
    help=say("cli.help"), no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.command(
    help=say("cli.start.help"),
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def start(
    context: typer.Context,
    place: Annotated[str, typer.Argument(metavar="DIR")] = USUAL_FOLDER,
    lang: Lang = None,
    launch: Annotated[bool, option("launch")] = True,
) -> None:
    from betahat.course import start as course

    folder, options = Path(place), context.args
    if place.startswith("-"):  # one of JupyterLab's options, with no DIR before it
        folder, options = Path(USUAL_FOLDER), [place, *options]
    written, kept = course.install(folder, current(), progress_bar("cli.start.writing"))
    print(say("cli.start.done", written=written, kept=kept, folder=folder))
    if launch:
        print(say("cli.start.opening"), flush=True)
        raise typer.Exit(course.launch(folder, current(), options))


@app.command(help=say("cli.explain.help"))
def explain(
    file: Path,
    formula: str,
    lang: Lang = None,
    out: Annotated[Path | None, option("out_file")] = None,
    step: Annotated[str | None, option("step")] = None,
    drop_dependent: Annotated[bool, option("drop_dependent", "--drop-dependent")] = False,
    encoding: Annotated[str | None, option("encoding")] = None,
    decimal: Annotated[str | None, option("decimal")] = None,
    sheet: Annotated[str | None, option("sheet")] = None,
) -> None:
    from betahat.fitting import regress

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


@app.command(help=say("cli.assign.help"))
def assign(
    source: Source,
    roster: Annotated[Path, option("roster")],
    out: Out,
    seed: Seed = None,
    lang: Lang = None,
) -> None:
    from betahat.homework import assigning
    from betahat.homework.roster import read_roster

    assignment = assignment_in(source, handed_out=(out / assigning.RECORD).exists())
    added, kept = assigning.assign(
        assignment, read_roster(roster), out, seed, progress_bar("cli.assign.working")
    )
    print(say("cli.assign.done", added=added, kept=kept, folder=out / "students"))


@app.command(help=say("cli.grade.help"))
def grade(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    submissions: Path,
    out: Out,
    gradebook: Annotated[Path | None, option("gradebook")] = None,
    column: Annotated[str | None, option("column")] = None,
    without_sandbox: Annotated[bool, option("without_sandbox", "--without-sandbox")] = False,
    lang: Lang = None,
) -> None:
    from betahat.homework import grading

    marks = grading.grade(
        folder,
        submissions,
        out,
        gradebook,
        column,
        without_sandbox,
        progress_bar("cli.grade.working"),
    )
    marked = sum(student.score is not None for student in marks)
    print(say("homework.report.marked", marked=marked, students=len(marks)))
    if any(student.waiting for student in marks):
        print(say("homework.report.no_sandbox"))
    print(say("cli.grade.done", report=out / "report.html"))
