"""The course as a folder of static files, whose Python runs in the student's browser.

It is stock JupyterLite with its Pyodide kernel. `building.build_site` puts the parts together, and
docs/site.md says how they work.
"""
