"""The committed bundles are those that the sources in booktools/web give."""

import os
import shutil
import subprocess

import pytest

from booktools.source.editions import ROOT


def test_the_bundles_are_fresh(tmp_path):
    if not (shutil.which("node") and (ROOT / "node_modules/esbuild").exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Needs Node.js, and then `npm ci`.")
    subprocess.run(["node", "booktools/web/bundle.mjs", tmp_path], cwd=ROOT, check=True)
    fresh = {path.relative_to(tmp_path): path.read_text("utf-8") for path in tmp_path.rglob("*.js")}
    stale = [name for name, text in fresh.items() if (ROOT / name).read_text("utf-8") != text]
    assert len(fresh) == 2
    assert stale == [], "run `npm run bundle`"
