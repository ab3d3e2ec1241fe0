"""What every widget is built from: a guarded panel, slow jobs, a canvas, and files in and out.

style.css has classes to use inside a panel: `ml-row` (a wrapping row of controls), `ml-columns`,
`ml-muted`, `ml-unseen` (for screen readers only) and `ml-busy` (a progress bar under the text).
"""

from monolab.widgets.canvas import LiveCanvas
from monolab.widgets.lifetime import free
from monolab.widgets.panel import FAULTS, Panel, classed
from monolab.widgets.transfer import download_link, upload_button
from monolab.widgets.worker import Worker

__all__ = [
    "FAULTS",
    "LiveCanvas",
    "Panel",
    "Worker",
    "classed",
    "download_link",
    "free",
    "upload_button",
]
