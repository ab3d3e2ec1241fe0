// The browser's half of transfer.Upload.

const PIECE = 1 << 20;

async function sendFile(model, file, first) {
  model.send({ event: "start" });
  if (file.size <= model.get("max_bytes")) {
    try {
      for (let start = 0; start < file.size; start += PIECE) {
        const piece = await file.slice(start, start + PIECE).arrayBuffer();
        model.send({ event: "piece" }, undefined, [piece]);
      }
    } catch {
      // Python sees that the file is short, and says so.
    }
  }
  model.send({ event: "end", name: file.name, size: file.size, first });
}

function render({ model, el }) {
  const button = document.createElement("button");
  const chooser = document.createElement("input");
  button.className = "jupyter-widgets jupyter-button widget-upload";
  chooser.type = "file";
  chooser.hidden = true;
  el.append(button, chooser);

  const update = () => {
    button.textContent = model.get("description");
    button.disabled = model.get("disabled");
    chooser.accept = model.get("accept");
    chooser.multiple = model.get("multiple");
  };
  for (const name of ["description", "disabled", "accept", "multiple"]) {
    model.on(`change:${name}`, update);
  }
  update();

  let sending = Promise.resolve();
  button.onclick = () => chooser.click();
  chooser.onchange = () => {
    [...chooser.files].forEach((file, n) => {
      sending = sending.then(() => sendFile(model, file, n === 0));
    });
    chooser.value = ""; // Or choosing the same file again would be no change.
  };
}

const widget = { render };
