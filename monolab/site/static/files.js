// A student's notebooks and other files, as revisions in their log: the assignment is "notebooks",
// the kind "file" and the key the path. The value is JSON, or empty for a file that has been deleted
// or is as the site gave it. A file is a model of Jupyter's contents API.

window.monolabFiles = (() => {
  const MAX_VALUE = 1_000_000; // As in classwork/work/work.py.
  const MAX_OUTPUT = 4000;
  const WIDGET = "application/vnd.jupyter.widget-view+json";

  const isNotebook = (file) => file?.format === "json" && Array.isArray(file.content?.cells);
  const sourceOf = (cell) => [cell.source].flat().join("");
  const traitsOf = (cell) => [cell.cell_type, cell.metadata?.tags ?? [], Object.keys(cell.attachments ?? {})];

  // What a person wrote in a file. Running a notebook does not change it.
  function writingOf(file) {
    if (!isNotebook(file)) return JSON.stringify(file?.content);
    return JSON.stringify(file.content.cells.filter(sourceOf).map((cell) => [sourceOf(cell), traitsOf(cell)]));
  }

  // A widget dies with its Python, and running a cell again brings back a large output. A saved
  // output is not trusted to run scripts, since a student's file may have come from anyone.
  function lightened({ cells, metadata: { widgets, ...metadata } = {}, ...notebook }) {
    const isLight = (output) => !output.data?.[WIDGET] && JSON.stringify(output).length <= MAX_OUTPUT;
    const light = ({ outputs, metadata: { trusted, ...metadata } = {}, ...cell }) =>
      ({ ...cell, metadata, ...(outputs && { outputs: outputs.filter(isLight) }) });
    return { ...notebook, metadata, cells: cells.map(light) };
  }

  // Gives null if the file is too large to keep.
  function pack(file) {
    const { type, format, mimetype } = file;
    const content = isNotebook(file) ? lightened(file.content) : file.content;
    const value = JSON.stringify({ type, format, mimetype, content });
    return value.length > MAX_VALUE ? null : value;
  }

  // Gives nothing if the value is empty or damaged.
  function unpack({ key: path, value, time }) {
    try {
      const file = JSON.parse(value);
      if (isNotebook(file)) file.content = lightened(file.content);
      const date = new Date(time).toISOString();
      const name = path.split("/").at(-1);
      return { ...file, name, path, created: date, last_modified: date, size: value.length, writable: true };
    } catch {
      return undefined;
    }
  }

  // Swedish puts the year first.
  function datedPath(path, word, time) {
    const date = new Date(time).toLocaleString("sv").replace(/\D/g, "-");
    return path.replace(/(\.[^./]*)?$/, (ending) => `-${word}-${date}${ending}`);
  }

  const slot = (path, kind = "file") => ({ assignment: "notebooks", kind, key: path });

  return { WIDGET, datedPath, isNotebook, pack, slot, sourceOf, traitsOf, unpack, writingOf };
})();
