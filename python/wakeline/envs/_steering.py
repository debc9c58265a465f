"""A task for the wind solver."""

import math
from typing import Any

from wakeline._cases import Case, refusal
from wakeline._readings import Array
from wakeline.envs._flow import FlowEnv


class WakeSteering(FlowEnv):
    """Yaws every `disk` turbine, in the case's order, to raise the farm's power.

    The reward is that power over ½ρU³ times the disks' area. An action lasts 2 D/U.

    Args:
        max_yaw: The degrees that an action of 1 adds to a turbine's yaw in the case.
        Others are those of `FlowEnv`.
    """

    _solver = "wind"
    _own_case = "farm.toml"
    _pictured = "speed"

    def __init__(self, case: Case | None = None, *, max_yaw: float = 30, **options: Any) -> None:
        self._max_yaw = max_yaw
        super().__init__(case, **options)

    def _prepare(self) -> tuple[int, float]:
        named = self._case.get("turbine", {})
        self._turbines = {
            name: named.get(name) or self._case["farm"] for name in self._summary["turbines"]
        }
        if {turbine["model"] for turbine in self._turbines.values()} != {"disk"}:
            raise refusal("only disks can be steered", 'give the case turbines of model = "disk"')
        diameters = [turbine["diameter"] for turbine in self._turbines.values()]
        area = sum(math.pi / 4 * diameter**2 for diameter in diameters)
        self._wind_power: float = self._case["fluid"]["density"] / 2 * area * self._speed**3
        return len(diameters), 2 * max(diameters) / self._speed

    def _act(self, action: Array) -> None:
        for (name, turbine), share in zip(self._turbines.items(), action, strict=True):
            self.simulation.set_yaw(name, turbine.get("yaw", 0) + self._max_yaw * share)

    def _judge(self) -> tuple[float, dict[str, Any]]:
        power = float(self.simulation.series("farm")["power"].mean())
        return power / self._wind_power, {"power": power}

    def _cut(self) -> dict[str, float]:
        return {"z": next(iter(self._summary["turbines"].values()))["hub"][2]}
