"""An assignment as a source notebook for nbgrader, marked by our marker with partial credit."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from betahat.course.export import secrecy
from betahat.display import as_markdown
from betahat.display.document import Heading, Paragraph
from betahat.display.fields import step_label
from betahat.files import notebook_text, write_whole
from betahat.homework import questions
from betahat.homework.assignment import Assignment, title_of
from betahat.homework.variants import Spec, for_student, task_of
from betahat.language import say
from betahat.practice.coding import Coding
from betahat.practice.tasks import Chain

Cell = tuple[str, str, dict[str, Any]]

SET_UP = """import json

import numpy as np
import pandas as pd

from betahat.practice.coding import Coding
from betahat.practice.problems import chain_of

problems = json.loads({problems!r})"""

ANSWER = """answers_{n} = {{
{blanks}
}}
### BEGIN SOLUTION
answers_{n} = {solution!r}
### END SOLUTION"""

# nbgrader takes a number that a test cell ends with as partial credit.
TEST = """### BEGIN HIDDEN TESTS
credits = [verdict.credit for verdict in {marking}.values()]
assert any(credits)
min({points}, round({points} * sum(credits) / len(credits), 2))
### END HIDDEN TESTS"""


def _role(name: str, solution: bool = False, points: float | None = None) -> dict[str, Any]:
    flags = {
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "task": False,
    }
    return {
        "nbgrader": {
            "schema_version": 3,
            "grade_id": name,
            **flags,
            **({} if points is None else {"points": points}),
        }
    }


def _steps(n: int, spec: Spec, chain: Chain) -> Iterator[Cell]:
    if "kind" not in spec:
        yield "code", f'data = pd.DataFrame(problems[{n - 1}]["data"])', _role(f"data_{n}")
    blanks = "\n".join(
        f'    "{name}": {np.full(shape, None).tolist()},  # {step_label(name)}'
        for name, shape in chain.shapes().items()
    )
    answer = ANSWER.format(n=n, blanks=blanks, solution=chain.solution())
    yield from _answer_and_test(n, spec, answer, f"chain_of(problems[{n} - 1]).mark(answers_{n})")


def _function(n: int, spec: Spec, task: Coding) -> Iterator[Cell]:
    head, body = task.solution()["answer"].split(":\n")
    answer = f"{head}:\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
    marking = f"Coding({task.step!r}, {task.cases}).function.mark(dict(answer={task.name}))"
    yield from _answer_and_test(n, spec, answer, marking)


def _answer_and_test(n: int, spec: Spec, answer: str, marking: str) -> Iterator[Cell]:
    yield "code", answer, _role(f"answer_{n}", solution=True)
    test = TEST.format(marking=marking, points=spec["points"])
    yield "code", test, _role(f"test_{n}", points=spec["points"])


def write_source(out: Path, assignment: Assignment, seed: str | None = None) -> Path:
    name = re.sub(r"[^\w-]", "_", assignment.name)
    path = out / "source" / name / f"{name}.ipynb"
    seed = secrecy.seed_for(assignment, seed, path)
    specs = assignment.variant("nbgrader", set(), seed)
    opening = [
        Heading(title_of(assignment.heading), 0),
        *questions.paragraphs(assignment.heading["text"]),
        *([Paragraph(say("export.nbgrader"))] if any("ask" in spec for spec in specs) else []),
    ]
    cells = [
        ("markdown", as_markdown.render(opening), _role("title")),
        (
            "code",
            SET_UP.format(problems=json.dumps(list(map(for_student, specs)))),
            _role("set_up"),
        ),
    ]
    for n, spec in enumerate(specs, 1):
        task = task_of(spec)
        asked = [questions.heading(n, spec), *questions.asked(spec, task)]
        cells.append(("markdown", as_markdown.render(asked), _role(f"question_{n}")))
        cells += _function(n, spec, task) if isinstance(task, Coding) else _steps(n, spec, task)
    kind, test, role = cells.pop()  # students are not given its hidden part
    cells.append((kind, test.replace("\n", f"\n#{secrecy.stamp(seed)}\n", 1), role))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, notebook_text(cells))
    return path
