"""The works that a methods text cites."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from ..words import listed


@cache
def _works() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files("crosscut_resources").joinpath("references.toml").read_text("utf-8"))


def in_text(keys: Iterable[str]) -> str:
    def one(work: dict[str, Any]) -> str:
        names = [author.partition(",")[0] for author in work["author"].split(" and ")]
        return f"{listed(names) if len(names) < 3 else names[0] + ' et al.'} {work.get('year', 'n.d.')}"

    return "; ".join(one(_works()[key]) for key in keys)


def in_full(keys: Iterable[str]) -> list[str]:
    def one(work: dict[str, Any]) -> str:
        place = (
            f"{work['journal']} {work['volume']}"
            if "journal" in work
            else work.get("publisher") or work["howpublished"]
        )
        return f"{work['author'].replace(' and ', '; ')} ({work.get('year', 'n.d.')}). {work['title']}. {place}."

    return sorted(one(_works()[key]) for key in set(keys))


def bibtex(keys: Iterable[str]) -> str:
    def one(key: str, work: dict[str, Any]) -> str:
        kind = "article" if "journal" in work else "book" if "publisher" in work else "misc"
        fields = (
            f"  {name} = {{{{{value}}}}}" if name == "title" else f"  {name} = {{{value}}}"
            for name, value in work.items()
        )
        return f"@{kind}{{{key},\n" + ",\n".join(fields).replace("&", r"\&") + "\n}\n"

    return "\n".join(one(key, _works()[key]) for key in sorted(set(keys)))
