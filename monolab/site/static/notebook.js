// Adds to a notebook editor: progress while Python loads, and word of a newer edition.

const status = window.monolabStatus;
const editionOf = (notebook) => notebook.metadata?.monolab?.edition;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let isChangingEdition = false;

// The browser's copy of a notebook hides the site's. Both are worth having.
async function offerNewEdition(app, context) {
  const address = new URL(`../files/${encodeURIComponent(context.path)}`, import.meta.url);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) return;
  const fresh = await response.json();
  const edition = editionOf(context.model.toJSON());
  if (!edition || edition === editionOf(fresh)) return;

  const { contents } = app.serviceManager;
  const save = (path, content) => contents.save(path, { type: "notebook", format: "json", content });
  const kept = context.path.replace(/\.ipynb$/, `-earlier-${Date.now().toString(36)}.ipynb`);
  const change = async () => {
    isChangingEdition = true;
    try {
      await save(kept, context.model.toJSON());
      await save(context.path, fresh);
      await context.revert();
    } finally {
      isChangingEdition = false;
    }
    status.ask(`This is the new one. Your copy is in My notebooks, as ${kept}.`, { Close: null });
  };
  status.ask("Your teacher has changed this notebook. If you open the new one, your answers and " +
    "your own copy are kept.", { "Open the new one": change, "Not now": null });
}

// JupyterLab saves only every two minutes, and a tab may be closed at any time. Two saves at once
// would take each other for a change made elsewhere.
async function keepSaved(context) {
  let isSaving = false;
  context.saveState.connect((_, state) => (isSaving = state === "started"));
  while (!context.isDisposed) {
    if (context.model.dirty && !isSaving && !isChangingEdition) {
      // It fails if the student cancels a question about it, which should not be asked at once again.
      await context.save().catch(() => pause(60_000));
    }
    await pause(1500);
  }
}

async function follow(app, { context, sessionContext }) {
  status.followKernel(sessionContext);
  await context.ready;
  keepSaved(context);
  offerNewEdition(app, context).catch(console.warn);
  await sessionContext.ready;
  await sessionContext.session?.kernel?.info;
  status.finish();
}

status.whenAppExists(async (app) => {
  const followed = new WeakSet();
  const look = () => {
    const widget = app.shell.currentWidget;
    if (!widget?.context?.path.endsWith(".ipynb") || !widget.sessionContext) return;
    if (!followed.has(widget)) follow(app, widget);
    followed.add(widget);
  };
  await app.restored;
  app.shell.currentChanged?.connect(look);
  look();
});
navigator.locks?.request("monolab-notebooks", { mode: "shared" }, () => new Promise(() => {}));
