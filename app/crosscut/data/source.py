"""Which file to read, and how."""

from typing import Annotated, Literal

from ..options import FileName, Options, Role, VariableName, option


class Source(Options):
    """A recipe's `[data]` table. An import choice that is None is worked out from the file."""

    file: FileName = option("File", "Give the path of the survey file.", min_length=1)
    weight: VariableName = option("Weight", "The survey weight that analyses use unless they name another.", None)
    sampling_unit: VariableName = option("Sampling unit", "The cluster that each respondent was sampled in.", None)
    encoding: str | None = option("Encoding", "Change this if accents or other scripts look wrong.", None)
    separator: str | None = option("Separator", "What stands between columns.", None, min_length=1, max_length=1)
    decimal: Literal[".", ","] | None = option("Decimal mark", "Whether a half is written 0.5 or 0,5.", None)
    header_row: int | None = option(
        "Names in row", "The row that holds the names of the variables.", None, ge=1, le=1000
    )
    header_rows: int | None = option(
        "Header rows", "How many rows of names and questions come before the answers.", None, ge=1, le=10
    )
    date_order: Literal["dmy", "mdy"] | None = option("Dates", "Whether 01/02/2024 is in February or January.", None)
    text_scales: bool | None = option("Text scales", "Turn answers such as “Agree” into ordered codes.", None)
    sheet: str | int | None = option("Sheet", "The sheet with the answers, by name or by number from 1.", None)
    member: str | None = option("File in the zip", "The file in the archive that holds the answers.", None)
    catalogue: Annotated[str | None, Role.FILE] = option("Catalogue", "The .sas7bcat file with the labels.", None)
    variables: tuple[str, ...] | None = option("Variables", "Read only these variables.", None, min_length=1)

    def for_reading(self) -> "Source":
        """Without the choices that leave the cells as they are."""
        design = [name for name in (self.weight, self.sampling_unit) if name]
        variables = self.variables and tuple(dict.fromkeys([*self.variables, *design]))
        return self.model_copy(update={"weight": None, "sampling_unit": None, "variables": variables})
