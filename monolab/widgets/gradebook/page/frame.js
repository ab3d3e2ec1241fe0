// The page around the screens. `ask(request, files)` resolves with a Desk's reply, or an `error`.

const SCREENS = {
  marks: marksScreen,
  standards: standardsScreen,
  assignment: assignmentScreen,
  student: studentScreen,
  marking: markingScreen,
  check: checkScreen,
  lists: listsScreen,
};
const PLACE = `monolab-gradebook:${location.pathname}`;
const unsentBy = (teacher) => `${PLACE}:${teacher}`;

// What this tab keeps through a reload, if the browser allows any storage.
function recalled(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // A reload then starts afresh.
  }
}

function startScreen(app) {
  const step = (title, words, ...buttons) => make(".card", make("h3", title), make("p", words), make("p.row", buttons));
  const { choose, frame } = app;
  const lists = frame.classes.map(({ name, size, key }) => key && `${name} (${size})`).filter(Boolean);
  return make(
    ".start",
    step(
      frame.hasLists ? "✓ Class lists" : "1. Class lists",
      frame.hasLists ? lists.join(", ") : "Export the gradebook from Canvas, Moodle, Google Classroom, Blackboard, Teams or PowerSchool, or use any list of names.",
      press(frame.hasLists ? "" : ".main", "Add a class list", choose.lists),
    ),
    step(
      "2. The work",
      "Add the whole unit at once: your platform's zips, students' files or a folder of them. Late work can follow at any time.",
      press(frame.hasLists ? ".main" : "", "Add a folder", choose.folder),
      press("", "Add files", choose.files),
      press("", "Paste codes", choose.codes),
    ),
    make("p.small", "Or drop it all here. ", press(".link", "Open a saved gradebook", choose.saved)),
  );
}

function menu(label, items) {
  const made = make("details.menu", make("summary", label), make("div", items.filter(Boolean)));
  made.addEventListener("click", ({ target }) => target.matches("button") && (made.open = false));
  made.addEventListener("keydown", ({ key }) => key === "Escape" && (made.open = false));
  made.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !made.contains(relatedTarget) && (made.open = false));
  return made;
}

function toolbar(app) {
  const { choose, frame } = app;
  const options = frame.classes.map(({ key, name, size }) => make("option", { value: key }, `${name} (${size})`));
  const onchange = ({ target }) => app.go({ group: target.value, page: app.view.page === "student" ? "marks" : app.view.page }, "class");
  const classes = options.length > 1 && make("select", { ariaLabel: "Class", value: frame.group, onchange, focusKey: "class" }, options);
  const download = (selector, label, kind) => press(selector, label, () => app.act({ do: "download", kind }));
  const more = menu("More", [
    frame.hasWork && [
      download("", "Download a workbook (xlsx)", "xlsx"),
      frame.platform && download("", "Download names and scores (CSV)", "scores"),
      download("", "Download every answer (CSV)", "questions"),
      download("", "Print everyone's feedback", "feedback"),
    ],
    download("", "Save the gradebook to a file", "saved"),
    press("", "Open a saved gradebook", choose.saved),
    press("", "Remove all", choose.clear),
  ]);
  const adding = [press("", "Add files", choose.files), press("", "Add a folder", choose.folder), press("", "Paste codes", choose.codes)];
  const marks = download(".main", frame.platform ? `Download for ${frame.platform}` : "Download CSV", "marks");
  const hasAny = frame.hasWork || frame.hasLists || frame.problems > 0;
  return [make("h2", "Gradebook"), classes, make("span.grow"), frame.hasWork && [adding, marks], hasAny && more];
}

function tabs(app) {
  const { frame } = app;
  const waiting = frame.written.reduce((sum, { waiting }) => sum + waiting, 0);
  const current = ["student", "assignment"].includes(frame.page) ? "marks" : frame.page;
  const tab = (page, label, number, more = () => ({})) =>
    press(".tab", [label, number > 0 && make("span.badge", number)], () => app.go({ page, number: 0, ...more() }), { focusKey: page, ariaCurrent: String(page === current) });
  const firstWritten = () => {
    const { number, question } = app.frame.written.find(({ waiting }) => waiting) ?? app.frame.written[0];
    return { number, question };
  };
  if (!frame.hasWork && !frame.hasLists && !frame.problems) return [];
  return [
    tab("marks", "Marks"),
    frame.hasWork && tab("standards", "Standards"),
    frame.written.length > 0 && tab("marking", "Written answers", waiting, firstWritten),
    tab("check", "To check", frame.doubts + frame.problems),
    tab("lists", "Class lists"),
  ];
}

function mountGradebook(host, ask) {
  addStyle();
  const [bar, nav, notices, main] = [make(".row.toolbar"), make("nav.tabs", { ariaLabel: "Gradebook" }), make(".notices"), make(".screen")];
  const root = make("div", { className: "ml-gb" }, bar, nav, notices, main);
  const listFiles = new Map(); // The file of each class list, while the page is open.
  let [queue, pending, teacher, unfolded, isRefreshing, replaces] = [Promise.resolve(), 0, null, new Map(), false, ""];
  const app = { root, view: { page: "marks", ...recalled(PLACE) }, frame: null };

  // Replaces what a part holds. The focus and the scrolling stay where they were.
  function fill(part, children, keepsPlace = true) {
    const active = part.contains(document.activeElement) ? document.activeElement : null;
    const places = [...part.querySelectorAll(".gb-tall")].map(({ scrollTop, scrollLeft }) => [scrollLeft, scrollTop]);
    const again = active?.dataset.focus && { key: active.dataset.focus, isEdited: active.matches("input:not([type])"), value: active.value };
    if (active) active.onchange = null; // Removing a box must not send its text again.
    part.replaceChildren(...[children].flat(Infinity).filter(Boolean));
    if (keepsPlace) part.querySelectorAll(".gb-tall").forEach((box, place) => places[place] && box.scrollTo(...places[place]));
    const twin = again && withKey(again.key, part);
    if (twin && again.isEdited && keepsPlace) twin.value = again.value;
    (twin || (active && (part.querySelector(".gb-marking, button") ?? nav.querySelector("button"))))?.focus({ preventScroll: true });
  }
  const withKey = (key, part = root) => [...part.querySelectorAll("[data-focus]")].find(({ dataset, hidden }) => dataset.focus === key && !hidden);

  function tell(news, errors, undo) {
    const close = press(".close", "×", () => notices.replaceChildren(), { ariaLabel: "Close" });
    const back = undo && [" ", press(".link", "Undo", () => app.act(undo).then(() => tell([], [])))];
    const lines = [errors.map((text) => make("p.error", { role: "alert" }, text)), news.length > 0 && make("p.notice", { role: "status" }, news.join(" "), back)];
    fill(notices, news.length + errors.length ? [lines, close] : []);
  }

  function draw({ screen, ...frame }, withScreen) {
    const isSameScreen = app.frame?.page === frame.page && main.shown === JSON.stringify(app.view);
    app.frame = frame;
    // A menu that is open, or a button under the pointer, is not replaced for nothing.
    for (const [part, parts, data] of [[bar, toolbar, [frame.classes, frame.group, frame.platform, frame.hasWork, frame.hasLists, !frame.problems]], [nav, tabs, frame]]) {
      if (part.shown !== JSON.stringify(data)) fill(part, parts(app));
      part.shown = JSON.stringify(data);
    }
    if (!withScreen) return;
    if (frame.hasWork) app.view.page = frame.page; // After a reload, the work is yet to come.
    main.shown = JSON.stringify(app.view);
    fill(main, frame.page === "marks" && !frame.hasWork ? startScreen(app) : SCREENS[frame.page](app, screen), isSameScreen);
    if (!isSameScreen) main.querySelector("details[open]")?.scrollIntoView({ block: "nearest" });
  }

  // Requests go one at a time, in order. `redraws()` says whether the reply's screen is drawn.
  function request(fields, files = [], redraws = () => true) {
    const asked = JSON.parse(JSON.stringify({ ...fields, view: app.view }));
    // A mark shows as given before Python has it, so it is held until then, and sent again after a reload.
    const held = fields.do === "mark" && unsentBy(teacher);
    if (held) remember(held, [...(recalled(held) ?? []), asked]);
    pending += 1;
    root.ariaBusy = "true";
    queue = queue.then(async () => {
      const reply = await ask(asked, files).catch(() => ({ error: "That did not arrive. If it was a file, choose it again." }));
      root.ariaBusy = String(--pending > 0);
      if (held) remember(held, recalled(held)?.slice(1) ?? []);
      if (reply.error) return tell([], [reply.error]);
      const isCurrent = JSON.stringify(asked.view) === JSON.stringify(app.view);
      if (isCurrent || !pending) draw(reply.view, reply.teacher !== teacher || redraws());
      if (reply.teacher !== teacher) takeUp(reply.teacher);
      if (reply.news.length + reply.errors.length || files.length) tell(reply.news, reply.errors, reply.undo);
      if (reply.download) fields.kind === "feedback" ? printFile(root, reply.download) : saveFile(reply.download);
      const fileAt = (wanted) => files.find(({ path }) => path === wanted);
      for (const [key, path] of Object.entries(reply.lists)) listFiles.set(key, fileAt(path));
      for (const question of reply.questions) askAbout(question, fileAt(question.path));
      return reply;
    }).catch(reportError);
    return queue;
  }

  function takeUp(who) {
    teacher = who;
    const unsent = recalled(unsentBy(who)) ?? [];
    remember(unsentBy(who), []);
    unsent.forEach((fields) => app.act(fields));
  }

  function askAbout(question, file) {
    const answer = (readings) => {
      dialog.close();
      request({ do: "lists", readings, replaces: question.replaces }, [file]);
    };
    const dialog = showDialog(root, question.text, listPicker(question, answer));
  }

  async function add(fields, given) {
    const files = lightened(given);
    if (tooMuch(files)) return tell([], [tooMuch(files)]);
    if (!files.length) return tell([], ["There is no file in that."]);
    tell([count(files.length, "Reading {n} file…", "Reading and marking {n} files…")], []);
    checkIfNeeded(await request(fields, files));
  }

  // What has just come in may need the teacher, who is then taken to it.
  function checkIfNeeded(reply) {
    if (reply?.view.doubts && app.frame.page === "marks") app.go({ page: "check" }, null, true);
  }

  function pasteCodes() {
    const box = make("textarea", { rows: 8, ariaLabel: "The chat", placeholder: "Paste the whole chat. Other words do no harm." });
    const send = async () => {
      dialog.close();
      checkIfNeeded(await request({ do: "paste", text: box.value }));
    };
    const dialog = showDialog(root, "Paste codes", box, make("p", press(".main", "Add the codes", send)));
  }

  function askToClear() {
    const clear = () => {
      dialog.close();
      app.view = { page: "marks" };
      tell([], []);
      request({ do: "clear" });
    };
    const save = press(".main", "Save it to a file first", () => app.act({ do: "download", kind: "saved" }));
    const dialog = showDialog(root, "Remove all?", make("p", "The work, the class lists and your marks will be gone."), make("p.row", save, press("", "Remove everything", clear)));
  }

  const lists = { accept: ".csv,.tsv,.txt,.xlsx,.xls" };
  const inputs = {
    files: fileInput((files) => add({ do: "add" }, files), { multiple: true }),
    folder: fileInput((files) => add({ do: "add" }, files), { webkitdirectory: true }),
    lists: fileInput((files) => add({ do: "lists" }, files), { multiple: true, ...lists }),
    again: fileInput((files) => add({ do: "lists", ask: true, replaces }, files), lists),
    saved: fileInput((files) => add({ do: "open" }, files), { accept: ".json" }),
  };
  const choosers = Object.entries(inputs).map(([name, input]) => [name, () => input.click()]);
  app.choose = { ...Object.fromEntries(choosers), codes: pasteCodes, clear: askToClear };
  app.act = (fields) => request(fields, [], () => fields.do !== "download");
  app.send = (fields) => request(fields, [], () => false);
  app.back = () => press(".link", "← Marks", () => app.go({ page: "marks", number: 0 }, app.view.student));
  app.go = async (change, focusKey, keepsNews = false) => {
    if (change.page && change.page !== app.view.page) unfolded = new Map();
    app.view = { ...app.view, ...change };
    if (!keepsNews) tell([], []);
    await request({ do: "show" });
    (withKey(focusKey) ?? main.querySelector(".gb-marking, h3[tabindex]"))?.focus();
    remember(PLACE, app.view);
  };
  app.readAgain = (key) => {
    replaces = key;
    if (listFiles.get(key)) request({ do: "lists", ask: true, replaces }, [listFiles.get(key)]);
    else app.choose.again();
  };
  app.folding = (key, isOpen, ...parts) => {
    const made = make("details.card", { open: unfolded.get(key) ?? isOpen }, parts);
    made.ontoggle = () => unfolded.set(key, made.open);
    return made;
  };

  root.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    root.classList.add("gb-dropping");
  };
  root.ondragleave = () => root.classList.remove("gb-dropping");
  root.ondrop = async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    root.classList.remove("gb-dropping");
    add({ do: "add" }, await droppedFiles(event.dataTransfer));
  };
  root.addEventListener("click", ({ target }) => target.closest(".gb-menu") || root.querySelector(".gb-menu")?.removeAttribute("open"));
  root.append(...Object.values(inputs));
  host.append(root);

  // Work has come in, or someone else has sat down. A teacher who is typing is left alone.
  function refresh(who = teacher) {
    if (who !== teacher) {
      for (const part of [bar, nav, notices, main]) part.replaceChildren((part.shown = ""));
      root.querySelectorAll("dialog, iframe").forEach((part) => part.remove());
      listFiles.clear();
      teacher = null;
    }
    if (isRefreshing) return;
    isRefreshing = true;
    queue = queue.then(() => (isRefreshing = false));
    const isTyping = () => main.contains(document.activeElement) && document.activeElement.matches("input, select");
    request({ do: "show" }, [], () => !main.querySelector(".gb-marking") && !isTyping());
  }
  refresh();
  return { refresh };
}
