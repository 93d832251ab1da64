"""Homework questions that ask for a function, and the sandbox in which it runs."""

import json
import os
import shutil
import socket
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from test_homework import Course, plain

import betahat as bh
from betahat import limits
from betahat.homework import Homework, grading, sandbox
from betahat.homework.functions import mark_function
from betahat.practice.coding import EXAMPLE, FUNCTIONS, Coding, draw_cases

needs_sandbox = pytest.mark.skipif(
    sys.platform != "linux" or not (os.getenv("CI") or sandbox.confined([""], "f", [EXAMPLE])),
    reason="no bubblewrap",
)
CASES = draw_cases("tests")
BETA = "np.linalg.lstsq(X, y, rcond=None)[0]"
RESIDUALS = f"e = y - X @ {BETA}"


def verdict(step, *body, before="", after=""):
    task = Coding(step, CASES)
    return mark_function(task, {task.name: f"{before}\n{task.source(*body)}\n{after}"})[step]


def hand_in(course, student, **sources):
    content = course.key(student)
    content["answers"] |= {name[1:]: {"answer": source} for name, source in sources.items()}
    course.send(f"{student}.json", content)


@pytest.mark.parametrize("step", FUNCTIONS)
def test_the_model_solution_is_right(step):
    task = Coding(step, CASES)
    exec(task.solution()["answer"], names := {})
    assert task.function.mark({"answer": names[task.name]})["answer"].status == "correct"
    X, y = (np.array(part, float) for part in CASES[-1])
    fit = sm.OLS(y, X).fit()
    peers = {"beta": fit.params, "se": fit.bse, "F": fit.fvalue, "R2_adj": fit.rsquared_adj}
    if step in (peers := peers | {"cooks_distance": fit.get_influence().cooks_distance[0]}):
        assert names[task.name](X, y) == pytest.approx(peers[step])


@needs_sandbox
@pytest.mark.parametrize(
    ("body", "before", "after"),
    [
        (f"return {BETA}", "", ""),
        (f"return list({BETA})", "print('проверка ' * 10**6)", ""),
        ("return solve(X, y)[:, None]", f"def solve(X, y): return {BETA}", ""),
        ("return lstsq(X, y)[0]", "from scipy.linalg import lstsq", ""),
        (f"return {BETA}", "", "compute_beta(my_X, my_y)  # from another cell"),
        (f"return {BETA}", "import betahat as bh\nprint(X.shape)\n%matplotlib inline", "np.eye?"),
        (f"return {BETA}", "", "%timeit compute_beta(X, y)\nwhile True: pass"),
        (
            f"display(plt.subplots()[1].plot(y)); return {BETA}",
            "import matplotlib.pyplot as plt",
            "",
        ),
    ],
)
def test_a_right_function_is_right_however_it_is_written(body, before, after):
    assert verdict("beta", body, before=before, after=after).status == "correct"


@needs_sandbox
def test_mistakes_are_named_and_part_of_the_cases_earn_part_of_the_credit():
    assert verdict("MSE", RESIDUALS, "return e @ e / len(y)").mistake == "df_error_n"
    for_a_line = verdict("MSE", RESIDUALS, "return e @ e / (len(y) - 2)")
    assert (for_a_line.credit, for_a_line.mistake) == (0.25, "df_error_of_a_line")
    assert verdict("beta", "return np.linalg.inv(X.T @ X) * X.T @ y").credit == 0
    assert verdict("beta", "pass").status == "missing"


@needs_sandbox
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: print(1)", "was stopped"),
        ("import time; time.sleep(1000)", "was stopped"),
        ("import os; os.abort()", "was stopped"),
        ("return np.ones(10**6)", "stopped"),
        ("return np.ones(10**9).sum()", "MemoryError"),
        ("return compute_beta(X, y)", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("return input()", "EOFError"),
        ("return (", "SyntaxError"),
        ("return np.linalg.lstsq(X, y)", "type tuple"),
        ("import betahat; return betahat.from_arrays(X, y).beta", "ModuleNotFoundError"),
        ("return 0  #" + "x" * limits.FUNCTION_LENGTH, "more than 20"),
    ],
    ids=lambda text: text[:30],
)
def test_what_goes_wrong_is_stopped_and_named(monkeypatch, body, words):
    monkeypatch.setattr(limits, "FUNCTION_SECONDS", 2)
    monkeypatch.setattr(limits, "FUNCTION_WAIT", 8)
    result = verdict("beta", body)
    assert result.credit == 0 and words in str(result.remarks[0])


@needs_sandbox
def test_the_sandbox_hides_files_settings_and_the_network(tmp_path, monkeypatch):
    (tmp_path / "key.txt").write_text("42")
    monkeypatch.setenv("LECTURERS_SECRET", "42")
    with socket.create_server(("127.0.0.1", 0)) as server:
        for attempt in (
            f"open({str(tmp_path / 'key.txt')!r}).read()",
            f"open({str(tmp_path / 'new.txt')!r}, 'w')",
            f"socket.create_connection({server.getsockname()}, 5)",
        ):
            source = f"import os, socket\ndef f(X, y):\n    {attempt}\n    return 1"
            assert "Error" in sandbox.confined([source], "f", [EXAMPLE])[0]
            assert sandbox.unconfined([source], "f", [EXAMPLE]) == [1]
    for attempt in ("os.environ['LECTURERS_SECRET']", "open('/new.txt', 'w')"):
        source = f"import os\ndef f(X, y):\n    {attempt}\n    return 1"
        assert "Error" in sandbox.confined([source], "f", [EXAMPLE])[0]


@needs_sandbox
def test_a_class_is_graded_and_a_crash_costs_one_question(tmp_path):
    course = Course(tmp_path, plain("full", "crash", "blank", "cells"), "programming")
    explained = "return np.var(X @ compute_beta(X, y)) / np.var(y)"
    hand_in(course, "full", q2=Coding("R2").source(explained))
    hand_in(course, "crash", q2="import os  # <script>\nos.abort()")
    hand_in(course, "blank", q1=Coding("beta").source(), q2=["not", "text"])
    notebook = course.notebook("cells")  # written, but never run
    assert "cases" not in nbformat.writes(notebook)
    cell = next(cell for cell in notebook.cells if cell.source.startswith("%%homework 1"))
    cell.source = cell.source.replace("...", BETA).replace("%%homework 1", "")
    course.send("cells.ipynb", notebook)
    assert course.grade() == {
        "full": ("marked", "15"),
        "crash": ("marked", "12"),
        "blank": ("marked", "8"),
        "cells": ("marked", "4"),
    }
    assert "&lt;script&gt;" in course.page("feedback/crash.html")


def test_without_a_sandbox_functions_wait_for_the_lecturer(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    (tmp_path / "hw.toml").write_text("[[problem]]\nkind = 'sums'\n[[problem]]\nfunction = 'beta'")
    course = Course(tmp_path, plain("a", "b"), str(tmp_path / "hw.toml"))
    trace = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    hand_in(course, "a", q2=trace + Coding("beta").source(f"return {BETA}"))
    hand_in(course, "b")
    (course.folder / "corrections.csv").write_text("id,question,score\nb,2,0.5")
    assert course.grade() == {"a": ("waiting", ""), "b": ("corrected", "1.5")}
    assert not (tmp_path / "ran").exists() and course.table()[0]["q1"] == "1"
    assert "--without-sandbox" in course.page("report.html")
    assert "XtX_inv @ Xty" not in course.page("feedback/a.html")
    assert course.grade(without_sandbox=True)["a"] == ("marked", "2")


@pytest.mark.skipif(os.name == "nt", reason="it stands in for a program of Linux")
def test_a_sandbox_that_fails_is_not_held_against_the_student(monkeypatch):
    failing = shutil.which("false")
    monkeypatch.setattr(shutil, "which", lambda name: failing)
    assert mark_function(Coding("beta", CASES), {"compute_beta": "compute_beta = max"}) == {}


def test_the_notebook_saves_a_function_and_does_not_judge_it(tmp_path, monkeypatch):
    course = Course(tmp_path, plain("a"), "programming")
    monkeypatch.chdir(course.inbox)
    exec(course.notebook("a").cells[1].source, names := {})
    source = Coding("beta").source("return X.T @ y")
    said = " ".join(str(names["homework"].function(1, source)).split())
    assert said.endswith("it returned [25, 95].")
    again = Homework(json.dumps(names["homework"].sheet))
    assert "X.T @ y" in str(again.function(1, "# to do\n" + Coding("beta").source()))
    with pytest.raises(bh.BetahatError, match=r"not saved.*%%homework 2"):
        again.function(1, Coding("R2").source("return 1"))
    assert again.current().answers["1"] == {"answer": source}


def test_a_mixed_notebook_without_its_outputs_needs_attention(tmp_path):
    (tmp_path / "hw.toml").write_text("[[problem]]\nkind = 'sums'\n[[problem]]\nfunction = 'beta'")
    course = Course(tmp_path, plain("a"), str(tmp_path / "hw.toml"))
    course.send("a.ipynb", nbformat.writes(course.notebook("a")).replace("return ...", "return y"))
    assert course.grade() == {"a": ("empty", "")}


def test_files_of_format_version_two_still_open(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = Path(__file__).parent / "stored" / "v2"
    marks = grading.grade(
        stored / "assignment", stored / "handed-in", tmp_path, without_sandbox=True
    )
    assert [m.scores for m in marks] == [[4, 3, 0, 0]]
    exec(nbformat.read(stored / "handed-in" / "notebook.ipynb", 4).cells[1].source, names := {})
    assert len(names["homework"].attempts) == 4
