// What the teacher's screens are made of. Text goes in as text, and never as HTML.

// A property with a dash in its name is set as an attribute.
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

let noticeTimer;

// Says something at the foot of the page, for a few seconds.
export function notify(words, isWarning = false) {
  const notice = document.getElementById("notice");
  notice.replaceChildren(element("p", { className: isWarning ? "warning" : "news" }, words));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), isWarning ? 10_000 : 4000);
}

// If `action` fails, as when the server refuses, the page says why.
export function button(label, action, className = "") {
  const onclick = async (event) => {
    try {
      await action(event);
    } catch (error) {
      notify(error.message, true);
    }
  };
  return element("button", { type: "button", className, onclick }, label);
}

// A form that stays open, with its text, if `action` fails. `verb` may be left out.
export function form(parts, verb, action, { isDanger = false, others = [] } = {}) {
  const submit = verb && element("button", { className: isDanger ? "danger" : "main" }, verb);
  const problem = element("p", { className: "warning", role: "alert", hidden: true });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    [submit.disabled, problem.hidden] = [true, true];
    try {
      await action();
    } catch (error) {
      Object.assign(problem, { textContent: error.message, hidden: false });
      submit.scrollIntoView({ block: "nearest" });
    }
    submit.disabled = false;
  };
  // Not for a text box, which changes as the button is pressed, and would move it from under the pointer.
  const onchange = ({ target }) => void (problem.hidden ||= target.matches("select, [type=file]"));
  return element("form", { onsubmit, onchange }, parts, problem, element("div", { className: "row" }, submit, others));
}

// The same, over the page. It closes once `action` has succeeded.
export function dialog(heading, parts, verb, action, options = {}) {
  const made = element("dialog", { ariaLabel: heading, onclose: () => made.remove() });
  const cancel = button(verb ? "Cancel" : "Close", () => made.close());
  const act = async () => (await action(), made.close());
  made.append(element("h2", {}, heading), form(parts, verb, act, { ...options, others: [cancel] }));
  document.body.append(made);
  made.showModal();
  if (options.isDanger && !made.querySelector("input[type=text]")) cancel.focus();
  return made;
}

// `content` is in base 64, as the server sends bytes.
export function download(name, content) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function base64Of(blob) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(blob));
  return reader.result.slice(reader.result.lastIndexOf(",") + 1);
}

// Replaces what is in `parent`, and gives the focus back to the control that has the same `data-key`.
export function redraw(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat().filter(Boolean));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}
