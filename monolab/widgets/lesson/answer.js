// The browser's half of inputs.AnswerBox.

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

function drawBox(model, el, signal) {
  const rows = model.get("rows");
  const box = rows > 1 ? element("textarea", { rows }) : element("input", { enterKeyHint: "go" });
  Object.assign(box, { placeholder: model.get("placeholder"), autocomplete: "off" });
  Object.assign(box, { maxLength: model.get("_most"), spellcheck: rows > 1 });
  if (rows === 1) box.autocapitalize = "off";
  const draft = keepDraft(model, el, signal, () => box.value, (text) => (box.value = text));
  box.oninput = draft.changed;
  box.onkeydown = (event) => {
    if (rows === 1 && isEnter(event)) draft.enter();
  };
  el.append(element("label", {}, model.get("label"), box));
  return () => {
    box.readOnly = model.get("disabled");
    draft.follow();
  };
}

const draw = (model, ...rest) => (model.get("_options").length ? drawOptions : drawBox)(model, ...rest);

const widget = { render: control(draw) };
