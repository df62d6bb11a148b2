"""The .crosscut file: a zip of manifest.json, recipe.toml and, unless they are only linked, the data files."""

import json
import shutil
import struct
import threading
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path, PureWindowsPath

from crosscut_analysis.work import Progress

from ..data.source import Source
from ..errors import CrosscutError
from ..files import replacing
from .project import Project
from .recipe import files_of, parse_recipe, recipe_text, relative_name, with_files
from .vault import Vault, digest, matches

FORMAT = 1
MOST_UNPACKED_BYTES = 50 * 10**9
_MOST_TEXT_BYTES = 50 * 10**6
_MANIFEST, _RECIPE = "manifest.json", "recipe.toml"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, RuntimeError)
_one_save_at_a_time = threading.Lock()  # so that an earlier save cannot finish after a later one


@dataclass(frozen=True)
class Opened:
    project: Project
    linked: bool = False  # whether the data lie outside the file
    problems: Sequence[str] = ()  # what could not be opened


class DataNotFound(CrosscutError):
    """The project is readable, but needs to be shown where a data file is."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


def save_project(project: Project, path: Path, vault: Vault, progress: Progress, linked: bool = False) -> None:
    folder = path.resolve().parent
    progress.report(f"Saving {path.name}")
    kept = {file: vault.keep(file, progress) for file in files_of(project)}
    if linked:
        names = {file: relative_name(lasting(file, vault, folder, progress), folder) for file in kept}
    else:
        names = {file: f"data/{number}/{file.name}" for number, file in enumerate(kept, 1)}
    files = {names[file]: one.checksum for file, one in kept.items()}
    manifest = {"format": FORMAT, "crosscut": version("crosscut"), "linked": linked, "files": files}
    with _one_save_at_a_time, replacing(path) as scratch:
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            # First and uncompressed, so that they can be rescued from a file that was cut short.
            archive.writestr(_MANIFEST, json.dumps(manifest, indent=1), zipfile.ZIP_STORED)
            archive.writestr(_RECIPE, recipe_text(with_files(project, names.__getitem__)), zipfile.ZIP_STORED)
            for file, one in () if linked else kept.items():
                with one.copy.open("rb") as data, archive.open(names[file], "w", force_zip64=True) as member:
                    digest(data, progress, member)
        progress.check()


def lasting(file: Path, vault: Vault, folder: Path, progress: Progress) -> Path:
    """A place where the data that the project has read will stay, for a link to point at.

    That is the file itself, unless it came out of a project or has changed since: then it gets a copy in `folder`.
    """
    kept = vault.keep(file, progress)
    if vault.owns(folder):
        return kept.copy
    if not vault.owns(file) and matches(file, kept.checksum, progress):
        return file
    copy = folder / file.name
    if copy.exists() and not matches(copy, kept.checksum, progress):
        copy = copy.with_stem(f"{file.stem}-{kept.checksum[:8]}")
    if not copy.exists():
        with replacing(copy) as scratch:
            shutil.copyfile(kept.copy, scratch)
    return copy


def open_project(path: Path, vault: Vault, progress: Progress, also_try: Sequence[Path] = ()) -> Opened:
    """Open whatever is intact. Data files are unpacked into the vault, or found by their checksums."""
    progress.report(f"Opening {path.name}")
    problems: list[str] = []
    try:
        texts, members = _contents(path, problems)
        try:
            manifest = json.loads(texts[_MANIFEST])
            checksums, linked, made_by = dict(manifest["files"]), bool(manifest["linked"]), int(manifest["format"])
        except (KeyError, ValueError, TypeError, RecursionError):
            problems.append("Its list of contents is damaged, or from a newer Crosscut, so the data are unchecked.")
            checksums, linked, made_by = {}, False, FORMAT
        if made_by > FORMAT:
            problems.insert(0, f"It was saved by a newer Crosscut (format {made_by}). Upgrade to open all of it.")
        project = _recipe(texts, members, problems)
        places = {
            name: _find(path, name.as_posix(), checksums.get(name.as_posix()), members, vault, progress, also_try)
            for name in files_of(project)
        }
    except OSError as error:
        raise CrosscutError(f"{path}: {error.strerror}. Check the name and folder of the project.") from error
    except CrosscutError as error:
        error.args = (" ".join([f"{path.name}:", *problems, str(error)]),)
        raise
    return Opened(with_files(project, places.__getitem__), linked, problems)


def _contents(path: Path, problems: list[str]) -> tuple[dict[str, bytes], list[str]]:
    """The manifest and recipe where they are intact, and the names of the other members."""
    texts = {}
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise CrosscutError(f"It would unpack to over {MOST_UNPACKED_BYTES // 10**9} GB, which is the limit.")
            for name in (_MANIFEST, _RECIPE):
                with suppress(*_DAMAGE), archive.open(name) as member:
                    texts[name] = member.read(_MOST_TEXT_BYTES)
            return texts, [name for name in archive.namelist() if name.startswith("data/")]
    except _DAMAGE:
        texts = _leading_members(path)
        problems.append("The file is damaged or cut short." if texts else "This is not a Crosscut project.")
        return texts, []


def _leading_members(path: Path) -> dict[str, bytes]:
    """A zip's index is at its end. Without it, walk the local headers (PKWARE's APPNOTE, section 4.3.7)."""
    header, texts = struct.Struct("<4s10xLL4xHH"), {}
    with path.open("rb") as file:
        for expected in (_MANIFEST, _RECIPE):
            signature, crc, size, name_size, extra_size = header.unpack(file.read(header.size).ljust(header.size))
            file.read(name_size + extra_size)
            if signature == b"PK\3\4" and zlib.crc32(text := file.read(min(size, _MOST_TEXT_BYTES))) == crc:
                texts[expected] = text
    return texts


def _recipe(texts: dict[str, bytes], members: list[str], problems: list[str]) -> Project:
    try:
        return parse_recipe(texts[_RECIPE].decode(), problems)
    except (KeyError, UnicodeError, CrosscutError) as error:
        cause = f" ({error})" if isinstance(error, CrosscutError) else ""
        if not members:
            raise CrosscutError(f"Nothing in it can be read{cause}. Open a backup.") from None
        problems.append(f"Its steps and analyses cannot be read{cause}, so only the data were opened.")
        return Project(Source(file=members[0]))


def _find(
    path: Path,
    name: str,
    checksum: str | None,
    members: list[str],
    vault: Vault,
    progress: Progress,
    also_try: Sequence[Path],
) -> Path:
    plain = PureWindowsPath(name).name  # only ever the last part, whichever slashes the name has
    if name in members:
        with suppress(*_DAMAGE), zipfile.ZipFile(path) as archive, archive.open(name) as member:
            if (kept := vault.take(member, plain, progress)).checksum == (checksum or kept.checksum):
                return kept.copy
    folder = path.resolve().parent
    # A name that could be a network share is not followed: opening a project must not reach out.
    places = [*also_try, *([] if name.startswith(("//", "\\\\")) else [folder / name]), folder / plain]
    for place in places:
        if place.is_file() and (checksum is None or matches(place, checksum, progress)):
            return place.resolve()
    other = next((place for place in places if place.is_file()), None)
    cause = f"{other} is not the file that it was saved with." if other else f"Its data file {plain} was not found."
    cause = f"Its copy of {plain} is damaged." if name in members and not other else cause
    raise DataNotFound(f"{cause} Put the original {plain} in the project's folder.", plain)
