// Files in and out.

const isHidden = (path) => /(^|\/)\.[^./]/.test(path);

function fileInput(onFiles, options) {
  const input = make("input", { type: "file", hidden: true, ...options });
  input.onchange = () => {
    const files = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    input.value = ""; // Or choosing the same files again would be no change.
    onFiles(files);
  };
  return input;
}

async function filesUnder(entry, found) {
  if (isHidden(entry.name) || found.length > MAX_FILES) return;
  if (entry.isFile) {
    found.push({ path: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) });
    return;
  }
  const reader = entry.createReader();
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    await Promise.all(some.map((child) => filesUnder(child, found)));
  }
}

async function droppedFiles({ items }) {
  const found = [];
  const dropped = [...items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  for (const [entry, file] of dropped) {
    if (entry) await filesUnder(entry, found);
    else found.push({ path: file.name, file });
  }
  return found;
}

// A film or a photograph can be no student's work, so only its name is sent.
function lightened(files) {
  const mayBeRead = /\.(json|txt|html?|zip|toml|csv|tsv|xlsx?|ods|numbers)$/i;
  const light = ({ path, file }) => ({ path, file: file.size < 1e6 || mayBeRead.test(path) ? file : new Blob() });
  return files.filter(({ path }) => !isHidden(path)).map(light);
}

function tooMuch(files) {
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  if (files.length <= MAX_FILES && size <= MAX_BYTES) return "";
  return `That is more than ${MAX_FILES.toLocaleString()} files or ${MAX_BYTES / 1e6} MB. Add only the students' work.`;
}

const bytesOf = ({ content }) => Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));

function saveFile(download) {
  const href = URL.createObjectURL(new Blob([bytesOf(download)]));
  make("a", { href, download: download.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function printFile(root, download) {
  root.querySelector(".gb-printing")?.remove();
  const frame = make("iframe.printing", { title: "Feedback", ariaHidden: "true", tabIndex: -1 });
  frame.sandbox = "allow-modals allow-same-origin";
  frame.srcdoc = new TextDecoder().decode(bytesOf(download));
  frame.onload = () => frame.contentWindow.print();
  root.append(frame);
}
