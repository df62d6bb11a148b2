from typing import Annotated, Any, Literal

from pydantic import Field

from ...data.sample import SampleSettings, missing_option
from ...options import Options, RuleText, option
from ..maps import MapView


def rare_option() -> Any:
    about = "Answers given by a smaller share of the target are passive: they do not shape the axes."
    return option("Rare answers", about, 0.02, rare=True, ge=0, le=0.5)


class Pair(Options):
    target: RuleText = option("Target", "Choose the group whose inner divisions you want to see.", min_length=1)
    background: RuleText = option(
        "Background", "Choose the group to set against it. What also divides this group is played down.", min_length=1
    )


class GroupSettings(SampleSettings, Pair):
    """All that the two groups' covariances depend on."""

    missing: Literal["category", "passive", "drop"] = missing_option("category")
    dimensions: int = option("Dimensions", "How many axes to find.", 2, rare=True, ge=2, le=20)
    as_published: bool = option(
        "As published",
        "Follow the original article: each group is scaled on its own, and rare answers can take over an axis.",
        False,
        rare=True,
    )


class CategorySettings(GroupSettings):
    rare: float = rare_option()


class NumberSettings(GroupSettings):
    missing: Literal["passive", "drop"] = missing_option("drop")


class AlphaSetting(Options):
    alpha: Literal["held-out", "auto"] | Annotated[float, Field(ge=0, le=1e6)] | None = option(
        "Contrast α",
        "How strongly the background's variation is subtracted; at 0 it is ignored. Held-out takes the α that works "
        "best on respondents who were kept aside. The paper's rule maximises the contrast in the same respondents. "
        "Automatic is held-out, or the paper's rule for the published form.",
        None,
        choices={None: "Automatic", "held-out": "Held-out", "auto": "The paper's rule"},
    )


class CheckSettings(AlphaSetting):
    permutations: int = option(
        "Permutations",
        "How often to shuffle the two groups, to test the contrast.",
        0,
        rare=True,
        shows="check",
        ge=0,
        le=100_000,
    )
    bootstrap: int = option(
        "Bootstrap",
        "How many resamples to refit, for intervals of the loadings.",
        0,
        rare=True,
        shows="check",
        ge=0,
        le=10_000,
    )


class CmcaSettings(CheckSettings, CategorySettings):
    pass


class CpcaSettings(CheckSettings, NumberSettings):
    pass


class ContrastView(MapView):
    landmarks: int = option(
        "Key answers", "Mark where the people stand who gave the most telling answers.", 6, rare=True, ge=0, le=30
    )
    rank_by: Literal["across", "up"] = option(
        "Top nine on",
        "The axis whose nine most influential variables are coloured.",
        "across",
        rare=True,
        choices={"across": "Axis across", "up": "Axis up"},
    )
