// The browser's half of scripted.Scripted. It follows a script that defines `widget`.

// anywidget drops every message to a widget whose script took over two seconds to load, so an
// empty one shows whether it has. Then hear them as any other Jupyter widget does, and catch up.
async function hearIfLate(model) {
  const own = await model.widget_manager.get_model(model.get("_own_id"));
  try {
    await own._handle_comm_msg({ content: { data: {} } });
  } catch {
    const plain = Object.getPrototypeOf(own.constructor.prototype);
    own.comm?.on_msg((message) => plain._handle_comm_msg.call(own, message));
    own.comm?.send({ method: "request_state" }, {});
  }
}

export default {
  ...widget,
  initialize(context) {
    hearIfLate(context.model);
    return widget.initialize?.(context);
  },
};
