"""Steps that change how answers are understood, not the answers."""

from dataclasses import replace
from typing import ClassVar

from ...errors import CrosscutError
from ...options import option
from ...words import code_text, listed
from ..dataset import Dataset
from ..kinds import with_kind
from ..variable import Kind, Variable
from .base import EachVariable
from .codes import codes_in, require_each_key_somewhere


class DeclareMissing(EachVariable):
    kind: ClassVar[str] = "missing"
    codes: tuple[int | float | str, ...] = option("Codes", "List the codes that are not answers.", min_length=1)

    def describe(self) -> str:
        return f"Treat {listed(map(code_text, self.codes))} as missing in {self.subject}"

    def apply(self, data: Dataset) -> Dataset:
        require_each_key_somewhere(list(self.codes), [data[name] for name in self.variables])
        return super().apply(data)

    def change(self, variable: Variable) -> Variable:
        codes = {code for key in self.codes for code in codes_in(key, variable)} - set(variable.gaps)
        declared = replace(variable, missing=variable.missing | codes)
        # Without its "Don't know" a list of answers may turn out to be a scale, but a choice of kind stands.
        was_guessed = with_kind(variable).kind == variable.kind
        return with_kind(declared) if was_guessed else declared


class DeclareReal(EachVariable):
    kind: ClassVar[str] = "real"
    codes: tuple[int | float | str, ...] = option("Codes", "List the codes that are real answers.", min_length=1)

    def describe(self) -> str:
        return f"Treat {listed(map(code_text, self.codes))} as real in {self.subject}"

    def change(self, variable: Variable) -> Variable:
        codes = {code for key in self.codes for code in codes_in(key, variable)} - set(variable.gaps)
        return replace(variable, missing=variable.missing - codes, real=variable.real | codes)

    def apply(self, data: Dataset) -> Dataset:
        require_each_key_somewhere(list(self.codes), [data[name] for name in self.variables])
        return super().apply(data)


class DeclareKind(EachVariable):
    kind: ClassVar[str] = "kind"
    to: Kind = option("Kind", "Say which kind: nominal, ordinal, numeric, text or date.")

    def describe(self) -> str:
        return f"Treat {self.subject} as {self.to}"

    def change(self, variable: Variable) -> Variable:
        if self.to == "date" and variable.kind != "date":
            raise CrosscutError(f"{variable.name} was not read as dates. Save it as a date column in the source file.")
        if self.to in ("ordinal", "numeric") and variable.holds_text:
            raise CrosscutError(f"{variable.name} holds text, which has no order. Recode its answers to numbers first.")
        return replace(variable, kind=self.to)
