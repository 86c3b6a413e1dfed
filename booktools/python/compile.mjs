// Makes bytecode for packing.py, with the same Python as the page has: `node compile.mjs TASK in.zip out.zip`.
// "imported" compiles what a page imports from the archive and the standard library; "cached" compiles all the archive.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [task, archive, result] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.globals.set("task", task);
pyodide.FS.writeFile("in.zip", readFileSync(archive));
pyodide.runPython(`
import importlib.util, marshal, site, sys, zipfile

home, archive = site.getsitepackages()[0], zipfile.ZipFile("in.zip")
if task == "imported":
    archive.extractall(home)
    import ast, base64, csv, dataclasses, decimal, difflib, fractions, hashlib, html, json, linecache, pickle
    import statistics, textwrap, tokenize, traceback, unicodedata, encodings.utf_8_sig, importlib.resources, pkgutil
    import numpy.ma, numpy.polynomial, numpy.random, numpy.strings, numpy.typing, patsy, python_calamine

    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    stdlib = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    chosen = [
        (f"{root}/{name}", source.read(name), f"{name}c")
        for root, source in [(stdlib.filename, stdlib), (home, archive)]
        for name in source.namelist()
        if name.endswith(".py") and f"{root}/{name}" in files
    ]
else:
    names = [name for name in archive.namelist() if name.endswith(".py")]
    chosen = [(f"{home}/{name}", archive.read(name), importlib.util.cache_from_source(name)) for name in names]

with zipfile.ZipFile("out.zip", "w") as out:
    for path, source, name in chosen:
        header = importlib.util.MAGIC_NUMBER + b"\\1\\0\\0\\0" + importlib.util.source_hash(source)  # PEP 552, unchecked
        out.writestr(name, header + marshal.dumps(compile(source, path, "exec", dont_inherit=True)))
`);
writeFileSync(result, pyodide.FS.readFile("out.zip"));
