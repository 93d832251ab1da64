"""Marking one sheet against starting a kernel, and grading a class against nbgrader."""

import json
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat
from jupyter_client.manager import start_new_kernel
from timing import best, heading, line, versus

import betahat as bh
from betahat.practice.problems import draw, from_numbers

NBGRADER_CLASS = 20


def spoiled(sheet, steps):
    """With a wrong first entry in each of these steps, which no later step follows from."""

    def spoil(value):
        return [spoil(value[0]), *value[1:]] if isinstance(value, list) else f"{value}+1.37"

    return {name: spoil(value) if name in steps else value for name, value in sheet.items()}


def kernel():
    manager, client = start_new_kernel(extra_arguments=["--log-level=ERROR"])
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def command(folder, program, *arguments):
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", program, *arguments], cwd=folder, check=True, capture_output=True
    )
    return 1000 * (time.perf_counter() - start)


def our_class(folder, size, name="by-hand"):
    """Milliseconds a student to assign and to grade. By hand, each makes up to three slips."""
    (folder / "in").mkdir(parents=True)
    (folder / "roster.csv").write_text(
        "id,name\n" + "".join(f"s{i},Student {i}\n" for i in range(size))
    )
    assigning = command(folder, "betahat", *f"assign {name} --roster roster.csv --out hw".split())
    dice = random.Random(0)
    for path in sorted((folder / "hw" / "key").iterdir()):
        hand_in = json.loads(path.read_text())
        sheet = hand_in["answers"]["1"]
        slips = dice.sample(list(sheet), dice.randint(0, 3)) if name == "by-hand" else []
        hand_in["answers"]["1"] = spoiled(sheet, slips)
        (folder / "in" / path.name).write_text(json.dumps(hand_in))
    return assigning / size, command(folder, "betahat", "grade", "hw", "in", "--out", "out") / size


def nbgrader_class(folder):
    """Its notebooks only assign numbers and assert them, so none of our time is counted as its."""
    command(folder, "betahat", "export", "nbgrader", "by-hand", "--out", ".")
    notebook = nbformat.read(source := folder / "source/by-hand/by-hand.ipynb", 4)
    notebook.cells[1].source, notebook.cells[-1].source = "import numpy", "assert answers_1['det']"
    nbformat.write(notebook, source)
    command(folder, "nbgrader", "generate_assignment", "by-hand")
    solved = nbformat.read(folder / "release/by-hand/by-hand.ipynb", 4)
    solved.cells[3].source = notebook.cells[3].source
    for i in range(NBGRADER_CLASS):
        (own := folder / "submitted" / f"s{i}" / "by-hand").mkdir(parents=True)
        nbformat.write(solved, own / "by-hand.ipynb")
    return command(folder, "nbgrader", "autograde", "by-hand") / NBGRADER_CLASS


def mark(numbers, sheet):
    return from_numbers("by_hand", numbers).mark(sheet)


if __name__ == "__main__":
    heading("A sheet of 16 steps", "Marking, ms", "Starting a kernel, ms", "Ratio")
    start, right = best(kernel, 4), bh.problem("by_hand", 1).solution()
    for name, steps in {
        "All right": [],
        "One slip": ["XtX"],
        "A fresh slip in every step": right,
    }.items():
        line(name, *versus(best(partial(mark, draw("by_hand", 1), spoiled(right, steps))), start))

    heading("Class", "`assign`, ms each", "`grade`, ms each", "nbgrader, ms each", "Ratio")
    with tempfile.TemporaryDirectory() as root:
        peer = nbgrader_class(Path(root))
        for size in (300, 3000):
            assigning, grading = our_class(Path(root, str(size)), size)
            line(f"{size:,}", f"{assigning:.3g}", *versus(grading, peer))
        assigning, grading = our_class(Path(root, "functions"), 100, "programming")
        line("100, with four functions each", f"{assigning:.3g}", *versus(grading, peer))
