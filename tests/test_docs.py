"""The manual's examples run, and its links and lists are true."""

import re
from pathlib import Path

import pytest

from betahat.homework.assignment import read_assignment, shipped
from betahat.practice.problems import KINDS
from betahat.textbook.steps import STEP_NAMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for language, example in re.findall(r"(?s)```(python|toml)\n(.*?)```", text):
        if language == "python":
            exec(example, names)
        else:
            Path("example.toml").write_text(example, "utf-8")
            assert read_assignment("example.toml").variant("a student", set())
    assert [
        link for link in re.findall(r"\]\(([^)#]+)", text) if not (page.parent / link).exists()
    ] == []


@pytest.mark.parametrize(
    ("page", "names"), [("library", STEP_NAMES), ("homework", [*KINDS, *shipped()])]
)
def test_nothing_is_left_out(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []
