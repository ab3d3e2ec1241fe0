"""Fetch the vendored Vega and Vega-Lite from npm, with their licences: python -m tests.refresh_vega

To move to another version, change it here, run this, and pin the digests that it reports.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

VENDORED = Path(__file__).parents[1] / "monolab" / "drawing" / "charts" / "scripts" / "vendored"
PINNED = {
    "vega": ("6.4.0", "8f6a3587cf8d4f42c7e08120e3eb05d067e746d554e39d2dcf52acc0bd5ba28f"),
    "vega-lite": ("6.5.0", "83e215e84e308ee8688fa6503ba0f1cf8a3c05c0d61df2841a0b92bf86809e00"),
}
NOT_BUNDLED = ("@types/", "commander", "iconv-lite", "rw", "yargs")
"""Only the packages' command lines use these."""


def digest(file):
    return hashlib.sha256(file.read_bytes()).hexdigest()


def bundled(modules, names, found):
    """These packages and all that their scripts hold."""
    for name in names:
        if name not in found and not name.startswith(NOT_BUNDLED):
            found[name] = json.loads((modules / name / "package.json").read_bytes())
            bundled(modules, found[name].get("dependencies", ()), found)
    return found


def licences(modules):
    """Each licence once, under the names of the packages that it covers."""
    covered = {}
    for name, package in sorted(bundled(modules, PINNED, {}).items()):
        files = [file for file in (modules / name).iterdir() if "licen" in file.name.lower()]
        text = files[0].read_text("utf-8") if files else f"Licence: {package['license']}"
        covered.setdefault(text.strip(), []).append(name)
    return "\n\n".join(f"== {', '.join(names)} ==\n\n{text}\n" for text, names in covered.items())


def main():
    with tempfile.TemporaryDirectory() as folder:
        wanted = [f"{name}@{version}" for name, (version, _) in PINNED.items()]
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefix", folder]
        subprocess.run(["npm", "install", *options, *wanted], check=True)
        modules = Path(folder, "node_modules")
        for name, (_, pinned) in PINNED.items():
            script = modules / name / "build" / f"{name}.min.js"
            if digest(script) != pinned:
                return f"{script.name} is not the pinned file. Its digest is {digest(script)}."
            (VENDORED / script.name).write_bytes(script.read_bytes())
        (VENDORED / "LICENSES.txt").write_text(licences(modules), "utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
