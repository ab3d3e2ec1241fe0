// The browser's half of viewer.Viewer.

const NARROW = 520;

function render({ model, el }) {
  el.style.cssText = "width: 100%; margin: 0";
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const report = () => {
    if (!el.clientWidth) return;
    model.set("narrow", el.clientWidth < NARROW);
    model.set("moves", !calm.matches);
    model.set("seen", true);
    model.save_changes();
  };
  const observer = new ResizeObserver(report);
  observer.observe(el);
  calm.addEventListener("change", report);
  return () => {
    observer.disconnect();
    calm.removeEventListener("change", report);
  };
}

const widget = { render };
