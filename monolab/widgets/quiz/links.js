// The browser's half of links.py. It follows lesson/draft.js, in one module.

const isSite = () => document.documentElement.classList.contains("ml-site-page");

// Tells Python what follows the # of the page's address, and puts there what is opened by hand.
function followAddress(model, signal) {
  const tell = () => isSite() && model.send({ fragment: location.hash.slice(1) });
  addEventListener("hashchange", tell, { signal });
  model.on("msg:custom", ({ code }) => isSite() && history.replaceState(history.state, "", `#${code}`));
  tell();
}

function drawLink(model, el) {
  const { label, folder, code, copy, copied, byHand, noSite } = model.get("_link");
  const value = isSite() ? new URL(`../${folder}/#${code}`, location.href).href : code;
  const box = element("input", { value, readOnly: true, onfocus: () => box.select() });
  const said = element("span", { role: "status" }, isSite() ? "" : noSite);
  // A plain http:// address has no navigator.clipboard. This works at every address.
  const onclick = () => {
    box.select();
    said.textContent = document.execCommand("copy") ? copied : byHand;
    button.focus();
  };
  const button = element("button", { type: "button", onclick, ariaLabel: `${copy}: ${label}` }, copy);
  button.onblur = () => (said.textContent = isSite() ? "" : noSite);
  el.append(element("label", {}, element("b", {}, label), box), button, said);
}

function render({ model, el }) {
  const ended = new AbortController();
  if (model.get("_link")) drawLink(model, el);
  else followAddress(model, ended.signal);
  return () => ended.abort();
}

const widget = { render };
