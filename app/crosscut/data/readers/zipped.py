"""A survey inside a zip archive."""

import lzma
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from crosscut_analysis.work import Progress

from ...errors import CrosscutError, Notice, unknown
from ...words import listed
from ..source import Source
from .isolation import DAMAGED
from .limits import MOST_UNPACKED, require_unpacks_within
from .reading import Reading


def read_zipped(
    path: Path, source: Source, progress: Progress, suffixes: Sequence[str], read: Callable[[Path], Reading]
) -> Reading:
    """Without a choice, take the largest file of the format that comes first in `suffixes`."""
    with TemporaryDirectory() as folder:
        try:
            with ZipFile(path) as archive:
                require_unpacks_within(archive, MOST_UNPACKED)
                names = [name for name in archive.namelist() if not PurePosixPath(name).name.startswith((".", "~$"))]
                surveys = [name for name in names if _suffix(name) in suffixes]
                surveys.sort(key=lambda name: (suffixes.index(_suffix(name)), -archive.getinfo(name).file_size))
                if not surveys:
                    raise CrosscutError(f"The archive holds no survey. Zip a {listed(suffixes, 20, 'or')} file.")
                member = source.member or surveys[0]
                if member not in surveys:
                    raise unknown("survey in the archive called", member, surveys)
                if _suffix(member) == ".sas7bdat":
                    for name in (name for name in names if _suffix(name) == ".sas7bcat"):
                        _unpack(archive, name, Path(folder), progress)
                file = _unpack(archive, member, Path(folder), progress)
        except (BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeError) as error:
            raise CrosscutError(DAMAGED.format(detail=f" ({error})")) from None
        except RuntimeError as error:  # a password, or a rare way of compressing
            raise CrosscutError(f"The archive cannot be unpacked ({error}). Unpack it, and open the survey.") from None
        try:
            reading = read(file)
        except CrosscutError as error:
            raise error.at(member) from None
    data = reading.data
    if not source.member and len(surveys) > 1:
        data = data.with_notice(Notice(f"Read {member} from the archive, and not {listed(surveys[1:], 4, 'or')}."))
    # A catalogue that came out of the archive travels with it.
    choices = {**reading.choices, "member": member, "catalogue": source.catalogue}
    return Reading(data, choices, {**reading.offers, "member": surveys})


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _unpack(archive: ZipFile, name: str, folder: Path, progress: Progress) -> Path:
    """Only the last part of the name is kept, so that nothing lands outside the folder."""
    file = folder / Path(name.replace(":", "_")).name
    with archive.open(name) as packed, file.open("wb") as unpacked:
        while block := packed.read(1 << 20):
            progress.check()
            unpacked.write(block)
    return file
