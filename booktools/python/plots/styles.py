"""Read a call's arguments as matplotlib does: keywords, colours, format strings and labels."""

import inspect
import json
import re
from collections.abc import Callable, Sequence
from functools import wraps
from html.entities import html5
from importlib.resources import files
from types import SimpleNamespace
from typing import Any

import numpy as np

from booktools.python.drawing import NeedsNotebook
from linbook.language import tr

_COLOURS = json.loads(files("booktools.python.plots").joinpath("colours.json").read_bytes())
CYCLE = [code for name, code in _COLOURS["names"].items() if name.startswith("tab:")]
MARKERS = ".os^vDd*+x_|"
_ALIASES = {
    "c": "color", "colors": "color", "lw": "linewidth", "linewidths": "linewidth",
    "ls": "linestyle", "linestyles": "linestyle", "ms": "markersize", "mew": "markeredgewidth",
    "mec": "markeredgecolor", "mfc": "markerfacecolor", "ec": "edgecolor", "size": "fontsize",
    "edgecolors": "edgecolor", "fc": "facecolor", "facecolors": "facecolor",
    "horizontalalignment": "ha", "verticalalignment": "va", "weight": "fontweight",
}  # fmt: skip
_DASHES = {"-": [], "--": [3.7, 1.6], "-.": [6.4, 1.6, 1, 1.6], ":": [1, 1.65], "none": None}
_DASHES |= dict(zip(["solid", "dashed", "dashdot", "dotted", ""], _DASHES.values(), strict=True))
_SIGNS = {"infty": "∞", "cdot": "·", "|": "‖", ",": " ", " ": " ", "%": "%", "top": "ᵀ"}
_SIGNS |= {name: f"{name} " for name in ("log", "ln", "exp", "sin", "cos", "min", "max")}
_SIGNS |= {name: html5[f"{name};"] for name in "times pm le leq ge geq approx sim sum ell".split()}  # noqa: SIM905
_SIGNS |= {name[:-1]: sign for name, sign in html5.items() if "Α" <= sign <= "ϵ"}
_WRAPS = {"hat": "{}\u0302", "bar": "{}\u0304", "tilde": "{}\u0303", "sqrt": "√({})"}
_WRAPS |= dict.fromkeys(["mathrm", "mathbf", "text"], "{}")
_SMALL = {
    "^": dict(zip("0123456789+-()niTᵀ*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀᵀ*", strict=True)),
    "_": dict(zip("0123456789+-ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₜ", strict=True)),
}


def checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """Refuse by name an argument that the function lacks: matplotlib may well have it."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            signature.bind(*arguments, **options)
        except TypeError as error:
            raise NeedsNotebook(f"{function.__name__}(…) ({error})") from None
        return function(*arguments, **options)

    return call


def take(call: str, given: dict[str, Any], unset: str = "", **defaults: Any) -> Any:
    """The keywords by their full names. Those listed in `unset` default to None."""
    options = dict.fromkeys(unset.split()) | defaults
    for key, value in given.items():
        if (name := key if key in options else _ALIASES.get(key)) not in options:
            raise NeedsNotebook(f"{call}({key}=…)")
        if value is not None:
            options[name] = value
    return SimpleNamespace(**options)


def one_of(name: str, value: Any, allowed: Any) -> Any:
    if not any(type(value) is type(each) and value == each for each in allowed):
        raise NeedsNotebook(f"{name}={value!r:.40}")
    return value


def number(name: str, value: Any) -> float:
    if not isinstance(value, int | float | np.integer | np.floating) or not np.isfinite(value):
        raise NeedsNotebook(f"{name}={value!r:.40}")
    return float(value)


def colour(given: Any, cycle: Sequence[str] = CYCLE) -> str:
    """As #rrggbb or #rrggbbaa, or "none"."""
    if isinstance(given, str):
        name = given.lower() if len(given) > 1 else given
        if re.fullmatch(r"C\d+", given):
            return cycle[int(given[1:]) % len(cycle)]
        if re.fullmatch(r"#[\da-f]{3,4}", name):
            return "#" + "".join(2 * digit for digit in name[1:])
        if name in _COLOURS["names"] or re.fullmatch(r"none|#([\da-f]{2}){3,4}", name):
            return _COLOURS["names"].get(name, name)
        if re.fullmatch(r"0?\.\d+|0|1(\.0*)?", given):
            return colour([float(given)] * 3)
    elif np.shape(given) in [(3,), (4,)] and all(0 <= part <= 1 for part in given):
        return "#" + "".join(f"{round(255 * part):02x}" for part in given)
    raise NeedsNotebook(tr("the colour {name}").format(name=f"{given!r:.40}"))


def colours(given: Any, count: int, cycle: Sequence[str]) -> Any:
    """One colour, or an array of `count`, repeating those given."""
    if isinstance(given, str) or not (
        len(given) and isinstance(given[0], str | Sequence | np.ndarray)
    ):
        return colour(given, cycle)
    return np.resize([colour(each, cycle) for each in given], count)


def colour_scale(values: Any, options: Any) -> dict[str, Any]:
    name, finite = options.cmap or "viridis", values[np.isfinite(values)]
    stops = _COLOURS["maps"][one_of("cmap", str(name).removesuffix("_r"), _COLOURS["maps"])].split()
    low, high = (finite.min(), finite.max()) if finite.size else (0, 1)
    low, high = (a if b is None else b for a, b in [(low, options.vmin), (high, options.vmax)])
    return {
        "stops": stops[:: -1 if name.endswith("_r") else 1],
        "limits": [float(low), float(high)],
    }


def dashes(style: Any) -> list[float] | None:
    """In line widths; None for no line."""
    if isinstance(style, tuple) and style[0] == 0:
        return [float(length) for length in style[1]]
    return _DASHES[one_of("linestyle", str(style).lower().strip(), _DASHES)]


def parse_format(text: str) -> dict[str, str]:
    """The keywords that a format string such as "ro--" stands for."""
    if text.lower() in _COLOURS["names"] or re.fullmatch(r"#\w+|\d\.\d+", text):
        return {"color": text}
    found: dict[str, str] = {}
    for part in re.findall(r"--|-\.|C\d+|.", text):
        kind = "linestyle" if part in _DASHES else "marker" if part in MARKERS else "color"
        if kind in found or (kind == "color" and not re.fullmatch(r"[bgrcmykw]|C\d+", part)):
            raise NeedsNotebook(tr("the format {text!r}").format(text=text))
        found[kind] = part
    return ({"linestyle": "none"} if "marker" in found else {}) | found


def plain(label: Any) -> str:
    r"""Simple formulas in Unicode, as λ₁ for $\lambda_1$. Prices and the rest stay as typed."""

    def script(found: re.Match[str]) -> str:
        small, text = _SMALL[found[1]], found[2] or found[3]
        if set(text) <= set(small):
            return "".join(small[letter] for letter in text)
        return found[1] + (text if len(text) == 1 else f"({text})")

    def formula(found: re.Match[str]) -> str:
        text = re.sub(r"\\(?:([A-Za-z]+)|(.))", lambda m: _SIGNS.get(m[1] or m[2], m[0]), found[1])
        wrap = rf"\\({'|'.join(_WRAPS)})(?: ?\{{([^{{}}]*)\}}| (\w)|([Α-ϵ]))"
        text = re.sub(wrap, lambda m: _WRAPS[m[1]].format(m[2] or m[3] or m[4] or ""), text)
        text = re.sub(r"([_^])(?:\{([^{}]+)\}|(.))", script, text)
        return found[0] if re.search(r"[\\{}]", text) else " ".join(text.split())

    formulas = r"(?<!\\)\$([^$]*[\\^][^$]*|[^\s$)](?:[^$]*[^\s$(])?)(?<!\\)\$(?!\d)"
    return re.sub(formulas, formula, "" if label is None else str(label)).replace(r"\$", "$")


def caption(call: str, label: Any, given: dict[str, Any]) -> dict[str, Any]:
    o = take(call, given, "fontweight", fontsize=10)
    weight = one_of("fontweight", o.fontweight, [None, "normal", "bold"])
    return {"text": plain(label), "size": number("fontsize", o.fontsize), "weight": weight}
