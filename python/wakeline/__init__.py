"""Loads on bodies in a flow, and the wakes behind them.

>>> import wakeline
>>> simulation = wakeline.Simulation(wakeline.example("channel-cylinder"))
>>> simulation.run_until(5.0)
>>> drag = simulation.loads("cylinder").cd
"""

from wakeline import _native
from wakeline._cases import example
from wakeline._native import DivergenceError, Error, InputError, Snapshot, UnusableError
from wakeline._readings import (
    BodyState,
    BodyState3D,
    Loads,
    Loads3D,
    ProbeValues,
    Target,
    TurbineLoads,
    Validity,
)
from wakeline._results import Results, load
from wakeline._simulation import Simulation
from wakeline._studies import Convergence, Estimate, Sweep, converge, sweep

__version__ = _native.version
__all__ = [
    "BodyState",
    "BodyState3D",
    "Convergence",
    "DivergenceError",
    "Error",
    "Estimate",
    "InputError",
    "Loads",
    "Loads3D",
    "ProbeValues",
    "Results",
    "Simulation",
    "Snapshot",
    "Sweep",
    "Target",
    "TurbineLoads",
    "UnusableError",
    "Validity",
    "converge",
    "example",
    "load",
    "sweep",
]
