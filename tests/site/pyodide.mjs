// node pyodide.mjs RUNTIME LIBRARIES PROJECT MODULE [ARGUMENT...]: python -m MODULE, in Pyodide.

import { existsSync, realpathSync } from "node:fs";
import { setPriority } from "node:os";
import { pathToFileURL } from "node:url";

// Node would quote the line that threw, which is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

setPriority(19); // A browser test may be running beside this, and should not be starved.

const [runtime, libraries, project, ...command] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const { CI = "", MONOLAB_ALL_LESSONS = "" } = process.env;
const pyodide = await loadPyodide({ env: { MONOLAB_SEED: "1", CI, MONOLAB_ALL_LESSONS } });
pyodide.mountNodeFS("/libraries", libraries);
pyodide.mountNodeFS("/project", project);
const shared = `${project}/../shared`;
if (existsSync(shared)) pyodide.mountNodeFS("/shared", realpathSync(shared));
const status = pyodide.runPython(`
import os, runpy, sys

os.chdir("/project")
sys.path[:0] = ["/project", "/libraries"]
sys.dont_write_bytecode, sys.pycache_prefix = False, "/libraries/bytecode"
sys.argv = ${JSON.stringify(command)}
status = 0
try:
    runpy.run_module(sys.argv[0], run_name="__main__")
except SystemExit as end:
    status = int(end.code or 0)
sys.stdout.flush()
status
`);
// A job that a test left on the event loop would keep Node alive.
process.stdout.write("", () => process.exit(status));
