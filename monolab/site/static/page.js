// Runs a page's code in JupyterLite's console, and shows its output alone.

const status = window.monolabStatus;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function start(app) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const stage = document.getElementById("ml-stage");
  await app.started;
  const options = { kernelPreference: { name: "python" }, activate: false };
  const { console: shell, sessionContext } = await app.commands.execute("console:create", options);
  status.followKernel(sessionContext);
  await sessionContext.ready;

  const ran = shell.inject(config.monolabCode);
  const cell = shell.cells.get(shell.cells.length - 1);
  stage.append(cell.outputArea.node);
  await ran;
  const error = cell.model.outputs.toJSON().find((output) => output.output_type === "error");
  if (error) throw new Error(error.evalue);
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
status.whenAppExists((app) => start(app).catch((error) => status.fail("fault", String(error))));
