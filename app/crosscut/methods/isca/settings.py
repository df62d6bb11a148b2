from typing import Annotated, Literal

from ...data.sample import SampleSettings, missing_option
from ...options import Options, Role, RuleText, VariableName, VariableNames, option


class Sides(Options):
    majority: RuleText = option(
        "Majority", "Choose the group whose subgroups serve as the yardstick.", section="1. Subgroups", min_length=1
    )
    minority: Annotated[str | tuple[str, ...], Role.RULES] = option(
        "Minority", "Choose the group to compare with it, or several.", min_length=1
    )


class SubgroupSettings(SampleSettings, Sides):
    variables: VariableNames = option(
        "Cluster on",
        "List what makes people socially similar, such as age, gender, education and income.",
        min_length=1,
    )
    clusters: int = option("Clusters", "How many subgroups to find. “How many?” helps you to choose.", 3, ge=2, le=20)
    scaling: Literal["standardised", "median", "raw"] | None = option(
        "Scale",
        "Standardising gives each variable the same say. Left raw, the one with the largest numbers decides. "
        "Automatic is standardised, or raw for the published form.",
        None,
        choices={None: "Automatic", "median": "Split at the median"},
    )
    fuzzifier: float = option(
        "Fuzzifier",
        "Near 1, each person belongs to one cluster; higher values share them out.",
        1.5,
        rare=True,
        ge=1.01,
        le=10,
    )
    starts: int = option("Starts", "How many random starts compete.", 20, rare=True, ge=1, le=1000)
    draws: int = option(
        "Draws", "How often everyone is assigned to a cluster at random.", 500, rare=True, ge=2, le=100_000
    )
    missing: Literal["drop"] = missing_option("drop")
    as_published: bool = option(
        "As published",
        "Follow the R package: raw variables, and one distance rule for the majority but another for the minority.",
        False,
        rare=True,
    )

    @property
    def scaling_used(self) -> str:
        return self.scaling or ("raw" if self.as_published else "standardised")


class ProfileSettings(SubgroupSettings):
    describe: VariableNames = option(
        "Also describe",
        "Further variables for the profiles. They do not shape the clusters.",
        (),
        section="2. Profiles",
        shows="profiles",
    )


class ModelSettings(SubgroupSettings):
    outcome: VariableName = option(
        "Outcome", "What the groups are compared on, inside each cluster.", None, section="3. Outcomes", shows="gaps"
    )
    predictors: Annotated[tuple[str, ...], Role.TERMS] = option(
        "Predictors", "What else explains the outcome. Nominal variables enter as dummies.", (), shows="coefficients"
    )
    references: Annotated[dict[str, float | str], Role.REFERENCES] = option(
        "Reference answers", "For a nominal predictor, the answer that the others are compared with.", {}
    )
    minority_indicator: bool = option(
        "Estimate the minority's gap", "Put membership of the minority into the model.", True, rare=True
    )


class IscaSettings(ModelSettings, ProfileSettings):
    pass
