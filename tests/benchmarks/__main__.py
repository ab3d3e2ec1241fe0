"""Run every benchmark, each in its own process on one core: python -m tests.benchmarks [name...]"""

import os
import subprocess
import sys
from pathlib import Path

ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

failed = False
for file in sorted(Path(__file__).parent.glob("bench_*.py")):
    name = file.stem.removeprefix("bench_")
    if name in sys.argv[1:] or not sys.argv[1:]:
        print(f"\n{name}", flush=True)
        command = [sys.executable, "-m", f"tests.benchmarks.{file.stem}"]
        failed |= subprocess.run(command, env=os.environ | ONE_CORE, check=False).returncode != 0
sys.exit(failed)
