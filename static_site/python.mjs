// Runs pack.py in Pyodide, whose Python alone can make its bytecode:  node python.mjs SOURCES OUT
import { loadPyodide } from "pyodide";

const [sources, out] = process.argv.slice(2);
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/sources", sources);
python.mountNodeFS("/out", out);
python.mountNodeFS("/tools", import.meta.dirname);
try {
  python.runPython("import runpy; runpy.run_path('/tools/pack.py')");
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide, as the line at fault.
  process.exit(1);
}
