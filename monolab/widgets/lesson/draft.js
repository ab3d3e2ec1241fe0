// What the controls of inputs.py share. Each one's script is joined to this.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The entry that keeps this text, if the control has a place in the log of whoever is working.
function saveDraft(base, text) {
  return base && base.student === window.monolab?.working() ? window.monolab.saveDraft(base, text) : null;
}

// Keeps the text that `read` gives, and passes Python's to `show`. Call `changed` at each edit.
// Messages keep their order, which changes of a synced value do not: so a click on Check cannot
// overtake the last letter typed.
function keepDraft(model, el, signal, read, show) {
  let timer = null;
  let editing = false; // Python's echo of an earlier draft must not undo later edits.
  let base = null;
  let entry = null;
  const send = (enter) => {
    if (timer === null && !enter) return;
    model.send({ text: read(), entry: timer === null ? null : entry, enter });
    clearTimeout(timer);
    timer = null;
  };
  const leave = (event) => {
    if (el.contains(event.relatedTarget ?? null)) return;
    editing = false;
    send(false);
  };
  el.addEventListener("focusout", leave, { signal });
  addEventListener("monolab-student", leave, { signal });
  addEventListener("pointerdown", () => send(false), { capture: true, signal });
  return {
    enter: () => send(true),
    changed() {
      editing = true;
      entry = saveDraft(base, read());
      clearTimeout(timer);
      timer = setTimeout(() => send(false), 500);
    },
    follow() {
      const draft = model.get("_draft");
      const hasHeard = entry && draft?.replaces[entry.writer] >= entry.time;
      if (editing && !hasHeard) return;
      base = draft;
      show(model.get("value"));
    },
  };
}

// A control's `render`. `draw` builds it, and returns what to do when Python changes it.
function control(draw, ...traits) {
  return ({ model, el }) => {
    const ended = new AbortController();
    const update = draw(model, el, ended.signal);
    for (const name of ["value", "_draft", "disabled", ...traits]) model.on(`change:${name}`, update);
    update();
    return () => ended.abort();
  };
}

const isEnter = (event) => event.key === "Enter" && !event.repeat && !event.isComposing;
