// After a reload, each output in JupyterLab looks for its widget every 100 ms, for two seconds. If
// the page is busy restoring the widgets when that time runs out, the output never looks again,
// and says "model not found" of a widget that is there.

const LAST_LOOK = 150;
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

// Once for each notebook. Other pages have no `context`, and show their widgets in their own way.
async function showOverlooked(manager) {
  if (!manager.context?.model?.cells || manager.monolabHasLooked) return;
  manager.monolabHasLooked = true;
  await new Promise((resolve) => setTimeout(resolve, LAST_LOOK));
  // Until then, an output that has given up waits to be told that the widgets are back.
  if (!manager.restoredStatus) return;
  for (const { outputs } of [...manager.context.model.cells]) {
    for (const output of Array.from({ length: outputs?.length }, (_, n) => outputs.get(n))) {
      const id = output.data[WIDGET_VIEW]?.model_id;
      const model = id && manager.has_model(id) && (await manager.get_model(id));
      if (model?.views && !Object.keys(model.views).length) output.setData({});
    }
  }
}
