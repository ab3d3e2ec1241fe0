// What the stock widgets lack for someone who uses the keyboard or a screen reader.

const CONTROLS =
  "button:enabled:not([tabindex='-1']), select:enabled, input:enabled, textarea:enabled, " +
  "a[href], summary, [tabindex='0']";
const TYPING = "input, textarea, [contenteditable='true']";
const TEXT_BOX = "input:is([type='text'], :not([type])), textarea";

function mend(panel) {
  // ipycanvas takes the focus, whatever it is told, and then cancels every key.
  for (const canvas of panel.querySelectorAll("canvas[tabindex]")) {
    canvas.removeAttribute("tabindex");
  }
  for (const region of panel.querySelectorAll(".ml-live:not([role])")) region.role = "status";
  for (const toggle of panel.querySelectorAll("button.widget-toggle-button")) {
    toggle.ariaPressed = toggle.matches(".mod-active");
  }
  for (const control of panel.querySelectorAll("select, input, textarea, [role='slider']")) {
    const widget = control.closest(".jupyter-widgets");
    const isLabelled = control.matches("[type='checkbox'], [type='radio'], [type='file']");
    if (isLabelled || control.closest(".ml-named, .ml-gb") || widget.matches(".widget-html")) continue;
    const label = widget.querySelector("label");
    const tip = widget.title || widget.querySelector("[title]:not([title=''])")?.title;
    const name = label?.textContent.replace("\u200b", "").trim() || tip || control.placeholder;
    if (name && control.ariaLabel !== name) control.ariaLabel = name;
  }
}

// Enter in an amount presses the game's main button, once Python has caught up with the typing.
function enterAmount(input, until = performance.now() + 3000) {
  const box = input.closest(".ml-enter");
  if (!input.isConnected || performance.now() > until) return;
  if (!box.classList.contains(`ml-is-${Number(input.value)}`)) setTimeout(enterAmount, 30, input, until);
  else box.closest(".ml-side").querySelector(".ml-main > button").click();
}

function keepMended(panel, signal) {
  let waiting = false;
  const observer = new MutationObserver(() => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      mend(panel);
    });
  });
  observer.observe(panel, { subtree: true, childList: true, attributeFilter: ["tabindex", "class"] });
  signal.addEventListener("abort", () => observer.disconnect());
  mend(panel);

  const pressed = (event) => {
    if (!panel.contains(event.target)) return;
    const clicks = ["Enter", " "].includes(event.key) && event.target.matches("button, a");
    if (clicks && event.repeat) event.preventDefault();
    const isPlainEnter = event.key === "Enter" && !(event.repeat || event.shiftKey || event.ctrlKey);
    const isOurs = event.target.closest(".ml-panel") === panel;
    if (isPlainEnter && isOurs && event.target.matches(".ml-enter input")) enterAmount(event.target);
    // Jupyter would take plain keys as commands: Enter to edit the cell, and "dd" to delete it.
    const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    panel.toggleAttribute("data-lm-suppress-shortcuts", !command);
  };
  addEventListener("keydown", pressed, { capture: true, signal });

  // The second half of a double click would pass over what the first half brought up.
  const clicked = (event) => {
    if (event.detail === 2 && event.target.closest(".ml-once")) event.stopPropagation();
  };
  panel.addEventListener("click", clicked, { capture: true, signal });

  // Python's request to move the focus may come after the student has gone into a box to type.
  const entered = ({ target }) => (panel.typingIn = target.matches(TEXT_BOX) ? target : null);
  panel.addEventListener("focusin", entered, { signal });
  panel.addEventListener("keydown", ({ key }) => key === "Enter" && (panel.typingIn = null), { capture: true, signal });
}

// The widget may not be drawn yet, or may be about to be drawn again, so this keeps looking.
function moveFocus(panel, name, scroll) {
  const request = (window.monolabFocus = { start: performance.now() });
  let focused = null;
  const look = () => {
    const active = document.activeElement;
    // A slow computer may take seconds to draw it, and meanwhile the keyboard is nowhere.
    const patience = !focused && active === document.body ? 10_000 : 1500;
    if (window.monolabFocus !== request || performance.now() > request.start + patience) return;
    if (active === panel.typingIn && active.offsetParent) return;
    const lost = active === document.body || active.contains(panel);
    const elsewhere = !panel.contains(active) && active.closest(`${TYPING}, .ml-panel`);
    if (!lost && (elsewhere || (focused && active !== focused))) return;
    const widget = panel.querySelector(`.${name}`);
    if (widget?.offsetParent && !widget.disabled && (lost || !focused)) {
      const controls = widget.matches("button") ? [] : [...widget.querySelectorAll(CONTROLS)];
      focused = controls.find((control) => control.offsetParent) ?? widget;
      if (focused.tabIndex < 0) focused.tabIndex = -1;
      focused.focus({ preventScroll: true });
      panel.typingIn = null;
      if (scroll) widget.scrollIntoView({ block: "nearest" });
    }
    setTimeout(look, 30);
  };
  look();
}
