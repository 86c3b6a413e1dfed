"""Exercises are complete, and each check tells the printed solution from a mistake."""

import linecache
import re
import sys
from functools import wraps

import numpy as np
import pytest

from booktools.checks.structure import section_faults
from booktools.source.notebooks import cells, label, read
from linbook.exercises import all_exercises, check
from tests.book.solutions import SECTIONS, SOLUTIONS, define, exercise_cells, printed_solutions

EXERCISES = all_exercises()


@pytest.mark.parametrize("path", SECTIONS, ids=label)
def test_a_section_has_aims_and_numbered_exercises_with_hint_and_solution(path):
    assert list(section_faults(path.stem, read(path))) == []


@pytest.mark.parametrize("path", [p for p in SECTIONS if re.match("[1-4]-", p.name)], ids=label)
def test_a_section_of_chapters_1_to_4_has_at_least_four_exercises(path):
    assert len(exercise_cells(path)) >= 4


@pytest.mark.parametrize("path", SECTIONS, ids=label)
def test_each_starter_has_a_printed_solution_that_its_check_accepts(path):
    code = "\n".join(cell.source for cell in cells(read(path), "code"))
    solutions = printed_solutions(path)
    assert set(re.findall(r"^check\((\w+)\)", code, re.MULTILINE)) == set(solutions)
    assert [str(v) for v in map(check, map(define, solutions.values())) if not v.passed] == []


def test_every_check_belongs_to_an_exercise():
    assert set(SOLUTIONS) == set(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_each_typical_mistake_is_rejected_with_its_advice_alone(name):
    exercise = EXERCISES[name]
    assert exercise.mistakes
    for advice, mistake in exercise.mistakes.items():
        verdict = exercise.judge(mistake)
        assert not verdict.passed
        assert [text for text in exercise.mistakes if text in verdict.message] == [advice]


def overwrite_y(X, y, lam):
    y[:] = 0
    return y


@pytest.mark.parametrize(
    ("attempt", "feedback"),
    [
        (lambda X, y, lam: None, "return statement"),
        (lambda X, y, lam: np.zeros((2, 1)), "shape (2,)"),
        (lambda X, y, lam: np.full(2, np.nan), "but got [nan, nan]"),
        (lambda X, y, lam: "w", "Expected numbers"),
        (lambda X, y, lam: X @ y, "raised ValueError"),
    ],
)
def test_feedback_says_what_is_off(attempt, feedback):
    verdict = EXERCISES["ridge_by_svd"].judge(attempt)
    assert not verdict.passed
    assert feedback in verdict.message


def test_an_input_must_stay_unchanged_only_where_the_exercise_says_so():
    assert "changed its input" in check(slipped("coordinate_sweep", "array", "asarray")).message
    assert check(slipped("loss_from_scores", "Z = Z - ", "Z -= ")).passed


def wrapped(name, expression):
    """The printed solution, made to return an expression of its `answer`."""
    solution = define(SOLUTIONS[name])

    @wraps(solution)
    def attempt(*case):
        return eval(expression, {"np": np, "answer": solution(*case)})

    return attempt


@pytest.mark.parametrize(
    ("name", "expression", "feedback"),
    [
        ("mallows_cp", "np.array([answer])", "✓"),
        ("mallows_cp", "np.array([[answer]])", "✓"),
        ("mallows_cp", "np.array([answer + 1])", "✗ Expected"),
        ("mallows_cp", "[answer, answer]", "✗ Expected one number"),
        ("split_error", "np.array([answer[0]]), answer[1]", "✓"),
        ("ridge_by_svd", "answer[:, None]", "✗ The values are right, but in shape (2, 1)"),
        ("ridge_by_svd", "np.ravel(answer[:, None])", "✓"),
        ("ridge_by_svd", "-answer[:, None]", "✗ Expected an array of shape (2,)"),
    ],
)
def test_right_values_in_another_shape(name, expression, feedback):
    assert check(wrapped(name, expression)).message.startswith(feedback)


@pytest.mark.parametrize("printing", ["'x\\n' * 1000", "'x' * 100_000"])
def test_what_a_function_prints_is_shown_once_and_briefly(printing, capsys):
    check(wrapped("ridge_by_svd", f"print(len(answer), {printing}) or -answer"))
    printed = capsys.readouterr().out
    assert printed.splitlines()[1].startswith("2 x")
    assert printed.count("\n") < 25
    assert len(printed) < 2100


@pytest.mark.parametrize(
    ("lines", "is_refused"),
    [
        ("for i in y: pass", True),
        ("k = 0\n    while k < len(y): k += 1", True),
        ("[i for i in y]", True),
        ("def total(): return sum(i for i in y)\n    total()", True),
        ("with np.errstate(all='ignore'): k = 0", False),
        ("lb.ridge(X, y, lam)", False),
    ],
)
def test_a_loop_is_refused_where_the_exercise_says_so(lines, is_refused):
    verdict = check(slipped("leave_one_out_error", "lam):", f"lam):\n    {lines}"))
    assert ("no loop" in verdict.message) == (not verdict.passed) == is_refused
    assert check(slipped("standardised_ridge", "lam):", "lam):\n    for i in y: pass")).passed


def test_a_library_is_allowed_unless_the_exercise_rules_it_out():
    ridge = "KernelRidge(lam, kernel='rbf', gamma=0.5 / h**2)"
    predictions = f"{ridge}.fit(t[:, None], y).predict(new[:, None])"
    imports = "from sklearn.kernel_ridge import KernelRidge"
    assert check(one_line("kernel_ridge", predictions, imports)).passed


def test_a_renamed_function_is_told_the_names():
    with pytest.raises(ValueError, match="ridge_by_svd"):
        check(overwrite_y)


def slipped(name, old, new):
    return define(SOLUTIONS[name].replace(old, new))


@pytest.mark.parametrize(
    ("name", "old", "new", "advice"),
    [
        ("one_standard_error_rule", ".std(", ".var(", ["That uses the variance"]),
        ("one_standard_error_rule", "ddof=1", "", ["The variance of the folds"]),
        ("one_standard_error_rule", "np.sqrt", "", []),
        ("one_standard_error_rule", "mean.argmin", "lams.argmin", []),
        ("pseudoinverse", "1e-12 * s[0]", "1e-10", ["Compare each"]),
        ("pseudoinverse", "1e-12 * s[0]", "0", ["Rounding turns"]),
        ("pseudoinverse", "1e-12", "1e-2", []),
        ("loss_from_scores", "Z.max", "Z.min", []),
        ("mean_logistic_loss", "(softplus", "(np.log1p(np.exp(t))", ["eᵗ overflowed"]),
    ],
)
def test_advice_is_only_about_the_mistake_that_was_made(name, old, new, advice):
    verdict = check(slipped(name, old, new))
    given = [text for text in EXERCISES[name].mistakes if text in verdict.message]
    assert not verdict.passed
    assert len(given) == len(advice)
    assert all(map(str.startswith, given, advice))


def test_an_error_is_shown_with_the_students_own_line(monkeypatch):
    source = "def total(v):\n    return np.sum(v, axis=1)\ndef leverages(X):\n    total(X[0])\n"
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, source.splitlines(True), "<cell>"))
    assert check(define(source)).message.splitlines()[:2] == [
        "✗ Your function raised AxisError: axis 1 is out of bounds for array of dimension 1",
        "Line 2, in total: return np.sum(v, axis=1)",
    ]


def test_a_wrong_signature_shows_no_line_of_the_checker():
    message = check(define("def leverages(X, y): pass")).message
    assert "TypeError: leverages() missing" in message
    assert "Line" not in message


def one_line(name, expression, before=""):
    """A solution that returns the expression."""
    return define(f"{before}\n{SOLUTIONS[name].splitlines()[0]} return {expression}")


@pytest.mark.parametrize(
    ("name", "expression", "before", "culprit"),
    [
        ("ridge_by_svd", "lb.ridge(X, y, lam, intercept=False).coef", "", "ridge"),
        ("ridge_by_svd", "fit(X, y, lam).coef", "from linbook import ridge as fit", "ridge"),
        ("ridge_by_svd", "f(X, y, lam)", "def f(*a): return lb.ridge(*a).misspelt", "ridge"),
        ("ridge_by_svd", "np.linalg.solve(X.T @ X + lam * np.eye(2), X.T @ y)", "", "solve"),
        ("pseudoinverse", "np.linalg.pinv(X, 1e-12)", "", "pinv"),
        ("leverages", "np.diag(lb.hat_matrix(X, intercept=False))", "", "hat_matrix"),
        ("inflation_factors", "lb.variance_inflation(X)", "", "variance_inflation"),
        ("leave_one_out_error", "lb.ridge_path(X, y, [lam]).loo_error[0]", "", "ridge_path"),
        ("optimality_violation", "lb.lasso_violation(w, X, y, lam)", "", "lasso_violation"),
        ("coordinate_sweep", "lb.coordinate_descent(X, y, lam)", "", "coordinate_descent"),
        ("mean_logistic_loss", "lb.logistic_loss([1], t, y)", "", "logistic_loss"),
        ("irls_step", "lb.logistic_hessian(w, X, y)", "", "logistic_hessian"),
        ("loss_from_scores", "lb.log_sum_exp(Z)", "", "linbook"),
        ("softmax_hessian_times", "lb.softmax_hessian(W, X, [0, 0])", "", "softmax_hessian"),
        ("standardised_ridge", "lb.standardizer(X)(X_new)", "", "linbook"),
        ("one_standard_error_rule", "lb.CrossValidation(lams, errors).one_se_lam", "", "one_se"),
        ("f1_at_threshold", "lb.f1(y, 1 * (scores >= tau))", "", "linbook"),
        ("auc_by_sorting", "lb.roc_auc(y, scores)", "", "roc_auc"),
        ("auc_by_sorting", "pairs_won(y, scores)", "def pairs_won(*_): pass", "pairs_won"),
        ("auc_by_sorting", "m.roc_auc_score(y, scores)", "import sklearn.metrics as m", "roc_auc"),
        (
            "f1_at_threshold",
            "m.f1_score(y, scores >= tau)",
            "import sklearn.metrics as m",
            "sklearn",
        ),
    ],
)
def test_handing_the_work_to_a_library_is_refused(name, expression, before, culprit):
    verdict = check(one_line(name, expression, before))
    assert not verdict.passed
    assert f"do without {culprit}" in verdict.message
    assert sys.getprofile() is None


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pseudoinverse", "np.diag(1 / s[keep])", "np.linalg.inv(np.diag(s[keep]))"),
        ("leverages", "svd(X, full_matrices=False).U", "qr(X).Q"),
        ("inflation_factors", "(X - X.mean(axis=0)) / X.std(axis=0)", "lb.standardizer(X)(X)"),
        ("ridge_by_svd", "s / (s**2 + lam)", "s * (1 - lb.shrinkage_factors(s, lam)) / lam"),
        ("ridge_by_svd", "return", "def ridge(w): return w\n    return ridge(1) *"),
        ("leave_one_out_error", "np.diag(H)", "np.diag(lb.hat_matrix(X, lam, intercept=False))"),
        ("leave_one_out_error", "H @ y", "lb.ridge(X, y, lam, intercept=False).predict(X)"),
        (
            "optimality_violation",
            "np.maximum(np.abs(c) - lam, 0)",
            "abs(lb.soft_threshold(c, lam))",
        ),
        ("coordinate_sweep", "np.array(w, dtype=float)", "w.copy()"),
        ("mean_logistic_loss", "softplus - y * t", "np.logaddexp(0, (1 - 2 * y) * t)"),
        ("irls_step", "lstsq(s[:, None] * X, s * z)[0]", "lstsq((X.T * s).T, (y - p) / s)[0] + w"),
        ("loss_from_scores", "np.log(np.exp(Z).sum(axis=1))", "np.logaddexp.reduce(Z, axis=1)"),
        ("standardised_ridge", "np.linalg.solve", "(lambda A, b: np.linalg.inv(A) @ b)"),
        ("one_standard_error_rule", ".std(ddof=1) / np.sqrt(", ".std() / np.sqrt(-1 + "),
        ("auc_by_sorting", "np.sort", "sorted"),
    ],
)
def test_other_correct_solutions_pass(name, old, new):
    assert old in SOLUTIONS[name]
    verdict = check(slipped(name, old, new))
    assert verdict.passed, verdict
