"""Each command as a whole process, on a small and a large input."""

import compileall
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import best, flats, heading, line

import betahat

compileall.compile_dir(
    betahat.__path__[0], quiet=1
)  # as an installed package is, and the peers are
FORMULA = "price ~ area + age + kind"
PEER = (
    "import sys, pandas, statsmodels.formula.api as smf; "
    f"print(smf.ols({FORMULA!r}, pandas.read_csv(sys.argv[1])).fit().summary())"
)
# The command, and what stands for {} in a small and in a large run.
COMMANDS = {
    "start OUT --no-launch": {},
    f"explain {{}}.csv '{FORMULA}'": {"60 rows": "small", "10⁶ rows": "large"},
    "assign capstone --roster {}.csv --out OUT": {"10 students": 10, "500": 500},
    "grade hw{0} hw{0}/key --out OUT": {"10 students": 10, "500": 500},
    "export worksheet inference --variants {} --out OUT": {"4 variants": 4, "300": 300},
    "export moodle models --variants {} --out OUT": {"20 variants": 20, "300": 300},
    "export nbgrader capstone --out OUT": {},
    "export slides {} --out OUT": {"1 lesson": 6, "19": ""},
    "export site {} --out OUT": {"1 language": "--lang ko", "5": ""},
}


def seconds(folder, *arguments):
    def run():
        with tempfile.TemporaryDirectory() as scratch:
            words = [word.replace("OUT", f"{scratch}/out") for word in arguments]
            subprocess.run([sys.executable, *words], cwd=folder, check=True, capture_output=True)

    return f"{best(run, 0) / 1000:.2f}"


with tempfile.TemporaryDirectory() as folder:
    for name, n in (("small", 60), ("large", 10**6)):
        flats(n).to_csv(Path(folder, f"{name}.csv"), index=False)
    for size in (10, 500):
        roster = "id,name\n" + "".join(f"s{i},Student {i}\n" for i in range(size))
        Path(folder, f"{size}.csv").write_text(roster)
        seconds(
            folder, "-m", "betahat", *f"assign capstone --roster {size}.csv --out hw{size}".split()
        )
    heading("Command", "Small", "s", "Large", "s")
    for command, sizes in COMMANDS.items():
        cells = []
        for size, value in (sizes or {"": ""}).items():
            cells += [size, seconds(folder, "-m", "betahat", *shlex.split(command.format(value)))]
        name = " ".join(command.split()[: 2 if command.startswith("export") else 1])
        line(f"`{name}`", *[*cells, "", ""][:4])
        if name == "explain":
            small, large = (seconds(folder, "-c", PEER, f"{size}.csv") for size in sizes.values())
            line("pandas and statsmodels' summary", cells[0], small, cells[2], large)
