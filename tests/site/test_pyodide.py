"""Pyodide: the part of it that a site hosts, and how kernel.js starts it."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from monolab import site as site_package
from monolab.site.record import MARKER, files_in
from tests.site.offline import hosted, real_lock

# From the `depends` of Pyodide's lock. The site carries packaging itself.
NEEDED = {"jedi", "parso", "numpy", "scipy", "pandas", "python_dateutil", "six", "pytz"}
IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.5 Safari/605"
)
CHROME = (
    "Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36"
)


@pytest.fixture
def core(runtime, tmp_path):
    """As the pyodide-core archive: the runtime, here of empty files, and the real lock."""
    folder = tmp_path / "download" / "pyodide"
    folder.mkdir(parents=True)
    for file in runtime.iterdir():
        (folder / file.name).touch()
    shutil.copy(runtime / "pyodide-lock.json", folder)
    return folder


@pytest.fixture
def full(core):
    for package in real_lock()["packages"].values():
        (core / package["file_name"]).touch()
    return core


def archive_of(folder):
    return Path(shutil.make_archive(folder, "bztar", folder.parent, folder.name))


def libraries_in(site):
    return {name.split("-")[0] for name in files_in(site / "static/pyodide") if ".whl" in name}


def test_the_core_archive_is_refused(quick_build, core, tmp_path, capsys):
    assert quick_build(tmp_path / "www", "--lessons=none", "--pyodide", archive_of(core)) == 2
    assert "which the site needs. Give --pyodide the full" in capsys.readouterr().err


def test_so_is_anything_else_that_is_not_pyodide(quick_build, full, tmp_path, capsys):
    cut = archive_of(full)
    cut.write_bytes(cut.read_bytes()[:5000])
    lock = full / "pyodide-lock.json"
    lock.write_text(lock.read_text().replace("2026_0", "2025_0"))
    for source in (cut, full, lock, tmp_path, tmp_path / "absent"):
        assert quick_build(tmp_path / "www", "--lessons=none", "--pyodide", source) == 2
        assert "is not the Pyodide" in capsys.readouterr().err


def test_only_what_is_needed_is_copied_and_then_kept(quick_build, full, tmp_path, capsys):
    site, script = tmp_path / "www", tmp_path / "helpers.py"
    assert quick_build(site, "--lessons=none", "--pyodide", archive_of(full)) == 0
    assert "download" not in (site / MARKER).read_text()
    assert quick_build(site) == 0
    assert libraries_in(site) == NEEDED

    script.write_text("# Taken from future work\nfrom sklearn.svm import SVC")
    assert quick_build(site, "--add", script) == 2
    assert "lacks scikit_learn" in capsys.readouterr().err
    assert quick_build(site, "--add", script, "--pyodide", full) == 0
    assert libraries_in(site) == NEEDED | {"scikit_learn", "joblib", "threadpoolctl"}

    assert quick_build(site, "--no-pyodide") == 0
    assert not (site / "static").exists()


def test_the_choices_file_names_it_by_address_or_path(quick_build, full, tmp_path, capsys):
    choices, name = full.parent / "site.toml", archive_of(full).name
    with hosted(full.parent) as host:
        for number, source in enumerate((f"{host.origin}/{name}", name, f"{host.origin}/no.bz2")):
            choices.write_text(f'lessons = "none"\npyodide = "{source}"')
            quick_build(tmp_path / str(number), "--add", choices)
    assert libraries_in(tmp_path / "0") == libraries_in(tmp_path / "1") == NEEDED
    assert "no.bz2 could not be downloaded" in capsys.readouterr().err


@pytest.fixture
def under_node(runtime, tmp_path):
    """Runs a script that has kernel.js as `kernel`, and gives the JSON that it prints."""
    kernel = shutil.copy(
        Path(site_package.__file__).parent / "static/kernel.js", tmp_path / "k.mjs"
    )
    opening = f"""
        import * as kernel from "{kernel.as_uri()}";
        const runtime = "{runtime.as_uri()}/";
        const start = async () => (await import(runtime + "pyodide.mjs")).loadPyodide();
    """

    def run(script):
        command = ["node", "--input-type=module", "-e", opening + script]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    return run


def test_pyodide_and_the_site_each_know_what_the_other_has_loaded(under_node):
    said, missing = under_node("""
        const pyodide = await start();
        const carried = { pygments: { file: "a" }, "prompt-toolkit": { file: "b" } };
        const index = { carried, fromPyodide: [] };
        const libraries = new kernel.Libraries(index, pyodide.lockfile, runtime);
        const bridge = libraries.bridge(pyodide);
        const names = ["pillow", "pygments", "prompt-toolkit"];
        const said = [];
        names.forEach(bridge.done);
        pyodide.loadedPackages.wcwidth = pyodide.loadedPackages.MarkupSafe = "default channel";
        globalThis.fetch = () => process.exit(1);
        await pyodide.loadPackage(names, { messageCallback: (words) => said.push(words) });
        console.log(JSON.stringify([said, bridge.missing("jinja2")]));
    """)
    assert said[-1] == "No new packages to load" and missing == ["jinja2"]


def test_a_page_can_import_what_the_teachers_notebooks_do(under_node):
    packages = real_lock()["packages"]
    lock = {"packages": {name: packages[name] for name in ("matplotlib", "scikit-learn", "jinja2")}}
    assert under_node(f"""
        const index = {{ carried: {{}}, fromPyodide: [], own: ["matplotlib", "sklearn"] }};
        const {{ all }} = new kernel.Libraries(index, {json.dumps(lock)}, runtime);
        console.log(JSON.stringify(Object.keys(all).filter((name) => all[name].imports.length)));
    """) == ["matplotlib", "scikit-learn"]


@pytest.mark.parametrize(("browser", "tries"), [(IPAD, 0), (CHROME, 2)], ids=["iPad", "Chrome"])
def test_an_ipad_is_given_no_module_that_uses_wasm_gc(under_node, browser, tries):
    """Chrome's two show that this Pyodide still has such modules, and that they are found."""
    assert [tries, 42] == under_node(f"""
        Object.defineProperty(globalThis, "navigator", {{ value: {{ userAgent: "{browser}" }} }});
        delete WebAssembly.Suspending;
        let tries = 0;
        const REF_TEST = Buffer.from([0xfb, 0x14]);
        const counted = (bytes) => (tries += Buffer.from(bytes).includes(REF_TEST), bytes);
        const {{ compile, Module }} = WebAssembly;
        WebAssembly.compile = (bytes) => compile(counted(bytes));
        WebAssembly.Module = new Proxy(Module, {{ construct: (_, [b]) => new Module(counted(b)) }});
        kernel.spareOldSafari();
        const pyodide = await start();
        console.log(JSON.stringify([tries, pyodide.runPython("import js; js.Math.abs(-42)")]));
    """)
