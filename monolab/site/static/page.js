// Runs a page's code in JupyterLite's console, and shows its output alone.

const status = window.monolabStatus;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const WIDGET = "application/vnd.jupyter.widget-view+json";

// What Python said instead of making the page.
function wordsOf(outputs) {
  const error = outputs.find((output) => output.output_type === "error");
  if (error) return error.evalue || error.ename;
  return outputs.map((output) => output.text ?? "").join("\n") || "The page showed nothing.";
}

function fail(error) {
  status.fail("fault", error.message ?? String(error));
  document.querySelector("#ml-status details")?.setAttribute("open", "");
}

// Python starts while JupyterLite is still loading, which is then handed this worker for its kernel.
// With cross-origin isolation it wants another kind, and makes that itself.
function startPython() {
  if (crossOriginIsolated) return;
  const name = document.querySelector("meta[name=monolab-libraries]").content;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
  const { Worker: Plain } = window;
  window.Worker = new Proxy(Plain, {
    construct(_, parts) {
      if (!String(parts[0]).includes("comlink.worker")) return new Plain(...parts);
      window.Worker = Plain;
      return worker;
    },
  });
}

async function start(app) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const stage = document.getElementById("ml-stage");
  await Promise.all([app.started, python]);
  const options = { kernelPreference: { name: "python" }, activate: false };
  const { console: shell, sessionContext } = await app.commands.execute("console:create", options);
  status.followKernel(sessionContext);
  await sessionContext.ready;

  const ran = shell.inject(config.monolabCode);
  const cell = shell.cells.get(shell.cells.length - 1);
  stage.append(cell.outputArea.node);
  await ran;
  const outputs = cell.model.outputs.toJSON();
  if (!outputs.some((output) => output.data?.[WIDGET])) throw new Error(wordsOf(outputs));
  while (!stage.querySelector(".ml-panel > :not(.ml-head)")) {
    if (stage.querySelector(".jupyter-widgets-error-widget")) throw new Error(stage.textContent);
    await pause(20);
  }
  document.getElementById("ml-splash").remove();
  status.finish();
}

// JupyterLab would open a menu of its own.
addEventListener("contextmenu", (event) => event.stopImmediatePropagation(), true);
status.progress("Opening…", 0.05);
const python = window.monolabOffline.then(startPython).catch(fail);
status.whenAppExists((app) => start(app).catch(fail));
