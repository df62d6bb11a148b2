from typing import Annotated, Literal

from pydantic import Field

from ...data.sample import SampleSettings, missing_option
from ...options import Options, RuleText, VariableName, VariableNames, option
from ..clusters import ClusterView

RULES = {"mml": "Message length", "aic": "AIC", "aic3": "AIC3", "bic": "BIC", "caic": "CAIC", "icl": "ICL"}
Clusters = Literal["auto", "mml", "aic", "aic3", "bic", "caic", "icl"] | Annotated[int, Field(ge=1, le=50)]


class UnitSettings(SampleSettings):
    unit: VariableName = option(
        "Pool by",
        "Cluster units such as regions, by their people's answers. With none, respondents are clustered.",
        None,
    )
    missing: Literal["passive", "category", "drop"] = missing_option("passive")
    counts: bool = option(
        "Rows are counts",
        "Each row is a unit, and each variable counts one answer. Names that differ only after the last underscore, "
        "such as voted_yes and voted_no, belong to one question.",
        False,
        rare=True,
    )


class SearchSettings(UnitSettings):
    max_clusters: int = option("Most clusters", "The largest number of clusters to try.", 10, rare=True, ge=1, le=50)
    starts: int = option("Starts", "How many random starts compete.", 5, rare=True, ge=1, le=1000)
    as_published: bool = option(
        "As published",
        "Take the units of a cluster to have identical true shares, and choose by message length. This finds too "
        "many clusters when regions differ a little.",
        False,
        rare=True,
    )


class ChoiceSettings(SearchSettings):
    clusters: Clusters = option(
        "Clusters",
        "The rule that chooses how many, or a number. Automatic is message length for respondents, BIC for units.",
        "auto",
        shows="profiles",
        choices={"auto": "Automatic", **RULES},
    )


class MixtureSettings(ChoiceSettings):
    describe: VariableNames = option(
        "Also describe", "Further variables for the profiles. They do not shape the clusters.", (), shows="profiles"
    )


class MixtureView(ClusterView):
    compose_by: VariableName = option(
        "Compose by", "Show how a variable such as country falls into the clusters.", None, shows="composition"
    )
    most_answers: int = option(
        "Answers shown", "The figures show the answers that differ most between clusters.", 18, rare=True, ge=1, le=200
    )


class Rounds(Options):
    first: RuleText = option("First", "Choose the rows of the first solution, such as one survey round.", min_length=1)
    second: RuleText = option("Second", "Choose the rows of the second. They may be the same rows.", min_length=1)


class RoundSettings(SearchSettings, Rounds):
    pass


class ComparisonSettings(ChoiceSettings, RoundSettings):
    second_clusters: Clusters | None = option(
        "Second's clusters",
        "Another rule or number for the second solution.",
        None,
        rare=True,
        choices={None: "As the first", "auto": "Automatic", **RULES},
    )
