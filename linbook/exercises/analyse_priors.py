"""The analysis of Section 3.5."""

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _shrinking_with_few_patients() -> list[Question]:
    patients, progress, names = datasets.diabetes()
    n, s5 = 40, names.index("s5")
    scaled, centred = lb.standardizer(patients[:n])(patients), progress - progress[:n].mean()
    X, y, new = scaled[:n], centred[:n], scaled[n:]

    def objective(lam: float) -> float:
        return float(y @ (y - lb.ridge(X, y, lam).predict(X)))

    def misfit(lam: float) -> float:  # −2 log evidence, less a constant
        sizes = np.linalg.svd(X, compute_uv=False)
        return float((n - 1) * np.log(objective(lam)) + np.log1p(sizes**2 / lam).sum())

    lam = min((1, 2, 5, 10, 20, 50, 100), key=misfit)
    w, variance = lb.ridge(X, y, lam).coef, objective(lam) / (n - 1)
    covariance = variance * np.linalg.inv(X.T @ X + lam * np.eye(len(w)))
    sd = np.sqrt(covariance[s5, s5])

    def inside(noise: float) -> float:
        spread = np.sum(new @ covariance * new, axis=1) + variance / n + noise
        return float(np.mean(np.abs(centred[n:] - new @ w) <= 1.96 * np.sqrt(spread)))

    unshrunk = {tr("That is least squares. The posterior mean is ridge."): lb.ols(X, y).coef[s5]}
    slips = {
        tr("After centring, use n − 1 in place of n."): sd * np.sqrt(1 - 1 / n),
        tr("That is the posterior variance. Take its square root."): sd**2,
    }
    narrow = {tr("A new response has noise of its own: add its variance."): inside(0)}
    return [
        ask("lam", "λ", lam),
        ask("mean", tr("posterior mean for s5"), w[s5], 1, mistakes=unshrunk),
        ask("sd", tr("posterior standard deviation for s5"), sd, 1, mistakes=slips),
        ask("inside", tr("share inside their intervals"), inside(variance), 2, mistakes=narrow),
    ]


def questions() -> dict[str, Asking]:
    return {"3.5.7": _shrinking_with_few_patients}
