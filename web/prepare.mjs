// Runs prepare.py on the same Python as the browser's: node prepare.mjs CHECKOUT STAGE
import { loadPyodide } from "pyodide";

const [checkout, stage] = process.argv.slice(2);
// The same folder as in src/worker.ts: the parser tables are named after it.
const home = "/auditor";
const pyodide = await loadPyodide({ env: { HOME: home, PYTHONPATH: home } });
pyodide.mountNodeFS("/checkout", checkout);
pyodide.mountNodeFS("/stage", stage);
try {
  pyodide.runPython(`
import importlib
import shutil
from pathlib import Path

shutil.copytree("/stage/python", "${home}", dirs_exist_ok=True)
importlib.invalidate_caches()
from web.prepare import prepare

prepare(Path("${home}"), Path("/checkout"), Path("/stage"))
`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
