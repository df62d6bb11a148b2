"""Build the stand-alone app in dist/, test it, and on Debian or Ubuntu wrap it in a package."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
APP = DIST / "crosscut"
ICON = ROOT / "resources" / "crosscut_resources" / "icons" / "crosscut.svg"
MOST_MEGABYTES = 400


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon()
    places = ["--distpath", DIST, "--workpath", BUILD / "pyinstaller"]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=ERROR", *places, HERE / "crosscut.spec"],
        check=True,
    )
    if sys.platform == "linux":
        (APP / "crosscut-cli").symlink_to("crosscut")
        # Python's own libraries often carry 30 MB of debugging symbols. PyInstaller needs binutils anyway.
        subprocess.run(
            ["strip", "--strip-debug", *APP.glob("*/libpython*"), *APP.glob("*/python*/lib-dynload/*")], check=True
        )
    for folder in filter(Path.exists, (APP, DIST / "Crosscut.app" / "Contents" / "Resources")):
        shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
        (folder / "NOTICES.txt").write_text(notices(), "utf-8")
    megabytes = sum(file.lstat().st_size for file in APP.rglob("*")) / 1e6
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"The app takes {megabytes:.0f} MB, and should stay under {MOST_MEGABYTES}.")
    subprocess.run([APP / "crosscut-cli", "self-test"], check=True)
    print(f"Built {APP} ({megabytes:.0f} MB)")
    if shutil.which("dpkg-deb"):
        print(f"Built {debian_package(megabytes)}")


def draw_icon() -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(BUILD / "crosscut.png")):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")


def notices() -> str:
    """The licences of everything in the app: Python, its libraries, Qt, a font, and libraries of the system."""
    texts = {
        "Qt and PySide6": "Used unchanged under the LGPL, version 3. They are separate files, which you may "
        "replace. Their source is at https://download.qt.io.\n\n"
        + "\n".join(map(read, sorted((HERE / "licences").iterdir()))),
        "Liberation Sans": read(ICON.parents[1] / "fonts" / "LICENSE.txt"),
    }
    for file in (Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", Path(sys.base_prefix) / "LICENSE.txt"):
        texts |= {"Python": read(file)} if file.exists() else {}
    for library in libraries("crosscut", {}).values():
        files = [
            file for file in library.files or () if re.search("licen[cs]e|copying|notice", str(file), re.IGNORECASE)
        ]
        terms = [read(file.locate()) for file in files if not str(file).endswith((".py", ".pyc"))]
        declared = library.metadata.get("License-Expression") or library.metadata.get("License", "")
        texts[f"{library.name} {library.version}"] = "\n".join(terms) or declared
    for package in system_packages():
        texts[package] = read(Path("/usr/share/doc") / package / "copyright")
    return "".join(f"{'=' * 79}\n{name}\n{'=' * 79}\n{text}\n\n" for name, text in texts.items())


def libraries(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    from packaging.requirements import Requirement

    for needed in map(Requirement, metadata.requires(name) or ()):
        if needed.name.lower() not in found and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            found[needed.name.lower()] = metadata.distribution(needed.name)
            libraries(needed.name, found)
    return found


def system_packages() -> list[str]:
    """Those whose libraries PyInstaller has copied."""
    if not shutil.which("dpkg"):
        return []
    names = [
        Path(file).name for file in read(BUILD / "binaries.txt").splitlines() if file.startswith(("/lib", "/usr/lib"))
    ]
    owners = subprocess.run(["dpkg", "-S", *(f"*/{name}" for name in names)], capture_output=True, text=True).stdout
    packages = {line.partition(":")[0] for line in owners.splitlines()}
    return sorted(name for name in packages if (Path("/usr/share/doc") / name / "copyright").exists())


def debian_package(megabytes: float) -> Path:
    tree, version = BUILD / "debian", metadata.version("crosscut")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    shutil.rmtree(tree, ignore_errors=True)
    os.umask(0o022)
    shutil.copytree(APP, tree / "opt" / "crosscut", symlinks=True)
    for source, place in {
        HERE / "linux" / "crosscut.desktop": "usr/share/applications",
        HERE / "linux" / "crosscut.xml": "usr/share/mime/packages",
        ICON: "usr/share/icons/hicolor/scalable/apps",
    }.items():
        (tree / place).mkdir(parents=True)
        shutil.copyfile(source, tree / place / source.name)
    for folder in ("usr/bin", "DEBIAN"):
        (tree / folder).mkdir()
    for program in ("crosscut", "crosscut-cli"):
        (tree / "usr" / "bin" / program).symlink_to(f"/opt/crosscut/{program}")
    facts = {
        "version": version,
        "architecture": architecture,
        "kilobytes": round(megabytes * 1000),
        "libc": platform.libc_ver()[1],
    }
    (tree / "DEBIAN" / "control").write_text(read(HERE / "linux" / "control").format(**facts))
    package = DIST / f"crosscut_{version}_{architecture}.deb"
    subprocess.run(
        ["dpkg-deb", "--root-owner-group", "-Zgzip", "--build", tree, package], check=True, stdout=subprocess.DEVNULL
    )
    return package


def read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")


if __name__ == "__main__":
    main()
