// The browser's half of store.Store. It follows the students' script, and needs no view.

// anywidget drops every message to a widget whose script took over two seconds to load, and on a
// busy computer nothing would then be saved. This hears them as any other Jupyter widget does.
async function hearDirectly(model) {
  const own = await model.widget_manager.get_model(model.get("_own_id"));
  const plain = Object.getPrototypeOf(own.constructor.prototype);
  own.comm?.on_msg((message) => plain._handle_comm_msg.call(own, message));
}

async function initialize({ model }) {
  await hearDirectly(model);
  const { monolab } = window;
  const ended = new AbortController();
  const { signal } = ended;
  const assignments = model.get("_assignments");
  let opened = null;

  const open = () => {
    const student = monolab.working();
    if (opened && opened !== student) model.send({ event: "close", student: opened });
    opened = student;
    if (!student) return;
    const entries = assignments.flatMap((assignment) => monolab.entriesOf(student, assignment));
    model.send({ event: "open", student, entries });
  };
  const follow = ({ detail }) => {
    const isOurs = (entry) => entry.student === opened && assignments.includes(entry.assignment);
    const entries = detail.source === model ? [] : detail.entries.filter(isOurs);
    if (entries.length) model.send({ event: "entries", entries });
  };
  // Every page that shows this kernel's widgets hears these, in whatever browser.
  model.on("msg:custom", ({ do: action, student, added, obsolete, name, text }) => {
    if (action === "closed") open();
    if (action === "download" && student === opened && !document.hidden) monolab.download(name, text);
    if (action === "save" && (student === opened || monolab.isKnown(student))) {
      monolab.save(added, obsolete);
      monolab.announce("entries", { entries: added, source: model });
    }
  });
  addEventListener("monolab-student", open, { signal });
  addEventListener("monolab-entries", follow, { signal });
  monolab.announce("ready");
  open();
  return () => ended.abort();
}

export default { initialize };
