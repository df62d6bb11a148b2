"""Bytes to text, for every reader."""

from ...errors import CrosscutError


def detect(raw: bytes) -> str:
    import chardet

    encoding = chardet.detect(raw, max_bytes=max(len(raw), 1), prefer_superset=True)["encoding"]
    if encoding is None:
        raise CrosscutError("The file does not hold text. Check that its name ends as its format requires.")
    return encoding


def unreadable(encoding: str | None, error: Exception) -> CrosscutError:
    return CrosscutError(f"The text cannot be read as {encoding or 'declared'} ({error}). Choose another encoding.")
