"""What a simulation reads out, in SI units."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wakeline._cases import refusal

Array = NDArray[np.float64]
Vector = tuple[float, ...]


class Loads(NamedTuple):
    """On a body in a plane flow, per metre of span: N/m, N, and the drag and lift coefficients.

    It has the other names of `Loads3D` too, which unpacking leaves out.
    """

    fx: float
    fy: float
    torque: float
    cd: float
    cl: float

    @property
    def fz(self) -> float:
        return 0.0

    @property
    def torque_x(self) -> float:
        return 0.0

    @property
    def torque_y(self) -> float:
        return 0.0

    @property
    def torque_z(self) -> float:
        return self.torque

    @property
    def cs(self) -> float:
        return 0.0


class Loads3D(NamedTuple):
    """On a body in space: N, N m, and the coefficients of drag, lift and side force."""

    fx: float
    fy: float
    fz: float
    torque_x: float
    torque_y: float
    torque_z: float
    cd: float
    cl: float
    cs: float

    @property
    def torque(self) -> float:
        """About z, as in a plane flow."""
        return self.torque_z


class Validity(NamedTuple):
    """How far a body's loads can be trusted, and why."""

    verdict: Literal["resolved", "under-resolved", "two-dimensional"]
    reason: str


def validity_in(summary: dict[str, Any], body: str) -> Validity:
    """Reads a body's verdict from a run's summary."""
    bodies = summary.get("bodies", {})
    if body not in bodies:
        raise refusal(f'there is no body "{body}"', f"use one of {sorted(bodies)}")
    if "validity" not in bodies[body]:
        raise refusal("this summary has no verdict on its loads", "run its case.toml again")
    return Validity(bodies[body]["validity"], bodies[body]["validity_reason"])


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

    offset: Vector
    velocity: Vector


class BodyState(NamedTuple):
    """Where the last step left a body, in m and degrees from where its case places it."""

    offset: Vector
    angle: float
    velocity: Vector
    pending: Target | None


class BodyState3D(NamedTuple):
    """The same in three dimensions. `attitude` is its whole turn, as a quaternion (w, x, y, z)."""

    offset: Vector
    angle: float
    velocity: Vector
    pending: Target | None
    attitude: Vector
