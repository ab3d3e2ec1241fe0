// The browser's half of store.Store. It follows the students' script, and needs no view.

function initialize({ model }) {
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

const widget = { initialize };
