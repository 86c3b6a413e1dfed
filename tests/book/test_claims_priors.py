"""Claims of Section 3.5 that its cells show only in part."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.special import factorial
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

import linbook as lb
from booktools.source.notebooks import BOOK, cells, read
from linbook import datasets
from linbook.figures import priors as figures
from tests.support.claims import says


def test_the_features_of_proposition_3_51_give_the_gaussian_kernel():
    says("3-5-priors", r"$$ k(x, x') = \exp\Bigl(-\frac{\lVert x - x'\rVert^2}{2h^2}\Bigr) $$")
    says(
        "3-5-priors",
        r"$q(x) = \exp(-\lVert x\rVert^2/2)$",
        r"\phi_j(x) = \frac{q(x)\,x^j}{\sqrt{m!}} .",
    )
    t, m = np.array([[-1.5], [0.2], [2.0]]), np.arange(40)
    phi = np.exp(-(t**2) / 2) * t**m / np.sqrt(factorial(m))
    assert phi @ phi.T == pytest.approx(rbf_kernel(t, gamma=0.5))


def test_leave_one_out_needs_no_refitting_with_a_kernel():
    says(
        "3-5-priors",
        r"The hat matrix is $K(K + \lambda I)^{-1}$.",
        "dividing residual $i$ by one minus the $i$-th diagonal entry gives the leave-one-out",
    )
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(9, 2)), rng.normal(size=9)
    inverse = np.linalg.inv(rbf_kernel(X, gamma=0.5) + 0.3 * np.eye(9))
    refit = KernelRidge(alpha=0.3, kernel="rbf", gamma=0.5).fit(X[1:], y[1:])
    assert inverse[0] @ y / inverse[0, 0] == pytest.approx(y[0] - refit.predict(X[:1])[0])
    hat = rbf_kernel(X, gamma=0.5) @ inverse
    assert (y - hat @ y) / (1 - np.diag(hat)) == pytest.approx(inverse @ y / np.diag(inverse))


def test_the_updated_and_the_dual_covariance_of_the_exercises():
    says(
        "3-5-priors",
        r"\Sigma' = \Sigma - \frac{\Sigma xx^\top\Sigma}{\sigma_\varepsilon^2 + x^\top\Sigma x} .",
    )
    says(
        "3-5-priors",
        r"With $K = XX^\top$ and $c = Xx$,",
        r"s_x^2 = \tau^2\bigl(x^\top x - c^\top(K + \lambda I)^{-1}c\bigr) .",
    )
    rng = np.random.default_rng(1)
    X, x, noise, lam = rng.normal(size=(3, 5)), rng.normal(size=5), 2.0, 0.7
    A = X.T @ X + lam * np.eye(5)
    S, c = noise * np.linalg.inv(A), X @ x
    updated = S - np.outer(S @ x, S @ x) / (noise + x @ S @ x)
    assert updated == pytest.approx(noise * np.linalg.inv(A + np.outer(x, x)))
    dual = x @ x - c @ np.linalg.solve(X @ X.T + lam * np.eye(3), c)
    assert x @ S @ x == pytest.approx(noise / lam * dual)


def test_the_diabetes_evidence_and_the_distance_between_patients():
    patients, progress, _ = datasets.diabetes()
    train = np.random.default_rng(0).permutation(442)[:250]
    scaled = lb.standardizer(patients[train])(patients[train])
    assert 3 < 16 / np.median(pdist(scaled)) < 5
    rich = lb.polynomial_features(scaled, degree=2)
    frame = figures.evidence(lb.standardizer(rich)(rich), progress[train]).at()
    logs, errors = (dict(frame[gid].get_xydata()) for gid in ("evidence", "held-out"))
    assert max(logs, key=logs.__getitem__) == min(errors, key=errors.__getitem__) == 70
    assert [round(logs[70] - logs[lam]) for lam in (10, 1000)] == [17, 32]


def test_the_kernel_fit_to_the_diabetes_data_is_nearly_linear():
    patients, progress, _ = datasets.diabetes()
    train, test = np.split(np.random.default_rng(0).permutation(442), [250])
    scaled = lb.standardizer(patients[train])(patients)
    model = KernelRidge(alpha=0.1, kernel="rbf", gamma=0.5 / 16**2)
    model.fit(scaled[train], progress[train] - progress[train].mean())
    predicted = model.predict(scaled[test])
    line = lb.ols(scaled[test], predicted).predict(scaled[test])
    assert np.var(predicted - line) < 0.01 * np.var(predicted)


def on_other_splits(ids, count):
    """The page's variables after these cells, for each of several other seeds."""
    code = {cell.id: cell.source for cell in cells(read(BOOK / "en/3-5-priors.ipynb"), "code")}
    page = {"np": np, "lb": lb, "datasets": datasets}
    exec(code["code-evidence"].split("\n\n\n")[0], page)
    source = "\n".join(code[cell] for cell in ids)
    for seed in range(1, count + 1):
        exec(source.replace("default_rng(0)", f"default_rng({seed})"), page)
        yield page


def test_the_evidence_and_its_intervals_do_as_well_on_other_splits():
    says("3-5-priors", "over twenty other splits, their test errors differ by less than one per")
    says("3-5-priors", "close to the nominal 95%, as is its mean over those twenty splits")
    gaps, shares = [], []
    for page in on_other_splits(["code-diabetes", "code-predictive"], 20):
        misses = page["progress"][page["test"]] - page["level"] - page["new"] @ page["w"]
        gaps.append(abs(np.mean(misses**2) / page["error"] - 1))
        shares.append(page["inside"].mean())
    assert 0 < np.mean(gaps) < 0.01
    assert np.mean(shares) == pytest.approx(0.95, abs=0.01)


def test_a_kernel_that_is_tuned_on_each_split_gains_little():
    (percent,) = says("3-5-priors", "chosen afresh on each split", "averages only about #%")
    gains = []
    for page in on_other_splits(["code-diabetes", "code-kernel-diabetes"], 40):
        X, y, train, test = (page[name] for name in ("scaled", "progress", "train", "test"))
        line = lb.ols(X[train], y[train]).predict(X[test])
        gains.append(1 - lb.mse(y[test], page["predicted"]) / lb.mse(y[test], line))
    assert round(100 * np.mean(gains)) == percent
