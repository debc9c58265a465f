"""What a simulation reads out, in SI units."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Pair = tuple[float, float]


class Loads(NamedTuple):
    """On a body, per metre of span: N/m, N, and the drag and lift coefficients."""

    fx: float
    fy: float
    torque: float
    cd: float
    cl: float


class ProbeValues(NamedTuple):
    """At a probe, or over a sensor: m/s, and gauge Pa. `uz` is 0 in two dimensions."""

    ux: float
    uy: float
    uz: float
    pressure: float


class TurbineLoads(NamedTuple):
    """N, N m and aerodynamic W."""

    thrust: float
    torque: float
    power: float


class Target(NamedTuple):
    """Where the next step is to take a body, in m, and its wall's velocity on the way."""

    offset: Pair
    velocity: Pair


class BodyState(NamedTuple):
    """Where the last step left a body, in m and degrees from where its case places it."""

    offset: Pair
    angle: float
    velocity: Pair
    pending: Target | None
