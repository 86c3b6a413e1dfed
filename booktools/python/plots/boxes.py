"""Box plots, made of lines as in matplotlib."""

from typing import Any

import numpy as np

from booktools.python.plots.axis import Axis
from booktools.python.plots.styles import one_of, take
from linbook.language import tr

REACH = 1.5  # of a whisker, in interquartile ranges


def boxplot(ax: Any, x: Any, **given: Any) -> Any:
    """A box for one data set, for each of a list of them, or for each column of a matrix."""
    if "labels" in given:
        raise TypeError(tr("matplotlib has renamed boxplot's labels= to tick_labels=."))
    o = take("boxplot", given, "tick_labels", orientation="vertical")
    is_upright = one_of("orientation", o.orientation, ["vertical", "horizontal"]) == "vertical"
    sets = list(x.T if isinstance(x, np.ndarray) and x.ndim == 2 else x)
    sets = sets if sets and np.ndim(sets[0]) else [x]
    half, lines = np.clip(0.15 * (len(sets) - 1), 0.15, 0.5) / 2, []
    for place, values in enumerate(map(Axis().numbers, sets), start=1):
        if not values.size or np.isnan(values).any():  # matplotlib draws no box, and is silent
            fault = tr("Data set {k} is empty or has gaps. x[~np.isnan(x)] leaves gaps out.")
            raise ValueError(fault.format(k=place))
        q1, median, q3 = np.percentile(values, [25, 50, 75])
        low = values[values >= q1 - REACH * (q3 - q1)].min(initial=q1)
        high = values[values <= q3 + REACH * (q3 - q1)].max(initial=q3)
        far = np.concatenate([values[values < low], values[values > high]])
        for across, along, style in [
            ([-1, 1, 1, -1, -1], [q1, q1, q3, q3, q1], "k"),
            ([0, 0], [q1, low], "k"),
            ([0, 0], [q3, high], "k"),
            ([-0.5, 0.5], [low, low], "k"),
            ([-0.5, 0.5], [high, high], "k"),
            ([-1, 1], [median, median], "C1"),
            (np.zeros(len(far)), far, "ko"),
        ]:
            points = place + half * np.array(across), along
            lines += ax.plot(*points[:: 1 if is_upright else -1], style, lw=1, mfc="none")
    side = "x" if is_upright else "y"
    ax._set_limits(side, 0.5, len(sets) + 0.5)
    ax._ticks(side, range(1, len(sets) + 1), None if o.tick_labels is None else [*o.tick_labels])
    return lines
