"""Mistakes on the command line."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("explain", "The command needs FILE. See:"),
        ("grade a b --lang de", "Dem Befehl fehlt --out."),
        ("explain data.csv y ~ x", "in quotation marks"),
        ("explain --steps", "There is no option --steps."),
        ("export moodle --out", "--out has no value"),
        ("export slides 25 --out x --lang ru", "целым числом от 1 до 19"),
    ],
)
def test_a_faulty_command_line_is_explained(tmp_path, monkeypatch, line, message):
    monkeypatch.setenv("BETAHAT_LANG", "en")
    command = [sys.executable, "-m", "betahat", *line.split()]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert result.returncode == 2 and message in result.stderr
