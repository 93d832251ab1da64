"""Writing files: never half of one, and notebooks in one way."""

import json
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from betahat.errors import BetahatError

Track = Callable[..., Iterable[Any]]  # passes items on, and may show how many of them are done
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
NOTEBOOK_METADATA = {"kernelspec": KERNEL, "language_info": {"name": "python"}}


@contextmanager
def writing(place: str | os.PathLike[str]) -> Iterator[None]:
    """A failure to write, as a message that names the place which the user gave."""
    try:
        yield
    except OSError:
        raise BetahatError("cannot_write", file=str(place)) from None


def write_whole(path: Path, content: str | bytes) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def notebook_text(cells: Iterable[tuple[str, str, dict[str, Any]]]) -> str:
    """An unexecuted notebook from the type, source and metadata of each cell."""
    unexecuted: dict[str, Any] = {"execution_count": None, "outputs": []}
    nodes = [
        {"id": f"cell-{i}", "cell_type": kind, "source": source, "metadata": metadata}
        | (unexecuted if kind == "code" else {})
        for i, (kind, source, metadata) in enumerate(cells)
    ]
    notebook = {"cells": nodes, "metadata": NOTEBOOK_METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
