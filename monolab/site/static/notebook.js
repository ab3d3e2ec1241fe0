// Adds to a notebook editor: a way home, progress while Python loads, a lesson that opens by itself,
// and offers of a newer edition or to carry on.

const status = window.monolabStatus;
const drive = window.monolabDrive;
const { WIDGET, datedPath } = window.monolabFiles;
const editionOf = (notebook) => notebook.metadata?.monolab?.edition;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const kernels = new Set();
let isChangingEdition = false;

// Resolves to the label of the button that is pressed.
const choose = (words, ...labels) => new Promise((resolve) => {
  status.ask(words, Object.fromEntries(labels.map((label) => [label, () => resolve(label)])));
});

// The student's copy of a notebook hides the site's. Both are worth having. Says if it was changed.
async function offerNewEdition(app, context, fresh) {
  const edition = editionOf(context.model.toJSON());
  if (!fresh || !edition || edition === editionOf(fresh)) return false;
  const words = "Your teacher has changed this notebook. If you open the new one, your answers and " +
    "your own copy are kept.";
  if (await choose(words, "Open the new one", "Not now") === "Not now") return false;

  const { contents } = app.serviceManager;
  const save = (path, content) => contents.save(path, { type: "notebook", format: "json", content });
  const kept = datedPath(context.path, "until", Date.now());
  isChangingEdition = true;
  try {
    await save(kept, context.model.toJSON());
    await save(context.path, fresh);
    await context.revert();
  } finally {
    isChangingEdition = false;
  }
  status.ask(`This is the new one. Your copy is in My notebooks, as ${kept}.`, { Close: null });
  return true;
}

// A saved widget belongs to a Python that has gone, and would say "Loading widget..." for ever.
function clearDeadWidgets(cells) {
  for (const { model } of cells) {
    if (model.outputs?.toJSON().some((output) => output.data?.[WIDGET])) model.outputs.clear();
  }
}

// The editor's command runs the selection, so the student's own is put back.
function run(app, notebook, first, last) {
  const active = notebook.activeCellIndex;
  notebook.deselectAll();
  notebook.activeCellIndex = first;
  notebook.extendContiguousSelectionTo(last);
  const running = app.commands.execute("notebook:run-cell");
  notebook.deselectAll();
  notebook.activeCellIndex = active;
  return running;
}

// Every other cell needs this one, and a newcomer may skip it.
function openLesson(app, notebook) {
  const first = notebook.widgets.findIndex(({ model }) => model.type === "code");
  const source = notebook.widgets[first]?.model.sharedModel.getSource() ?? "";
  if (source.includes("open_lesson(")) run(app, notebook, first, first);
}

// It asks first, since a student's own code may be what froze the page.
async function offerToCarryOn(app, notebook, reached) {
  const words = "Your answers are kept, but Python has started afresh, so your cells must run again.";
  if (await choose(words, "Run them and carry on", "Not now") === "Not now") return;
  const last = notebook.widgets.indexOf(reached);
  if (last < 0) return;
  notebook.activeCellIndex = last;
  await run(app, notebook, 0, last);
  notebook.scrollToCell(reached, "center");
}

// JupyterLab saves only every two minutes. Two saves at once would take each other for a change
// made elsewhere.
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

// Gives the furthest cell that the student has run, other than the one that runs by itself.
function noteProgress({ widgets: cells }, path) {
  const hasRun = ({ model }) => model.executionCount;
  const last = cells.filter(({ model }) => model.type === "code").slice(1).findLast(hasRun);
  return cells[Math.min(drive.reached(path, cells.indexOf(last)), cells.length - 1)];
}

async function follow(app, { content: notebook, context, sessionContext }) {
  status.followKernel(sessionContext);
  await context.ready;
  const fresh = await drive.fetchGiven(context.path);
  keepSaved(context);
  const reached = noteProgress(notebook, context.path);
  context.saveState.connect((_, state) => state === "completed" && noteProgress(notebook, context.path));
  addEventListener("pagehide", () => context.isDisposed || noteProgress(notebook, context.path));
  await sessionContext.ready;
  // In JupyterLab's own window, a notebook can be closed and opened while its Python lives on.
  const { id } = sessionContext.session?.kernel ?? {};
  const isAfresh = !kernels.has(id);
  kernels.add(id);
  if (isAfresh) {
    clearDeadWidgets(notebook.widgets);
    openLesson(app, notebook);
  }
  await sessionContext.session?.kernel?.info;
  status.finish();
  const isNew = await offerNewEdition(app, context, fresh).catch(console.warn);
  if (isNew) openLesson(app, notebook);
  else if (isAfresh && reached) offerToCarryOn(app, notebook, reached);
}

// It joins the editor's own bar, whenever that is on show.
const home = Object.assign(document.createElement("a"), { id: "ml-home", href: "../", title: "Front page" });
home.setAttribute("aria-label", home.title);
document.body.prepend(home);
addEventListener("monolab-student", () => window.monolab.working() || document.body.prepend(home));

status.whenAppExists(async (app) => {
  const followed = new WeakSet();
  const look = () => {
    const widget = app.shell.currentWidget;
    if (!widget?.context?.path.endsWith(".ipynb") || !widget.sessionContext) return;
    if (!followed.has(widget)) follow(app, widget);
    followed.add(widget);
  };
  await app.restored;
  if (innerWidth > 760) {
    home.remove();
    app.shell.node.querySelector("#top-panel")?.prepend(home);
  }
  app.shell.currentChanged?.connect(look);
  look();
});
