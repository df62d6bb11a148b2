"""Every benchmark of speed and memory, one after the other. It takes about half an hour.

python benchmarks/run.py [NAME …]
"""

import os
import platform
import subprocess
import sys
from pathlib import Path

PARTS = (
    "peers",
    "scaling",
    "isca",
    "mixture",
    "mixture large",
    "unfolding",
    "importing",
    "slider",
    "slider 500000",
    "window",
    "features",
)

print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True)
for part in sys.argv[1:] or PARTS:
    name, *arguments = part.split()
    print(f"\n== {part}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments], check=True)
