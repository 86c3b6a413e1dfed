"""The exercises of Section 3.5."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr


def _posterior_sd(X: Matrix, x: Vector, sigma: float, tau: float) -> float:
    precision = X.T @ X / sigma**2 + np.eye(len(x)) / tau**2
    return float(np.sqrt(x @ np.linalg.solve(precision, x)))


def _kernel_ridge(t: Vector, y: Vector, new: Vector, h: float, lam: float) -> Vector:
    kernel = np.exp(-(np.subtract.outer(np.append(t, new), t) ** 2) / (2 * h**2))
    return kernel[len(t) :] @ np.linalg.solve(kernel[: len(t)] + lam * np.eye(len(t)), y)


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(35)

    def draw(*shape: int) -> Matrix:
        return rng.normal(size=shape).round(1)

    designs = [(3, 2, 2.0, 0.5), (8, 4, 0.3, 1.5), (2, 5, 1.5, 3.0)]
    curves = [(3, 2, 0.7, 0.5), (4, 4, 1.5, 0.1), (9, 5, 0.4, 3.0)]
    return {
        "posterior_sd": Exercise(
            _posterior_sd,
            [(draw(n, d), draw(d), sigma, tau) for n, d, sigma, tau in designs],
            {
                tr("That is the posterior variance. Take its square root."): (
                    lambda X, x, sigma, tau: _posterior_sd(X, x, sigma, tau) ** 2
                ),
                tr("That is for a new response. Leave out its own noise."): (
                    lambda X, x, sigma, tau: np.hypot(_posterior_sd(X, x, sigma, tau), sigma)
                ),
                tr("The posterior covariance is A⁻¹ times the variance of the noise."): (
                    lambda X, x, sigma, tau: _posterior_sd(X, x, sigma, tau) / sigma
                ),
            },
        ),
        "kernel_ridge": Exercise(
            _kernel_ridge,
            [(draw(n), draw(n), draw(m), h, lam) for n, m, h, lam in curves],
            {
                tr("The exponent of the kernel is divided by 2h², not by h²."): (
                    lambda t, y, new, h, lam: _kernel_ridge(t, y, new, h / np.sqrt(2), lam)
                ),
                tr("Those are the fitted values. Predict at the new points."): (
                    lambda t, y, _, h, lam: _kernel_ridge(t, y, t, h, lam)
                ),
            },
        ),
    }


def _posterior_of_one_weight() -> list[Question]:
    x, y, sigma, tau = np.array([[1.0], [2.0], [2.0]]), [3, 3, 9], 3, 0.5
    lam = sigma**2 / tau**2
    variance = _posterior_sd(x, np.ones(1), sigma, tau) ** 2
    ratio = tr("λ is a ratio of variances, not of standard deviations.")
    prior = tr("That is least squares. The prior has not entered.")
    scale = tr("The posterior covariance is A⁻¹ times the variance of the noise.")
    noise = tr("Add the new response's own noise.")
    return [
        ask("lam", "λ", lam, mistakes={ratio: sigma / tau}),
        ask(
            "mean",
            tr("posterior mean"),
            lb.ridge(x, y, lam, intercept=False).coef[0],
            mistakes={prior: 3},
        ),
        ask("variance", tr("posterior variance"), variance, mistakes={scale: variance / sigma**2}),
        ask(
            "predictive_variance",
            tr("variance of the new response"),
            25 * variance + sigma**2,
            mistakes={noise: 25 * variance},
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"3.5.1": _posterior_of_one_weight}
