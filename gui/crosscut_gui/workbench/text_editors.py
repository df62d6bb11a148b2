"""Editors for settings that are typed."""

import re
from typing import Any

from PySide6.QtWidgets import QLineEdit

from crosscut.words import code_text, plain_code

from .editors import Editor


class TextEditor(Editor):
    def build(self) -> None:
        self.text = QLineEdit(maxLength=10_000)
        self.text.editingFinished.connect(self._announce)
        self.hold(self.text)

    def refresh(self) -> None:
        self.text.setPlaceholderText(self.context.hints.get(self.name, ""))
        if not self.text.isModified():
            self.text.setText(self.written())
            self.text.setCursorPosition(0)

    def written(self) -> str:
        return self.value or ""

    def read(self, text: str) -> Any:
        return text

    def _announce(self) -> None:
        if self.text.isModified():
            self.text.setModified(False)
            self.edited.emit(self.read(self.text.text()) or None)


class NumbersEditor(TextEditor):
    """One number or several, with commas or spaces between."""

    def written(self) -> str:
        return ", ".join(code_text(one) if isinstance(one, int | float) else str(one) for one in self.values)

    def read(self, text: str) -> Any:
        """What is not a number is passed on as typed, for the setting to refuse in its own words."""
        words = re.findall(r"[^\s,;]+", text.replace("−", "-"))
        return [plain_code(float(word)) if re.fullmatch(r"-?(\d{1,15}\.?\d*|\.\d+)", word) else word for word in words]
