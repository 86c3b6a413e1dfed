"""Notice when a student's function hands its work to a library.

Calls are watched as they happen, so an alias or a helper makes no difference. A rule names a
package, "linbook", or a function written in Python anywhere in a package, "linbook.ridge".
"""

import sys
from collections.abc import Callable, Collection
from functools import wraps
from types import FrameType
from typing import Any

NUMPY_ALONE = ("linbook", "scipy")
# These have a ready answer to nearly every exercise.
_NEVER_ALLOWED = ("sklearn", "statsmodels")


class ForbiddenCall(Exception):
    """Its text is the name of the function or package that was called."""


def forbidding(rules: Collection[str], function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, made to raise `ForbiddenCall` after a run that breaks a rule."""
    forbidden = {*rules, *_NEVER_ALLOWED}

    @wraps(function)
    def watched(*arguments: Any) -> Any:
        broken: list[str] = []

        def watch(frame: FrameType, event: str, _: Any) -> None:
            if event == "call":
                package = frame.f_globals.get("__name__", "").partition(".")[0]
                broken.extend(forbidden & {package, f"{package}.{frame.f_code.co_name}"})

        previous = sys.getprofile()
        sys.setprofile(watch)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(previous)
            if broken:  # this matters more than any error that the call led to
                raise ForbiddenCall(broken[0].rpartition(".")[2])

    return watched
