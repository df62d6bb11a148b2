"""Word documents."""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm, Pt

from .presenting import Presented

_TEXT_WIDTH_MM = 170
_TWIPS_A_MM = 56.7


class WordDocument:
    def __init__(self) -> None:
        self._document = docx.Document()
        properties, section = self._document.core_properties, self._document.sections[0]
        properties.author = properties.comments = ""
        section.page_width, section.page_height = Mm(210), Mm(297)
        section.left_margin = section.right_margin = Mm((210 - _TEXT_WIDTH_MM) // 2)

    def heading(self, text: str, level: int) -> None:
        self._document.add_heading(_lawful(text), level)

    def paragraph(self, text: str, small: bool = False) -> None:
        self._document.add_paragraph().add_run(_lawful(text)).font.size = Pt(9) if small else None

    def picture(self, png: bytes, width_mm: float, caption: str) -> None:
        shape = self._document.add_picture(io.BytesIO(png), Mm(min(width_mm, _TEXT_WIDTH_MM)))
        if shape.height > Mm(220):
            shape.width, shape.height = Mm(shape.width.mm * 220 / shape.height.mm), Mm(220)
        self._document.paragraphs[-1].paragraph_format.keep_with_next = True
        self.paragraph(caption, small=True)

    def table(self, table: Presented) -> None:
        """With rules above, below and under the headings. It is written as XML, since python-docx takes ages a cell."""
        title = self._document.add_paragraph()
        title.add_run(_lawful(table.title)).bold = title.paragraph_format.keep_with_next = True
        letters = [min(max(map(len, [*column.heading.split(), *column.texts])), 36) + 3 for column in table.columns]
        half_points = int(min(max(18 * 100 / sum(letters), 11), 18))
        widths = [int(one * min(_TEXT_WIDTH_MM / sum(letters), 2) * _TWIPS_A_MM) for one in letters]
        sides = ["left" if column.decimals is None else "right" for column in table.columns]

        def row(texts: Sequence[str], head: bool) -> str:
            rule = f"<w:tcBorders>{_rule('bottom', 4)}</w:tcBorders>" * head
            cells = (
                f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{rule}</w:tcPr><w:p><w:pPr><w:spacing w:before="20" '
                f'w:after="20" w:line="240" w:lineRule="auto"/><w:jc w:val="{side}"/></w:pPr>'
                f"<w:r><w:rPr>{'<w:b/>' * head}"
                f'<w:sz w:val="{half_points}"/></w:rPr><w:t>{escape(_lawful(text))}</w:t></w:r></w:p></w:tc>'
                for text, width, side in zip(texts, widths, sides, strict=True)
            )
            return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * head}</w:trPr>{''.join(cells)}</w:tr>"

        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        margins = '<w:left w:w="50" w:type="dxa"/><w:right w:w="50" w:type="dxa"/>'
        rows = row([column.heading for column in table.columns], True) + "".join(row(one, False) for one in table.rows)
        title._p.addnext(
            parse_xml(
                f"<w:tbl {nsdecls('w')}><w:tblPr><w:tblBorders>{_rule('top', 8)}{_rule('bottom', 8)}</w:tblBorders>"
                f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
                f"<w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
            )
        )
        self.paragraph(table.note, small=True)

    def save(self, path: Path) -> None:
        self._document.save(str(path))


def _rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>'


def _lawful(text: str) -> str:
    """XML cannot hold control characters."""
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)
