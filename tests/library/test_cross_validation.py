from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.model_selection import GroupKFold, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linbook as lb

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 4)) * [1, 10, 0.1, 100] + [0, 5, -3, 1000]
y = X @ [1, 0.1, 0, 0] + rng.normal(size=60)
LAMS = [3, 0.1, 20]
validate = partial(lb.cross_validate, standardize=True)


def scikit_learn_errors(model, target, scoring, stratify=False):
    pipeline = make_pipeline(StandardScaler(), model)
    splits = lb.fold_indices(target, stratify=stratify)
    return -cross_val_score(pipeline, X, target, cv=splits, scoring=scoring)


@pytest.mark.parametrize("stratify", [False, True])
@pytest.mark.parametrize("folds", [2, 3, 7])
def test_folds_partition_the_rows_evenly(folds, stratify):
    labels = np.repeat(["a", "b", "c"], [7, 12, 22])
    splits = lb.fold_indices(labels, folds, stratify=stratify)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(41))
    assert all(sorted([*train, *test]) == list(range(41)) for train, test in splits)
    assert np.ptp([len(test) for _, test in splits]) <= 1
    for label in "abc" * stratify:
        assert np.ptp([np.sum(labels[test] == label) for _, test in splits]) <= 1


def test_splits_are_shuffled_by_the_seed_and_ignore_the_names_of_classes():
    labels = np.arange(30) // 10
    first = lb.fold_indices(y)[0][1]
    assert_array_equal(first, lb.fold_indices(y, seed=0)[0][1])
    assert set(first) != set(lb.fold_indices(y, seed=1)[0][1])
    assert len(set(np.diff(first))) > 1
    renamed = [lb.fold_indices(names, 4, stratify=True)[0][1] for names in (labels, -labels)]
    assert_array_equal(*renamed)


def test_train_test_split_takes_its_share_and_leaves_each_class_on_both_sides():
    train, test = lb.train_test_split(y, 0.2)
    assert len(test) == 12
    assert sorted([*train, *test]) == list(range(60))
    labels = np.repeat([0, 1, 2], [2, 20, 40])
    _, test = lb.train_test_split(labels, 0.1, stratify=True)
    assert np.bincount(labels[test]).tolist() == [1, 2, 4]


@pytest.mark.parametrize(
    ("fit", "peer"),
    [
        (lb.ridge, lambda lam: Ridge(lam * 48 / 60)),
        (lb.lasso, lambda lam: Lasso(lam / 60, tol=1e-12)),
    ],
)
def test_regressions_match_a_pipeline_with_the_same_penalty_per_row(fit, peer):
    expected = [scikit_learn_errors(peer(lam), y, "neg_mean_squared_error") for lam in LAMS]
    assert_allclose(validate(fit, X, y, LAMS).errors.T, expected, rtol=1e-8)


@pytest.mark.parametrize(("fit", "cuts"), [(lb.logistic, [1]), (lb.softmax_regression, [0, 1])])
def test_classifiers_match_a_stratified_pipeline(fit, cuts):
    labels = pd.Series(np.array(["low", "mid", "high"])[np.digitize(y, cuts)])
    peer = LogisticRegression(C=1 / (48 * 0.05), solver="newton-cholesky", tol=1e-12)
    expected = scikit_learn_errors(peer, labels, "neg_log_loss", stratify=True)
    for function in (fit, lambda X, y, _: peer.fit(X, y)):
        assert_allclose(validate(function, X, labels, 0.05).errors[:, 0], expected, 1e-6)


def test_a_fold_for_each_row_is_the_leave_one_out_error():
    cv = validate(lb.ridge, X, y, LAMS, folds=60, standardize=False, summed=False)
    assert_allclose(cv.mean, lb.ridge_path(X, y, LAMS).loo_error)


def test_wrappers_frames_columns_and_units_change_nothing():
    expected = validate(lb.ridge, X, y, LAMS).errors
    index = np.arange(60)[::-1]
    for arguments in [
        (partial(lb.ridge, intercept=True), X.tolist(), y[:, None]),
        (lambda X, y, lam: lb.ridge(X, y, lam * len(y) / 60), X, y),
        (lb.ridge, pd.DataFrame(X, index, list("abcd")), pd.Series(y, index)),
        (lb.ridge, X * [1e6, 1, 1e-6, 1] + 1, y),
    ]:
        assert_allclose(validate(*arguments, LAMS).errors, expected, rtol=1e-6)


def test_sorted_labels_are_all_predicted():
    labels = np.repeat([0, 1, 2], 3)
    cv = validate(
        lb.softmax_regression, lb.one_hot(labels, 3), labels, [0.01], folds=3,
        error=lambda y, p: 1 - lb.accuracy(y, p.argmax(axis=1)),
    )  # fmt: skip
    assert cv.mean.tolist() == [0]


def test_a_confident_mistake_has_a_finite_loss():
    x, labels = [-3, -2, -1, 1000, 1, 2, 3, 4], [0, 0, 0, 0, 1, 1, 1, 1]
    assert 100 < validate(lb.logistic, x, labels, 0.01, folds=4).errors.max() < np.inf


def test_the_choices_of_lambda_follow_their_definitions():
    errors = np.array([5.5, 5.6, 5, 5, 7]) + np.array([[-1], [0], [1]])
    cv = lb.CrossValidation(np.array([10, 100, 1, 0.1, 1000]), errors)
    assert_allclose(cv.standard_error, 1 / np.sqrt(3))
    assert (cv.best_lam, cv.one_se_lam) == (1, 10)
    assert "best λ = 1, one-standard-error λ = 10" in repr(cv)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lb.fold_indices(y, 61), "61 folds are too many for 60 rows"),
        (lambda: lb.fold_indices(y, 1), "2 or more"),
        (lambda: lb.fold_indices(y, seed=None), "seed must be"),
        (lambda: lb.fold_indices(y, stratify=True), "continuous"),
        (lambda: lb.train_test_split(y, 25), "between 0 and 1"),
        (lambda: lb.train_test_split(y, stratify=y > 0), "True or False"),
        (lambda: lb.train_test_split(list("aab"), stratify=True), "'b' has only 1 row,"),
        (lambda: validate(lb.logistic, X, np.arange(60) < 3, 1), "True has only 3 rows"),
        (lambda: validate(lb.ridge, X, y[1:], 1), "59 values"),
        (lambda: validate(lb.ridge, X, [*y[1:], np.nan], 1), "row 59"),
        (lambda: validate(lb.ridge, X, y, [-1]), "negative"),
        (lambda: validate(lb.ridge, X, y, 1, error=lb.r_squared), "r_squared is larger"),
        (lambda: validate(lb.ridge, X, y, 1, error=lambda *_: np.nan), "gives nan"),
        (lambda: validate(lambda *_: None, X, y, 1), "must return a model"),
        (lambda: validate(lb.logistic, y, y > 0, [0, 1]), "fold 1, at λ = 0.*separated"),
        (lambda: validate(lb.ols, X, y, [1, 2]), "ols has no λ"),
        (lambda: lb.cross_validate(lb.ridge, X, y, 1), "standardize=True .*model.* standardize=F"),
        (lambda: validate(partial(lb.ridge, intercept=False), X, y, 1), "standardize=False"),
        (lambda: lb.fold_indices(y, 5, groups=np.arange(60) % 4), "too many for 4 groups"),
        (lambda: lb.fold_indices(y, groups=y[1:]), "groups has 59 values"),
        (lambda: lb.fold_indices(y, groups=y, time=y), "not both"),
        (lambda: lb.fold_indices(y, time=["1/2/2024"] * 60), "time holds text"),
        (lambda: lb.fold_indices(y, [([0, 1], [1, 2])] * 2), "none in both"),
        (lambda: lb.fold_indices(y, [([0], [60])] * 2), "among the 60 rows"),
        (lambda: validate(lb.logistic, X, np.arange(60) > 30, 1, time=range(60)), "class True"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_chosen_models_take_raw_rows():
    X, y = load_diabetes(return_X_y=True)
    cv = validate(lb.ridge, X, y, np.logspace(-3, 4, 29))
    assert round(lb.r_squared(y, cv.model.predict(X)), 2) == 0.51
    for model, lam in (cv.model, cv.best_lam), (cv.one_se_model, cv.one_se_lam):
        peer = make_pipeline(StandardScaler(), Ridge(lam)).fit(X, y)
        assert_allclose(model.predict(X), peer.predict(X))
        assert_allclose(model.coef, peer[1].coef_ / peer[0].scale_)
        assert "on standardised columns" in repr(model)


@pytest.mark.parametrize("cuts", [[1], [0, 1]])
def test_so_do_classifiers_and_a_callers_own_models(cuts):
    labels = np.digitize(y, cuts)
    peer = LogisticRegression(C=1 / (60 * 0.05), solver="newton-cholesky", tol=1e-12)
    expected = make_pipeline(StandardScaler(), peer).fit(X, labels).predict_proba(X)
    own = validate(lambda X, y, _: peer.fit(X, y), X, labels, 0.05).model
    ours = validate(lb.softmax_regression if cuts[1:] else lb.logistic, X, labels, 0.05).model
    assert_allclose(own.predict_proba(X), expected)
    assert_allclose(ours.predict_proba(X), expected if cuts[1:] else expected[:, 1], rtol=1e-7)


@pytest.mark.parametrize("fit", [lb.ridge, lb.lasso])
def test_a_path_gives_the_errors_of_separate_fits(fit):
    through_zero = partial(fit, intercept=False)
    by_path, by_fits = (
        validate(f, X, y, LAMS, standardize=False)
        for f in (through_zero, lambda *arguments: through_zero(*arguments))
    )
    assert_allclose(by_path.errors, by_fits.errors, rtol=1e-9)
    assert validate(through_zero, X, X @ [1, 2, 3, 4], 0, standardize=False).mean < 1e-15


@pytest.mark.parametrize("stratify", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_no_group_is_on_both_sides(seed, stratify):
    groups = np.random.default_rng(seed).choice(list("abcdefghijklmnop"), 60)
    labels = np.isin(groups, list("abcdefg"))
    splits = lb.fold_indices(labels, 4, seed, stratify, groups=groups)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(60))
    for train, test in [*splits, lb.train_test_split(labels, 0.25, seed, stratify, groups=groups)]:
        assert len(train) + len(test) == 60
        assert not set(groups[train]) & set(groups[test])
        assert len(set(labels[test])) == 2 or not stratify


def test_every_test_row_is_later_than_every_training_row():
    days = np.datetime64("2024-01-01") + np.random.default_rng(0).integers(25, size=60)
    for train, test in [*lb.fold_indices(y, time=days), lb.train_test_split(y, time=days)]:
        assert days[train].max() < days[test].min()


def test_own_folds_groups_and_times_match_scikit_learn():
    groups, peer = np.arange(60) // 12, make_pipeline(StandardScaler(), Ridge(3))
    for folds, options in [
        (GroupKFold().split(X, y, groups), {"groups": groups}),
        (TimeSeriesSplit().split(X), {"time": range(60)}),
    ]:
        folds = list(folds)
        expected = -cross_val_score(peer, X, y, cv=folds, scoring="neg_mean_squared_error")
        assert_allclose(
            validate(lb.ridge, X, y, 3, folds=folds, summed=False).errors.T[0], expected
        )
        found = validate(lb.ridge, X, y, 3, summed=False, **options).errors[:, 0]
        assert_allclose(np.sort(found), np.sort(expected))


def test_leave_one_out_for_classes_is_the_mean_of_n_refits():
    labels, losses = np.where(y > 1, "fraud", "ok"), []
    for i in range(60):
        fit = lb.logistic(np.delete(X, i, 0), np.delete(labels, i), 0.1)
        losses.append(lb.log_loss(labels[[i]], fit.predict_proba(X[[i]]), fit.classes))
    for fit in lb.logistic, partial(lb.logistic, positive="fraud"):
        cv = validate(fit, X, labels, 0.1, folds=60, standardize=False)
        assert cv.mean == pytest.approx(np.mean(losses))


@pytest.mark.parametrize(
    ("fit", "score"),
    [
        (lb.ridge, metrics.r2_score),
        (lb.ridge, lambda y, p: 1 - lb.mae(y, p)),
        (lb.logistic, lb.accuracy),
        (lb.logistic, lb.recall),
        (lb.logistic, metrics.roc_auc_score),
        (lb.softmax_regression, metrics.balanced_accuracy_score),
    ],
)
def test_any_score_is_refused_and_the_advice_works(fit, score):
    target = y if fit is lb.ridge else np.where(y > 0.5, "yes", "no")
    with pytest.raises(ValueError, match=r"1 - score\(y, predicted\)"):
        validate(fit, X, target, [0.01, 1e4], error=score)
    cv = validate(fit, X, target, [0.01, 1e4], error=lambda y, p: 1 - score(y, p))
    train, test = lb.fold_indices(target, stratify=fit is not lb.ridge)[0]
    scale = lb.standardizer(X[train])
    model = fit(scale(X[train]), target[train], 0.01 * (0.8 if fit is lb.ridge else 1))
    predict = model.predict_proba if score is metrics.roc_auc_score else model.predict
    assert cv.errors[0, 0] == pytest.approx(1 - score(target[test], predict(scale(X[test]))))


def test_a_count_of_mistakes_gets_classes_and_not_probabilities():
    cv = validate(lb.logistic, X, 1 * (y > 0.5), [0.01], error=lambda y, p: np.mean(y != p))
    assert 0 < cv.mean[0] < 0.4


def test_an_error_is_taken_for_the_class_that_the_fit_models():
    labels = np.where(np.random.default_rng(0).random(60) < 0.3, "fraud", "ok")
    fraud = partial(lb.logistic, positive="fraud")
    for error in lb.log_loss, lambda y, p: 1 - lb.roc_auc(y, p):
        found = [validate(fit, X, labels, 1, error=error).errors for fit in (lb.logistic, fraud)]
        assert_allclose(*found)
    with pytest.raises(ValueError, match="fit with positive='fraud'"):
        validate(lb.logistic, X, labels, 1, error=lambda y, p: 1 - lb.roc_auc(y, p, "fraud"))
