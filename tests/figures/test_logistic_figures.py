from functools import partial

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import bernoulli
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import linbook as lb
from linbook.figures import logistic as figures
from linbook.figures.separation import EPOCHS, PENALTIES, growing_weights, penalised_fit


@pytest.fixture(scope="module")
def tumours():
    X, benign = load_breast_cancer(return_X_y=True)
    return X[:, :2], 1 - benign


@pytest.fixture(scope="module")
def separation():
    return penalised_fit()


@pytest.fixture(scope="module")
def growth():
    return growing_weights()


def drawn_data(frame):
    classes = [frame[f"class-{k}"].get_xydata() for k in (0, 1)]
    return np.vstack(classes), np.repeat([0, 1], [len(points) for points in classes])


def test_curve_shows_the_loss_of_the_curve_it_draws_and_opens_at_the_least(tumours):
    radius, y = tumours[0][:, 0], tumours[1]
    figure = figures.curve(radius, y)
    for w in (0, 0.4, 1.5):
        frame = figure.at(w=w)
        p = np.interp(radius, *frame["curve"].get_data())
        assert frame["now"].get_xydata()[0] == pytest.approx([w, log_loss(y, p)], abs=1e-3)
    slope, loss = figure.at()["now"].get_xydata()[0]
    fit = lb.logistic(radius, y)
    assert slope == pytest.approx(fit.coef[0], abs=0.05)
    assert loss == pytest.approx(fit.loss, abs=1e-3)


@pytest.mark.parametrize("eta", [0.05, 0.5, 0.8])
def test_expected_loss_is_least_at_eta_where_it_equals_the_entropy(eta):
    frame = figures.expected_loss().at(eta=eta)
    p, loss = frame["loss-p"].get_xydata()[:-1].T  # the last p rounds to 1
    assert loss == pytest.approx(-eta * np.log(p) - (1 - eta) * np.log(1 - p))
    assert expit(frame["loss-t"].get_xdata()[:-1]) == pytest.approx(p)
    assert frame["best-p"].get_xydata()[0] == pytest.approx([eta, bernoulli(eta).entropy()])
    assert expit(frame["best-t"].get_xdata()[0]) == pytest.approx(eta)


@pytest.mark.parametrize("rate", figures.LEARNING_RATES)
def test_descent_draws_the_iterates_of_the_text(rate):
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1], 20)
    X = np.column_stack([rng.normal(size=(40, 2)) + y[:, None], np.ones(40)])
    w = np.array([-0.2, 0.5, 0.2])
    frame = figures.descent(X, y, w).at(rate=rate, epoch=8)
    for _ in range(8):
        w = w - float(rate) * X.T @ (expit(X @ w) - y) / 40
    for method, end in [("descent", w), ("newton", lb.logistic(X, y, intercept=False).coef)]:
        boundary = frame[f"{method}-boundary"].get_xydata()
        assert boundary @ end[:2] + end[2] == pytest.approx(0, abs=1e-6)
        losses = frame[f"{method}-loss"].get_ydata()
        assert len(losses) == 9
        assert losses[-1] == pytest.approx(lb.logistic_loss(end, X, y))


@pytest.mark.parametrize("kind", ["complete", "quasi-complete", "none"])
def test_separation_draws_data_of_the_named_kind_and_only_overlap_holds_the_norm(separation, kind):
    assert lb.separation_kind(*drawn_data(separation.at(kind=kind))) == kind
    before, after = (separation.at(kind=kind, lam=lam)["now"].get_ydata()[0] for lam in (1e-6, 0))
    assert (after > before + 1) == (kind != "none")


@pytest.mark.parametrize(("kind", "lam"), [("complete", 1), ("none", 3e-4)])
def test_separation_draws_the_penalised_fit(separation, kind, lam):
    frame = separation.at(kind=kind, lam=lam)
    X, y = drawn_data(frame)
    oracle = LogisticRegression(C=1 / (len(y) * lam), solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert frame["now"].get_xydata()[0] == pytest.approx([lam, np.linalg.norm(oracle.coef_)])
    for line, p in [("low", 0.1), ("boundary", 0.5), ("high", 0.9)]:
        assert oracle.predict_proba(frame[line].get_xydata())[:, 1] == pytest.approx(p, abs=1e-6)


def test_separation_names_small_penalties_in_powers_of_ten(separation):
    texts = [separation.at(lam=lam).settings["λ"] for lam in (1e-8, 3e-6, 0.003)]
    assert texts == ["10⁻⁸", "3×10⁻⁶", "0.003"]


@pytest.mark.parametrize("lam", PENALTIES)
def test_growing_weights_draws_gradient_descent_at_a_safe_rate(growth, lam):
    frame = growth.at(lam=lam, epoch=30)
    points, y = drawn_data(frame)
    X = np.column_stack([points, np.ones(len(y))])
    assert lb.separation_kind(points, y) == "complete"
    assert np.linalg.norm(X, 2) ** 2 / (4 * len(y)) + float(lam) < 2
    J = [partial(f, X=X, y=y, lam=float(lam)) for f in (lb.logistic_loss, lb.logistic_gradient)]
    w = lb.gradient_descent(*J, np.zeros(3), learning_rate=1, steps=30, tolerance=0).last
    assert frame["now"].get_xydata()[0] == pytest.approx([30, np.linalg.norm(w)])
    assert frame["so-far"].get_xydata()[-1] == pytest.approx([30, np.linalg.norm(w)])
    assert expit(frame["high"].get_xydata() @ w[:2] + w[2]) == pytest.approx(0.9)
    assert float(frame.readout["loss L"]) == pytest.approx(log_loss(y, expit(X @ w)), abs=5e-5)


def test_without_a_penalty_the_norm_grows_after_the_last_mistake_is_gone(growth):
    norms = growth.at(lam="0", epoch=1000)["so-far"].get_ydata()
    assert np.all(np.diff(norms) > 0.05)
    mistakes = [growth.at(lam="0", epoch=k).readout["misclassified points"] for k in EPOCHS]
    assert mistakes[0] != "0"
    assert set(mistakes[EPOCHS.index(100) :]) == {"0"}


@pytest.mark.parametrize("lam", PENALTIES[1:])
def test_with_a_penalty_the_norm_converges_to_that_of_the_minimiser(growth, lam):
    frame = growth.at(lam=lam, epoch=1000)
    points, y = drawn_data(frame)
    oracle = LogisticRegression(C=1 / (len(y) * float(lam)), fit_intercept=False, tol=1e-10)
    oracle.fit(np.column_stack([points, np.ones(len(y))]), y)
    assert frame["now"].get_ydata()[0] == pytest.approx(np.linalg.norm(oracle.coef_), abs=1e-4)


def test_diagnosis_draws_every_tumour_and_the_level_lines_of_the_fit(tumours):
    frame, fit = figures.diagnosis(*tumours).at(), lb.logistic(*tumours)
    assert drawn_data(frame)[1].tolist() == sorted(tumours[1])
    for line, p in [("low", 0.1), ("boundary", 0.5), ("high", 0.9)]:
        assert fit.predict_proba(frame[line].get_xydata()) == pytest.approx(p)
