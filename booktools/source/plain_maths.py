"""TeX as one line of ordinary characters, for excerpts and for matching: `\\ell_1` is ℓ₁."""

import re
import unicodedata

GREEK = {
    name: unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda')}")
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi "
        "chi psi omega",
    )
}
_SYMBOLS = {
    **GREEK, **{name.title(): letter.upper() for name, letter in GREEK.items()},
    "varepsilon": "ε", "varphi": "φ", "ell": "ℓ", "top": "ᵀ", "perp": "⊥", "infty": "∞",
    "sum": "∑", "prod": "∏", "int": "∫", "nabla": "∇", "partial": "∂",
    "le": "≤", "ge": "≥", "ne": "≠", "approx": "≈", "sim": "∼", "in": "∈", "notin": "∉",
    "subset": "⊂", "times": "×", "cdot": "·", "circ": "∘", "pm": "±", "colon": ":",
    "to": "→", "longrightarrow": "→", "leftarrow": "←", "mapsto": "↦",
    "dots": "…", "cdots": "…", "vdots": "…", "mid": "|", "lvert": "|", "rvert": "|",
    "lVert": "‖", "rVert": "‖", "quad": " ", "qquad": " ", ",": " ", ";": " ", "\\": " ",
}  # fmt: skip
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304"}
_LAYOUT = re.compile(
    r"\\(?:begin|end)\{\w+\}|\\(?:[Bb]ig[lr]?|math[a-z]+|text|underbrace|operatorname)(?![a-z]) ?|&"
)
_TOKEN = re.compile(r"\\l[vV]ert |\\[A-Za-z]+|\\.|.")
# Unicode cannot lower or raise every character. search/results.js does so to the one after a mark.
_SCRIPTS = {"_": ("₀₁₂₃₄₅₆₇₈₉", "ˬ"), "^": ("⁰¹²³⁴⁵⁶⁷⁸⁹", "ˆ")}


def _argument(tokens: list[str]) -> str:
    while tokens[-1] == " ":
        tokens.pop()
    return _next(tokens)


def _bracketed(text: str) -> str:
    return f"({text})" if re.search("[ /]", text) else text


def _next(tokens: list[str]) -> str:
    """Take one character, group, or command with its arguments, off a stack of tokens."""
    token = tokens.pop()
    name = token.removeprefix("\\")
    if token == "{":
        text = ""
        while tokens[-1] != "}":
            text += _next(tokens)
        tokens.pop()
        return text
    if token in _SCRIPTS:
        digits, mark = _SCRIPTS[token]
        return "".join(
            digits[int(c)] if c in "0123456789" else c if c in "ᵀ*" else mark + c
            for c in re.sub("[ ˬˆ]", "", _argument(tokens))
        )
    if name in ("frac", "tfrac"):
        return f"{_bracketed(_argument(tokens))}/{_bracketed(_argument(tokens))}"
    if name == "sqrt":
        return f"√{_bracketed(_argument(tokens))}"
    if name in _ACCENTS:
        return _argument(tokens) + _ACCENTS[name]
    if name == token:
        return "−" if token == "-" else token
    return _SYMBOLS.get(name.strip(), name)  # \log and its like stand for their names


def plain_maths(tex: str) -> str:
    tokens = _TOKEN.findall(f"{{{' '.join(_LAYOUT.sub('', tex).split())}}}")
    return unicodedata.normalize("NFC", _next(tokens[::-1]))
