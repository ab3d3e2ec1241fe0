// The browser's half of live.Live. Only a class server's pages have `window.monolab.live`.

function initialize({ model }) {
  const students = window.monolab?.live;
  const live = model.get("_as_teacher") ? students?.asTeacher() : students;
  const tell = (event, data) => model.send({ event, data });
  if (!live) return tell("state", { is_served: false });

  const ended = new AbortController();
  const heard = new Set();
  const follow = () => {
    for (const event of ["state", ...model.get("_events")]) {
      if (heard.has(event)) continue;
      heard.add(event);
      live.on(event, (data) => tell(event, data), ended.signal);
      if (event === "state") tell(event, live.state());
      if (event === "ready" && live.state().is_ready) tell(event, null);
    }
  };
  model.on("change:_events", follow);
  model.on("msg:custom", ({ id, do: name, with: fields }) =>
    live.ask(name, fields).then(
      (data) => model.send({ id, data }),
      ({ message, kind }) => model.send({ id, error: message, kind }),
    ),
  );
  follow();
  return () => ended.abort();
}

const widget = { initialize };
