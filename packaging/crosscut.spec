# PyInstaller's recipe, for every platform. bundle.py runs it, after drawing the icon.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "build" / "crosscut.png")
OURS = ("crosscut", "crosscut_analysis", "crosscut_gui", "crosscut_resources")
VERSIONED = ("crosscut", "numpy", "scipy", "pandas", "pyreadstat", "matplotlib")  # a replication folder names these
BACKENDS = [f"matplotlib.backends.backend_{name}" for name in ("agg", "pdf", "ps", "svg")]
# direct_url.json would give away the folder that the app was built in.
UNWANTED = (
    *("Qt6Network", "Qt6Qml", "Qt6Quick", "Qt6Pdf", "Qt6VirtualKeyboard", "Qt6EglFs", "Qt6EglFS", "Qt/translations"),
    *("libqgtk3", "libqvnc", "libqpdf", "libqeglfs", "plugins/generic", "_avif", "libavif"),
    *("direct_url.json", ".dist-info/RECORD"),
)

found = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT / folder) for folder in ("analysis", "app", "gui", "resources")],
    hiddenimports=[
        *BACKENDS,
        *(name for package in (*OURS, "pyreadstat", "chardet") for name in collect_submodules(package)),
    ],
    datas=[
        *(pair for package in ("crosscut_resources", "chardet", "docx") for pair in collect_data_files(package)),
        (str(ROOT / "resources" / "crosscut_resources" / "replication" / "rerun.py"), "crosscut_resources/replication"),
        *(pair for name in VERSIONED for pair in copy_metadata(name)),
    ],
    excludes=[
        "PIL.AvifImagePlugin",
        "PySide6.QtNetwork",
        "PySide6.QtTest",
        "mypy",
        "pyarrow",
        "pytest",
        "readline",
        "rich",
        "setuptools",
        "tkinter",
    ],
    hooksconfig={"matplotlib": {"backends": "Agg"}},
)


def wanted(entries):
    return [entry for entry in entries if not any(part in Path(entry[0]).as_posix() for part in UNWANTED)]


binaries, programs = wanted(found.binaries), {"crosscut": False, "crosscut-cli": True}
if sys.platform == "linux":
    # The system's libraries that only an unwanted part needed, such as all of GTK.
    of_system = [
        entry for entry in binaries if entry[1].startswith(("/lib/", "/usr/lib/")) and entry[0].startswith("lib")
    ]
    of_system = [entry for entry in of_system if not entry[0].startswith("libpython")]
    needed = {name for entry in binaries if entry not in of_system for name, _ in get_imports(entry[1])}
    binaries = [entry for entry in binaries if entry not in of_system or entry[0] in needed]
    del programs["crosscut-cli"]  # it is a link here
code = PYZ(found.pure)
folder = COLLECT(
    *(
        EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
        for name, console in programs.items()
    ),
    binaries,
    wanted(found.datas),
    name="crosscut",
)
(ROOT / "build" / "binaries.txt").write_text("\n".join(entry[1] for entry in binaries))

if sys.platform == "darwin":
    kinds = {"Crosscut project": ["crosscut"], "Survey": ["sav", "zsav", "por", "dta", "sas7bdat", "xpt", "csv"]}
    documents = [
        {"CFBundleTypeName": name, "CFBundleTypeExtensions": endings, "CFBundleTypeRole": "Viewer"}
        for name, endings in kinds.items()
    ]
    BUNDLE(
        folder,
        name="Crosscut.app",
        icon=ICON,
        version=version("crosscut"),
        info_plist={"CFBundleDocumentTypes": documents},
    )
