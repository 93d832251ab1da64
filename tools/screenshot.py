"""Run notebooks in real JupyterLab, and save what a reader sees as numbered pictures.

python tools/screenshot.py OUT notebooks/en/04-normal-equations.ipynb ... [--dark] [--only SELECTOR]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from betahat.course.assembly import pages

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import lab

HEIGHT = 1900
SCROLLER = "[...document.querySelectorAll('.jp-WindowedPanel-outer')].find(e => e.offsetParent)"


def capture(page, stem, only):
    if only:
        for i, element in enumerate(page.locator(f"{only} >> visible=true").all(), 1):
            element.screenshot(path=f"{stem}-{i}.png")
        return
    end = page.evaluate(
        f"{SCROLLER}.querySelector('.jp-Notebook-footer, .jp-WindowedPanel-inner').scrollHeight"
    )
    for i, top in enumerate(range(0, end, HEIGHT - 160), 1):
        page.evaluate(f"{SCROLLER}.scrollTop = {top}")
        page.wait_for_timeout(300)
        page.screenshot(path=f"{stem}-{i}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("notebooks", nargs="+", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--only", help="a CSS selector, such as .betahat-explorer")
    args = parser.parse_args()
    known = {Path(page.path) for page in pages(args.notebooks[0].parent.name)}
    if not known.issuperset(args.notebooks):
        parser.error("name each notebook as FOLDER/LANG/NAME.ipynb")
    args.out.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        lab.server(Path(folder), args.notebooks[0].parent.name, args.dark) as address,
        lab.browser_page(viewport={"width": 1050, "height": HEIGHT}) as page,
    ):
        for notebook in args.notebooks:
            lab.open_notebook(page, address(notebook.as_posix()))
            lab.run_all(page)
            page.wait_for_timeout(2500)
            name = f"{notebook.parts[0]}-{notebook.stem[:2]}{'-dark' * args.dark}"
            capture(page, args.out / name, args.only)
            page.evaluate(
                f"{lab.PANEL}.context.save().then(() => {lab.PANEL}.sessionContext.shutdown())"
            )
    print(*sorted(args.out.glob("*.png")), sep="\n")


if __name__ == "__main__":
    main()
