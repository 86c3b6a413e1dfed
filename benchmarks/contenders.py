"""For each model: linbook's call, scikit-learn's solvers, and the objective that judges both.

The objectives are written out here, so that linbook does not mark its own work.
"""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.special import logsumexp
from sklearn.linear_model import (
    LinearRegression,
    LogisticRegression,
    Ridge,
    RidgeCV,
    lars_path,
    lars_path_gram,
    lasso_path,
)

import linbook as lb
from benchmarks.race import Peer, Race
from linbook.arrays import Matrix, Vector

PATH_LENGTH = 100
MAX_ITERATIONS = 100_000  # so that only the tolerance stops a peer


def least_squares(X: Matrix, y: Vector) -> Race:
    def objective(w: Vector, b: float) -> Vector:
        return np.sum((y - X @ w - b) ** 2, keepdims=True)

    def by_ridge(solver: str, tol: float = 0) -> Any:
        return Ridge(alpha=0, solver=solver, tol=tol, max_iter=MAX_ITERATIONS).fit(X, y)

    peers = [
        Peer("`LinearRegression`", lambda: LinearRegression().fit(X, y)),
        Peer("`Ridge(0)`, cholesky", partial(by_ridge, "cholesky")),
        *(Peer(f"`Ridge(0)`, {s}", partial(by_ridge, s), True) for s in ("lsqr", "sparse_cg")),
    ]
    return Race(
        lambda: lb.ols(X, y),
        lambda fit: objective(fit.coef, fit.intercept),
        peers,
        lambda fit: objective(fit.coef_, fit.intercept_),
    )


def ridge(X: Matrix, y: Vector) -> Race:
    """RidgeCV fits only the best λ. So compare that objective, and every leave-one-out error."""
    lams = len(X) * np.geomspace(1e-4, 1e2, PATH_LENGTH)

    def objective(w: Vector, b: float, lam: float) -> float:
        return float(np.sum((y - X @ w - b) ** 2) + lam * w @ w)

    def score_ours(path: lb.RidgePath) -> Vector:
        k = path.loo_error.argmin()
        return np.append(path.loo_error, objective(path.coefs[k], path.intercepts[k], lams[k]))

    def score_peer(fit: Any) -> Vector:
        errors = fit.cv_results_.mean(axis=0)
        return np.append(errors, objective(fit.coef_, fit.intercept_, fit.alpha_))

    def fit(mode: str) -> Any:
        return RidgeCV(lams, gcv_mode=mode, store_cv_results=True).fit(X, y)

    peers = [Peer(f"`RidgeCV`, {mode}", partial(fit, mode)) for mode in ("svd", "eigen")]
    return Race(lambda: lb.ridge_path(X, y, lams), score_ours, peers, score_peer)


def lasso(X: Matrix, y: Vector) -> Race:
    """scikit-learn's path functions fit no intercept, so centring is part of their time."""
    n, d = X.shape
    lams = np.abs((y - y.mean()) @ X).max() * np.geomspace(1, 1e-3 if n > d else 1e-2, PATH_LENGTH)
    alphas = lams / n

    def objective(coefs: Matrix, intercepts: Vector) -> Vector:
        residuals = y - coefs @ X.T - intercepts[:, None]
        return np.sum(residuals**2, axis=1) / 2 + lams * np.abs(coefs).sum(axis=1)

    def centred(gram: bool) -> tuple[Matrix, Vector]:
        """Without a Gram matrix both solvers walk along columns, so store X by columns."""
        return np.subtract(X, X.mean(axis=0), order="K" if gram else "F"), y - y.mean()

    def by_lars(gram: bool) -> Matrix:
        Z, t = centred(gram)
        options = {"method": "lasso", "alpha_min": alphas[-1], "max_iter": 10 * min(n, d)}
        if gram:
            path = lars_path_gram(t @ Z, Z.T @ Z, n_samples=n, copy_Gram=False, **options)
        else:
            path = lars_path(Z, t, copy_X=False, **options)
        knots, _, weights = path
        coefs = np.zeros((PATH_LENGTH, d))
        for j in np.flatnonzero(weights.any(axis=1)):
            coefs[:, j] = np.interp(alphas, knots[::-1], weights[j, ::-1])
        return coefs

    def by_descent(gram: bool, selection: str, tol: float) -> Matrix:
        Z, t = centred(gram)
        products = {"precompute": Z.T @ Z, "Xy": t @ Z} if gram else {"precompute": False}
        return lasso_path(
            Z, t, alphas=alphas, tol=tol, max_iter=MAX_ITERATIONS, selection=selection,
            random_state=0, copy_X=False, check_input=False, **products,
        )[1].T  # fmt: skip

    routes = {", Gram": True, "": False} if n > d else {"": False}
    peers = [Peer(f"`lars_path`{name}", partial(by_lars, gram)) for name, gram in routes.items()]
    for (name, gram), order in product(routes.items(), ("cyclic", "random")):
        peers.append(Peer(f"`lasso_path`{name}, {order}", partial(by_descent, gram, order), True))
    return Race(
        lambda: lb.lasso_path(X, y, lams),
        lambda path: objective(path.coefs, path.intercepts),
        peers,
        lambda coefs: objective(coefs, y.mean() - coefs @ X.mean(axis=0)),
    )


def classifier(X: Matrix, y: Vector) -> Race:
    """Logistic or softmax regression at λ = 1/n, which is scikit-learn's default, C = 1."""
    n, codes, is_binary = len(y), y.astype(int), y.max() == 1

    def objective(W: Matrix, b: Vector) -> Vector:
        scores = (X @ W + b).reshape(n, -1)
        if is_binary:
            scores = np.column_stack([np.zeros(n), scores])
        losses = logsumexp(scores, axis=1) - scores[np.arange(n), codes]
        return np.array([losses.mean() + np.sum(W**2) / (2 * n)])

    def fit(solver: str, tol: float) -> Any:
        # liblinear penalises the intercept, unless its column is made large.
        return LogisticRegression(
            solver=solver, tol=tol, max_iter=MAX_ITERATIONS, intercept_scaling=1000, random_state=0
        ).fit(X, y)

    solvers = ["newton-cholesky", "lbfgs", "newton-cg", *["liblinear"] * int(is_binary)]
    ours = lb.logistic if is_binary else lb.softmax_regression
    return Race(
        lambda: ours(X, y, lam=1 / n),
        lambda clf: objective(clf.coef, clf.intercept),
        [Peer(f"`{s}`", partial(fit, s), iterative=True) for s in [*solvers, "sag", "saga"]],
        lambda clf: objective(clf.coef_.T, clf.intercept_),
    )
