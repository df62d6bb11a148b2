"""Saved lists of variables."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton

from crosscut.words import counted, listed

from ..session import Session
from .basics import Dialog, button, label, literal, named


def sets_button(
    session: Session, current: Callable[[], Sequence[str]], chosen: Callable[[Sequence[str]], None]
) -> QPushButton:
    """A menu that picks a saved set, saves the `current` variables as one, or deletes one."""
    made = button("Sets", look="menu", tooltip="Save these variables under a name, or pick a saved set.")
    menu = QMenu(made)

    def save(title: str, names: Sequence[str]) -> None:
        sets = {key: own for key, own in {**session.project.sets, title: tuple(names)}.items() if own}
        session.edit(f"{'Save' if names else 'Delete'} the set {title}", replace(session.project, sets=sets))

    def ask_name() -> None:
        names, dialog = list(current()), Dialog(made, "Save a set", "Save set", (420, 150))
        title = named("Name of the set", QLineEdit(placeholderText="Name of the set"))
        dialog.fill(label(f"{counted(len(names), 'variable')}: {listed(names)}", wrap=True), title, None)
        title.textChanged.connect(
            lambda text: dialog.say(
                "This replaces that set." * (text.strip() in session.project.sets), bool(text.strip())
            )
        )
        dialog.say("", ready=False)
        dialog.accepted.connect(lambda: save(title.text().strip(), names))
        dialog.open()

    def fill() -> None:
        menu.clear()
        sets = session.project.sets
        for title, names in sets.items():
            menu.addAction(literal(f"{title} ({len(names):,})"), partial(pick, title))
        menu.addSeparator()
        menu.addAction("Save as a set…", ask_name).setEnabled(bool(current()))
        if sets:
            deleting = menu.addMenu("Delete")
            for title in sets:
                deleting.addAction(literal(title), partial(save, title, ()))

    def pick(title: str) -> None:
        chosen([name for name in session.project.sets[title] if name in session.data.variables])

    menu.aboutToShow.connect(fill)
    made.setMenu(menu)
    return made
