"""Checks for the coding exercises and for the answers to the compute exercises.

Any module in this folder may have `exercises()`, which maps the name of the function that a student
is asked to write to its `Exercise`, and `questions()`, which maps the number of a compute exercise
to what it asks.
"""

from importlib import import_module
from pkgutil import iter_modules

from linbook.exercises.answers import Question, mark_answers
from linbook.exercises.checking import Exercise, Function, Verdict
from linbook.exercises.folding import folded
from linbook.exercises.forbidding import forbidding

__all__ = ["all_exercises", "all_questions", "check", "check_answers", "folded"]

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]


def all_exercises() -> dict[str, Exercise]:
    """Every coding exercise by name, with its feedback in the current language."""
    return {name: e for m in _MODULES for name, e in getattr(m, "exercises", dict)().items()}


def all_questions() -> dict[str, list[Question]]:
    """The questions of each compute exercise by its number, labelled in the current language."""
    return {n: q for m in _MODULES for n, q in getattr(m, "questions", dict)().items()}


def check(attempt: Function) -> Verdict:
    """Try a solution to a coding exercise on several inputs, and say what is off.

    The function's name selects the exercise, so keep the name that the starter cell gives it.
    A solution that calls a function which the exercise rules out is refused.

    Examples
    --------
    >>> from linbook.exercises import check
    >>> def ridge_by_svd(X, y, lam):
    ...     raise NotImplementedError
    >>> check(ridge_by_svd)
    Not attempted yet: fill in the function and run again.
    """
    exercises = all_exercises()
    name = getattr(attempt, "__name__", None)
    if name not in exercises:
        raise ValueError(
            f"check takes the exercise's function itself, under one of the names "
            f"{', '.join(sorted(exercises))}; it got {name or attempt!r}"
        )
    exercise = exercises[name]
    return exercise.judge(forbidding(exercise.forbidden, attempt))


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
    exercises = all_questions()
    if number not in exercises:
        raise ValueError(f"number must be one of {sorted(exercises)}, not {number!r}")
    return mark_answers(number, exercises[number], answers)
