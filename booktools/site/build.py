"""Build both editions into one site, with warnings as errors."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from booktools.python.packing import NO_NODE, PACKED, pack
from booktools.source.editions import (
    BUILD,
    EDITIONS,
    ROOT,
    RUNTIME,
    RUNTIME_VARIABLE,
    SITE,
    TWINS_VARIABLE,
    contents,
)
from booktools.source.words import say

_TRANSLATED = r"(documentation_options|translations)\.js"
_SHARED = re.compile(rf'(?:(?<=href=")|(?<=src="))(\.\./)*_static/(?!\.\./|{_TRANSLATED})'.encode())


def jupyter_book(*arguments: str | Path) -> list[str]:
    """The command line for `jupyter-book build` in this environment."""
    program = Path(sys.executable).with_name("jupyter-book")
    # No --keep-going: with it Sphinx saves the faulty page as read, and a second try passes.
    return [str(program), "build", "--warningiserror", *map(str, arguments)]


def japanese_options(output: Path) -> list[str | Path]:
    """Options for the Japanese build. Its configuration is _config.yml in another language."""
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    sphinx = config["sphinx"]
    sphinx["local_extensions"] = dict.fromkeys(sphinx["local_extensions"], str(ROOT))
    sphinx["config"] |= {"language": "ja", "smartquotes": False}
    sphinx["config"]["html_theme_options"]["search_bar_text"] = say("ja", "Search this book...")
    config["author"] = say("ja", "The linbook authors")
    output.mkdir(parents=True, exist_ok=True)
    (output / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    (toc := output / "_toc.yml").write_text(yaml.safe_dump(contents("ja")), encoding="utf-8")
    return ["--config", output / "_config.yml", "--toc", toc, "--path-output", output]


def _build_edition(options: list[str | Path], runtime: str) -> None:
    environment = os.environ | {RUNTIME_VARIABLE: runtime}
    if "ja" in EDITIONS:
        environment[TWINS_VARIABLE] = "1"
    environment["OPENBLAS_NUM_THREADS"] = "1"
    command = jupyter_book(ROOT, "--quiet", *options)
    outcome = subprocess.run(command, env=environment, capture_output=True, check=False)
    if outcome.returncode:
        sys.stderr.buffer.write(outcome.stderr)
        raise SystemExit("The book did not build: see the messages above.")


def _add_japanese(built: Path) -> None:
    """Its pages use the English edition's theme, fonts and scripts, but for two that hold words."""
    shutil.rmtree(SITE / "ja", ignore_errors=True)
    for file in built.rglob("*.*"):
        name = file.relative_to(built)
        if name.parts[0] != "_static" or re.fullmatch(_TRANSLATED, file.name):
            content = file.read_bytes()
            (copy := SITE / "ja" / name).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(
                _SHARED.sub(rb"../\g<0>", content) if file.suffix == ".html" else content
            )


def build() -> Path:
    """Bring the site up to date, the editions side by side, and return its front page."""
    runtime = pack()
    if runtime is None:
        print(NO_NODE)
    options = [japanese_options(BUILD / "ja") if name == "ja" else [] for name in EDITIONS]
    with ThreadPoolExecutor() as pool:
        list(pool.map(_build_edition, options, [runtime or ""] * len(options)))
    if "ja" in EDITIONS:
        _add_japanese(BUILD / "ja/_build/html")
    else:
        shutil.rmtree(SITE / "ja", ignore_errors=True)
    if runtime:
        shutil.copytree(PACKED, RUNTIME, dirs_exist_ok=True)
    return SITE / "index.html"
