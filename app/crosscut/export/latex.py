"""Tables for LaTeX."""

import re
import unicodedata

from .presenting import Presented

_ESCAPES = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "$%&_#{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
        **{
            "<": r"\textless{}",
            ">": r"\textgreater{}",
            "[": "{[}",
            "]": "{]}",
            "*": "{*}",
            "\xa0": "~",
            "`": r"\textasciigrave{}",
        },
        **{"−": "$-$", "≤": r"$\le$", "≥": r"$\ge$", "²": r"\textsuperscript{2}", '"': "''"},
    }
)
_LINE = r" \\ "
_LONG_TEXT, _PAGE_LETTERS, _PAGE_ROWS = 30, 78, 35


def latex_table(table: Presented) -> str:
    """A fragment to \\input. Long texts wrap, a wide table shrinks, and a long one breaks across pages."""
    widths = [max(map(len, [*column.heading.split(), *column.texts])) for column in table.columns]
    long = [width > _LONG_TEXT for width in widths]
    fixed = sum(width + 2 for width, wraps in zip(widths, long, strict=True) if not wraps)
    share = max((_PAGE_LETTERS - fixed) / max(sum(long), 1) - 3, 20) / _PAGE_LETTERS
    wrapping = rf">{{\raggedright\arraybackslash}}p{{{share:.2f}\linewidth}}"
    sides = ["l" if column.decimals is None else "r" for column in table.columns]
    kinds = (wrapping if wraps else side for side, wraps in zip(sides, long, strict=True))
    headings = (
        rf"\shortstack[{side}]{{{_LINE.join(map(escaped, column.heading.split()))}}}"
        if len(column.heading) > width + 2
        else escaped(column.heading)
        for column, side, width in zip(table.columns, sides, widths, strict=True)
    )
    head = [r"\toprule", " & ".join(headings) + _LINE, r"\midrule"]
    body = [*(" & ".join(map(escaped, row)) + _LINE for row in table.rows), r"\bottomrule"]
    columns, caption, note = (
        "".join(kinds),
        rf"\caption{{{escaped(table.title)}}}",
        rf"{{\footnotesize {escaped(table.note)}\par}}",
    )
    wide = fixed + sum(long) * (share * _PAGE_LETTERS + 2) > _PAGE_LETTERS
    if len(body) > _PAGE_ROWS:
        size = r"\tiny\setlength{\tabcolsep}{2pt}" if wide else r"\small"
        lines = [
            "{" + size,
            rf"\begin{{longtable}}{{{columns}}}",
            caption + _LINE,
            *head,
            r"\endfirsthead",
            *head,
            r"\endhead",
        ]
        lines += [*body, r"\end{longtable}}", note]
    else:
        tabular = [rf"\begin{{tabular}}{{{columns}}}", *head, *body, r"\end{tabular}"]
        tabular = [r"\resizebox{\linewidth}{!}{%", *tabular, "}"] if wide else tabular
        lines = [r"\begin{table}\centering\small", caption, *tabular, r"\par\smallskip", note, r"\end{table}"]
    needs = (
        r"% Needs \usepackage{array,booktabs,graphicx,longtable}; for scripts other than Latin, XeLaTeX or LuaLaTeX."
    )
    return "\n".join([needs, *lines, ""])


def escaped(text: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f]", " ", text).translate(_ESCAPES)
    # A Greek letter on its own is one of our symbols; inside a word it is somebody's language.
    return re.sub(
        r"(?<!\w)[αδηθρτχ](?![^\W\d²])", lambda found: f"$\\{unicodedata.name(found[0]).split()[-1].lower()}$", text
    )
