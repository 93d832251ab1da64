"""Executing the notebooks for the repository, so that the same sources give the same bytes."""

import base64
import io
import os
import tempfile
import uuid
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image
from traitlets.config import Config

from betahat.course.assembly import Page, assemble
from betahat.files import write_whole
from betahat.language import available

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def kernel_settings(folder: str) -> dict[str, str]:
    """A TCP port can be taken before the kernel binds it, which kills it. A socket file cannot."""
    return (
        {"transport": "ipc", "ip": f"{folder}/{uuid.uuid4().hex[:8]}"} if os.name == "posix" else {}
    )


def executed(page: Page) -> NotebookNode:
    notebook = assemble(page, available(), checks=True)
    metadata = dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:  # where no saved answer can reach an output
        options: dict[str, Any] = {
            "record_timing": False,
            "store_widget_state": False,
            "coalesce_streams": True,
        }
        NotebookClient(
            notebook,
            timeout=300,
            config=Config(KernelManager=kernel_settings(folder)),
            resources={"metadata": {"path": folder}},
            extra_arguments=["--log-level=ERROR"],
            shutdown_kernel="immediate",
            **options,
        ).execute()
    notebook.metadata = metadata
    notebook.cells = [cell for cell in notebook.cells if not cell.metadata.get("tags")]
    return notebook


def build(page: Page, root: Path) -> None:
    notebook = executed(page)
    for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        cell.execution_count = count
        for output in cell.outputs:
            _make_static(output, count)
    (root / page.path).parent.mkdir(parents=True, exist_ok=True)
    write_whole(root / page.path, nbformat.writes(notebook) + "\n")


def _make_static(output: NotebookNode, count: int) -> None:
    if "execution_count" in output:
        output.execution_count = count
    data = output.get("data", {})
    data.pop(WIDGET_VIEW, None)
    if "text/markdown" in data:
        data.pop("text/html", None)  # viewers strip its style sheet from a notebook not yet run
    if "image/png" in data:
        picture, file = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))), io.BytesIO()
        picture.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE).save(
            file, "PNG", optimize=True
        )
        data["image/png"] = base64.b64encode(file.getvalue()).decode()
