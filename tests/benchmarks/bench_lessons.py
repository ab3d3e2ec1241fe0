"""Each lesson from top to bottom in a fresh kernel: the kernel's processor time and memory.

For some lessons only: python -m tests.benchmarks.bench_lessons 05 06
"""

import sys

from tests.benchmarks.harness import report
from tests.refresh_notebooks import NOTEBOOKS, execute

PROBE = """
import os, resource
print(sum(os.times()[:4]), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""

for path in sorted(NOTEBOOKS.glob("*.ipynb")):
    if path.name.startswith(tuple(sys.argv[1:]) or ""):
        seconds, megabytes = map(float, execute(path, PROBE).cells[-1].outputs[0].text.split())
        report(f"{path.stem}: run every cell", seconds, "s", at_most=20)
        report(f"{path.stem}: peak memory", megabytes, "MB", at_most=500)
