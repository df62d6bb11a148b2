"""A folder of the data files that a project rests on, as they were when it first read them."""

import hashlib
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from uuid import uuid4

from crosscut_analysis.work import Progress

from ..errors import CrosscutError


@dataclass(frozen=True)
class Kept:
    copy: Path
    checksum: str  # SHA-256


class Vault:
    """With these copies a project can be saved whole, even after its source has been moved or overwritten."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._kept: dict[Path, Kept] = {}
        self._lock = threading.Lock()

    def owns(self, path: Path) -> bool:
        """Whether the file exists only here, and so will vanish with the vault."""
        return path.is_relative_to(self.folder)

    def keep(self, path: Path, progress: Progress) -> Kept:
        with self._lock:
            if path not in self._kept:
                try:
                    with path.open("rb") as file:
                        own = self.owns(path)
                        self._kept[path] = (
                            Kept(path, digest(file, progress)) if own else self.take(file, path.name, progress)
                        )
                except OSError as error:
                    raise CrosscutError(f"Could not keep a copy of {path}: {error.strerror}.") from error
            return self._kept[path]

    def take(self, stream: IO[bytes], name: str, progress: Progress) -> Kept:
        copy = self.folder / uuid4().hex[:12] / name
        copy.parent.mkdir(parents=True)
        with copy.open("wb") as file:
            kept = self._kept[copy] = Kept(copy, digest(stream, progress, file))
        return kept


def digest(stream: IO[bytes], progress: Progress, copy: IO[bytes] | None = None) -> str:
    """The stream's SHA-256, worked out while it is copied."""
    checksum = hashlib.sha256()
    while block := stream.read(1 << 20):
        progress.check()
        checksum.update(block)
        if copy:
            copy.write(block)
    return checksum.hexdigest()


def matches(file: Path, checksum: str, progress: Progress) -> bool:
    try:
        with file.open("rb") as stream:
            return digest(stream, progress) == checksum
    except OSError:
        return False
