"""Notice when a student's function hands its work to a library, or to a loop.

Calls are watched as they happen, so an alias or a helper makes no difference. A rule names a
package, "linbook", or a function written in Python anywhere in a package, "linbook.ridge".
The rule `LOOP` is broken by any function of the student's that has a loop or a comprehension.
"""

import sys
from collections.abc import Callable, Collection
from dis import get_instructions
from functools import wraps
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any

NUMPY_ALONE = ("linbook", "scipy", "sklearn", "statsmodels", "pandas")
LOOP = "loop"


class ForbiddenCall(Exception):
    """Its text is the name of the function or package that was called, or `LOOP`."""


def forbidding(rules: Collection[str], function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, made to raise `ForbiddenCall` after a run that breaks a rule."""
    forbidden = set(rules)
    own = getattr(function, "__globals__", None)

    @wraps(function)
    def watched(*arguments: Any) -> Any:
        broken: list[str] = []

        def watch(frame: FrameType, event: str, _: Any) -> None:
            if event == "call":
                package = frame.f_globals.get("__name__", "").partition(".")[0]
                broken.extend(forbidden & {package, f"{package}.{frame.f_code.co_name}"})
                if LOOP in forbidden and frame.f_globals is own and _has_loop(frame.f_code):
                    broken.append(LOOP)

        previous = sys.getprofile()
        sys.setprofile(watch)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(previous)
            if broken:  # this matters more than any error that the call led to
                raise ForbiddenCall(broken[0].rpartition(".")[2])

    return watched


def _has_loop(code: CodeType) -> bool:
    steps = [instruction.opname for instruction in get_instructions(code)]
    # `while` jumps back. So do the handlers of `try` and `with`, which come last.
    body = takewhile(lambda step: step != "PUSH_EXC_INFO", steps)
    return "FOR_ITER" in steps or any("JUMP_BACKWARD" in step for step in body)
