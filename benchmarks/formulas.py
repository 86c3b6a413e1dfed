"""A formula's fit with its printed summary, beside statsmodels' formulas."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

import linbook as lb
from benchmarks.race import best_times
from benchmarks.tables import milliseconds, print_table, print_versions
from linbook import formulas

RIGHT_SIDE = "np.log(area) * town + age + I(age**2) + C(rooms)"
JOBS: list[tuple[str, Any, Any, list[Any]]] = [
    ("price", lb.ols, smf.ols, [{"method": "pinv"}, {"method": "qr"}]),
    ("sold", lb.logistic, smf.logit, [{"disp": False}]),
    ("visits", lb.poisson, smf.poisson, [{"disp": False}]),
]


def flats(n: int) -> Any:
    """The factors are categoricals, which patsy codes fastest."""
    rng = np.random.default_rng(0)
    area, age = rng.uniform(30, 120, n), rng.uniform(0, 6, n)
    town, rooms = rng.choice(["Hof", "Jena", "Kiel", "Ulm"], n), rng.integers(1, 5, n)
    score = np.log(area / 70) + (town == "Ulm") / 2 - age / 10
    frame = pd.DataFrame({"area": area, "age": age, "town": town, "rooms": rooms})
    return frame.astype({"town": "category", "rooms": "category"}).assign(
        price=score + rng.normal(size=n),
        sold=1 * (score + rng.logistic(size=n) > 0),
        visits=rng.poisson(np.exp(score)),
    )


def row(n: int, target: str, model: Any, peer: Any, routes: list[Any]) -> list[str]:
    data, formula = flats(n), f"{target} ~ {RIGHT_SIDE}"

    def theirs(options: dict[str, Any]) -> str:
        return str(peer(formula, data).fit(**options).summary())

    calls = [lambda: repr(lb.summary(formulas.fit(model, formula, data)))]
    ours, *others = best_times([*calls, *(partial(theirs, options) for options in routes)])
    times = map(milliseconds, (ours, min(others)))
    return [model.__name__, str(n), f"{min(others) / ours:.1f}×", *times]


if __name__ == "__main__":
    print_versions("numpy", "patsy", "statsmodels")
    header = ["fit", "rows", "speed-up", "linbook, ms", "statsmodels, ms"]
    print_table(header, (row(n, *job) for job in JOBS for n in (400, 100_000)))
