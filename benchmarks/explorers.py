"""Kernel time for one move of each explorer, against drawing the same picture through `interact`.

python benchmarks/explorers.py [NAME ...]
"""

import sys
import time
from pathlib import Path
from statistics import median

import ipywidgets
import matplotlib
from IPython.core.pylabtools import print_figure
from matplotlib import pyplot

import betahat as bh
from betahat.display import look
from betahat.widgets.explorers import NAMES

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from explorer_moves import moves

matplotlib.use("agg")


def milliseconds(action):
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def through_interact(name):
    """A slider whose callback makes a new figure, which is then rendered as the inline backend does."""
    explorer = bh.explore(name)

    def redraw(position):
        with matplotlib.rc_context(look.settings()):
            explorer.figure = figure = pyplot.figure(figsize=explorer.size)
            explorer.moving = lambda artist: artist
            explorer.lay_out(figure)
            list(explorer.draw())
            print_figure(figure, "png")
            pyplot.close(figure)

    slider = ipywidgets.interactive(redraw, position=(0, 100)).children[0]
    return median(milliseconds(lambda i=i: setattr(slider, "value", i)) for i in range(7))


if __name__ == "__main__":
    print("| Explorer | Move, ms | `interact`, ms | Ratio |\n|---|--:|--:|--:|")
    for name in sys.argv[1:] or NAMES:
        ours, theirs = (
            median(map(milliseconds, moves(bh.explore(name), 15))),
            through_interact(name),
        )
        print(f"| `{name}` | {ours:.1f} | {theirs:.0f} | {theirs / ours:.1f}× |")
