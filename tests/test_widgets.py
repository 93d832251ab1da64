"""The forms, and the saving of answers, driven from Python."""

import json
import subprocess
import sys

import numpy as np
import pytest

import betahat as bh
from betahat.course import Lesson, progress
from betahat.practice import store

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (here := tmp_path / "notebooks" / "en").mkdir(parents=True)
    monkeypatch.chdir(here)
    return here


def test_feedback_climbs_from_the_mistake_to_the_solution():
    form = Lesson(4).task("both_sides")
    form.act("check", boxes={"XtX/0/0": "5", "XtX/0/1": "15,0", "XtX/1/0": "15", "XtX/1/1": "225"})
    assert "(Σx)² in place of Σx²" in form.reply["html"]
    assert (form.reply["marks"], form.reply["read"]["XtX/0/1"]) == (
        {"XtX/1/1": ("wrong", "✗")},
        "= 15",
    )
    for action, shown, hidden in [
        ("hint", "Make a table", "Shapes"),
        ("hint", "Sums of squares and products", "Products with"),
        ("solution", "Products with", "Make a table"),
    ]:
        form.act(action)
        assert shown in form.reply["html"] and hidden not in form.reply["html"]
    form.act("type", boxes={"XtX/1/1": "75"})
    assert not form.reply["marks"]


def test_a_prediction_is_judged_only_when_revealed():
    form = Lesson(4).task("lift")
    form.act("check", boxes={"answer": "none"})
    assert "Noted" in form.reply["html"] and not form.reply["marks"]
    form.act("solution")
    assert "Σxy contains y too" in form.reply["html"]


def test_answers_return_after_a_restart_and_in_another_edition(folder, monkeypatch):
    first = Lesson(4).task("sums")
    first.act("another")
    first.act("type", boxes={"Xty/1": "1/2"})
    Lesson(4).answer("million", "three")
    (other := folder.parent / "de").mkdir()
    for place in (folder, other):
        monkeypatch.chdir(place)
        again = Lesson(4).task("sums")
        assert (again.boxes["Xty/1"], again.sheet["html"]) == ("1/2", first.sheet["html"])
        assert "1/7" in str(progress())


def test_recurring_mistakes_are_listed():
    lesson = Lesson(4)
    lesson.answer("both_sides", XtX=[[5, 15], [15, 225]])
    lesson.answer("both_sides", XtX=[[5, 15], [15, 225]])
    assert "in place of" not in str(progress())
    Lesson(4).answer("both_sides", XtX=[[5, 15], [15, 225]])
    assert "(Σx)² in place of Σx²" in str(progress())


def test_notebooks_that_save_at_once_lose_nothing(folder):
    code = "import sys, pathlib; from betahat.practice.store import Store; s = Store(pathlib.Path()); [s.save(f'{sys.argv[1]}{i}', {}) for i in range(60)]"
    for process in [subprocess.Popen([sys.executable, "-c", code, name]) for name in "ab"]:
        assert process.wait() == 0
    assert len(store.Store(folder).records()) == 120


@pytest.mark.parametrize(
    "content",
    [
        '{"format": "betahat-an',
        "[]",
        '{"format": "betahat-answers", "version": 1, "tasks": {"a": {"typed": 3}}}',
    ],
)
def test_a_damaged_file_is_set_aside(folder, content):
    (folder / store.FILE_NAME).write_text(content)
    assert "was damaged" in str(Lesson(4).answer("million", "three"))
    assert [path.read_text() for path in folder.glob("*.damaged-*")] == [content]
    assert store.Store(folder).records()["lesson04.million"]["done"]


def test_a_newer_file_is_left_alone(folder):
    (folder / store.FILE_NAME).write_text(
        content := json.dumps({"format": store.FORMAT, "version": 99})
    )
    assert "newer betahat" in str(Lesson(4).answer("million", "three"))
    assert (folder / store.FILE_NAME).read_text() == content


def test_a_folder_that_cannot_be_written_gets_a_notice(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(store, "write_whole", refuse)
    form = Lesson(4).task("million")
    form.act("type", boxes={"answer": "two"})
    assert "cannot be saved" in form.reply["html"]


def test_an_empty_or_unreadable_box_is_not_called_wrong():
    form = Lesson(4).task("both_sides")
    form.act("check", boxes={"XtX/0/0": "5", "XtX/0/1": "l5", "XtX/1/0": "16"})
    assert form.reply["marks"] == {"XtX/0/1": ("unreadable", "?"), "XtX/1/0": ("wrong", "✗")}
    assert "Not every box is filled" in form.reply["html"]


def test_a_computed_answer_is_still_right_after_a_restart():
    assert "Correct" in str(Lesson(4).answer("right_side", Xty=[40.00000000000001, 142.0]))
    form = Lesson(4).task("right_side")
    form.act("check", boxes=form.boxes)
    assert form.boxes == {"Xty/0": "40", "Xty/1": "142"} and "Correct" in form.reply["html"]


@pytest.mark.parametrize("name", ["squares", "sums"])
def test_points_come_from_all_through_a_long_sorted_table(name):
    x = np.arange(9000)
    explorer = bh.explore(name, "y ~ x", {"x": x, "y": x + x % 7})
    assert [explorer.handles()[i][1] for i in (0, -1)] == [0, 8999]
    explorer.drag(len(explorer.handles()) - 1, 8999, 0)
    assert list(np.flatnonzero(explorer.y != x + x % 7)) == [8999]
