// JupyterLite's kernel loads this in place of pyodide.mjs. It starts the real Pyodide, unpacks the
// libraries that the page needs first, and fetches any other when Python imports it.
//
// An import cannot wait for a promise, so that fetch blocks, as a worker's may.

const LIBRARIES = new URL("libraries/", import.meta.url);
const BLOCK = 512;
const plainFetch = globalThis.fetch.bind(globalThis);
const { instantiateStreaming } = WebAssembly;

const tell = (news) => postMessage({ monolab: news });

class DownloadError extends Error {}

async function get(address, options) {
  const response = await plainFetch(address, options).catch(() => null);
  if (!response?.ok) throw new DownloadError(address);
  return response;
}

function getAtOnce(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

// Some hosts do not label WebAssembly as such, and the browser would refuse it.
async function instantiate(response, imports) {
  const headers = { "Content-Type": "application/wasm" };
  const given = await response;
  const isLabelled = given.headers.get("Content-Type") === headers["Content-Type"];
  return instantiateStreaming(isLabelled ? given : new Response(given.body, { headers }), imports);
}

// Pyodide waits for ever if its download fails, or if the browser cannot compile it.
function failureOfRuntime() {
  return new Promise((_, reject) => {
    const watched = (action) => (...parts) => action(...parts).catch((error) => {
      reject(error);
      throw error;
    });
    globalThis.fetch = watched(get);
    WebAssembly.instantiateStreaming = watched(instantiate);
  });
}

// On iPadOS 18, a WebAssembly GC cast crashes the tab (pyodide/pyodide#5670). Pyodide has two tiny
// modules that use one, and does their work in JavaScript if they fail to compile, so they are made
// to. An iPad's worker cannot be told from a Mac's, so this goes for any Safari too old for JSPI,
// which came after the fix and cannot work without those modules.
export function spareOldSafari() {
  if (!navigator.userAgent.includes("AppleWebKit/60") || WebAssembly.Suspending) return;
  const { compile, Module, CompileError } = WebAssembly;
  const checked = (bytes) => {
    const text = bytes.byteLength < 4096 ? new TextDecoder().decode(bytes) : "";
    if (/trampoline_call|JsvError_Check/.test(text)) throw new CompileError("It may crash Safari.");
    return bytes;
  };
  WebAssembly.compile = async (bytes, ...more) => compile(checked(bytes), ...more);
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes, ...more]) => new Module(checked(bytes), ...more) });
}

// pyodide.unpackArchive takes three times as long, as a tar or as a zip: a second more at each start.
function untar(FS, bytes, folder) {
  const decoder = new TextDecoder();
  const textAt = (start, length) => decoder.decode(bytes.subarray(start, start + length)).split("\0")[0];
  const made = new Set();
  let longName;
  for (let header = 0; bytes[header]; ) {
    const size = parseInt(textAt(header + 124, 12), 8);
    const start = header + BLOCK;
    if (textAt(header + 156, 1) === "L") {
      longName = textAt(start, size);
    } else {
      const path = `${folder}/${longName ?? textAt(header, 100)}`;
      const parent = path.slice(0, path.lastIndexOf("/"));
      if (!made.has(parent)) FS.mkdirTree(parent);
      made.add(parent);
      FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
      longName = undefined;
    }
    header = start + Math.ceil(size / BLOCK) * BLOCK;
  }
}

export class Libraries {
  arrived = new Map();

  constructor({ carried, fromPyodide, own = [] }, lock, runtime) {
    this.all = {};
    // `key` is the name as pyodide.loadedPackages spells it: Pillow, for pillow.
    for (const [name, { name: key, file_name, depends, imports, install_dir }] of Object.entries(lock.packages)) {
      const address = new URL(file_name, runtime).href;
      const needs = depends.map((other) => other.toLowerCase().replace(/[_.]/g, "-"));
      const wanted = fromPyodide.includes(name) || imports.some((module) => own.includes(module));
      this.all[name] = { key, address, needs, imports: wanted ? imports : [], kind: install_dir };
    }
    for (const [name, { file, folder, imports }] of Object.entries(carried)) {
      const key = this.all[name]?.key ?? name;
      this.all[name] = { key, address: new URL(file, LIBRARIES).href, needs: [], imports, folder, kind: "tar" };
    }
  }

  // These libraries and all that they need, less any that this Pyodide lacks.
  withNeeds(names, found = new Set()) {
    for (const name of names) {
      if (this.all[name] && !found.has(name)) this.withNeeds(this.all[name].needs, found.add(name));
    }
    return [...found];
  }

  async download(name) {
    const { address } = this.all[name];
    const content = await (await get(address)).arrayBuffer().catch(() => null);
    if (!content) throw new DownloadError(address);
    this.arrived.set(name, content);
  }

  // What on_demand.py calls.
  bridge(pyodide) {
    const isLoaded = (name) => {
      const { kind, unpacked, key } = this.all[name];
      return kind === "tar" ? unpacked : pyodide.loadedPackages[key];
    };
    return {
      table: JSON.stringify(this.all),
      missing: (name) => this.withNeeds([name]).filter((other) => !isLoaded(other)).reverse(),
      content: (name) => this.arrived.get(name) ?? getAtOnce(this.all[name].address),
      untar: (name, bytes) => {
        pyodide.FS.mkdirTree(this.all[name].folder);
        untar(pyodide.FS, bytes.toJs(), this.all[name].folder);
      },
      done: (name) => {
        this.arrived.delete(name);
        this.all[name].unpacked = true;
        pyodide.loadedPackages[this.all[name].key] = "default channel";
      },
      failed: (name) => tell({ missing: name }),
      isLoaded,
      isOnItsWay: (name) => this.withNeeds([name]).some((other) => !isLoaded(other) && !this.arrived.has(other)),
    };
  }
}

async function startRuntime(runtime, options) {
  spareOldSafari();
  const module = await import(`${runtime}pyodide.mjs`).catch((error) => {
    throw error instanceof SyntaxError ? error : new DownloadError(`${runtime}pyodide.mjs`);
  });
  try {
    const starting = module.loadPyodide({ ...options, indexURL: runtime, packages: [] });
    return await Promise.race([failureOfRuntime(), starting]);
  } finally {
    globalThis.fetch = plainFetch;
  }
}

function runModule(pyodide, name, source) {
  const globals = pyodide.toPy({ __name__: name });
  pyodide.runPython(source, { globals, filename: `${name}.py` });
  return globals;
}

async function start({ monolab: { runtime: place, first, later, without }, ...options }) {
  const runtime = new URL(place, import.meta.url).href;
  const fresh = { cache: "no-cache" };
  let fraction = 0.15;
  const advance = (step) => tell({ words: "Loading Python…", fraction: (fraction += step) });
  advance(0);

  const starting = startRuntime(runtime, options).finally(() => advance(0.3));
  const fetching = Promise.all([
    get(new URL("index.json", LIBRARIES), fresh).then((response) => response.json()),
    get(`${runtime}pyodide-lock.json`).then((response) => response.json()),
  ]).then(async ([index, lock]) => {
    const libraries = new Libraries(index, lock, runtime);
    const names = libraries.withNeeds(first);
    await Promise.all(names.map((name) => libraries.download(name).then(() => advance(0.35 / names.length))));
    return libraries;
  });
  const source = (name) => get(new URL(name, import.meta.url), fresh).then((response) => response.text());
  const sources = [source("on_demand.py"), source("messages.py")];
  const [pyodide, libraries, onDemand, messages] = await Promise.all([starting, fetching, ...sources]);

  tell({ words: "Getting ready…", fraction: 0.85 });
  const bridge = libraries.bridge(pyodide);
  // Or the kernel would fetch Pyodide's own copy when a cell imports one.
  for (const { kind, key } of Object.values(libraries.all)) {
    if (kind === "tar") pyodide.loadedPackages[key] = "default channel";
  }
  runModule(pyodide, "on_demand", onDemand).get("install")(bridge, first, without);
  runModule(pyodide, "messages", messages);

  // These come while the student reads. One that fails is tried again when it is imported.
  setTimeout(() => {
    for (const name of libraries.withNeeds(later)) {
      if (!bridge.isLoaded(name)) libraries.download(name).catch(() => {});
    }
  }, 0);
  return pyodide;
}

async function startOrTell(options) {
  try {
    return await start(options);
  } catch (error) {
    const isOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    const isLost = error instanceof DownloadError || /fetch|network|import/i.test(error.message);
    tell({ failed: isLost ? "download" : isOld ? "browser" : "fault", details: error.message });
    throw error;
  }
}

let started;

// A page calls this first, from worker.js. When JupyterLite gets round to it, Python is on its way.
export const loadPyodide = (options) => (started ??= startOrTell(options));
