// The browser's half of browser.Browser. It follows the files that it uses, in one module.

async function report(model, signal) {
  const tab = await thisTab();
  const send = (event, news) => model.send({ event, tab: tab.id, ...news });
  const watched = (key) => model.get("_prefixes").some((prefix) => key.startsWith(prefix));
  const watching = () => !signal.aborted && model.get("_prefixes").length > 0;
  let others = [];

  const ready = async () => {
    others = await tab.others();
    if (!signal.aborted) send("ready", { others, stored: readStore(watched), can_store: canStore() });
  };
  model.on("change:_prefixes", ready);
  await ready();

  const timer = setInterval(async () => {
    const now = watching() ? await tab.others() : others;
    if (String(now) !== String(others)) send("tabs", { others: (others = now) });
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));

  const stored = (key, text, here) => watched(key) && send("stored", { key, text, here });
  const elsewhere = ({ key, newValue }) => {
    if (key?.startsWith(STORE)) stored(key.slice(STORE.length), newValue, false);
  };
  const here = ({ detail }) => {
    if (detail.writer !== model.get("layout")) stored(detail.key, detail.text, true);
  };
  addEventListener("storage", elsewhere, { signal });
  addEventListener("monolab-stored", here, { signal });
}

function initialize({ model }) {
  model.on("msg:custom", async ({ do: action, tab, key, text }) => {
    // Every page that shows this kernel's panel hears the message, in whatever browser.
    if (action !== "store" || tab !== (await thisTab()).id) return;
    if (writeStore(key, text)) {
      // Each bridge has its own layout, which serves to tell them apart.
      const detail = { key, text, writer: model.get("layout") };
      dispatchEvent(new CustomEvent("monolab-stored", { detail }));
    } else {
      model.send({ event: "refused", tab });
    }
  });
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
    watchKernel(model, panel, notice, signal);
    model.on("msg:custom", (message) => {
      if (message.do === "focus") moveFocus(panel, message.name, message.scroll);
      if (message.do === "top" && panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
    });
  };
  attach();
  report(model, signal);
  return () => ended.abort();
}

export default { initialize, render };
