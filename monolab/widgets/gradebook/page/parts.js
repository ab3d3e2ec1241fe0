// What the screens are built from. Users' text only ever becomes text nodes.

function make(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag || "div");
  const isProperties = rest[0]?.constructor === Object;
  const { focusKey, ...properties } = isProperties ? rest.shift() : {};
  if (classes.length) made.className = classes.map((name) => `gb-${name}`).join(" ");
  if (focusKey) made.dataset.focus = focusKey;
  made.append(...rest.flat(Infinity).filter((child) => child || child === 0));
  return Object.assign(made, properties);
}

const press = (selector, label, onclick, more = {}) =>
  make(`button${selector}`, { type: "button", onclick, focusKey: String(label), ...more }, label);

// A question, which Python has made safe.
const markup = (selector, { html }) => make(selector, { innerHTML: html });

const count = (number, one, many) => (number === 1 ? one : many).replace("{n}", number.toLocaleString());
const clipped = (lines, most) => (lines.length > most ? `${lines.slice(0, most).join("; ")}; …` : lines.join("; "));

function addStyle() {
  if (!document.getElementById("ml-gb-style")) document.head.append(make("style", { id: "ml-gb-style" }, STYLE));
}

// A list of everyone, which is filled only when it is wanted.
function personPicker(label, people, onPick) {
  const select = make("select", { ariaLabel: label }, make("option", { value: "" }, label));
  const fill = () => {
    if (select.length > 1) return;
    const option = ([value, name]) => make("option", { value }, name);
    select.append(...people.map(([name, rows]) => make("optgroup", { label: name }, rows.map(option))));
  };
  // The arrow keys change a closed list, so a choice needs a press of its own.
  const give = press(".main", "Give", () => onPick(select.value), { hidden: true });
  select.onfocus = select.onpointerdown = fill;
  select.onchange = () => (give.hidden = !select.value);
  return make("span.row", select, give);
}

function showDialog(root, title, ...parts) {
  const dialog = make("dialog.dialog", { ariaLabel: title }, make("h3", title), parts);
  dialog.toggleAttribute("data-lm-suppress-shortcuts");
  dialog.append(press(".close", "×", () => dialog.close(), { ariaLabel: "Close" }));
  dialog.addEventListener("close", () => dialog.remove());
  root.append(dialog);
  dialog.showModal();
  return dialog;
}

// Points as a teacher types them, with either decimal mark. An empty box is null.
function pointsBox(label, value, placeholder, onPoints, most = Infinity) {
  const box = make("input.points", { value: value ?? "", placeholder: placeholder ?? "", ariaLabel: label, inputMode: "decimal", focusKey: label });
  box.pattern = "\\s*(\\d{1,3}([.,]\\d{0,2})?|[.,]\\d{1,2})\\s*";
  box.title = "A number of points, such as 2 or 1.5";
  const points = () => (box.value.trim() ? Number(box.value.replace(",", ".")) : null);
  box.oninput = () => box.setCustomValidity(points() > most ? `This is out of ${most}. To give more, override the score.` : "");
  box.onchange = () => box.reportValidity() && onPoints(points());
  return box;
}

// Calls `save` soon after each key, so that a reload in mid-word loses next to nothing.
function saveAsTyped(box, save) {
  let timer = 0;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(save, 400);
  });
  box.addEventListener("change", () => clearTimeout(timer));
  return box;
}
