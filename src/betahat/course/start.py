"""Putting the course into a student's folder, and opening it."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import nbformat

from betahat.course.assembly import assemble, pages
from betahat.files import Track, write_whole, writing
from betahat.language import say
from betahat.language.choice import matching


def install(folder: Path, lang: str, track: Track = list) -> tuple[int, int]:
    """Write the notebooks that are not there yet. Gives the numbers written and kept."""
    present = sorted(
        {
            lang,
            *(
                path.name
                for path in (folder / "notebooks").glob("*/")
                if matching(path.name) == path.name
            ),
        }
    )
    wanted = list(pages(lang))
    missing = [page for page in wanted if not (folder / page.path).exists()]
    with writing(folder):
        for page in track(missing):
            (folder / page.path).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / page.path, nbformat.writes(assemble(page, present)) + "\n")
    return len(missing), len(wanted) - len(missing)


def launch(folder: Path, lang: str, options: Iterable[str] = ()) -> int:
    """Run JupyterLab on the start page, with its menus in this language."""
    start = next(pages(lang)).path
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{start}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    with tempfile.TemporaryDirectory() as settings:
        # Defaults for this run only: the user's own Jupyter settings are not touched.
        overrides = {
            "@jupyterlab/translation-extension:plugin": {"locale": say("formats.jupyterlab")}
        }
        overrides["@jupyterlab/apputils-extension:notification"] = {"fetchNews": "false"}
        Path(settings, "overrides.json").write_text(json.dumps(overrides), "utf-8")
        with subprocess.Popen(
            [*command, f"--LabApp.app_settings_dir={settings}", *options]
        ) as server:
            while True:
                try:
                    return server.wait()
                except KeyboardInterrupt:  # the server gets it too, and asks whether to stop
                    continue
