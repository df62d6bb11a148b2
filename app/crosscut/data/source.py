"""Which file to read, and how."""

from typing import Literal

from ..options import FileName, Options, VariableName, option


class Source(Options):
    """A recipe's `[data]` table. An import choice that is None is worked out from the file."""

    file: FileName = option("File", "Give the path of the survey file.", min_length=1)
    weight: VariableName = option("Weight", "The survey weight that analyses use unless they name another.", None)
    sampling_unit: VariableName = option("Sampling unit", "The cluster that each respondent was sampled in.", None)
    encoding: str | None = option("Encoding", "Change this if accents or other scripts look wrong.", None)
    separator: str | None = option("Separator", "What stands between columns.", None, min_length=1, max_length=1)
    decimal: Literal[".", ","] | None = option("Decimal mark", "Whether a half is written 0.5 or 0,5.", None)
    header_row: int | None = option("Names in row", "The row that holds the names of the variables.", None, ge=1)

    def for_reading(self) -> "Source":
        """Without the choices that leave the cells as they are."""
        return self.model_copy(update={"weight": None, "sampling_unit": None})
