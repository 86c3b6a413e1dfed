"""Read and mark a student's answers. `booktools/web/cells/marks.js` does the same in the page."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from math import isfinite
from typing import NamedTuple, SupportsFloat

from linbook.exercises.checking import Verdict
from linbook.language import tr

_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_KEYBOARD = str.maketrans("−–‐ー。,、", "----...")
_ACCURACY = 1e-7  # of the solvers, relative to the value


class Question(NamedTuple):
    """One answer box. `unit` is that of the last digit asked for; see `ask` for the rest."""

    key: str
    label: str
    value: float
    unit: float
    carried: list[float]
    mistakes: dict[str, float]


Asking = Callable[[], list[Question]]


def ask(
    key: str,
    label: str,
    value: SupportsFloat,
    decimals: int | None = None,
    *,
    mistakes: Mapping[str, SupportsFloat] | None = None,
    carried: Iterable[SupportsFloat] = (),
) -> Question:
    """A question whose answer needs these decimals, or else two significant digits.

    `mistakes` maps a piece of advice to the wrong value that earns it. `carried` holds the values
    that are right too, since they come from a number that was fairly rounded on the way.
    """
    value = round(float(value), 12)  # so that 0 and 1 are exact on every platform
    if decimals is None:
        decimals = max(1 - int(f"{value or 0.1:e}".partition("e")[2]), 0)
    else:
        forms = [tr("{label} (whole number)"), tr("{label} (1 decimal)")]
        form = forms[decimals] if decimals < 2 else tr("{label} ({n} decimals)")
        label = form.format(label=label, n=decimals)
    wrong = {advice: float(x) for advice, x in (mistakes or {}).items()}
    return Question(key, label, value, 10.0**-decimals, list(map(float, carried)), wrong)


def read_answer(text: str) -> tuple[float, float] | None:
    """The number and the unit of its last digit, which is 0 for a fraction."""
    text = unicodedata.normalize("NFKC", text).translate(_KEYBOARD).lower()
    text = re.sub(r" ?([-+/%]) ?", r"\1", " ".join(text.split()))
    if match := re.fullmatch(f"({_DECIMAL})(%?)", text, re.ASCII):
        digits, _, exponent = match[1].partition("e")
        scale = 0.01 if match[2] else 1
        place = int(exponent or 0) - len(digits.partition(".")[2])
        number, unit = float(match[1]) * scale, 10.0**place * scale
    elif (match := re.fullmatch(f"({_DECIMAL})/({_DECIMAL})", text, re.ASCII)) and float(match[2]):
        number, unit = float(match[1]) / float(match[2]), 0
    elif (match := re.fullmatch(r"([-+]?)(\d+) (\d+)/(\d+)", text, re.ASCII)) and float(match[4]):
        size = float(match[2]) + float(match[3]) / float(match[4])
        number, unit = -size if match[1] == "-" else size, 0
    else:
        return None
    return (number, unit) if isfinite(number) else None


def mark(question: Question, text: str) -> str:
    """One of "right", "blank", "unread", "rough" and "wrong", or the advice on a mistake."""
    if not (answer := read_answer(text)):
        return "unread" if text.strip() else "blank"
    number, typed = answer

    def rounds(value: float, unit: float) -> bool:
        return abs(number - value) <= unit / 2 + _ACCURACY * abs(value) + 1e-12

    unit, values = min(typed, question.unit), [question.value, *question.carried]
    if any(rounds(value, unit) for value in values):
        return "right"
    for advice, value in question.mistakes.items():
        if rounds(value, unit):
            return advice
    # A fraction that is merely close is as rough as a decimal that stops too soon.
    return "rough" if number and rounds(question.value, typed or question.unit) else "wrong"


def mark_answers(number: str, asked: list[Question], answers: dict[str, float | str]) -> Verdict:
    """A line for each question, which says whether its answer is right."""
    keys = [question.key for question in asked]
    if unknown := [key for key in answers if key not in keys]:
        raise ValueError(f"Exercise {number} asks for {', '.join(keys)}; it got {unknown[0]}")
    # A number prints in a form that is read as text too.
    marks = [mark(question, str(answers.get(question.key, ""))) for question in asked]
    if set(marks) == {"blank"}:
        opening = tr("Not attempted yet: fill in your answers and run again.")
        return Verdict(False, "\n".join([opening, *(f"· {q.key}: {q.label}" for q in asked)]))
    return Verdict(set(marks) == {"right"}, "\n".join(map(_line, asked, marks)))


def _line(question: Question, outcome: str) -> str:
    remarks = {
        "right": tr("correct."),
        "blank": tr("not attempted yet."),
        "unread": tr("write a number, such as 1.75 or 7/4."),
        "rough": tr("too roughly rounded. Give more digits."),
        "wrong": tr("not right yet. See the hint."),
    }
    sign = {"right": "✓", "blank": "·"}.get(outcome, "✗")
    remark = remarks.get(outcome, outcome)
    return f"{sign} " + tr("{label}: {remark}").format(label=question.label, remark=remark)
