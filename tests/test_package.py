"""The package works away from the checkout, from a wheel and from a git URL."""

import os
import re
import subprocess
import sys
from importlib.metadata import Distribution
from pathlib import Path

import numpy as np
import pytest

from booktools.notebooks import ROOT

USE = """
import sys
import linbook as lb
from linbook.figures import ridge
from linbook.interactive.live import LiveFigure

assert lb.__file__.startswith(sys.argv[1]), lb.__file__
figure = LiveFigure(ridge.error_curves())
before = figure.images[0].value
figure.selectors[-1].index = 0
print(round(lb.ols([0, 1, 2], [1, 3, 5]).coef[0], 9), figure.images[0].value != before)
"""


def pip(command, *arguments):
    offline = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", command, *offline, *arguments], check=True)


def wheel(folder):
    pip("wheel", "--wheel-dir", folder, ROOT)
    return next(folder.glob("linbook-*.whl"))


def git_url(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the project is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_linbook_fits_a_model_and_moves_a_slider(source, tmp_path):
    target = tmp_path / "site"
    pip("install", "--target", target, source(tmp_path))
    environment = os.environ | {"PYTHONPATH": str(target)}
    printed = subprocess.check_output(
        [sys.executable, "-c", USE, target], cwd=tmp_path, env=environment, text=True
    )
    assert printed.split() == ["2.0", "True"]


def test_a_wheel_beside_numpy_alone_runs_the_example_in_the_readme(tmp_path):
    target = tmp_path / "site"
    pip("install", "--target", target, wheel(tmp_path))
    needs = Distribution.at(next(target.glob("linbook-*"))).requires
    assert [need for need in needs if "extra" not in need] == ["numpy>=2.0"]
    for folder in Path(np.__file__).parents[1].glob("numpy*"):
        (target / folder.name).symlink_to(folder)
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    command = [sys.executable, "-S", "-X", "utf8", "-c", example[1]]  # -S hides all other packages
    assert "Ridge, λ = 0.5" in subprocess.check_output(command, cwd=target, encoding="utf-8")
