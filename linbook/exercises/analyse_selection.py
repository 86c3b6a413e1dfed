"""The analysis of Section 3.4."""

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _choosing_from_few_patients() -> list[Question]:
    X, y, _ = datasets.diabetes()
    n, d = 40, X.shape[1]

    def error(S: list[int], rows: slice = slice(n)) -> float:
        return lb.mse(y[rows], lb.ols(X[:n, S], y[:n]).predict(X[rows][:, S]))

    path: list[list[int]] = [[]]
    for _ in range(d):
        path.append(min(([*path[-1], j] for j in range(d) if j not in path[-1]), key=error))
    step = 2 * error(path[-1]) / (n - d - 1)  # what Cp adds for each weight
    S = min(path[1:], key=lambda S: error(S) + step * (len(S) + 1))
    cp, others = error(S) + step * (len(S) + 1), slice(n, None)

    counted = {tr("Do not count the intercept as a feature."): len(S) + 1}
    slips = {
        tr("The intercept is a column too: count it in k."): cp - step,
        tr("That is the training error. Add the optimism."): error(S),
    }
    full = {tr("That is for all ten features. Use the chosen ones."): error(path[-1], others)}
    return [
        ask("features", tr("number of features chosen"), len(S), mistakes=counted),
        ask("cp", tr("Cp of the chosen model"), cp, mistakes=slips),
        ask("error", tr("its error on the other patients"), error(S, others), mistakes=full),
    ]


def questions() -> dict[str, Asking]:
    return {"3.4.7": _choosing_from_few_patients}
