"""Figures, tables and methods text for the clipboard."""

from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from crosscut.errors import CrosscutError
from crosscut.export.journals import Journal
from crosscut.export.tables import for_clipboard
from crosscut.report import Report
from crosscut.report.sheet import Sheet
from crosscut_analysis.work import Progress

from ..session import Session
from ..widgets.basics import Dialog, Item, button, label, message, named, row


def copy_figure(owner: QWidget, session: Session, sheet: Sheet, journal: Journal) -> None:
    def draw(progress: Progress) -> QImage:
        from crosscut.export.figures import png_of

        progress.report("Copying")
        return QImage.fromData(png_of(sheet, journal, 300)[0])

    def put(image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        session.told.emit("Copied the figure, as a picture at 300 dpi.")

    session.jobs.start(owner, draw, put, lambda error: _refuse(owner, error))


def copy_table(owner: QWidget, session: Session, report: Report, name: str) -> None:
    def put(forms: tuple[str, str]) -> None:
        content = QMimeData()
        content.setHtml(forms[0])
        content.setText(forms[1])
        QApplication.clipboard().setMimeData(content)
        session.told.emit("Copied the table.")

    session.jobs.start(owner, lambda _: for_clipboard(report, name), put, lambda error: _refuse(owner, error))


def _refuse(owner: QWidget, error: CrosscutError) -> None:
    message(owner.window(), "Not copied", str(error))


class WriteupDialog(Dialog):
    def __init__(self, parent: QWidget, report: Report, figure: str) -> None:
        super().__init__(parent, "Caption and methods text", "Copy all", (760, 600))
        text = report.text
        parts = {
            "Caption": text.caption(figure),
            "Methods": text.methods,
            "References": "\n".join(text.references),
            "BibTeX": text.bibtex,
        }
        self.texts = {
            title: named(title, QPlainTextEdit(words, readOnly=True, tabChangesFocus=True))
            for title, words in parts.items()
        }
        items: list[Item] = []
        for title, box in self.texts.items():
            copy = button("Copy", partial(QApplication.clipboard().setText, parts[title]), "link")
            items += [(row(label(title, "heading"), None, copy), 0), (box, 3 if title == "Methods" else 1)]
        self.fill(*items)
        self.accepted.connect(lambda: QApplication.clipboard().setText("\n\n".join(parts.values())))
