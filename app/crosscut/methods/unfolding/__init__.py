"""The Unfolding tab's methods: two that simulate, and two for the user's own ratings."""

from ...options import Options
from ..maps import ColourView
from ..method import AnyMethod, Method, ResultView
from . import ggum, recovery, simulator, single_peaked
from .items import ItemSettings

UNFOLDING: tuple[AnyMethod, ...] = (
    Method(
        name="simulation",
        title="Simulator",
        tab="Unfolding",
        purpose="Makes people who agree only with what is near them, and shows what four maps make of it.",
        settings=simulator.SimulationSettings,
        view=Options,
        fit=simulator.fit,
        report=simulator.report,
    ),
    Method(
        name="recovery",
        title="Recovery study",
        tab="Unfolding",
        purpose="Repeats the simulation over a grid of conditions, and measures how well each map finds the scale.",
        settings=recovery.RecoverySettings,
        view=Options,
        fit=recovery.fit,
        report=recovery.report,
    ),
    Method(
        name="single-peaked",
        title="Are my items single-peaked?",
        tab="Unfolding",
        purpose="Tells whether agreement with your items peaks along a scale, or only rises or falls.",
        settings=ItemSettings,
        view=ResultView,
        fit=single_peaked.fit,
        report=single_peaked.report,
    ),
    Method(
        name="ggum",
        title="Unfolding model (GGUM)",
        tab="Unfolding",
        purpose="Places single-peaked items and the people who rated them on one scale.",
        settings=ItemSettings,
        view=ColourView,
        fit=ggum.fit,
        report=ggum.report,
    ),
)
