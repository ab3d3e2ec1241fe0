// A page's WebSocket to the class server, which comes back by itself. sockets.py is the other half.

const HEARTBEAT = 8000;
const OFFLINE = "The class server cannot be reached. Check the network, and try again.";

const refusal = (message, kind) => Object.assign(new Error(message), { kind });
const teacherKey = (root) => `monolab-teacher:${new URL(root, location.href).pathname}`;

// `greet(send)` signs in on each new socket, before anything else is sent.
function connectTo(root, greet) {
  const address = new URL("live/socket", new URL(root, location.href)).href.replace(/^http/, "ws");
  const events = new EventTarget();
  const waiting = new Map();
  let socket, retry;
  let [count, failures, silences, backlog, isOpen] = [0, 0, 0, 0, false];

  const emit = (event, detail) => events.dispatchEvent(new CustomEvent(event, { detail }));
  const on = (event, listener, signal) => events.addEventListener(event, ({ detail }) => listener(detail), { signal });
  // Half of an emoji, as a keyboard can leave, is not valid JSON to the server.
  const whole = (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "?") : value);

  function send(name, fields = {}) {
    if (socket?.readyState !== WebSocket.OPEN) return Promise.reject(refusal(OFFLINE, "offline"));
    socket.send(JSON.stringify({ id: ++count, do: name, with: fields }, whole));
    return new Promise((resolve, reject) => waiting.set(count, { resolve, reject }));
  }

  function hear(message) {
    silences = 0;
    const { id, event, data, error, kind } = JSON.parse(message.data);
    if (event) return emit(event, data);
    if (error) waiting.get(id)?.reject(refusal(error, kind));
    else waiting.get(id)?.resolve(data);
    waiting.delete(id);
  }

  function drop() {
    clearTimeout(retry);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    [socket, isOpen] = [null, false];
    waiting.forEach(({ reject }) => reject(refusal(OFFLINE, "offline")));
    waiting.clear();
  }

  // The wait is random, so that a whole school does not come back in the same instant.
  function lost(error) {
    drop();
    retry = setTimeout(open, Math.min(4000, 250 * 2 ** failures++) * (0.5 + Math.random()));
    emit("lost", error ?? refusal(OFFLINE, "offline"));
  }

  function open() {
    drop();
    silences = 0;
    const mine = (socket = Object.assign(new WebSocket(address), { onmessage: hear, onclose: () => lost() }));
    mine.onopen = async () => {
      try {
        await greet(send);
      } catch (error) {
        return socket === mine && lost(error);
      }
      if (socket !== mine) return;
      [isOpen, failures] = [true, 0];
      emit("open");
    };
  }

  // A network that has gone says nothing. A long upload is no silence, while it moves.
  setInterval(() => {
    if (socket?.bufferedAmount < backlog) silences = 0;
    backlog = socket?.bufferedAmount ?? 0;
    if (socket && ++silences > 3) lost();
    else send("ping").catch(() => {});
  }, HEARTBEAT);
  addEventListener("offline", () => location.hostname.match(/^(localhost|127\.)/) || lost());
  addEventListener("online", () => isOpen || open());
  open();

  // It gives a socket that is on its way a few seconds, and then fails with the kind "offline".
  async function ask(name, fields) {
    if (!isOpen) {
      const signal = AbortSignal.timeout(5000);
      await new Promise((resolve) => (on("open", resolve, signal), (signal.onabort = resolve)));
    }
    if (!isOpen) throw refusal(OFFLINE, "offline");
    return send(name, fields);
  }

  return { ask, on, emit, reopen: open, isOpen: () => isOpen };
}

// The teacher's connection, with this class open. `key` is from a link that has just been followed.
function connectAsTeacher(root, classroom, key) {
  let isReady = false;
  const line = connectTo(root, async (send) => {
    try {
      await signIn(send);
    } catch (error) {
      if (error.kind !== "signed_out") throw error;
      line.emit("signed_out", key ? "link" : "unknown");
    }
  });

  async function signIn(send) {
    const resume = () => send("resume_teaching", { token: localStorage.getItem(teacherKey(root)) ?? "" });
    const classes = await resume().catch(async (error) => {
      if (error.kind !== "signed_out" || !key) throw error;
      localStorage.setItem(teacherKey(root), await send("use_teacher_link", { key }));
      key = null;
      return resume();
    });
    // A link that this browser did not need must not stay good for another.
    if (key) await send("end_teacher_link", { key });
    key = null;
    line.emit("classes", classes);
    isReady = classes.some(({ id }) => id === classroom);
    if (isReady) line.emit("class", await send("open_class", { classroom }));
  }

  const state = () => ({ is_served: true, is_ready: isReady && line.isOpen() });
  line.on("open", () => (line.emit("state", state()), isReady && line.emit("ready")));
  for (const event of ["lost", "signed_out", "class_deleted"]) {
    line.on(event, () => ((isReady = false), line.emit("state", state())));
  }
  return { ask: line.ask, on: line.on, emit: line.emit, state };
}
