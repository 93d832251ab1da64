"""How nbval runs the committed notebooks."""

import os
import tempfile
import uuid

import nbval.kernel
from jupyter_client import KernelManager


def pytest_collectstart(collector):
    # The build stores the Markdown of an explanation, which nbval compares, and not its HTML twin.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)


def pytest_sessionstart(session):
    """A kernel's TCP ports can be taken before it binds them, which kills it. Socket files cannot."""
    if os.name != "posix":
        return
    folder = tempfile.TemporaryDirectory()

    def manager(**options):
        return KernelManager(transport="ipc", ip=f"{folder.name}/{uuid.uuid4().hex[:8]}", **options)

    nbval.kernel.KernelManager = manager
    session.config.add_cleanup(folder.cleanup)
