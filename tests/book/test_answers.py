"""The answer checks of the compute exercises agree with the printed solutions."""

import ast
import re
from fractions import Fraction
from math import exp, log, sqrt

import numpy as np
import pytest

from booktools.source.notebooks import notebook_paths, read
from linbook.exercises import all_questions, check_answers

# For each box, the printed solution's value and then what a typical slip gives.
ANSWERS = {
    "1.1.1": {"c": (5 / 7, 5 / 6), "error": (10 / 7, 2)},
    "1.2.1": {
        "sigma_1": (3 * sqrt(2), 18),
        "pseudoinverse_11": (1 / 18, 1 / 9),
        "pseudoinverse_12": (2 / 18, 1 / 18),
        "projection_1": (1, 8),
        "projection_2": (2, -2),
        "projection_3": (2, 18),
    },
    "1.3.1": {"minimiser": (3 / 2, 3), "lam": (2, 8)},
    "1.4.1": {
        "kappa": (4, 5 / 3),
        "rate_limit": (1 / 4, 1 / 8),
        "best_rate": (1 / 5, 1 / 8),
        "factor": (3 / 5, 3 / 4),
        "steps": (14, 13),
    },
    "2.1.1": {
        "intercept": (0.7, 1),
        "slope": (2.2, 7 / 3),
        "standard_error": (sqrt(0.9 / 5), sqrt(0.6 / 5)),
    },
    "2.1.2": {"first_variance": (2 / 99, 1 / 99), "second_variance": (2, 1)},
    "2.2.1": {"lam": (9, 3), "weight": (1.5, 3), "degrees_of_freedom": (0.5, 0.25)},
    "2.3.1": {
        "first_knot": (3.4, 2.9),
        "second_knot": (0.9, 2.9),
        "w1_at_knot": (2.5, 3.4),
        "w1_at_zero": (3, 3.4),
        "w2_at_zero": (0.5, 2.9),
    },
    "2.4.1": {"w": (0.2, -0.2), "b": (0.05, 0.05 / 3), "learning_rate": (0.3, 0.1 / 3)},
    "2.4.2": {"w": (log(6), log(3)), "b": (log(1 / 2), log(1 / 3))},
    "2.5.1": {
        "p1": (1 / 8, 0),
        "p2": (2 / 8, 2 / 7),
        "p3": (5 / 8, 5 / 7),
        "loss": (log(4), log(8 / 5)),
        "gradient_1": (-6 / 8, 6 / 8),
        "gradient_2": (-12 / 8, -6 / 8),
    },
    "2.6.1": {
        "w": (1.25, 29 / 16),
        "b": (1.5, 4),
        "prediction": (6.5, 9),
        "new_w": (1, 1.25 / 2),
        "new_b": (0, 1.5),
        "new_prediction": (8, 6.5),
    },
    "2.7.1": {
        "true_negatives": (930, 950),
        "accuracy": (0.97, 93 / 95),
        "precision": (2 / 3, 4 / 5),
        "recall": (4 / 5, 2 / 3),
        "specificity": (93 / 95, 93 / 94),
        "f1": (8 / 11, 11 / 15),
    },
    "2.7.2": {
        "fpr_at_6": (1 / 3, 0),
        "tpr_at_6": (2 / 3, 1 / 3),
        "fpr_at_3": (2 / 3, 1 / 3),
        "tpr_at_3": (1, 2 / 3),
        "auc": (7 / 9, 6 / 9),
    },
    "3.1.1": {
        "t": (2.2 / sqrt(0.9 / 5), 2.2 / 0.18),
        "slope_upper": (2.2 + 4.302653 * sqrt(0.9 / 5), 2.2 + 1.96 * sqrt(0.9 / 5)),
        "new_upper": (4 + 4.302653 * sqrt(0.9 * 5 / 4), 4 + 4.302653 * sqrt(0.9 / 4)),
    },
    "3.2.1": {
        "leverage": (0.75, 0.25),
        "residual": (1, -1),
        "deleted": (4, 2),
        "studentised": (2, sqrt(2)),
        "cook": (6, 1.5),
    },
    "3.3.1": {
        "ratio": (3, 1.5),
        "error": (sqrt(1 / 30 + 1 / 20), 1 / 30 + 1 / 20),
        "lower": (3 * exp(-1.959964 * sqrt(1 / 12)), 2.43),
        "upper": (3 * exp(1.959964 * sqrt(1 / 12)), 3.57),
    },
    "3.4.1": {"variance": (2, 1.8), "cp": (2.12, 1.88), "aic_size": (3, 5), "bic_size": (2, 3)},
    "3.5.1": {
        "lam": (36, 6),
        "mean": (0.6, 3),
        "variance": (0.2, 1 / 45),
        "predictive_variance": (14, 5),
    },
    "4.1.1": {"between": (48, 20), "F": (6, 12 / 7), "intercept": (17 / 3, 5), "t": (sqrt(10), 2)},
    "4.1.2": {"main": (4, 1), "product": (-6, 1), "swapped": (-2, 4), "centred": (1, 4)},
    "4.2.1": {
        "doubling": (2**0.8, 1.8),
        "balcony": (exp(0.3), 1.3),
        "median": (exp(2) * 50**0.8, 5.13),
        "mean": (exp(2.18) * 50**0.8, 169),
    },
    "4.2.2": {"end": (3 / 4, 1), "middle": (3 / 2, 1), "degrees_of_freedom": (9 / 4, 1 / 4)},
    "4.3.1": {
        "error_25": (1 / 2 + 25 / 96, 0.26),
        "error_45": (1 / 10 + 45 / 16, 2.81),
        "error_100": (50 / 196, 0.51),
        "lam": (12.5, 25),
    },
}


@pytest.mark.parametrize("number", ANSWERS)
def test_the_printed_answers_pass_even_rounded_and_typical_slips_fail(number):
    right = {key: value for key, (value, _) in ANSWERS[number].items()}
    assert {q.key: q.value for q in all_questions()[number]()} == pytest.approx(right)
    for form in ["{}", "{:.3f}"]:
        assert check_answers(number, **{key: form.format(x) for key, x in right.items()}).passed
    for key, (_, slip) in ANSWERS[number].items():
        verdict = check_answers(number, **right | {key: slip})
        assert not verdict.passed
        assert verdict.message.count("✗") == 1
        assert "See the hint" not in verdict.message  # it has advice of its own


@pytest.mark.parametrize("answer", [-0.75, np.float32(-0.75), Fraction(-3, 4), "-3/4"])
def test_an_answer_may_be_a_number_or_text(answer):
    assert check_answers("2.5.1", gradient_1=answer).message.splitlines()[4].startswith("✓")


@pytest.mark.parametrize("answer", [None, True, [1]])
def test_anything_else_is_told_the_forms(answer):
    assert "7/4" in check_answers("2.5.1", gradient_1=answer).message


def test_blanks_show_their_labels_and_do_not_pass():
    assert check_answers("2.4.2", w="", b=" ").message.splitlines() == [
        "Not attempted yet: fill in your answers and run again.",
        "· w: slope w (2 decimals)",
        "· b: intercept b (2 decimals)",
    ]
    assert not check_answers("2.4.2", w=1.79).passed


def test_one_exercise_is_checked_without_the_data_of_the_others(monkeypatch):
    monkeypatch.delattr("linbook.datasets.table")
    assert check_answers("2.4.2", w=1.79, b=-0.69).passed


def test_an_unknown_exercise_or_key_is_told_the_known_ones():
    with pytest.raises(ValueError, match=r"2\.2\.1"):
        check_answers("2.2.2")
    with pytest.raises(ValueError, match="degrees_of_freedom; it got df"):
        check_answers("2.2.1", df=1)


def test_each_exercise_with_answers_is_followed_by_its_blanks():
    found, computed = {}, set()
    for path in notebook_paths("en"):
        below = read(path).cells
        while below:
            cell, *below = below
            if match := re.match(r"\*\*Exercise ([\d.]+) \((compute|analyse)", cell.source):
                if match[2] == "analyse":
                    own, *below = below
                    assert re.fullmatch("# .*", own.source)
                    assert not own.metadata.get("tags")
                else:
                    computed.add(match[1])
                assert below[0].metadata.tags == ["remove-cell"]
                found[match[1]] = ast.unparse(ast.parse(below[0].source))
    assert computed == set(ANSWERS), "type each compute exercise's answers in ANSWERS, above"
    assert found == {
        number: f"check_answers({number!r}, " + ", ".join(f"{q.key}=''" for q in asked()) + ")"
        for number, asked in all_questions().items()
    }
