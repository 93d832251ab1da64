"""The `betahat` command. Each command loads what it needs only when it runs."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from betahat.errors import BetahatError, known_language, set_language
from betahat.language import available, current, say

T = TypeVar("T")
app = typer.Typer(
    help=say("cli.help"), no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)

Lang = Annotated[str | None, typer.Option(help=say("cli.options.lang", languages=available()))]


def tracked(items: Iterable[T], key: str, total: int | None = None) -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track

    return track(items, say(key), total=total, console=Console(stderr=True), transient=True)


@app.command(
    help=say("cli.start.help"),
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def start(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path("betahat-course"),
    lang: Lang = None,
    launch: Annotated[bool, typer.Option(help=say("cli.options.launch"))] = True,
) -> None:
    from betahat.course import start as course

    set_language(lang or course.system_language())
    written, kept = course.install(
        folder, current(), lambda pages: tracked(pages, "cli.start.writing")
    )
    print(say("cli.start.done", written=written, kept=kept, folder=folder))
    if launch:
        print(say("cli.start.opening"), flush=True)
        raise typer.Exit(course.launch(folder, current(), context.args))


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
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app()
    except BetahatError as error:
        sys.exit(str(error))
