"""How nbval runs the committed notebooks."""

import tempfile

import nbval.kernel
from jupyter_client import KernelManager

from betahat.course.build import kernel_settings


def pytest_collectstart(collector):
    # The build stores the Markdown of an explanation, which nbval compares, and not its HTML twin.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)


def pytest_sessionstart(session):
    folder = tempfile.TemporaryDirectory()
    session.config.add_cleanup(folder.cleanup)
    nbval.kernel.KernelManager = lambda **options: KernelManager(
        **kernel_settings(folder.name), **options
    )
