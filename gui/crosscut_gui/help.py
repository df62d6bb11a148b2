"""A page of help for each tab."""

from importlib.metadata import version
from importlib.resources import files

from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from crosscut.methods import METHODS
from crosscut.methods.writeup import wording
from crosscut.report.citations import in_full

from .widgets.basics import column, label, named, row

PAGES = ("Data", *dict.fromkeys(method.tab for method in METHODS.values()), "Figures")


class Help(QDialog):
    """It stays open beside the work."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Crosscut help")
        self.resize(820, 600)
        self.pages, self.text = named("Pages", QListWidget()), named("Help", QTextBrowser(openLinks=False))
        self.pages.addItems(PAGES)
        self.pages.setFixedWidth(130)
        self.pages.currentTextChanged.connect(self._read)
        self.text.document().setDocumentMargin(18)
        about = label(
            f"Crosscut {version('crosscut')} is free software under the MIT licence. It uses no network.", "faint"
        )
        self.setLayout(column(row(self.pages, self.text), about, margin=12))

    def show_page(self, tab: str) -> None:
        self.pages.setCurrentRow(PAGES.index(tab))
        self.show()
        self.raise_()

    def _read(self, tab: str) -> None:
        page = files("crosscut_resources").joinpath("help", f"{tab.lower()}.md").read_text("utf-8")
        methods = [method for method in METHODS.values() if method.tab == tab]
        sources = (f"- **{one.title}**: {' '.join(in_full(wording(one.name)['sources']))}\n" for one in methods)
        self.text.setMarkdown(page + "\n## Whom to cite\n\n" * bool(methods) + "".join(sources))
