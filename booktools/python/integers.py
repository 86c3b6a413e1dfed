"""Give a cell the 64-bit integers that it would have in a notebook.

In WebAssembly NumPy's default integer has 32 bits, and `np.array([1990]) ** 3` would overflow in
silence. That default cannot be set, so whatever a cell gets from NumPy is widened.
"""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

_GROWING = ast.Add, ast.Sub, ast.Mult, ast.MatMult, ast.Pow


def install() -> None:
    """What is no call: `np.r_[…]` and `np.c_[…]`, and printing, which would add ``dtype=int64``."""
    numpy: Any = np
    for joiner in numpy.r_, numpy.c_:
        type(joiner).concatenate = staticmethod(widening(np.concatenate))
    numpy._core.arrayprint._typelessdata.append(np.int64)


class Widen(ast.NodeTransformer):
    """Turn `f(x)` into `widening(f)(x)`. Booleans add up to the default integer, so sums go too."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.func = _through("__widening__", node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return _through("__wide__", node) if isinstance(node.op, _GROWING) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        self.generic_visit(node)
        if not (isinstance(node.target, ast.Name) and isinstance(node.op, _GROWING)):
            return [node]
        value = ast.copy_location(ast.Name(node.target.id, ast.Load()), node)
        again = ast.Assign([node.target], _through("__wide__", value))
        return [node, ast.copy_location(again, node)]


def _through(hook: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), [node], []), node)


def widening(function: Any) -> Any:
    """Any function but NumPy's stays as it is, and so does a type such as `np.int32`."""
    if function is sum:
        return lambda *arguments, **options: _wide(sum(*arguments, **options))
    is_method = isinstance(getattr(function, "__self__", None), np.ndarray | np.generic | np.ufunc)
    is_numpys = is_method or _module(function).partition(".")[0] == "numpy"
    return partial(_call, function) if is_numpys and not isinstance(function, type) else function


def _call(function: Any, /, *arguments: Any, **options: Any) -> Any:
    def call_with(change: Callable[[Any], Any], spared: int = 0) -> Any:
        changed = *arguments[:spared], *map(change, arguments[spared:])
        return function(*changed, **{k: change(v) for k, v in options.items()})

    try:
        result = call_with(lambda value: np.int64 if value is int else value)
    except TypeError as error:  # a few, such as np.random.binomial, insist on the default
        if "from dtype('int64') to dtype('int32')" not in str(error):
            raise
        try:  # in np.repeat(data, counts), the data may stay wide
            result = call_with(_narrow, spared=1)
        except TypeError:
            result = call_with(_narrow)
    # np.square([50_000]) has overflowed by now. With such arguments a call can be made again.
    if _is(result, np.int32) and "random" not in _module(function):
        given = [*arguments, *options.values()]
        if given and all(isinstance(value, int | list | tuple | range | str) for value in given):
            with suppress(ValueError):  # lists of unequal lengths, which are only being joined
                result = call_with(_as_wide_array)
    return tuple(map(_wide, result)) if type(result) is tuple else _wide(result)


def _module(function: Any) -> str:
    return str(getattr(function, "__module__", ""))


def _is(value: Any, dtype: type) -> bool:
    return isinstance(value, (np.ndarray, np.generic)) and value.dtype == dtype


def _wide(value: Any) -> Any:
    if type(value) is float or type(value) is int:  # at once, for the sake of long loops
        return value
    return value.astype(np.int64) if _is(value, np.int32) else value


def _as_wide_array(value: Any) -> Any:
    if isinstance(value, tuple):  # which may list axes
        return tuple(map(_as_wide_array, value))
    return _wide(array) if _is(array := np.asarray(value)[()], np.int32) else value


def _narrow(value: Any) -> Any:
    return value.astype(np.int32, casting="same_value") if _is(value, np.int64) else value


HOOKS = {"__widening__": widening, "__wide__": _wide}  # the names that they have in a cell
