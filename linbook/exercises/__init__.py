"""Checks for the coding exercises and for the numerical answers to the others.

Any module in this folder may have `exercises()`, which maps the name of the function that a student
is asked to write to its `Exercise`, and `questions()`, which maps the number of an exercise
to the function that gives its answer boxes.
"""

from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

from linbook.exercises.answers import Asking, mark_answers
from linbook.exercises.checking import Exercise, Function, Verdict
from linbook.exercises.folding import folded
from linbook.exercises.forbidding import forbidding

__all__ = ["all_exercises", "all_questions", "check", "check_answers", "folded"]

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]


def all_exercises() -> dict[str, Exercise]:
    """Every coding exercise by name, with its feedback in the current language."""
    return {name: e for m in _MODULES for name, e in getattr(m, "exercises", dict)().items()}


def all_questions() -> dict[str, Asking]:
    """For the number of each exercise with answer boxes, the function that gives them."""
    return {n: q for m in _MODULES for n, q in getattr(m, "questions", dict)().items()}


def check(attempt: Function) -> Verdict:
    """Try a solution to a coding exercise on several inputs, and say what is off.

    The function's name selects the exercise, so keep the name that the starter cell gives it.
    A solution that uses what the exercise rules out is refused.

    Examples
    --------
    >>> from linbook.exercises import check
    >>> def ridge_by_svd(X, y, lam):
    ...     raise NotImplementedError
    >>> check(ridge_by_svd)
    Not attempted yet: fill in the function and run again.
    """
    exercises = all_exercises()
    name = getattr(attempt, "__name__", "")
    if name not in exercises:
        raise ValueError(
            f"check takes the exercise's function itself, under one of the names "
            f"{', '.join(sorted(exercises))}; it got {name or attempt!r}"
        )
    exercise = exercises[name]
    return replace(exercise.judge(forbidding(exercise.forbidden, attempt)), name=name)


def check_answers(number: str, **answers: float | str) -> Verdict:
    """Say which answers to an exercise are right, without giving any away.

    An answer is a number, or text such as "0.5", "0,5", "1 1/2" or "97%". Give the decimals that
    its label asks for, or else two significant digits. Leave "" for one that you do not have yet.

    Examples
    --------
    >>> from linbook.exercises import check_answers
    >>> check_answers("2.1.1", intercept="7/10", slope=5, standard_error="")
    ✓ intercept: correct.
    ✗ slope: not right yet. See the hint.
    · standard error of the slope (2 decimals): not attempted yet.
    """
    exercises = all_questions()
    if number not in exercises:
        raise ValueError(f"number must be one of {sorted(exercises)}, not {number!r}")
    return mark_answers(number, exercises[number](), answers)
