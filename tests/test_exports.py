"""Slides, site, worksheets and feedback in Chromium with no network; nbgrader and Moodle files."""

import csv
import html
import importlib.util
import os
import re
import subprocess
import sys
from urllib.parse import unquote
from xml.etree import ElementTree

import lab
import nbformat
import pytest
from test_homework import WITH_NUMBERS, Course
from test_marking import student

import betahat as bh
from betahat.homework.assignment import read_assignment
from betahat.language import available

each_language = pytest.mark.parametrize("lang", available())
RAW_TEX = r"\\[a-zA-Z]{2,}|\$|\*\*[^\d ]"
PROSE = """() => {
    const body = document.body.cloneNode(true);
    body.querySelectorAll("pre, code, style, script").forEach((node) => node.remove());
    return body.textContent;
}"""


def export(*arguments):
    subprocess.run(
        [sys.executable, "-m", "betahat", "export", *map(str, arguments)],
        check=True,
        capture_output=True,
    )


@pytest.fixture(scope="module")
def visit():
    with lab.browser_page(offline=True, viewport={"width": 1280, "height": 720}) as page:
        faults = []
        page.on(
            "request",
            lambda request: (
                request.url.startswith(("file:", "data:")) or faults.append(request.url)
            ),
        )
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(str(error)))

        def open_page(path):
            faults.clear()
            page.goto(path.as_uri())
            assert not faults and not re.findall(RAW_TEX, page.evaluate(PROSE)), path
            return page

        yield open_page


@pytest.mark.browser
@lab.needs_chromium
def test_the_site(visit, tmp_path):
    export("site", "--out", tmp_path)
    assert len(pages := list(tmp_path.rglob("*.html"))) == 1 + 40 * len(available())
    for path in pages:
        for link in re.findall(r'href="(?!data:|https?:|#)([^"#]+)', path.read_text("utf-8")):
            assert (path.parent / unquote(link)).is_file(), (path, link)
        page = visit(path)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        if path.stem[:2] not in ("in", "00", "20"):
            assert page.locator("math").count() and page.locator("details:not([open])").count() >= 5


OVERFLOWING = """() => [...document.querySelectorAll(".slide .step")].filter((step) => {
    const inner = step.getBoundingClientRect(), outer = step.parentElement.getBoundingClientRect();
    return inner.bottom > outer.bottom + 1 || inner.right > outer.right + 2 || Number(step.style.zoom || 1) < 0.45;
}).map((step) => step.textContent.slice(0, 80))"""


@pytest.mark.browser
@lab.needs_chromium
@each_language
def test_slides_fit_and_reveal(visit, tmp_path, lang):
    export("slides", "--lang", lang, "--out", tmp_path)
    assert len(decks := sorted(tmp_path.glob("[0-9]*.html"))) == 19
    for deck in decks:
        page = visit(deck)
        page.wait_for_selector(".slide.current")
        assert page.evaluate(OVERFLOWING) == [], deck
        assert page.locator(".question").count() >= 7 and page.locator("math").count()
    shown = page.locator(".step:visible").count()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("n")
    assert (
        page.locator(".step:visible").count() == shown + 1 and len(page.inner_text("#notes")) > 100
    )


@pytest.mark.browser
@lab.needs_chromium
@each_language
def test_worksheets_and_feedback(visit, tmp_path, lang):
    export("worksheet", "inference", "--variants", 3, "--lang", lang, "--out", tmp_path)
    course = Course(tmp_path, f"id,name,lang\na,Ann,{lang}\n")
    course.send("a.json", course.key("a", df_error="4"))
    course.grade()
    for path in (
        tmp_path / "worksheet.html",
        tmp_path / "key.html",
        course.out / "feedback" / "a.html",
    ):
        page = visit(path)
        assert (
            page.locator(".equation .matrix").count() and page.get_attribute("html", "lang") == lang
        )
        assert page.evaluate(
            "[...document.querySelectorAll('.equation')].every((e) => e.scrollWidth <= e.clientWidth + 1)"
        )
    assert len(set(visit(tmp_path / "worksheet.html").locator("section").all_inner_texts())) == 3


@pytest.mark.skipif(
    not importlib.util.find_spec("nbgrader") and not os.getenv("CI"),
    reason="nbgrader is not installed",
)
def test_nbgrader_gives_full_marks_for_the_solution_and_none_for_blanks(tmp_path):
    def nbgrader(*arguments):
        subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments],
            cwd=tmp_path,
            check=True,
            capture_output=True,
        )

    (tmp_path / "by-hand.toml").write_text(
        "[[problem]]\nkind = 'by_hand'\npoints = 16\n[[problem]]\nfunction = 'F'\npoints = 4"
    )
    export("nbgrader", tmp_path / "by-hand.toml", "--out", tmp_path)
    nbgrader("generate_assignment", "by-hand")
    released = (tmp_path / "release/by-hand/by-hand.ipynb").read_text("utf-8")
    assert "betahat-seed" not in released
    cells = nbformat.read(tmp_path / "source/by-hand/by-hand.ipynb", 4).cells
    solution, function = cells[3].source, cells[6].source
    assert solution.splitlines()[-2] not in released and "MSR / MSE" not in released
    for name, extra in {
        "blank": None,
        "full": "",
        "slip": "\nanswers_1['F_decision'] = None",
    }.items():
        notebook = nbformat.reads(released, 4)
        notebook.cells[3].source = notebook.cells[3].source if extra is None else solution + extra
        notebook.cells[6].source = notebook.cells[6].source if extra is None else function
        (folder := tmp_path / "submitted" / name / "by-hand").mkdir(parents=True)
        nbformat.write(notebook, folder / "by-hand.ipynb")
    nbgrader("autograde", "by-hand")
    nbgrader("export")
    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    assert {row["student_id"]: float(row["score"]) for row in rows} == {
        "blank": 0,
        "full": 20,
        "slip": 19,
    }


def gaps(question):
    """Cloze gaps as Moodle reads them: the type, and each alternative's share, answer and feedback."""
    text = question.findtext("questiontext/text")
    found = re.findall(r"\{\d*:(NUMERICAL|MULTICHOICE):((?:\\.|[^}\\])*)\}", text)
    assert found and len(found) == len(re.findall(r"\{\d*:", text)) and "{#" not in text
    for kind, body in found:
        parts = [
            re.fullmatch(r"(=|%-?\d+%|)((?:\\.|[^#])*)(?:#(.*))?", part).groups()
            for part in body.split("~")
        ]
        options = [
            (100 if share == "=" else int(share.strip("%") or 0), html.unescape(answer), words)
            for share, answer, words in parts
        ]
        assert [share for share, _, _ in options].count(100) == 1 and (
            kind == "NUMERICAL" or len(options) > 1
        )
        assert kind != "NUMERICAL" or all(
            re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?:[\d.]+(e[-+]?\d+)?", o[1]) for o in options
        )
        yield kind, options


def moodle_mark(options, typed):
    for share, answer, words in options:
        value, tolerance = map(float, answer.split(":"))
        if abs(typed - value) <= tolerance + 1e-12:
            return share, words
    return 0, None


def test_functions_go_on_paper_but_not_into_moodle(tmp_path):
    from betahat.course.export.moodle import write_bank

    export("worksheet", "programming", "--variants", 1, "--out", tmp_path)
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("worksheet.html", "key.html"))
    assert "def compute_F" in sheet and "MSR / MSE" in key and "MSR / MSE" not in sheet
    with pytest.raises(bh.BetahatError, match="cannot run a function"):
        write_bank(tmp_path / "bank.xml", read_assignment("programming"), 2)


@pytest.mark.parametrize("name", WITH_NUMBERS)
def test_every_assignment_makes_a_sound_moodle_bank(tmp_path, name):
    from betahat.course.export.moodle import write_bank

    quiz = ElementTree.parse(write_bank(tmp_path / "bank.xml", read_assignment(name), 2)).getroot()
    assert [q.get("type") for q in quiz] == ["category", "cloze", "cloze"] * len(
        read_assignment(name).problems
    )
    assert all(list(gaps(question)) for question in quiz.findall("question[@type='cloze']"))


@each_language
def test_moodle_accepts_rounding_and_names_mistakes(tmp_path, lang):
    export("moodle", "--variants", 6, "--lang", lang, "--out", tmp_path / "bank.xml")
    bh.set_language(lang)
    for question in ElementTree.parse(tmp_path / "bank.xml").findall("question[@type='cloze']"):
        table = re.search(
            r"<td>x</td>(.*?)</tr><tr><td>y</td>(.*?)</tr>", question.findtext("questiontext/text")
        )
        x, y = ([int(v) for v in re.findall(r"\d+", row)] for row in table.groups())
        sheet = student(x, y) | {"df_model": 1}
        steps = [
            "XtX",
            "Xty",
            "det",
            "XtX_inv",
            "beta",
            "fitted",
            "residuals",
            "SSTO",
            "SSE",
            "SSR",
            "df_model",
            "df_error",
            "MSR",
            "MSE",
            "F",
        ]
        typed = [float(v) for step in steps for v in re.findall(r"-?[\d.]+", str(sheet[step]))]
        numeric = [options for kind, options in gaps(question) if kind == "NUMERICAL"]
        assert [moodle_mark(*pair)[0] for pair in zip(numeric, typed, strict=True)] == [100] * len(
            typed
        )
        share, words = moodle_mark(numeric[3], sum(x) ** 2)
        assert share == 0 and bh.language.say("mistakes.sum_squared.name") in words


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("worksheet", "worksheet.html"),
        ("moodle", "by-hand.xml"),
        ("nbgrader", "source/by-hand/by-hand.ipynb"),
    ],
)
def test_nobody_else_can_export_the_same_exam(tmp_path, kind, name):
    def exported(folder, *options):
        variants = () if kind == "nbgrader" else ("--variants", 3)
        export(kind, *variants, "--out", tmp_path / folder, *options)
        return (tmp_path / folder / name).read_text("utf-8")

    exam = exported("lecturer")
    assert exported("student") != exam == exported("lecturer")
    key = (tmp_path / "lecturer" / name.replace("worksheet", "key")).read_text("utf-8")
    seed = re.search(r"betahat-seed/1 '(\w+)'", key)[1]
    assert exported("colleague", "--seed", seed) == exam
    assert kind != "worksheet" or seed not in exam


def test_an_export_without_a_seed_in_it_keeps_its_variants(tmp_path):
    export("worksheet", "--seed=", "--out", tmp_path)
    printed = (tmp_path / "worksheet.html").read_text("utf-8")
    (tmp_path / "key.html").write_text("<p>A key from 0.1.0</p>")
    export("worksheet", "--out", tmp_path)
    assert (tmp_path / "worksheet.html").read_text("utf-8") == printed


def test_moodle_tolerances_are_finite_where_rounding_ruins_a_step(tmp_path):
    (tmp_path / "own.toml").write_text("""[[problem]]
        formula = "rent ~ area + age"
        ask = ["XtX_inv", "beta", "SSE", "MSE", "se"]
        data.area = [42.5, 61.3, 70.8, 78.2, 96.4, 110]
        data.age = [12, 8, 50, 22, 5, 30]
        data.rent = [520.5, 790, 745.5, 930, 1240, 1215]""")
    export("moodle", tmp_path / "own.toml", "--variants", 1, "--out", tmp_path)
    tolerances = re.findall(r"NUMERICAL:=[^:]*:([^~}]*)", (tmp_path / "own.xml").read_text("utf-8"))
    assert len(tolerances) == 17 and all(0 < float(t) < 300 for t in tolerances)


def test_a_bank_never_replaces_another_kind_of_file(tmp_path):
    (path := tmp_path / "data.csv").write_text("x,y")
    with pytest.raises(subprocess.CalledProcessError):
        export("moodle", "--out", path)
    assert path.read_text() == "x,y"
