// Starts Pyodide with the package in it.
/** @import {PyodideInterface} from "pyodide" */
import { FILES } from "./build.js";

const PACKAGE = "/crewsolve";

/** The package's files, which static_site/pack.py has packed: a line that lists them, then their bytes. */
async function packedFiles() {
  const response = await fetch(new URL("python/package.bin", FILES));
  if (!response.ok) throw new Error(`A download failed with status ${response.status}.`);
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const lengths = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return lengths.map(([name, length]) => {
    end += length;
    return { path: `${PACKAGE}/${name}`, data: bytes.subarray(end - length, end) };
  });
}

/** @returns {Promise<PyodideInterface>} */
export async function startPython() {
  const indexURL = new URL("python/", FILES).href;
  const starting = import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) =>
    loadPyodide({ indexURL, env: { PYTHONDONTWRITEBYTECODE: "1" } }),
  );
  const [python, files] = await Promise.all([starting, packedFiles()]);
  for (const { path, data } of files) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data, { canOwn: true });
  }
  python.runPython(`import gc, sys; gc.set_threshold(100_000); sys.path.insert(0, "${PACKAGE}")`);
  return python;
}
