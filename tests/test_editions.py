"""The five editions stay in step with each other, and the generated notebooks with their sources."""

import os
import re
import subprocess
import sys
import warnings
from pathlib import Path

import lab
import matplotlib
import nbformat
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure

import betahat as bh
from betahat.course import sources, start, translations
from betahat.course.assembly import Page, assemble, pages
from betahat.course.build import build
from betahat.display import look
from betahat.language import available, catalogue, say
from betahat.language.choice import FOLDER, system_language
from betahat.widgets.explorers import NAMES

ROOT = Path(__file__).parents[1]
each_language = pytest.mark.parametrize("lang", available())
each_translation = pytest.mark.parametrize("lang", [lang for lang in available() if lang != "en"])


def test_there_are_five_editions_of_nineteen_lessons():
    assert set(available()) >= {"en", "de", "ru", "ko", "zh"} and len(sources.lessons()) == 19


@each_translation
def test_nothing_is_missing_stale_orphaned_or_different(lang):
    assert list(translations.faults(lang)) == []


def test_a_changed_english_cell_is_reported_and_shown_in_english(tmp_path, monkeypatch):
    name = "04-normal-equations"
    for lang in ("en", "de"):
        (tmp_path / lang).mkdir()
        text = sources.path_of(name, lang).read_text("utf-8")
        (tmp_path / lang / f"{name}.md").write_text(
            text.replace("SSE}(b_0, b_1)", "SSE}(a)") if lang == "en" else text, "utf-8"
        )
    monkeypatch.setattr(sources, "FOLDER", tmp_path)
    monkeypatch.setattr(sources, "written_cells", sources.written_cells.__wrapped__)
    assert [fault.split(": ")[1] for fault in translations.faults("de", [name])] == [
        "stale",
        "maths differ",
    ]
    bh.set_language("de")
    shown = next(
        cell.source for cell in assemble(Page("notebooks", "de", name)).cells if cell.id == "bowl"
    )
    assert say("course.stale") in shown and "bottom of a bowl" in shown


@each_language
def test_generated_notebooks_match_their_sources(lang):
    committed = {
        path.relative_to(ROOT).as_posix()
        for folder in ("notebooks", "exercises", "solutions")
        for path in (ROOT / folder / lang).glob("*.ipynb")
    }
    assert committed == {str(page.path) for page in pages(lang)}
    for page in pages(lang):
        stored, fresh = nbformat.read(ROOT / page.path, 4), assemble(page, available())
        assert [(c.id, c.source) for c in stored.cells] == [
            (c.id, c.source) for c in fresh.cells
        ], "run: betahat build"
        english = assemble(Page(page.folder, "en", page.name))
        assert [c.source for c in stored.cells if c.cell_type == "code"][1:] == [
            c.source for c in english.cells if c.cell_type == "code"
        ][1:]
        for output in (output for cell in stored.cells for output in cell.get("outputs", ())):
            text = (
                output.get("text")
                or output.get("data", {}).get("text/markdown")
                or output.data["text/plain"]
            )
            assert output.get("name") != "stderr" and (
                page.folder != "exercises" or "✓" not in text
            )
            assert lang == "en" or not translations.looks_english(text), (page.path, text)


def test_a_rebuild_changes_no_byte_and_nbval_notices_a_changed_number(tmp_path):
    page, built = Page("notebooks", "en", "04-normal-equations"), []
    for _ in range(2):
        build(page, tmp_path)
        built.append((tmp_path / page.path).read_bytes())
    assert built[0] == built[1] and b"49.7" in built[0]
    (tmp_path / page.path).write_bytes(built[0].replace(b"49.7", b"49.8"))
    (tmp_path / "conftest.py").write_text((ROOT / "conftest.py").read_text())
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert re.search(r"\b1 failed, \d+ passed", result.stdout)


def test_start_never_overwrites_and_links_the_editions_that_are_present(tmp_path):
    assert start.install(tmp_path, "en") == (59, 0)
    (worked := tmp_path / "notebooks/en/15-galapagos.ipynb").write_text("my work")
    assert start.install(tmp_path, "en") == (0, 59) and worked.read_text() == "my work"
    start.install(tmp_path, "ko")
    for path in tmp_path.glob("*/ko/*.ipynb"):
        links = re.findall(r"\]\(([^)]+\.ipynb)\)", path.read_text("utf-8"))
        assert any("/en/" in link for link in links) and all(
            (path.parent / link).exists() for link in links
        )


@pytest.mark.parametrize(
    ("setting", "lang"), [("ko_KR.UTF-8", "ko"), ("zh_CN", "zh"), ("fr_FR", "en"), ("C", "en")]
)
def test_the_systems_language_is_used(monkeypatch, setting, lang):
    for name in ("BETAHAT_LANG", "LANGUAGE", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", setting)
    assert system_language() == lang


@pytest.mark.browser
@lab.needs_chromium
def test_jupyterlab_speaks_korean_without_a_changed_setting(tmp_path):
    with lab.server(tmp_path, "ko") as address, lab.browser_page() as page:
        lab.open_notebook(page, address("notebooks/ko/00-start.ipynb"))
        lab.expect(page.locator(".lm-MenuBar").first).to_contain_text("파일")
    assert not list((tmp_path / ".jupyter").rglob("translation-extension"))


def test_everything_works_under_an_ascii_locale(tmp_path):
    (tmp_path / "data.csv").write_bytes("рост;вес\n1,5;2\n2;3,5\n4;4\n".encode("cp1251"))
    (tmp_path / "roster.csv").write_text("id,name,lang\n1,김민준,ko\n", "utf-8")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for arguments, expected in [
        (["explain", "data.csv", "вес ~ рост", "--lang", "ru"], "рост"),
        (["start", "course", "--lang", "zh", "--no-launch"], "59"),
        (["assign", "by-hand", "--roster", "roster.csv", "--out", "hw"], "1"),
        (["grade", "hw", "hw/key", "--out", "out", "--lang", "de"], "1"),
        (["export", "slides", "4", "--lang", "ko", "--out", "slides"], "slides"),
    ]:
        result = subprocess.run(
            [sys.executable, "-m", "betahat", *arguments],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
        )
        assert expected in result.stdout.decode(), result.stderr[-500:]


@pytest.mark.parametrize(("lang", "mark"), [("de", ","), ("ru", ","), ("ko", "."), ("zh", ".")])
def test_decimal_marks(five, lang, mark):
    explanation = five.explain("F", lang=lang)
    assert f"8{mark}57143" in str(explanation) and ("8{,}57143" in explanation.latex()) == (
        mark == ","
    )
    ax = five.plot("leverage", Figure().subplots(), lang=lang)
    ax.figure.draw_without_rendering()
    assert f"0{mark}2" in "".join(label.get_text() for label in ax.get_xticklabels())


@pytest.mark.parametrize(
    ("lang", "forms", "expected"),
    [
        ("ru", "one|few|many|other", {1: 0, 2: 1, 5: 2, 11: 2, 21: 0, 112: 2, 1.5: 3}),
        (
            "ko",
            "은|는",
            {
                "키": 1,
                "체중": 0,
                1: 0,
                2: 1,
                10: 0,
                2.5: 1,
                "x": 1,
                "n": 0,
                "Area": 1,
                "Elevation": 0,
                "x₁": 0,
                "R²": 0,
                "1/2": 0,
                "log(x)": 1,
            },
        ),
        ("ko", "으로|로", {"키": 1, "체중": 0, "서울": 1, 7: 1, 3: 0}),
    ],
)
def test_words_agree_with_any_value(monkeypatch, lang, forms, expected):
    bh.set_language(lang)
    monkeypatch.setitem(catalogue(lang, "notes"), "notes.trial", f"{{value:{forms}}}")
    assert {
        value: forms.split("|").index(say("notes.trial", value=value)) for value in expected
    } == expected


@each_language
def test_no_glyph_is_missing_without_system_fonts(lang, monkeypatch, caplog):
    look.settings()
    ours = (matplotlib.get_data_path(), str(Path(look.__file__).parent))
    monkeypatch.setattr(
        font_manager.fontManager,
        "ttflist",
        [f for f in font_manager.fontManager.ttflist if f.fname.startswith(ours)],
    )
    bh.set_language(lang)
    labels = [
        text
        for path in (FOLDER / lang).glob("*.toml")
        for key, text in catalogue(lang, path.stem).items()
        if key.startswith("plots.") or ".text." in key
    ]
    with warnings.catch_warnings(action="error"):
        fit = bh.regress(
            "몸무게 ~ 身高 + рост",
            {"몸무게": [1, 3, 2, 5, 7], "身高": [1, 2, 3, 4, 5], "рост": [2, 1, 1, 3, 0]},
        )
        for name in ("身高", "рост"):
            fit.plot("fit", Figure().subplots(), x=name).figure.draw_without_rendering()
        with matplotlib.rc_context(look.settings()):
            figure = Figure()
            figure.text(0, 0, "".join(set("".join(labels))), parse_math=False)
            figure.text(0, 0, r"잔차 残差 остаток $\hat\beta_1$")
            figure.draw_without_rendering()
        for name in NAMES:
            bh.explore(name)
    assert not caplog.records
