"""Small pieces of English that messages share."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 6, joiner: str = "and") -> str:
    items = list(items)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def code_text(code: float | str) -> str:
    """A code as people write it: 5, not 5.0."""
    return code if isinstance(code, str) else f"{code:.15g}"


def plain_code(code: float | str) -> int | float | str:
    """A code as JSON and TOML should hold it."""
    return int(code) if isinstance(code, float) and code.is_integer() else code


def rounded(number: float) -> str:
    """Three significant digits, without an exponent for thousands."""
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
