// The browser's half of inputs.Owner.

function render({ model, el }) {
  const update = async () => {
    const tab = await window.monolabTab;
    const elsewhere = Boolean(tab && model.get("tab") && model.get("tab") !== tab.id);
    el.closest(".jp-Notebook")?.classList.toggle("ml-elsewhere", elsewhere);
  };
  model.on("change:tab", update);
  setTimeout(update, 100);
}

export default { render };
