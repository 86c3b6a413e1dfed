"""The numbers that the compute exercises ask for, and the check of a student's answers."""

import re
import unicodedata
from typing import NamedTuple, SupportsFloat

import numpy as np

import linbook as lb
from linbook.exercises.checking import Verdict
from linbook.language import tr

_DECIMAL = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?"
_ANSWER = re.compile(f"({_DECIMAL})(?:/({_DECIMAL}))?", re.IGNORECASE | re.ASCII)


class Question(NamedTuple):
    """One answer box. An answer is right if it is within `tolerance` of `value`."""

    key: str
    label: str
    value: float
    tolerance: float


def check_answers(number: str, **answers: float | str) -> Verdict:
    """Say which answers to a compute exercise are right, without giving any away.

    An answer is a number, or text such as "0.5", "0,5" or "1/2". Two significant digits are
    enough. Leave "" for an answer that you do not have yet.

    Examples
    --------
    >>> from linbook.exercises import check_answers
    >>> check_answers("2.1.1", intercept="7/10", slope=2, standard_error="")
    ✓ intercept: correct.
    ✗ slope: not right yet. If you rounded, keep at least two significant digits.
    · standard error of the slope (2 decimals): not attempted yet.
    """
    exercises = questions()
    if number not in exercises:
        raise ValueError(f"number must be one of {list(exercises)}, not {number!r}")
    keys = [question.key for question in exercises[number]]
    if unknown := [key for key in answers if key not in keys]:
        raise ValueError(f"Exercise {number} asks for {', '.join(keys)}; it got {unknown[0]}")
    # A number prints in a form that is read as text too.
    texts = [_normalise(str(answers.get(key, ""))) for key in keys]
    if not any(texts):
        return Verdict(False, tr("Not attempted yet: fill in your answers and run again."))
    marks = list(map(_mark, exercises[number], texts))
    return Verdict(all(mark.passed for mark in marks), "\n".join(mark.message for mark in marks))


def _normalise(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())


def _read(text: str) -> float | None:
    if not (match := _ANSWER.fullmatch(text)):
        return None
    numerator, denominator = (float(part.replace(",", ".")) for part in match.groups("1"))
    return numerator / denominator if denominator else None


def _mark(question: Question, text: str) -> Verdict:
    given = _read(text)
    right = given is not None and abs(given - question.value) <= question.tolerance
    if right:
        line = "✓ " + tr("{label}: correct.")
    elif not text:
        line = "· " + tr("{label}: not attempted yet.")
    elif given is None:
        line = "✗ " + tr("{label}: write a decimal or a fraction, such as 0.5, 0,5, 5e-1 or 1/2.")
    else:
        line = "✗ " + tr(
            "{label}: not right yet. If you rounded, keep at least two significant digits."
        )
    return Verdict(right, line.format(label=question.label))


def questions() -> dict[str, list[Question]]:
    """The questions of each compute exercise by its number, labelled in the current language."""
    return {
        "1.1.1": _best_shrinkage(),
        "1.2.1": _rank_one_matrix(),
        "1.3.1": _penalty_and_constraint(),
        "1.4.1": _best_learning_rate(),
        "2.1.1": _line_by_hand(),
        "2.1.2": _prediction_variances(),
        "2.2.1": _ridge_with_one_feature(),
        "2.3.1": _lasso_path(),
        "2.4.1": _one_epoch(),
        "2.4.2": _smokers(),
        "2.5.1": _one_observation(),
        "2.6.1": _change_of_unit(),
        "2.7.1": _spam_filter(),
        "2.7.2": _roc_with_ties(),
    }


def _ask(key: str, label: str, value: SupportsFloat) -> Question:
    """A question that allows half a unit in the second significant digit, and at most 0.05."""
    value = round(float(value), 12)  # so that 0 and 1 are exact on every platform
    exponent = min(int(f"{value or 0.1:e}".partition("e")[2]), 0)
    # The excess lets 1.25 be rounded either way.
    return Question(key, label, value, 0.0500001 * 10.0**exponent)


def _best_shrinkage() -> list[Question]:
    w_true = np.array([2, 1])
    signal, noise = w_true @ w_true, len(w_true)
    c = signal / (signal + noise)
    return [
        _ask("c", tr("optimal c"), c),
        _ask("error", tr("mean squared error at that c"), (1 - c) ** 2 * signal + c**2 * noise),
    ]


def _rank_one_matrix() -> list[Question]:
    X = np.array([[1, 1], [2, 2], [2, 2]])
    inverse = np.linalg.pinv(X, 1e-12)
    return [
        _ask("sigma_1", tr("σ₁ (2 decimals)"), np.linalg.svd(X).S[0]),
        _ask("pseudoinverse_11", tr("X⁺, row 1, column 1"), inverse[0, 0]),
        _ask("pseudoinverse_12", tr("X⁺, row 1, column 2"), inverse[0, 1]),
        *(
            _ask(f"projection_{i}", tr("projection, entry {i}").format(i=i), entry)
            for i, entry in enumerate(X @ inverse @ [9, 0, 0], start=1)
        ),
    ]


def _penalty_and_constraint() -> list[Question]:
    centre, limit = 3, 1
    minimiser = lb.ridge([1], [centre], 1, intercept=False).coef[0]
    return [
        _ask("minimiser", tr("minimiser at λ = 1"), minimiser),
        _ask("lam", tr("λ for the constraint g ≤ 1"), centre / np.sqrt(limit) - 1),
    ]


def _best_learning_rate() -> list[Question]:
    mu, L = np.linalg.eigvalsh([[5, 3], [3, 5]])
    factor = (L - mu) / (L + mu)
    return [
        _ask("kappa", "κ", L / mu),
        _ask("rate_limit", tr("γ at which convergence is lost"), 2 / L),
        _ask("best_rate", tr("optimal γ"), 2 / (L + mu)),
        _ask("factor", tr("ρ at the optimal γ"), factor),
        _ask("steps", tr("number of steps needed"), np.ceil(np.log(1e-3) / np.log(factor))),
    ]


def _line_by_hand() -> list[Question]:
    t, y = [0, 1, 2, 3], [1, 3, 4, 8]
    fit, errors = lb.ols(t, y), lb.standard_errors(t, y)
    return [
        _ask("intercept", tr("intercept"), fit.intercept),
        _ask("slope", tr("slope"), fit.coef[0]),
        _ask("standard_error", tr("standard error of the slope (2 decimals)"), errors[-1]),
    ]


def _prediction_variances() -> list[Question]:
    covariance = lb.ols_covariance(lb.correlated_design(50, 0.98), intercept=False)
    return [
        _ask("first_variance", tr("variance at x = (1, 1)"), covariance @ [1, 1] @ [1, 1]),
        _ask("second_variance", tr("variance at x = (1, −1)"), covariance @ [1, -1] @ [1, -1]),
    ]


def _ridge_with_one_feature() -> list[Question]:
    x, y = np.array([1, 2, 2]), [3, 3, 9]
    lam = x @ x
    df = lb.effective_df(x, lam, intercept=False)
    return [
        _ask("lam", tr("λ that halves the estimate"), lam),
        _ask("weight", tr("ŵ at that λ"), lb.ridge(x, y, lam, intercept=False).coef[0]),
        _ask("degrees_of_freedom", tr("degrees of freedom at that λ"), df),
    ]


def _lasso_path() -> list[Question]:
    path = lb.lasso_path([[1, 0.8], [0, 0.6]], [3.4, 0.3], intercept=False)
    return [
        _ask("first_knot", tr("λ at which w₁ becomes nonzero"), path.lams[0]),
        _ask("second_knot", tr("λ at which w₂ becomes nonzero"), path.lams[1]),
        _ask("w1_at_knot", tr("w₁ when w₂ becomes nonzero"), path.coefs[1, 0]),
        _ask("w1_at_zero", tr("w₁ at λ = 0"), path.coefs[-1, 0]),
        _ask("w2_at_zero", tr("w₂ at λ = 0"), path.coefs[-1, 1]),
    ]


def _one_epoch() -> list[Question]:
    design, y = [[1, 1], [2, 1], [3, 1]], [0, 1, 1]
    rate = 0.1 * len(y)
    w, b = -rate * lb.logistic_gradient([0, 0], design, y)
    return [
        _ask("w", tr("w after one epoch"), w),
        _ask("b", tr("b after one epoch"), b),
        _ask("learning_rate", tr("learning rate for the mean loss"), rate),
    ]


def _smokers() -> list[Question]:
    fit = lb.logistic([0, 0, 0, 1, 1, 1, 1], [0, 0, 1, 0, 1, 1, 1])
    return [
        _ask("w", tr("slope w (2 decimals)"), fit.coef[0]),
        _ask("b", tr("intercept b (2 decimals)"), fit.intercept),
    ]


def _one_observation() -> list[Question]:
    X, y, z = [[1, 2]], [1], np.log([1, 2, 5])
    W, p = np.array([z, [0, 0, 0]]), lb.softmax(z)
    return [
        _ask("p1", "p₁", p[0]),
        _ask("p2", "p₂", p[1]),
        _ask("p3", "p₃", p[2]),
        _ask("loss", tr("loss (2 decimals)"), lb.softmax_loss(W, X, y)),
        *(
            _ask(f"gradient_{i}", tr("gradient for w₂, entry {i}").format(i=i), entry)
            for i, entry in enumerate(lb.softmax_gradient(W, X, y)[:, 1], start=1)
        ),
    ]


def _change_of_unit() -> list[Question]:
    fit, doubled = (lb.ridge(x, [2, 3, 7], 2) for x in ([1, 2, 3], [2, 4, 6]))
    return [
        _ask("w", "ŵ", fit.coef[0]),
        _ask("b", tr("intercept"), fit.intercept),
        _ask("prediction", tr("prediction at x = 4"), fit.predict([4])[0]),
        _ask("new_w", tr("ŵ in the smaller unit"), doubled.coef[0]),
        _ask("new_b", tr("intercept in the smaller unit"), doubled.intercept),
        _ask("new_prediction", tr("prediction in the smaller unit"), doubled.predict([8])[0]),
    ]


def _spam_filter() -> list[Question]:
    message = np.arange(1000)
    spam, flagged = message < 50, (message >= 10) & (message < 70)
    return [
        _ask("true_negatives", "TN", np.count_nonzero(~spam & ~flagged)),
        _ask("accuracy", tr("accuracy"), lb.accuracy(spam, flagged)),
        _ask("precision", tr("precision"), lb.precision(spam, flagged)),
        _ask("recall", tr("recall"), lb.recall(spam, flagged)),
        _ask("specificity", tr("specificity"), lb.specificity(spam, flagged)),
        _ask("f1", "F₁", lb.f1(spam, flagged)),
    ]


def _roc_with_ties() -> list[Question]:
    y, scores = [1, 1, 1, 0, 0, 0], np.array([3, 6, 8, 1, 3, 6])
    false, true = (
        tr("false positive rate at threshold {t}"),
        tr("true positive rate at threshold {t}"),
    )
    asked = []
    for t in (6, 3):
        predicted = (scores >= t).astype(int)
        asked += [
            _ask(f"fpr_at_{t}", false.format(t=t), 1 - lb.specificity(y, predicted)),
            _ask(f"tpr_at_{t}", true.format(t=t), lb.recall(y, predicted)),
        ]
    return [*asked, _ask("auc", "AUC", lb.roc_auc(y, scores))]
