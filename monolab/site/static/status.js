// Says how far loading has got, when Python is busy, and in plain words what has gone wrong.
// It is written in old JavaScript, so that a browser too old for the rest can still run it.

window.monolabStatus = (function () {
  var WORDS = {
    browser: "This browser cannot run Python. Open the link in an up-to-date Chrome, Edge, Firefox " +
      "or Safari.",
    download: "Part of this page could not be downloaded. Check your connection and try again. " +
      "If it keeps happening, tell your teacher: the school's web filter may be blocking it.",
    file: "This page cannot be opened as a file. Put its folder on a web host, or run: " +
      "monolab site FOLDER --serve",
    fault: "Something went wrong while this page was starting. Try again. If it keeps happening, " +
      "show your teacher the details."
  };
  var SLOW = "This is taking longer than usual. Keep waiting, or check your connection.";
  var PATIENCE = 45000;
  var box = document.createElement("div");
  var text = add(box, "p");
  var bar = add(box, "progress");
  var extras = add(box, "div");
  var started = false;
  var held = false; // Whether the box holds words that wait for the student.
  var failed = false;
  var timer;

  function add(parent, tag, words) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = words || "";
    return element;
  }

  function place() {
    var parent = document.getElementById("ml-splash") || document.body;
    if (parent && box.parentNode !== parent) parent.appendChild(box);
  }

  // With no fraction, the bar only sweeps. With no words, the box goes.
  function progress(words, fraction) {
    if (held) return;
    box.hidden = !words;
    bar.hidden = false;
    text.textContent = words;
    if (fraction) bar.value = fraction;
    else bar.removeAttribute("value");
    place();
    clearTimeout(timer);
    if (words && !started) timer = setTimeout(function () { text.textContent = SLOW; }, PATIENCE);
  }

  // Words that stay, with a button for each of `actions`.
  function ask(words, actions) {
    if (failed) return;
    held = false;
    progress(words);
    clearTimeout(timer);
    held = bar.hidden = true;
    extras.textContent = "";
    Object.keys(actions).forEach(function (label) {
      add(extras, "button", label).onclick = function () {
        held = false;
        extras.textContent = "";
        progress("");
        if (actions[label]) actions[label]();
      };
    });
  }

  function fail(cause, details) {
    if (failed) return;
    ask(WORDS[cause], { "Try again": function () { location.reload(); } });
    failed = true;
    text.setAttribute("role", "alert");
    if (!details) return;
    var more = add(extras, "details");
    add(more, "summary", "Details");
    add(more, "p", details);
  }

  function finish() {
    started = true;
    progress("");
  }

  // News from kernel.js.
  function hear(news) {
    if (news.failed) fail(news.failed, news.details);
    else if (news.missing) {
      ask("Part of this page (" + news.missing + ") could not be downloaded. Check your " +
        "connection. Your work is saved.", { Reload: function () { location.reload(); }, Close: null });
    } else if (!started) progress(news.words, news.fraction);
  }

  // A short job shows nothing.
  function followKernel(session) {
    var waiting;
    session.statusChanged.connect(function (_, status) {
      if (!started) return;
      clearTimeout(waiting);
      if (status === "busy") waiting = setTimeout(function () { progress("Working…"); }, 500);
      else progress("");
    });
  }

  function whenAppExists(callback) {
    if (window.jupyterapp) callback(window.jupyterapp);
    else if (!failed) setTimeout(function () { whenAppExists(callback); }, 20);
  }

  // JupyterLite keeps the kernel's worker to itself, so listen to each worker as it is made.
  function listenToWorkers() {
    window.Worker = new Proxy(window.Worker, {
      construct: function (Worker, parts) {
        var worker = Reflect.construct(Worker, parts);
        worker.addEventListener("message", function (event) {
          if (event.data && event.data.monolab) hear(event.data.monolab);
        });
        worker.addEventListener("error", function (event) {
          if (!started) fail(event.message ? "browser" : "download", event.message);
        });
        return worker;
      }
    });
  }

  function loadFailed(event) {
    if (started) return;
    if (event.target.tagName === "SCRIPT") fail("download", event.target.src);
    else if (event.error instanceof SyntaxError) fail("browser", event.message);
  }

  function promiseFailed(event) {
    var reason = String(event.reason);
    if (!started && /fetch|network|load failed|ChunkLoad/i.test(reason)) fail("download", reason);
  }

  box.id = "ml-status";
  box.hidden = true;
  text.setAttribute("role", "status");
  bar.setAttribute("aria-label", "Progress");
  document.addEventListener("DOMContentLoaded", place);
  window.addEventListener("error", loadFailed, true);
  window.addEventListener("unhandledrejection", promiseFailed);
  if (location.protocol === "file:") fail("file");
  else if (!(window.WebAssembly && WebAssembly.Tag && window.Worker)) fail("browser");
  else listenToWorkers();

  return {
    progress: progress, ask: ask, fail: fail, finish: finish,
    hasStarted: function () { return started; },
    followKernel: followKernel, whenAppExists: whenAppExists
  };
})();
