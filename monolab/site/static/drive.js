// Puts the student's log behind JupyterLite's drive, in place of a database that everyone shares.
//
// An editor belongs to the first student who works in it. Until one is chosen the drive waits, and
// once they have left it keeps nothing more. This must run before JupyterLite does.

window.monolabDrive = (() => {
  const { monolab, monolabStatus: status } = window;
  const { datedPath, isNotebook, pack, slot, sourceOf, traitsOf, unpack, writingOf } = window.monolabFiles;
  const WORDS = {
    tooLarge: (path) => `${path} is too large to keep in this browser, and will be lost when this page ` +
      "closes. Download it to keep it.",
    apart: (path, copy) => `${path} was changed in two places. Both are kept: the other is in My notebooks, as ${copy}.`,
  };
  const HERE = document.currentScript.src;
  const files = new Map(); // By path, whole, with the outputs that are not stored.
  const bases = new Map(); // The revisions that each file was made from.
  const given = new Map(); // The site's own copies.
  const refused = new Set();
  let app, owner;
  let hasLeft = false;

  const tell = (words) => status.ask(words, { Close: null });
  const latest = (kind) => monolab.revisions(owner, "notebooks", kind);
  const documents = () => [...(app?.shell.widgets("main") ?? [])].map(({ context }) => context).filter((each) => each?.isReady);
  const writingAt = (path) => writingOf(files.get(path) ?? given.get(path));

  function fileIn({ contentsModel, model }) {
    return { ...contentsModel, content: contentsModel.format === "json" ? model.toJSON() : model.toString() };
  }

  function revise(path, value, replaced = bases.get(path) ?? []) {
    const isSame = replaced.length < 2 && value === (replaced[0]?.value ?? "");
    if (isSame || hasLeft || !monolab.isKnown(owner)) return;
    bases.set(path, [monolab.revise({ student: owner, ...slot(path), value }, replaced)]);
  }

  function keep(path, file) {
    files.set(path, file);
    const isAsGiven = given.has(path) && writingOf(file) === writingOf(given.get(path));
    const value = isAsGiven ? "" : pack(file);
    if (value !== null) revise(path, value);
    else if (!refused.has(path)) tell(WORDS.tooLarge(path));
    refused[value === null ? "add" : "delete"](path);
  }

  function flush() {
    for (const context of documents()) {
      if (context.model.dirty) keep(context.path, fileIn(context));
    }
  }

  // Of revisions made apart, the latest keeps the path, and any that differs becomes a file beside it.
  function settle(path, revisions) {
    const newest = revisions.findLast(unpack);
    bases.set(path, revisions);
    if (!newest) return undefined;
    const others = revisions.filter((each) => unpack(each) && writingOf(unpack(each)) !== writingOf(unpack(newest)));
    for (const other of others) {
      const copy = datedPath(path, "from", other.time);
      files.set(copy, unpack({ ...other, key: copy }));
      revise(copy, other.value);
      tell(WORDS.apart(path, copy));
    }
    if (others.length) revise(path, newest.value);
    return unpack(newest);
  }

  // Cell by cell, so that the widgets on show live on.
  function showCells(notebook, cells) {
    const identity = (cell) => JSON.stringify([cell.id, traitsOf(cell)]);
    cells.forEach((cell, index) => {
      const found = notebook.cells.findIndex((each, at) => at >= index && identity(each.toJSON()) === identity(cell));
      if (found < 0) return notebook.insertCell(index, cell);
      if (found > index) notebook.deleteCellRange(index, found);
      if (notebook.cells[index].getSource() !== sourceOf(cell)) notebook.cells[index].setSource(sourceOf(cell));
    });
    if (notebook.cells.length > cells.length) notebook.deleteCellRange(cells.length, notebook.cells.length);
  }

  function show({ model }, file) {
    if (isNotebook(file) && model.cells) {
      showCells(model.sharedModel, file.content.cells);
      if (file.content.metadata.monolab) model.setMetadata("monolab", file.content.metadata.monolab);
    } else {
      model.fromString(file.format === "json" ? JSON.stringify(file.content, null, 1) : file.content);
    }
    model.dirty = false;
  }

  // Takes in what another tab or a loaded file has changed. A notebook that was only run there is
  // left as it is here, since each tab has its own Python.
  function follow(path, revisions) {
    const context = documents().find((each) => each.path === path);
    const before = writingAt(path);
    const isAsBefore = (entry) => writingOf(unpack(entry) ?? given.get(path)) === before;
    if (context && revisions.every(isAsBefore)) return bases.set(path, revisions);
    if (context?.model.dirty && writingOf(fileIn(context)) !== before) {
      keep(path, fileIn(context));
      revisions = latest("file").get(path);
    }
    const file = settle(path, revisions);
    // With a later date, the editor would ask whether to overwrite it.
    const date = context && { last_modified: context.contentsModel.last_modified };
    if (file) files.set(path, { ...file, ...date });
    else files.delete(path);
    if (context && (file ?? given.get(path))) show(context, file ?? given.get(path));
  }

  function catchUp() {
    const ids = (entries = []) => entries.map(({ writer, time }) => `${writer}.${time}`).join();
    for (const [path, revisions] of latest("file")) {
      if (ids(revisions) !== ids(bases.get(path))) follow(path, revisions);
    }
  }

  // With the folders that the paths imply.
  function listing() {
    const all = new Map(files);
    for (const [inner, file] of files) {
      for (const { index } of inner.matchAll("/")) {
        const path = inner.slice(0, index);
        const folder = { type: "directory", format: "json", content: null, path, name: path.split("/").at(-1) };
        if (!all.has(path)) all.set(path, { ...file, ...folder });
      }
    }
    return all;
  }

  // The part of localForage that the drive uses.
  const storage = {
    getItem: async (path) => structuredClone(listing().get(path) ?? null),
    setItem: async (path, file) => keep(path, file),
    removeItem: async (path) => files.delete(path) && revise(path, ""),
    keys: async () => [...listing().keys()],
    iterate: async (visit) => listing().forEach((file, path) => visit(file, path)),
  };

  // The drive would give a new file the name of an old one, unless told the highest number in use.
  const UNTITLED = { notebook: /^Untitled(\d*)\.ipynb$/, directory: /^Untitled Folder(\d*)$/, file: /^untitled(\d*)(\.|$)/ };
  const counters = {
    getItem: async (type) => Math.max(-1, ...[...listing().values()].map(({ name }) => Number(name.match(UNTITLED[type])?.[1] ?? -1))),
    setItem: async () => {},
  };

  const chosen = new Promise((resolve) => {
    const arrive = () => {
      if (owner || !monolab.working()) return;
      owner = monolab.working();
      catchUp();
      resolve();
    };
    addEventListener("monolab-student", arrive);
    arrive();
  });

  function leave() {
    flush();
    hasLeft = true;
    document.documentElement.classList.add("ml-left");
    // Their code must not go on running, and score for the next student.
    app?.serviceManager.sessions.shutdownAll();
    // A dialog may still be offering their file again, or the next student's earlier work.
    const waiting = setInterval(() => {
      if (!monolab.working() || document.querySelector(".ml-who-dialog[open]")) return;
      clearInterval(waiting);
      location.reload();
    }, 100);
  }

  Object.defineProperty(window, "jupyterapp", {
    get: () => app,
    set(made) {
      app = made;
      Object.defineProperties(app.serviceManager.contents.defaultDrive, {
        storage: { value: chosen.then(() => storage) },
        counters: { value: chosen.then(() => counters) },
      });
    },
  });

  addEventListener("monolab-student", () => owner && !hasLeft && monolab.working() !== owner && leave());
  addEventListener("monolab-entries", ({ detail }) => {
    const isOurs = ({ student, assignment }) => student === owner && assignment === "notebooks";
    if (!hasLeft && detail.entries.some(isOurs)) catchUp();
  });
  // A phone may discard a hidden page with no further event.
  for (const event of ["pagehide", "visibilitychange", "blur"]) addEventListener(event, flush, { capture: true });

  return {
    // The site's copy of a notebook, if it has one. Call it before the notebook is first saved.
    async fetchGiven(path) {
      const address = `../files/${path.split("/").map(encodeURIComponent).join("/")}`;
      const content = await fetch(new URL(address, HERE), { cache: "no-cache" }).then((reply) => reply.json()).catch(() => null);
      if (content) given.set(path, { format: "json", content });
      return content;
    },

    // The index of the furthest cell that has been run, which is kept even if the notebook is not.
    reached(path, index) {
      const before = latest("reached").get(path) ?? [];
      const furthest = Math.max(-1, ...before.map(({ value }) => Number(value) || -1));
      if (index > furthest && !hasLeft && monolab.isKnown(owner)) {
        monolab.revise({ student: owner, ...slot(path, "reached"), value: String(index) }, before);
      }
      return Math.max(index, furthest);
    },
  };
})();
