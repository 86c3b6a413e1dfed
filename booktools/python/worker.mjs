// The worker that holds Python. A page on disk can fetch no file, so all arrive in a message.

/** @param {string} packed base64 of gzip */
async function unpack(packed) {
  const { body } = await fetch(`data:;base64,${packed}`); // WebKit cannot read a Blob here
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * The files of a zip that packing.py wrote, which is uncompressed. Python would take a tenth of the start over this.
 * @param {ArrayBuffer} zip
 * @returns {Generator<[string, Uint8Array]>}
 */
function* entries(zip) {
  const header = new DataView(zip);
  for (let at = 0; header.getUint32(at, true) === 0x04034b50; ) {
    const [size, nameLength] = [header.getUint32(at + 18, true), header.getUint16(at + 26, true)];
    const start = at + 30 + nameLength + header.getUint16(at + 28, true);
    yield [new TextDecoder().decode(new Uint8Array(zip, at + 30, nameLength)), new Uint8Array(zip, start, size)];
    at = start + size;
  }
}

/**
 * @param {Record<string, string>} packed each file by name
 * @param {string} language
 */
async function startKernel(packed, language) {
  const unpacking = Object.entries(packed).map(async ([name, data]) => [name, await unpack(data)]);
  /** @type {Record<string, ArrayBuffer>} */
  const files = Object.fromEntries(await Promise.all(unpacking));
  const text = (/** @type {string} */ name) => new TextDecoder().decode(files[name]);
  const load = (/** @type {string} */ name) => import(`data:text/javascript,${encodeURIComponent(text(name))}`);

  // Pyodide asks for its files by address. This answers, and keeps every request off the network.
  self.fetch = async (address) => {
    const file = files[String(address).split("/").pop() ?? ""];
    return new Response(file, { status: file ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await (await load("pyodide.mjs")).loadPyodide({
    indexURL: "file:///",
    lockFileContents: text("pyodide-lock.json"),
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
  });
  const home = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [name, bytes] of [...entries(files["wheels.zip"]), ...entries(files["library.zip"])]) {
    pyodide.FS.mkdirTree(`${home}/${name}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`${home}/${name}`, bytes, { canOwn: true });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const send = (/** @type {string} */ event) => postMessage(JSON.parse(event));
  return { disk: pyodide.FS, kernel: pyodide.pyimport("booktools.python.kernel").start(send, language) };
}

/** @type {ReturnType<typeof startKernel>} */
let started;
/** @type {string[]} */
let readersFiles = [];

onmessage = async ({ data }) => {
  try {
    const { disk, kernel } = await (started ??= startKernel(data.packed, data.language));
    if (data.files) {
      for (const name of readersFiles) if (disk.analyzePath(name).exists) disk.unlink(name);
      for (const [name, bytes] of data.files) disk.writeFile(name, bytes);
      readersFiles = [...data.files.keys()];
      kernel.forget();
    }
    if (data.cells?.length) kernel.run(JSON.stringify(data.cells));
    if (data.path !== undefined) kernel.complete(data.path);
    postMessage({ kind: "idle" });
  } catch (error) {
    postMessage({ kind: "crash", text: String(error) });
  }
};
