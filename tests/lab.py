"""Real JupyterLab, started as a student starts it, and driven in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = (
    *("google-chrome", "chromium", "chromium-browser"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
CHROMIUM = os.getenv("BETAHAT_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
DIRECT = urllib.request.ProxyHandler({})
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
needs_chromium = pytest.mark.skipif(not CHROMIUM and not os.getenv("CI"), reason="no Chromium")
expect.set_options(timeout=60_000)


@contextmanager
def browser_page(**options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(**{"viewport": {"width": 1150, "height": 1000}, **options})
        page.set_default_timeout(90_000)
        yield page
        browser.close()


@contextmanager
def server(folder, lang="en", dark=False):
    """Gives a function from a notebook's path in the folder to its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, private = uuid.uuid4().hex, folder / ".jupyter"
    for plugin, settings in {
        "apputils-extension/themes": f'{{"theme": "JupyterLab {"Dark" if dark else "Light"}"}}',
        "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
        "notebook-extension/tracker": '{"windowingMode": "none"}',
    }.items():
        path = private / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(settings)
    environment = os.environ | {
        "JUPYTERLAB_SETTINGS_DIR": str(private / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(private / "workspaces"),
        "JUPYTER_DATA_DIR": str(private / "data"),
    }
    options = [
        *("--no-browser", f"--port={port}", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
    ]
    command = [sys.executable, "-m", "betahat", "start", str(folder), "--lang", lang, *options]
    with (private / "log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        _wait_for(f"http://127.0.0.1:{port}/api", private / "log")
        yield lambda path: f"http://127.0.0.1:{port}/lab/tree/{path}?reset&token={token}"
    finally:
        urllib.request.build_opener(DIRECT).open(
            f"http://127.0.0.1:{port}/api/shutdown?token={token}", b""
        ).close()
        process.wait()


def _wait_for(address, log):
    for _ in range(450):
        try:
            return urllib.request.build_opener(DIRECT).open(address).close()
        except OSError:
            time.sleep(0.2)
    raise TimeoutError(log.read_text())


PANEL = "window.jupyterapp?.shell.currentWidget"


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")
    page.evaluate("jupyterapp.shell.collapseLeft()")


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def restart(page):
    page.evaluate(f"{PANEL}.sessionContext.restartKernel().then(() => null)")
    page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status === 'idle'")
