"""The Japanese catalogue has every word of the interface, and no other."""

import ast
import re
from importlib.resources import files
from pathlib import Path

from booktools.source.editions import ROOT
from booktools.source.words import catalogue

TOOLS, JAPANESE = ROOT / "booktools", catalogue("ja")
CALL = re.compile(r'(?<!function )\bsay\((?:"(.+?)"[,)]|.*)')


def said():
    """The text of each call of `say`; its source, if that is not a literal."""
    for path in TOOLS.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "say":
                text = node.args[1]
                yield text.value if isinstance(text, ast.Constant) else ast.unparse(node)
    for path in (TOOLS / "web").rglob("*.js"):
        for call in CALL.finditer(path.read_text("utf-8")):
            yield call[1] or call[0]


def said_by_the_theme():
    """Sphinx and the theme look up their words in the catalogue too."""
    paths = [Path(files("sphinx.writers"), "html5.py")]
    for theme in "pydata_sphinx_theme", "sphinx_book_theme":
        paths += [path for path in Path(files(theme)).rglob("*") if path.suffix in (".html", ".py")]
    source = "".join(path.read_text("utf-8") for path in paths)
    source = re.sub(r"\{\{ (\w+) \}\}", r"%(\1)s", source)
    return set(re.findall(r"""(?:["']|%\})(?=([^"'\n{]+)(?:["']|\{% endtrans))""", source))


def test_every_word_has_its_japanese():
    assert set(said()) - set(JAPANESE) == set()


def test_every_entry_is_used():
    assert set(JAPANESE) - set(said()) - said_by_the_theme() == set()


def test_every_entry_is_japanese_and_has_the_blanks_of_its_english():
    for english, japanese in JAPANESE.items():
        assert re.search("[、-ヿ一-鿿©]", japanese), english
        assert japanese.count("{}") == english.count("{}"), english
