"""An assignment as a source notebook for nbgrader, marked by our marker with partial credit."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from betahat.display import as_markdown
from betahat.display.document import Heading, Paragraph
from betahat.display.fields import step_label
from betahat.files import notebook_text
from betahat.homework import questions
from betahat.homework.assignment import Assignment, title_of
from betahat.language import say
from betahat.practice.problems import chain_of

SET_UP = """import json

import numpy as np
import pandas as pd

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
credits = [verdict.credit for verdict in chain_of(problems[{n} - 1]).mark(answers_{n}).values()]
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


def write_source(out: Path, assignment: Assignment) -> Path:
    specs = assignment.variant("nbgrader", set())
    opening = [
        Heading(title_of(assignment.heading), 0),
        *questions.paragraphs(assignment.heading["text"]),
        Paragraph(say("export.nbgrader")),
    ]
    cells = [
        ("markdown", as_markdown.render(opening), _role("title")),
        ("code", SET_UP.format(problems=json.dumps(specs)), _role("set_up")),
    ]
    for n, spec in enumerate(specs, 1):
        chain = chain_of(spec)
        blanks = "\n".join(
            f'    "{name}": {np.full(shape, None).tolist()},  # {step_label(name)}'
            for name, shape in chain.shapes().items()
        )
        cells.append(
            (
                "markdown",
                as_markdown.render([questions.heading(n, spec), *questions.asked(spec, chain)]),
                _role(f"question_{n}"),
            )
        )
        if "kind" not in spec:
            cells.append(
                ("code", f'data = pd.DataFrame(problems[{n - 1}]["data"])', _role(f"data_{n}"))
            )
        cells.append(
            (
                "code",
                ANSWER.format(n=n, blanks=blanks, solution=chain.solution()),
                _role(f"answer_{n}", solution=True),
            )
        )
        cells.append(
            (
                "code",
                TEST.format(n=n, points=spec["points"]),
                _role(f"test_{n}", points=spec["points"]),
            )
        )
    name = re.sub(r"[^\w-]", "_", assignment.name)
    (out / "source" / name).mkdir(parents=True, exist_ok=True)
    (path := out / "source" / name / f"{name}.ipynb").write_text(notebook_text(cells), "utf-8")
    return path
