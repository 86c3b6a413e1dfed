"""Read and mark a student's answers to a compute exercise."""

import re
import unicodedata
from typing import NamedTuple, SupportsFloat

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


def ask(key: str, label: str, value: SupportsFloat) -> Question:
    """A question that allows half a unit in the second significant digit, and at most 0.05."""
    value = round(float(value), 12)  # so that 0 and 1 are exact on every platform
    exponent = min(int(f"{value or 0.1:e}".partition("e")[2]), 0)
    # The excess lets 1.25 be rounded either way.
    return Question(key, label, value, 0.0500001 * 10.0**exponent)


def mark_answers(number: str, asked: list[Question], answers: dict[str, float | str]) -> Verdict:
    """A line for each question, which says whether its answer is right."""
    keys = [question.key for question in asked]
    if unknown := [key for key in answers if key not in keys]:
        raise ValueError(f"Exercise {number} asks for {', '.join(keys)}; it got {unknown[0]}")
    # A number prints in a form that is read as text too.
    texts = [_normalise(str(answers.get(key, ""))) for key in keys]
    if not any(texts):
        return Verdict(False, tr("Not attempted yet: fill in your answers and run again."))
    marks = list(map(_mark, asked, texts))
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
