"""Measuring a written figure against what a journal asks."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from PIL import Image

from ..words import listed
from .journals import Journal
from .layout import POINTS_A_MM

_WIDTHS = {
    "pdf": rb"/MediaBox \[ 0 0 ([\d.]+)",
    "eps": rb"%%HiResBoundingBox: \S+ \S+ ([\d.]+)",
    "svg": rb'<svg [^>]*width="([\d.]+)pt"',
}


def departures(file: Path, form: str, text_sizes: Collection[float], journal: Journal) -> Iterator[str]:
    if form not in journal.formats:
        yield f"The journal takes {listed(map(str.upper, journal.formats), joiner='or')}, not {form.upper()}."
    if form in _WIDTHS:
        content = file.read_bytes()
        [points] = re.findall(_WIDTHS[form], content)[:1]
        width_mm = float(points) / POINTS_A_MM
        if form == "pdf" and b"/Subtype /Type3" in content:
            yield "The file holds a Type 3 font, which journals refuse. Install a TrueType font for this script."
    else:
        with Image.open(file) as image:
            dpi = round(float(image.info["dpi"][0]))
            width_mm = image.width / dpi * 25.4
            if image.mode != "RGB" or image.info.get("compression", "tiff_lzw") != "tiff_lzw":
                yield "The file is not plain RGB, compressed without loss."
        if not journal.lowest_dpi <= dpi <= journal.highest_dpi:
            yield f"The file has {dpi} dpi, and the journal takes {journal.lowest_dpi} to {journal.highest_dpi}."
    yield from size_departures(width_mm, text_sizes, journal)


def size_departures(width_mm: float, text_sizes: Collection[float], journal: Journal) -> Iterator[str]:
    if abs(journal.width_near(width_mm) - width_mm) > 0.15:
        allowed = listed((f"{one:g}" for one in journal.widths_mm), joiner="or")
        allowed = allowed or f"{journal.narrowest_mm:g} to {journal.widest_mm:g}"
        yield f"The figure is {width_mm:.1f} mm wide, and the journal takes {allowed} mm."
    if wrong := [f"{size:g}" for size in sorted(text_sizes) if journal.text_pt(size) != size]:
        yield f"It has text of {listed(wrong)} pt; the journal takes {journal.smallest_pt:g} to {journal.largest_pt:g}."
