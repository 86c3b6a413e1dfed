"""In WebKit, the engine of Safari, and in Firefox: a cell runs, and the reader's work is kept."""

import os

import pytest

from tests.support.engines import Firefox, WebKit

CODE = "print(lb.ridge([1, 2, 2], [3, 3, 9], 9, intercept=False).coef)"
_UNTIL = """const until = async (find) => {
  while (!find()) await new Promise((later) => setTimeout(later, 50));
  return find();
}
await until(() => document.documentElement.dataset.typeset);
const cell = document.querySelector(".cell:has(> .lb-bar):has(.cell_output)");"""
WRITE_AND_RUN = f"""async () => {{ {_UNTIL}
  const [run, edit] = cell.querySelectorAll(".lb-bar button");
  edit.click();
  const editor = await until(() => cell.querySelector(".cm-content"));
  getSelection().selectAllChildren(editor);
  document.execCommand("insertText", false, {CODE!r});
  await until(() => cell.querySelector(".cell_input pre").textContent.startsWith("print"));
  run.click();
  await until(() => cell.querySelector("progress").hidden);
  return cell.querySelector(".lb-output").textContent || cell.querySelector(".lb-bar").textContent;
}}"""
READ = f"""async () => {{ {_UNTIL}
  const fonts = [...document.fonts].filter((font) => font.status === "loaded");
  return [cell.querySelector(".cell_input pre").textContent, fonts.map((font) => font.family)];
}}"""


@pytest.fixture(params=[WebKit, Firefox])
def engine(request, runtime, tmp_path):
    try:
        with request.param.start(tmp_path) as started:
            yield started
    except FileNotFoundError as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


def test_a_cell_runs_and_its_edit_is_kept_from_disk_and_from_a_server(engine, site, server):
    for root in f"{site.as_uri()}/", server:
        engine.goto(f"{root}book/en/2-2-ridge.html")
        assert engine.evaluate(WRITE_AND_RUN) == "[1.5]\n"  # 27 / (9 + 9)
        engine.goto(f"{root}book/en/notation.html")
        engine.goto(f"{root}book/en/2-2-ridge.html")
        code, fonts = engine.evaluate(READ)
        assert code == CODE
        assert any("STIX" in font for font in fonts)
