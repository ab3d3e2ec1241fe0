// The browser's half of inputs.AnswerBox.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The entry that keeps this text, if the box has a place in the log of whoever is working.
function saveDraft(base, text) {
  return base && base.student === window.monolab?.working() ? window.monolab.saveDraft(base, text) : null;
}

function drawOptions(model, el) {
  const buttons = model.get("_options").map(([key, html]) =>
    element("button", {
      type: "button",
      value: key,
      innerHTML: html,
      onclick() {
        mark(key);
        model.send({ text: key, entry: saveDraft(model.get("_draft"), key) });
      },
    }),
  );
  const mark = (chosen) => {
    for (const button of buttons) {
      button.setAttribute("aria-pressed", button.value === chosen);
      button.disabled = model.get("disabled");
    }
  };
  const group = element("div", { className: model.get("_listed") ? "ml-list" : "" }, ...buttons);
  group.setAttribute("role", "group");
  group.setAttribute("aria-label", model.get("label"));
  el.append(group);
  return () => mark(model.get("value"));
}

// Messages keep their order, which changes of a synced value do not: so a click on Check cannot
// overtake the last letter typed.
function drawBox(model, el, signal) {
  const rows = model.get("rows");
  const box = rows > 1 ? element("textarea", { rows }) : element("input", { enterKeyHint: "go" });
  Object.assign(box, { placeholder: model.get("placeholder"), autocomplete: "off" });
  Object.assign(box, { maxLength: model.get("_most"), spellcheck: rows > 1 });
  if (rows === 1) box.autocapitalize = "off";
  let timer = null;
  let typing = false; // Python's echo of an earlier draft must not undo later letters.
  let base = null;
  let entry = null;
  const send = (enter) => {
    if (timer === null && !enter) return;
    model.send({ text: box.value, entry: timer === null ? null : entry, enter });
    clearTimeout(timer);
    timer = null;
  };
  box.oninput = () => {
    typing = true;
    entry = saveDraft(base, box.value);
    clearTimeout(timer);
    timer = setTimeout(() => send(false), 500);
  };
  box.onblur = () => {
    typing = false;
    send(false);
  };
  box.onkeydown = (event) => {
    if (rows === 1 && event.key === "Enter" && !event.repeat && !event.isComposing) send(true);
  };
  addEventListener("pointerdown", () => send(false), { capture: true, signal });
  addEventListener("monolab-student", box.onblur, { signal });
  el.append(element("label", {}, model.get("label"), box));
  return () => {
    box.readOnly = model.get("disabled");
    const draft = model.get("_draft");
    const hasHeard = entry && draft?.replaces[entry.writer] >= entry.time;
    if (typing && !hasHeard) return;
    base = draft;
    box.value = model.get("value");
  };
}

function render({ model, el }) {
  const ended = new AbortController();
  const draw = model.get("_options").length ? drawOptions : drawBox;
  const update = draw(model, el, ended.signal);
  model.on("change:value", update);
  model.on("change:_draft", update);
  model.on("change:disabled", update);
  update();
  return () => ended.abort();
}

export default { render };
