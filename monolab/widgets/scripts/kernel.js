// A notice for when Python has gone, since the widget would otherwise look alive.

const PATIENCE = 4000;

function inNotebook(panel) {
  return Boolean(panel.closest(".jp-NotebookPanel")?.querySelector(".jp-InputArea-editor"));
}

function stoppedNotice(panel) {
  const remedy = inNotebook(panel) ? "Run its cell again, and those above it." : "Reload the page.";
  return `Python has stopped, so this no longer responds. ${remedy}`;
}

function watchKernel(model, panel, notice, signal) {
  const kernel = model.widget_manager?.kernel;
  if (!kernel) return;
  let stopped = false;
  let connectedAt = Date.now();
  const check = () => {
    stopped ||= kernel.isDisposed || /dead|restarting|terminating/.test(kernel.status);
    if (kernel.connectionStatus === "connected") connectedAt = Date.now();
    let text = "";
    if (stopped) {
      text = stoppedNotice(panel);
    } else if (Date.now() - connectedAt > PATIENCE) {
      text = "The connection to Python is lost. If it does not come back, reload the page.";
    }
    if (notice.textContent === text) return;
    notice.textContent = text;
    notice.classList.toggle("ml-floating", !inNotebook(panel));
    panel.classList.toggle("ml-gone", Boolean(text));
    for (const control of panel.querySelectorAll("button, select")) {
      control.ariaDisabled = text ? "true" : null;
    }
  };
  const timer = setInterval(check, 1000);
  kernel.statusChanged.connect(check);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    kernel.statusChanged.disconnect(check);
  });
}
