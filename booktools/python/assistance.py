"""Help for the reader who types: the names that complete a word, and a function's description."""

import inspect
import re
from typing import Any


def completions(path: str, names: dict[str, Any]) -> list[str]:
    """What may follow ``"fit."``; with an empty path, the page's own names."""
    if not path:
        return sorted(name for name in names if not name.startswith("_"))
    first, *rest = path.removesuffix(".").split(".")
    try:
        owner = names[first]
        for name in rest:
            owner = getattr(owner, name)
    except Exception:  # a property may raise anything
        return []
    return [name for name in dir(owner) if not name.startswith("_")]


def describe(thing: object) -> None:
    """Print how a function is called and what it does: ``help(lb.ridge)``."""
    if not inspect.isroutine(thing) or not thing.__doc__:
        import pydoc  # slow to import

        print(pydoc.plain(pydoc.render_doc(thing, "%s")))
        return
    try:
        signature = inspect.signature(thing)
        plain = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
        print(f"{thing.__name__}{inspect.Signature(plain)}\n")
    except ValueError:  # a function written in C gives it in its text
        pass
    print(re.sub(r"`+", "", inspect.getdoc(thing) or ""))
