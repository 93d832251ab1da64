"""Every lesson is complete, its tasks can be solved, and its prose quotes true numbers."""

import re
import warnings

import numpy as np
import pytest

from betahat.course import sources
from betahat.course.assembly import Page, assemble
from betahat.course.running import run
from betahat.course.tasks import tasks_of
from betahat.display import feedback
from betahat.display import tasks as shown
from betahat.display.explanation import Explanation
from betahat.display.forms import form
from betahat.engine.graph import needs
from betahat.language import has_message, say
from betahat.practice.tasks import Choice, Expression, FindError, Function, Numbers, Prediction
from betahat.widgets.explorer import Explorer
from betahat.widgets.form import Form

each_lesson = pytest.mark.parametrize("name", sources.lessons())


def code_of(page):
    return "\n".join(cell.source for cell in assemble(page).cells if cell.cell_type == "code")


def called(method, page):
    return re.findall(rf'lesson\.{method}\(\s*"(\w+)"', code_of(page))


@each_lesson
def test_a_lesson_has_all_its_parts(name):
    page, number = Page("notebooks", "en", name), int(name[:2])
    cells, tasks = page.cells(), tasks_of(number, "LESSON")
    kinds = [type(task) for task in tasks.values()]
    assert cells[0].text.startswith(f"# {number}. {say(f'course.titles.{number}')}\n")
    assert set(tasks) <= set(called("task", page))
    assert len(kinds) - kinds.count(Prediction) >= 6
    assert {Prediction, FindError, Choice} <= set(kinds)
    assert "lesson.explorer(" in code_of(page)
    assert {"notes", "notation", "recap"} <= {cell.key for cell in cells}
    words = sum(
        len(re.sub(r"\$\$.*?\$\$", "", c.text, flags=re.S).split())
        for c in cells
        if not c.is_code and not c.tag
    )
    assert 1300 <= words <= 2400


@each_lesson
def test_exercises_have_solutions_and_give_nothing_away(name):
    exercises, solutions = (Page(folder, "en", name) for folder in ("exercises", "solutions"))
    tasks = tasks_of(int(name[:2]), "EXERCISES")
    assert len(tasks) >= 5
    assert {Function, Expression} <= {type(task) for task in tasks.values()}
    assert set(tasks) <= set(called("task", exercises)) == set(called("answer", solutions))
    assert not called("answer", exercises)


@pytest.mark.parametrize("path", sorted((sources.FOLDER / "en").glob("*.md")), ids=lambda p: p.stem)
def test_cells_are_keyed_and_code_is_short(path):
    cells = sources.written_cells(path.stem, "en")
    keys = [cell.key for cell in cells]
    assert len(set(keys)) == len(keys)
    assert all(re.fullmatch(r"[a-z0-9-]{1,50}", key) for key in keys), "prose outside a region?"
    assert {cell.tag for cell in cells} <= {"", "solution", "unsolved", "notes", "check"}
    for code in (cell.text for cell in cells if cell.is_code and cell.tag != "check"):
        lines = [line for line in code.splitlines() if line.strip()]
        assert len(lines) <= 8 and max(map(len, lines)) <= 100, code
        assert "#" not in code, "comments cannot be translated"


@each_lesson
def test_each_task_takes_its_solution_and_names_its_traps(name):
    for task in tasks_of(int(name[:2])).values():
        assert {v.status for v in task.mark(task.solution()).values()} == {"correct"}, task.key
        assert {v.status for v in task.mark({}).values()} == {"missing"}, task.key
        assert has_message(f"{task.key}.question"), task.key
        assert isinstance(task, Prediction) or has_message(f"{task.key}.hint"), task.key
        if isinstance(task, Numbers | Expression | Function):
            assert has_message(f"{task.key}.solution"), task.key
        wrong = [
            {"answer": option} for option in getattr(task, "options", ()) if option != task.right
        ]
        for trap, value in getattr(task, "traps", {}).items():
            wrong.append(value if isinstance(task, Numbers) else {"answer": value})
            assert f"{task.key}.traps.{trap}" in {v.mistake for v in task.mark(wrong[-1]).values()}
        replies = [
            block for typed in wrong for block in feedback.on_answers(task, task.mark(typed))
        ]
        everything = Explanation(
            [*shown.question(task), *feedback.hint(task), *replies, *feedback.solution(task)]
        )
        assert "{" not in str(everything) and everything.html() and form(task)


def as_text(value):
    return str(
        Explanation(value.on_paper())
        if isinstance(value, Form)
        else Explanation(value.readout)
        if isinstance(value, Explorer)
        else value
    )


DECIMAL = r"(?<![\w.])\d+\.\d+"


@pytest.mark.parametrize("folder", ["notebooks", "solutions"])
@each_lesson
def test_decimals_in_prose_were_computed_and_solutions_are_correct(name, folder):
    page = Page(folder, "en", name)
    with warnings.catch_warnings(action="error", category=UserWarning):
        ran = [each for each in run(page, left_out=("unsolved",)) if each.cell.is_code]
    cells, outputs = [r.cell.text for r in ran], [" ".join(map(as_text, r.shown)) for r in ran]
    known = [
        float(number) for number in re.findall(r"\d+\.?\d*(?:e-?\d+)?", " ".join(cells + outputs))
    ]
    prose = " ".join(cell.text for cell in page.cells() if not cell.is_code and cell.tag != "notes")

    def was_computed(quoted):
        slack = 0.5001 * 10.0 ** -len(quoted.partition(".")[2])
        return any(
            abs(float(quoted) - scale * value) <= slack for value in known for scale in (1, 100)
        )

    assert [quoted for quoted in re.findall(DECIMAL, prose) if not was_computed(quoted)] == []
    for code, output in zip(cells, outputs, strict=True):
        if "lesson.answer(" in code and folder == "solutions":
            assert "✓" in output and not re.search("[✗↳○]|Still empty", output), (code, output)


@pytest.mark.parametrize("number", range(1, 20))
def test_each_rule_for_following_a_slip_gives_the_right_answer_from_right_ones(number):
    for task in tasks_of(number).values():
        for name, rule in getattr(task, "follows", {}).items():
            earlier = list(task.answers)[: list(task.answers).index(name)]
            given = {need: np.array(task.answers[need], float) for need in needs(rule)}
            assert set(given) <= set(earlier), task.key
            assert rule(**given) == pytest.approx(np.array(task.answers[name], float)), task.key
