from typing import Literal

from ...options import option
from ..maps import MapView


class ScalingView(MapView):
    groups: Literal["none", "means", "concentration", "confidence"] = option(
        "Groups",
        "For each colour: its mean; an ellipse that would hold 86% of a normal cloud; or a 95% ellipse for its mean.",
        "none",
        shows="map",
        choices={"none": "Points only", "concentration": "Concentration ellipses", "confidence": "Confidence ellipses"},
    )
    labels: int = option(
        "Labels", "How many to label, by their contribution to the two axes.", 16, rare=True, ge=0, le=200
    )
