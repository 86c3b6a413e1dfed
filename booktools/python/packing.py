"""Pack Python, linbook, the editor and Plot as classic scripts, which a page on disk can load.

npm supplies Pyodide, CodeMirror and Observable Plot, and pip the wheels in wheels.txt.
"""

import base64
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from booktools.python.drawing import STAND_INS, is_undrawn
from booktools.source.editions import BUILD, ROOT
from linbook import datasets

NO_NODE = "Node.js was not found, so the book's cells will have no Run button."
PACKED, WHEELS = BUILD / "python", BUILD / "wheels.zip"
MODULES, PAGE = ROOT / "node_modules", ROOT / "booktools/python"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
# The platform and the Python are those of the Pyodide in package.json.
WHEEL_OPTIONS = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_STDLIB = MODULES / "pyodide/python_stdlib.zip"
_UNUSED = re.compile(r"/tests/|/test_|_tests\.|/f2py/|\.(pyi|h|a|pxd)$")


def pack() -> str | None:
    """Bring the folder `PACKED` up to date and return its version; None without Node.js."""
    npm = shutil.which("npm")
    if npm is None:
        return None
    inputs = [ROOT / "package-lock.json", PAGE / "wheels.txt", Path(__file__), *PAGE.glob("*.mjs")]
    inputs += [ROOT / "booktools/web/plots" / name for name in ("layout.js", "marks.js")]
    made_from, stamp = _digest(sorted(inputs)), BUILD / "python.stamp"
    if not (PACKED.exists() and stamp.exists() and stamp.read_text() == made_from):
        PACKED.mkdir(parents=True, exist_ok=True)
        _run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        _run(npm, "run", "editor")
        _run(npm, "run", "plots")
        _pack_python(_wheels())
        stamp.write_text(made_from)
    sources, archive = _zip(dict(_library())), BUILD / "library.zip"
    if not (archive.exists() and archive.read_bytes() == sources):
        archive.write_bytes(sources)
        (PACKED / "library.js").unlink(missing_ok=True)
    if not (PACKED / "library.js").exists():
        _pack_library(archive)
    return _digest([stamp, PACKED / "library.js"])


def _wheels() -> dict[str, bytes]:
    """Their files, without tests and what only a compiler needs."""
    shutil.rmtree(folder := BUILD / "wheel", ignore_errors=True)
    download = ["download", "--no-deps", "--only-binary", ":all:", *WHEEL_OPTIONS]
    _run(sys.executable, "-m", "pip", *download, "-r", PAGE / "wheels.txt", "-d", folder)
    files = {k: v for wheel in sorted(folder.glob("*.whl")) for k, v in _unzip(wheel).items()}
    return {name: content for name, content in files.items() if not _UNUSED.search(name)}


def _pack_python(wheels: dict[str, bytes]) -> None:
    """The modules that a page is likely to import go as bytecode, in place of their source."""
    WHEELS.write_bytes(_zip(wheels))
    bytecode = _compile("imported", WHEELS)
    files = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYODIDE_FILES}
    for name, sources in [("python_stdlib.zip", _unzip(_STDLIB)), ("wheels.zip", wheels)]:
        compiled = {f"{k}c": bytecode[f"{k}c"] for k in sources if f"{k}c" in bytecode}
        files[name] = _zip(compiled | {k: v for k, v in sources.items() if f"{k}c" not in compiled})
    _write_script("runtime.js", "linbookRuntime", _encode(files))
    (PACKED / "library.js").unlink(missing_ok=True)


def _pack_library(archive: Path) -> None:
    """linbook keeps its source beside its bytecode, for the reader who looks it up."""
    files = _encode({"library.zip": _zip(_unzip(archive) | _compile("cached", archive))})
    worker = (PAGE / "worker.mjs").read_text(encoding="utf-8")
    _write_script("library.js", "linbookLibrary", {"files": files, "worker": worker})


def _compile(task: str, archive: Path) -> dict[str, bytes]:
    _run("node", PAGE / "compile.mjs", task, archive, result := BUILD / "bytecode.zip")
    return _unzip(result)


def _library() -> Iterator[tuple[str, bytes]]:
    """The part of linbook that needs NumPy alone, the data sets, and the kernel."""
    for path in [*sorted((ROOT / "linbook").rglob("*")), *sorted(PAGE.rglob("*"))]:
        name = path.relative_to(ROOT)
        module = ".".join(name.with_suffix("").parts).removesuffix(".__init__")
        if path.suffix in (".py", ".json") and not (is_undrawn(module) or module in STAND_INS):
            yield name.as_posix(), path.read_bytes()
    datasets.export(exported := BUILD / "datasets.npz")
    yield "linbook/datasets.npz", exported.read_bytes()


def _unzip(file: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _zip(files: Mapping[str, bytes]) -> bytes:
    """With no dates and no compression, so that equal files pack equally and gzip does the rest."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _encode(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: base64.b64encode(gzip.compress(b, mtime=0)).decode() for name, b in files.items()}


def _write_script(name: str, variable: str, value: object) -> None:
    (PACKED / name).write_text(f"var {variable} = {json.dumps(value)};\n", encoding="ascii")


def _digest(files: list[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _run(*command: str | Path) -> None:
    outcome = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if outcome.returncode:
        sys.stderr.buffer.write(outcome.stdout + outcome.stderr)
        raise SystemExit("The runtime for the page could not be fetched: see the messages above.")
