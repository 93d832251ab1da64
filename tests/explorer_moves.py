"""Everything that can be done to an explorer, for the tests and the benchmark."""

from functools import partial

import numpy as np

from betahat.widgets.controls import Button, Menu, Slider


def settings(control, count=7):
    if isinstance(control, Slider):
        stops = round((control.high - control.low) / control.step)
        chosen = sorted(set(np.linspace(0, stops, count).round().astype(int).tolist()))
        return [control.low + i * control.step for i in chosen]
    return list(control.options) if isinstance(control, Menu) else [True, False]


def moves(explorer, count=7):
    for name, control in explorer.controls.items():
        if isinstance(control, Button):
            yield from [partial(explorer.press, name)] * 3
        else:
            yield from (
                partial(explorer.move, **{name: value}) for value in settings(control, count)
            )
    for index, (ax, _, _) in enumerate(explorer.handles()[:2]):
        for x, y in zip(
            np.linspace(*ax.get_xlim(), count), np.linspace(*ax.get_ylim(), count), strict=True
        ):
            yield partial(explorer.drag, index, x, y)
