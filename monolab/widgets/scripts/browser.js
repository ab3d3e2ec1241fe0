// The browser's half of browser.Browser. It follows the files that it uses, in one module.

// A panel with a student's work shows it only where that student is working. Two browsers may be
// looking at one kernel's panel, and Python takes a moment to follow a switch.
function guardWork(model, panel, el, signal) {
  const bar = el.appendChild(document.createElement("div"));
  const resume = el.appendChild(document.createElement("button"));
  resume.className = "ml-resume";
  resume.textContent = "This is open for someone else. Show my own work here.";
  resume.onclick = () => dispatchEvent(new CustomEvent("monolab-student"));
  const update = () => {
    const { monolab } = window;
    const owner = model.get("student");
    if (!monolab || owner === null || signal.aborted) return;
    if (!bar.className) monolab.showName(bar, signal);
    const isOthers = Boolean(owner) && owner !== monolab.working();
    panel.classList.toggle("ml-withheld", isOthers || !monolab.working());
    bar.hidden = !model.get("shows_name") && Boolean(monolab.working());
    resume.hidden = !isOthers || !monolab.working();
    if (model.get("asks_who")) monolab.askOnce();
  };
  resume.hidden = true;
  model.on("change:student change:asks_who", update);
  addEventListener("monolab-student", update, { signal });
  addEventListener("monolab-ready", update, { signal });
  update();
}

function render({ model, el }) {
  const ended = new AbortController();
  const { signal } = ended;
  const notice = document.createElement("div");
  notice.className = "ml-notice";
  notice.role = "alert";
  el.append(notice);

  // A view is drawn before it is put into its panel.
  const attach = () => {
    if (signal.aborted) return;
    const panel = el.isConnected && el.closest(".ml-panel");
    if (!panel) return setTimeout(attach, 30);
    keepMended(panel, signal);
    guardWork(model, panel, el, signal);
    watchKernel(model, panel, notice, signal);
    model.on("msg:custom", (message) => {
      if (message.do === "focus") moveFocus(panel, message.name, message.scroll);
      if (message.do === "top" && panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
    });
  };
  attach();
  return () => ended.abort();
}

const widget = { initialize: ({ model }) => void showOverlooked(model.widget_manager), render };
