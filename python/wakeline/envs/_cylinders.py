"""Tasks for the lattice solver."""

from typing import Any

import numpy as np

from wakeline._cases import Case, refusal
from wakeline._readings import Array
from wakeline.envs._flow import FlowEnv

LIFT_WEIGHT = 0.2  # Rabault et al. 2019; without it, agents buy less drag with a steady lift


class _Cylinder(FlowEnv):
    """Steers one circle, to lower its drag and lift."""

    _solver = "lattice"
    _own_case = "cylinder.toml"
    _pictured = "vorticity"

    def __init__(
        self, case: Case | None, body: str | None, strength: float, **options: Any
    ) -> None:
        self._wanted, self._strength = body, strength
        super().__init__(case, **options)

    def _prepare(self) -> tuple[int, float]:
        bodies = self._case.get("body", {})
        circles = [name for name, body in bodies.items() if body["shape"] == "circle"]
        chosen = [name for name in circles if self._wanted in (None, name)]
        if len(chosen) != 1:
            raise refusal(f"the case has the circles {circles}", "name one with body=")
        self._name, self._body = chosen[0], bodies[chosen[0]]
        self._diameter: float = self._body["diameter"]
        return 1, 0.25 * self._diameter / self._speed

    def _spin(self, action: Array) -> None:
        surface_speed = self._strength * action[0] * self._speed
        usual = self._body["angular_velocity"]
        if isinstance(usual, str):
            raise refusal(f'body "{self._name}" spins by a formula', "give it a number, or none")
        spin = usual + 2 * surface_speed / self._diameter
        self.simulation.set_body(self._name, angular_velocity=spin)

    def _judge(self) -> tuple[float, dict[str, Any]]:
        series = self.simulation.series(f"bodies/{self._name}")
        cd, cl = float(series["cd"].mean()), float(series["cl"].mean())
        return -cd - LIFT_WEIGHT * abs(cl), {"cd": cd, "cl": cl}


class CylinderSpin(_Cylinder):
    """Spins a cylinder. The reward is −Cd − 0.2 |Cl|, and an action lasts 0.25 D/U.

    Args:
        body: The circle, if the case has several.
        max_spin: What an action of 1 adds to its surface's speed, over the reference speed.
        Others are those of `FlowEnv`.
    """

    def __init__(
        self,
        case: Case | None = None,
        *,
        body: str | None = None,
        max_spin: float = 1,
        **options: Any,
    ) -> None:
        super().__init__(case, body=body, strength=max_spin, **options)

    def _act(self, action: Array) -> None:
        self._spin(action)


class CylinderJets(_Cylinder):
    """Blows through one jet and sucks as much through another. The reward is `CylinderSpin`'s.

    A circle without jets is given a pair, 20° wide, at its top and bottom.

    Args:
        body: The circle, if the case has several.
        max_flow: The first jet's flow rate at an action of 1, over U D.
        Others are those of `FlowEnv`.
    """

    def __init__(
        self,
        case: Case | None = None,
        *,
        body: str | None = None,
        max_flow: float = 0.1,
        **options: Any,
    ) -> None:
        super().__init__(case, body=body, strength=max_flow, **options)

    def _prepare(self) -> tuple[int, float]:
        prepared = super()._prepare()
        jets = self._body.get("jet")
        if not jets:
            jets = {
                name: {"angle": angle, "arc": 20, "flow_rate": 0}
                for name, angle in (("top", 90), ("bottom", -90))
            }
            self._overrides[f'body."{self._name}".jet'] = jets
        if len(jets) != 2:
            raise refusal(f'body "{self._name}" has {len(jets)} jets', "give it two, or none")
        self._jets = list(jets)
        return prepared

    def _act(self, action: Array) -> None:
        flow_rate = self._strength * action[0] * self._speed * self._diameter
        for jet, sign in zip(self._jets, (1, -1), strict=True):
            self.simulation.set_jet(self._name, jet, sign * flow_rate)


class VibrationSuppression(CylinderSpin):
    """Spins a cylinder on a spring, to keep it still.

    The reward is −(rms offset / D) − 0.05 action². Observations add its offset over D and its
    velocity over U, each along x and y. The arguments are those of `CylinderSpin`.
    """

    _own_case = "vibration.toml"

    def _prepare(self) -> tuple[int, float]:
        prepared = super()._prepare()
        motion = self._body.get("motion", {})
        if motion.get("type") != "spring" or "angle" in motion["axes"]:
            raise refusal(
                f'body "{self._name}" cannot vibrate and spin', "give it a spring in x or y"
            )
        return prepared

    def _state(self) -> list[float]:
        body = self.simulation.body(self._name)
        return [*np.divide(body.offset, self._diameter), *np.divide(body.velocity, self._speed)]

    def _judge(self) -> tuple[float, dict[str, Any]]:
        series = self.simulation.series(f"bodies/{self._name}")
        squares = series["offset_x"] ** 2 + series["offset_y"] ** 2
        offset = float(np.sqrt(squares.mean())) / self._diameter
        info = super()._judge()[1] | {"offset": offset}
        return -offset - 0.05 * float(self._action[0]) ** 2, info
