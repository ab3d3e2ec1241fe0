// The browser's half of view.GradebookView.

const PIECE = 1 << 20;

function render({ model, el }) {
  const waiting = new Map();
  const ask = async (request, files) => {
    const number = Math.random().toString(36).slice(2);
    const whole = new Blob(files.map(({ file }) => file));
    for (let start = 0; start < whole.size; start += PIECE) {
      model.send({ number }, undefined, [await whole.slice(start, start + PIECE).arrayBuffer()]);
    }
    model.send({ number, request, files: files.map(({ path, file }) => [path, file.size]) });
    return new Promise((resolve) => waiting.set(number, resolve));
  };
  const page = mountGradebook(el, ask);
  model.on("msg:custom", ({ number, reply, teacher }) => {
    if (teacher) page.refresh(teacher);
    waiting.get(number)?.(reply);
    waiting.delete(number);
  });
}

const widget = { render };
