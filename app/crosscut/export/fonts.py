"""Finding fonts for a page's text, and measuring it. Lengths are in printer's points."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from matplotlib import font_manager
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # it complains of each font that has no bold
LEADING = 1.22
_SCRIPTS = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "HANGUL": "CJK", "IDEOGRAPHIC": "CJK", "FULLWIDTH": "CJK"}


@dataclass(frozen=True)
class Type:
    """Later families supply the letters that earlier ones lack."""

    families: tuple[str, ...]
    size: float
    bold: bool = False
    lacking: str = ""

    @property
    def properties(self) -> FontProperties:
        return FontProperties(family=list(self.families), size=self.size, weight="bold" if self.bold else "normal")

    def printable(self, text: str) -> str:
        return "".join("□" if letter in self.lacking else letter if _is_drawn(letter) else " " for letter in text)

    def width(self, text: str) -> float:
        return max(_width(self, line) for line in text.split("\n"))

    def height(self, text: str) -> float:
        return (text.count("\n") + 1) * self.size * LEADING if text else 0

    def wrapped(self, text: str, width: float, most_lines: int = 3) -> str:
        """Broken between words, or inside one that is too long. What does not fit gives way to an ellipsis."""
        lines, rest = list[str](), text.replace("\n", " ").strip()
        while self.width(rest) > width and len(rest) > 1:
            last = len(lines) == most_lines - 1
            fits = max(int(len(rest) * width / self.width(rest)) + 4, 2)
            while fits > 1 and self.width(rest[:fits] + "…" * last) > width:
                fits -= 1
            if last:
                return "\n".join([*lines, rest[:fits].rstrip() + "…"])
            cut = rest.rfind(" ", 1, fits + 1)
            cut = fits if cut < 0 else cut
            if (bracket := rest.rfind(" (", 0, cut)) > 0 and self.width(rest[bracket:]) <= width:
                cut = bracket
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:].lstrip()
        return "\n".join([*lines, rest])


def families_for(texts: Iterable[str]) -> tuple[tuple[str, ...], str]:
    """The families that cover these texts, and the letters that no installed font has."""
    families = [_main_family(), "DejaVu Sans"]
    lacking = {letter for letter in set("".join(texts)) if _is_drawn(letter) and letter != "\n"}
    for family in families:
        lacking -= _covered(font_manager.findfont(FontProperties(family=[family])), lacking)
    for file in _system_fonts() if lacking else ():
        if covered := _covered(file, lacking):
            font_manager.fontManager.addfont(file)  # it may be newer than matplotlib's list
            families.append(font_manager.get_font(file).family_name)
            if not (lacking := lacking - covered):
                break
    return tuple(families), "".join(sorted(lacking))


def lack_of_fonts(letters: str) -> str:
    first_words = (unicodedata.name(letter, "SYMBOLS").split()[0] for letter in letters)
    scripts = dict.fromkeys(_SCRIPTS.get(word, word) for word in first_words)
    fonts = ", ".join(f"Noto Sans {script if script == 'CJK' else script.title()}" for script in list(scripts)[:3])
    return f"No installed font has “{letters[:8]}”, so boxes stand in their place. Install a font such as {fonts}."


@cache
def _main_family() -> str:
    """Arial, which journals ask for, or else a font of our own with the same widths, so that pages agree everywhere."""
    for file in Path(str(files("crosscut_resources"))).glob("fonts/*.ttf"):
        font_manager.fontManager.addfont(file)
    return "Arial" if "Arial" in font_manager.get_font_names() else "Liberation Sans"


def _is_drawn(letter: str) -> bool:
    return letter == "\n" or unicodedata.category(letter) not in ("Cc", "Cs", "Zl", "Zp")


def _system_fonts() -> Iterator[str]:
    """Plain faces first, and of those TrueType ones, which a PDF embeds best."""

    def rank(file: str) -> tuple[bool, bool, bool, str]:
        name = Path(file).stem.lower()
        return (
            any(word in name for word in ("bold", "italic", "oblique", "light", "black", "thin")),
            not file.lower().endswith(".ttf"),
            "sans" not in name,
            name,
        )

    return (file for file in sorted(font_manager.findSystemFonts(), key=rank) if "lastresort" not in file.lower())


def _covered(file: str, letters: set[str]) -> set[str]:
    with suppress(OSError, RuntimeError):  # a broken font, or one of pictures
        font = font_manager.get_font(file)
        if font.scalable:
            return {letter for letter in letters if font.get_char_index(ord(letter))}
    return set()


@lru_cache(maxsize=8192)
def _width(type: Type, line: str) -> float:
    return (
        _renderer().get_text_width_height_descent(type.printable(line), type.properties, False)[0] / 10 if line else 0
    )


@cache
def _renderer() -> RendererAgg:
    return RendererAgg(1, 1, 720)
