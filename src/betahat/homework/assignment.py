"""An assignment, and the TOML file that it is read from."""

import hashlib
import json
import secrets
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from betahat.data.design import build
from betahat.data.formula import parse
from betahat.data.frame import Source
from betahat.data.sheets import decoded, read_bytes
from betahat.data.shipped import FOLDER as DATA_SETS
from betahat.data.shipped import data_sets
from betahat.data.syntax import quoted_names
from betahat.display.notes import missing_note
from betahat.display.tasks import question
from betahat.engine.column import Column
from betahat.errors import BetahatError, nearest, one_of
from betahat.homework.variants import Spec, drawn, task_of
from betahat.language import current, has_message, say
from betahat.practice.coding import FUNCTIONS
from betahat.practice.order import MATRIX_STEPS, ORDER
from betahat.practice.problems import KINDS

SHIPPED = Path(__file__).parent / "assignments"
TEXT, NUMBER = (str, dict), (int, float)
SETTINGS: dict[str, Any] = {"text": TEXT, "decimals": int, "follow_credit": NUMBER}
TOP = {**SETTINGS, "title": TEXT, "seed": (str, int), "problem": list}
GENERATED = {**SETTINGS, "points": NUMBER, "kind": str}
FUNCTION = {"text": TEXT, "points": NUMBER, "function": str}
OWN_DATA = {
    **SETTINGS,
    "points": NUMBER,
    "data": (str, dict),
    "formula": str,
    "ask": list,
    "show": list,
}
OWN_DATA |= {"rows": int, "level": float, "new": dict, "reduced": str}
FILE_OPTIONS = ("encoding", "decimal", "sheet")
OWN_DATA |= dict.fromkeys(FILE_OPTIONS, str)
RANGES = {
    "decimals": (0, 10),
    "follow_credit": (0, 1),
    "points": (0.01, 10_000),
    "rows": (2, 10_000),
}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def worded(text: str | Mapping[str, str] | None) -> str:
    """A lecturer's text, which may be given for each language."""
    if isinstance(text, Mapping):
        return text.get(current()) or text.get("en") or next(iter(text.values()), "")
    return text or ""


def title_of(assignment: Mapping[str, Any]) -> str:
    key = f"homework.titles.{assignment['name']}"
    return worded(assignment.get("title")) or (say(key) if has_message(key) else assignment["name"])


@dataclass(frozen=True)
class Assignment:
    name: str
    settings: dict[str, Any]
    problems: list[Spec]
    notes: list[str]  # for the lecturer: what was left out of their data

    @property
    def heading(self) -> dict[str, Any]:
        """What identifies the assignment and stands at the top of each sheet."""
        texts = {key: self.settings.get(key) for key in ("title", "text")}
        return {"id": digest([self.name, self.settings, self.problems]), "name": self.name, **texts}

    def secret(self, asked_for: str | None) -> str:
        """The seed of new variants. Were it the same for everyone, students could make the key."""
        if asked_for is not None:
            return asked_for
        return "" if "seed" in self.settings else secrets.token_hex(6)

    def variants(self, use: str, numbers: range, secret: str) -> list[list[Spec]]:
        """A variant for each number, all different while others are to be had."""
        taken = set[str]()
        return [self.variant(f"{use} {number}", taken, secret) for number in numbers]

    def variant(self, owner: str, taken: set[str], secret: str = "") -> list[Spec]:
        """One student's problems. While others are to be had, none is among those `taken`."""
        specs, seed = [], f"{owner}/{secret}" if secret else owner
        for number, problem in enumerate(self.problems, 1):
            for attempt in range(20 if "kind" in problem or "rows" in problem else 1):
                spec = drawn(
                    problem,
                    f"{self.name}/{self.settings.get('seed', '')}/{seed}/{number}/{attempt}",
                )
                if (numbers := numbers_of(spec)) not in taken:
                    break
            taken.add(numbers)
            specs.append(spec)
        return specs


def numbers_of(spec: Spec) -> str:
    return digest([spec.get(key) for key in ("ask", "data", "matrices", "cases")])


def shipped() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def read_assignment(source: str, handed_out: bool = False) -> Assignment:
    """A shipped assignment by name, or a TOML file.

    Once it is `handed_out`, its data can no longer be corrected, and pass as they are.
    """
    path = (
        Path(source)
        if source.lower().endswith(".toml")
        else SHIPPED / f"{one_of(source, shipped(), 'NAME')}.toml"
    )
    try:
        settings = tomllib.loads(decoded(path.name, read_bytes(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BetahatError("assignment_syntax", file=path.name, detail=str(error)[:200]) from None
    _check(settings, TOP)
    if not (entries := settings.pop("problem", [])) or not all(
        isinstance(e, dict) for e in entries
    ):
        raise BetahatError("assignment_empty", file=path.name)
    usual = {
        "points": 1,
        "decimals": settings.get("decimals", 3),
        "follow_credit": settings.get("follow_credit", 1),
    }
    problems, notes = list[Spec](), list[str]()
    for number, entry in enumerate(entries, 1):
        place: dict[str, Any] = {"file": path.name, "number": number}
        try:
            _check(
                entry,
                GENERATED if "kind" in entry else FUNCTION if "function" in entry else OWN_DATA,
            )
            problem, left_out = _prepared(usual | entry, path.parent, handed_out)
            list(question(task_of(drawn(problem, ""))))
            if "function" in entry and any(
                p.get("function") == entry["function"] for p in problems
            ):
                raise BetahatError("function_twice", name=entry["function"])
        except BetahatError as error:
            raise BetahatError("in_problem", **place, cause=error.message) from None
        problems.append(problem)
        notes += [say("errors.in_problem", **place, cause=note) for note in left_out]
    return Assignment(path.stem, settings, problems, notes)


def _check(table: Mapping[str, Any], known: Mapping[str, Any]) -> None:
    for key, value in table.items():
        if key not in known:
            raise BetahatError(
                "unknown_setting", name=key[:60], choices=nearest(key, known) or [*known]
            )
        low, high = RANGES.get(key, (None, None))
        is_text = (
            known[key] is not TEXT
            or not isinstance(value, dict)
            or all(isinstance(v, str) for v in value.values())
        )
        if isinstance(value, bool) or not isinstance(value, known[key]) or not is_text:
            raise BetahatError("setting_type", name=key, value=str(value)[:60])
        if low is not None and not low <= value <= high:
            raise BetahatError("setting_range", name=key, low=low, high=high)


def _prepared(problem: Spec, folder: Path, handed_out: bool) -> tuple[Spec, list[str]]:
    """With the lecturer's data read in, so that it no longer depends on the file; and notes on them."""
    if "kind" in problem:
        one_of(problem["kind"], KINDS, "kind")
        return problem, []
    if "function" in problem:
        one_of(problem["function"], FUNCTIONS, "function")
        return problem, []
    if not all(problem.get(key) for key in ("data", "formula", "ask")):
        raise BetahatError("problem_incomplete", kinds=list(KINDS))
    for step in (*problem["ask"], *problem.get("show", ())):
        one_of(step, ORDER[len(MATRIX_STEPS) :], "step")
    data = problem["data"]
    is_shipped = data in data_sets()
    if isinstance(data, str):
        data = DATA_SETS / f"{data}.csv" if is_shipped else folder / data
    options = {key: problem[key] for key in FILE_OPTIONS if key in problem}
    source = Source(data, quoted_names(problem["formula"]), **options)
    formula = parse(problem["formula"], source.keys)
    with source.naming_lines():
        frame = source.frame(formula.names)
        if not handed_out:
            # On all rows, since a fault may be in some students' samples only.
            build(formula, frame)
    for name, value in problem.get("new", {}).items():
        if isinstance(value, str) and isinstance(frame.variables.get(name), Column):
            raise BetahatError("setting_type", name=f"new.{name}", value=f'"{value}"')
    if problem.get("rows", 0) > len(frame.rows):
        raise BetahatError("setting_range", name="rows", low=2, high=len(frame.rows))
    columns = {
        name: v.floats().tolist() if isinstance(v, Column) else [v.levels[code] for code in v.codes]
        for name, v in frame.variables.items()
    }
    notes = [] if is_shipped else [*map(str, source.notes), *missing_note(frame)]
    return problem | {"data": columns, "ask": list(dict.fromkeys(problem["ask"]))}, notes
