"""Bytes to text, for every reader."""

import chardet

from ...errors import CrosscutError


def decode(raw: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that was given or else detected."""
    encoding = encoding or chardet.detect(raw, max_bytes=max(len(raw), 1), prefer_superset=True)["encoding"]
    if encoding is None:
        raise CrosscutError("The file does not hold text. Check that its name ends as its format requires.")
    try:
        return raw.decode(encoding).removeprefix("\ufeff"), encoding
    except (LookupError, UnicodeError) as error:
        raise CrosscutError(f"The text cannot be read as {encoding} ({error}). Choose another encoding.") from None
