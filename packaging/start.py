"""Set Crosscut up in .venv, then use it. Needs nothing but Python 3.11.

python3 packaging/start.py [FILE]    open the window, on the example if no file is given
python3 packaging/start.py test ...  run the tests; further arguments go to pytest
python3 packaging/start.py build     build the stand-alone app in dist/
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "packaging" / "constraints.txt"
# The Debian and Ubuntu packages whose names do not follow from their library's.
PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0", "libz.so.1": "zlib1g"}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this script is the first thing that an old Python meets)
        sys.exit("Crosscut needs Python 3.11 or later.")
    install()
    if arguments[:1] == ["test"]:
        provide_qt_libraries("libqoffscreen.so")
        return subprocess.call(
            [BIN / "python", "-m", "pytest", "-n", "auto", "--maxprocesses=4", *arguments[1:]], cwd=ROOT
        )
    if arguments == ["build"]:
        provide_qt_libraries("libqxcb.so")
        return subprocess.call([BIN / "python", ROOT / "packaging" / "bundle.py"])
    if (
        subprocess.call([BIN / "python", "-c", "from crosscut_gui.main import has_display; exit(not has_display())"])
        == 0
    ):
        provide_qt_libraries("libqxcb.so")
        return subprocess.call([BIN / "crosscut", *(arguments or ["--example"])])
    if arguments:
        sys.exit(f"There is no display to open a window on. Use {BIN / 'crosscut-cli'} instead.")
    folder = Path("crosscut-example").absolute()
    run(BIN / "crosscut-cli", "example", folder)
    run(BIN / "crosscut-cli", "run", folder / "example.toml", "--out", folder)
    print(f"\nThere is no display, so the example's figures and tables were written to {folder}")
    return 0


def install() -> None:
    wanted = hashlib.sha256(bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Crosscut and its libraries in {VENV}. This takes a minute, once.", flush=True)
    run(sys.executable, "-m", "venv", "--clear", VENV)
    run(BIN / "python", "-m", "pip", "install", "--quiet", "--constraint", PINS, "--editable", f"{ROOT}[dev]")
    stamp.write_text(wanted)


def provide_qt_libraries(platform_plugin: str) -> None:
    """Qt's wheel leans on system libraries that a bare Linux lacks."""
    if sys.platform != "linux":
        return
    needed = [path for name in (platform_plugin, "libQt6OpenGLWidgets.so.6") for path in VENV.glob(f"lib/**/{name}")]
    report = subprocess.run(["ldd", *needed], capture_output=True, text=True).stdout
    lacking = sorted(set(re.findall(r"(\S+) => not found", report)))
    if not lacking:
        return
    packages = sorted(set(map(debian_package, lacking)))
    if os.geteuid() or not shutil.which("apt-get"):
        sys.exit(
            f"Qt needs {', '.join(lacking)}. On Debian or Ubuntu run this line, then start again:\n\n"
            f"    sudo apt-get update && sudo apt-get install -y {' '.join(packages)}"
        )
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", *packages)


def debian_package(library: str) -> str:
    """libEGL.so.1 is in libegl1, and libdbus-1.so.3 in libdbus-1-3."""
    name, _, version = library.lower().partition(".so.")
    return PACKAGES.get(library, f"{name}{'-' if name[-1].isdigit() else ''}{version}")


def run(*command: str | Path) -> None:
    if status := subprocess.call(command):
        sys.exit(f"This failed with status {status}: {' '.join(map(str, command))}")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
