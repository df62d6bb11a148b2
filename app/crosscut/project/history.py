"""Undo and redo: a list of whole projects, so that no edit needs an inverse."""

from .project import Project


class History:
    def __init__(self, project: Project) -> None:
        self._states = [("", project)]  # each with the name of the edit that led to it
        self._now = 0

    @property
    def project(self) -> Project:
        return self._states[self._now][1]

    @property
    def to_undo(self) -> str:
        """The name of the edit that `undo` would take back; empty if there is none."""
        return self._states[self._now][0]

    @property
    def to_redo(self) -> str:
        return self._states[self._now + 1][0] if self._now + 1 < len(self._states) else ""

    def record(self, edit: str, project: Project) -> None:
        if project != self.project:
            self._now += 1
            self._states[self._now :] = [(edit, project)]

    def amend(self, project: Project) -> None:
        """Make a follow-up part of the last edit."""
        self._states[self._now] = (self.to_undo, project)

    def undo(self) -> None:
        self._now = max(self._now - 1, 0)

    def redo(self) -> None:
        self._now = min(self._now + 1, len(self._states) - 1)
