"""What all the environments share."""

import operator
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from wakeline import Error, Simulation, UnusableError
from wakeline._cases import Case, FilePath, refusal
from wakeline._readings import Array
from wakeline._simulation import Device
from wakeline.envs._starts import find_starts

Vector = NDArray[np.float32]

BOUND = 100  # on observations, far beyond any flow that has not diverged
RAMP_STEPS = 16  # a whole batch of the lattice solver
FAILURE_COST = 10  # for each action that is left, so that no agent gains by ending an episode


class FlowEnv(gymnasium.Env[Vector, Vector]):
    """A case whose flow an agent steers.

    Actions lie from -1 to 1, and each is reached by a ramp over its interval. An observation has
    the velocity and pressure of each probe and then each sensor, over U and ρU² with U the
    reference speed; then anything that the task adds; then the last action.

    If the flow diverges or a body reaches its limit, the episode is terminated, with the reason in
    `info["error"]` and a cost of 10 for each action that was left.

    Args:
        case: A path or a dict; by default, the task's own. Its flow develops until `time.end`.
        overrides: As for `Simulation`.
        action_time: Simulated seconds to an action; by default, the task's own.
        episode_length: Actions until an episode is truncated.
        starts: How many developed flows a reset chooses from, by its seed. They lie 7 actions
            apart, and environments with the same case share them.
        cache: A folder that keeps them between processes.
        threads: Of the episodes. The flow develops on all cores.
        device: As for `Simulation`.
        render_mode: "rgb_array" draws the flow.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}  # noqa: RUF012 (as in the base)
    _solver: ClassVar[str]
    _own_case: ClassVar[str]
    _pictured: ClassVar[str]

    def __init__(
        self,
        case: Case | None = None,
        *,
        overrides: Mapping[str, object] | None = None,
        action_time: float | None = None,
        episode_length: int = 200,
        starts: int = 4,
        cache: FilePath | None = None,
        threads: int = 1,
        device: Device = "cpu",
        render_mode: str | None = None,
    ) -> None:
        if min(episode_length, starts) < 1 or not (action_time is None or 0 < action_time < 1e30):
            raise refusal("action_time, episode_length or starts is out of range", "give over 0")
        episode_length = operator.index(episode_length)
        self._source = Path(__file__).parent / "cases" / self._own_case if case is None else case
        self._overrides = dict(overrides or {})
        self._threads, self._device = threads, device
        self._episode_length = episode_length
        self.render_mode = render_mode

        given = Simulation(self._source, overrides, device=device, history=0)
        self._case, self._summary = given.case, given.summary()
        self._check_case()
        self._speed: float = self._summary["setup"]["reference_speed"]
        controls, usual_time = self._prepare()
        self._steps = max(1, round((action_time or usual_time) / given.time_step))

        time = self._case["time"]
        end = time["end"] if "end" in time else time["steps"] * given.time_step
        times = [end + 7 * n * self._steps * given.time_step for n in range(starts)]
        del given
        self._starts = find_starts(self._open(threads=0), times, Path(cache) if cache else None)
        self.simulation = self._open(threads)
        """The one that episodes run in."""

        self._action: Array = np.zeros(controls)
        for extreme in (1, -1):  # a refusal belongs here, not in the rewards
            self._act(self._action + extreme)
        self._actions_left = 0
        self._observation = self._observe()
        self.action_space = gymnasium.spaces.Box(-1, 1, (controls,), np.float32)
        self.observation_space = gymnasium.spaces.Box(-BOUND, BOUND, self._observation.shape)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """Starts an episode from one of the developed flows."""
        super().reset(seed=seed)
        start = self._starts.snapshots[self.np_random.integers(len(self._starts.snapshots))]
        try:
            self.simulation.restore(start)
        except UnusableError:
            self.simulation = self._open(self._threads)
            self.simulation.restore(start)
        self._action = np.zeros_like(self._action)
        self._actions_left = self._episode_length
        self._observation = self._observe()
        return self._observation, {}

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """Runs the flow for one action. The reward and `info` are over that interval."""
        wanted = np.asarray(action, float)
        if wanted.shape != self._action.shape or not np.isfinite(wanted).all():
            raise refusal(f"the action is {action!r}", f"give {self._action.size} finite numbers")
        if self._actions_left == 0:
            raise gymnasium.error.ResetNeeded("call reset() to start an episode")
        try:
            self._ramp_to(wanted.clip(-1, 1))
        except Error as error:
            cost, self._actions_left = FAILURE_COST * self._actions_left, 0
            return self._observation.copy(), -float(cost), True, False, {"error": str(error)}
        self._actions_left -= 1
        self._observation = self._observe()
        reward, info = self._judge()
        return self._observation, reward, False, self._actions_left == 0, info

    def render(self) -> Any:
        """The flow as RGB rows, if `render_mode` asks for it."""
        if self.render_mode != "rgb_array":
            return None
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        canvas = FigureCanvasAgg(Figure(figsize=(9.6, 4), layout="compressed"))
        self.simulation.plot(self._pictured, canvas.figure.subplots(), **self._cut())
        pixels, (width, height) = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3].copy()

    def _check_case(self) -> None:
        if self._case["solver"] != self._solver:
            raise refusal(
                f"{type(self).__name__} cannot run a {self._case['solver']} case",
                f'give one with solver = "{self._solver}"',
            )
        if not self._case.get("probe") and not self._case.get("sensor"):
            raise refusal("the case has nothing to observe", "give it probes or sensors")
        for key in {"steady_tolerance", "mean_tolerance"} & self._case["time"].keys():
            raise refusal("the case may stop within an episode", f"remove time.{key}")

    def _open(self, threads: int) -> Simulation:
        return Simulation(
            self._source, self._overrides, threads=threads, device=self._device, history=self._steps
        )

    def _ramp_to(self, action: Array) -> None:
        """A jump would fill the domain with sound."""
        for taken in range(0, self._steps, RAMP_STEPS):
            steps = min(RAMP_STEPS, self._steps - taken)
            self._act(self._action + (action - self._action) * (taken + steps) / self._steps)
            self.simulation.run(steps)
        self._action = action

    def _observe(self) -> Vector:
        points = [self.simulation.probe(name) for name in self._case.get("probe", ())]
        points += [self.simulation.sensor(name) for name in self._case.get("sensor", ())]
        scales = [self._speed] * 3 + [self._case["fluid"]["density"] * self._speed**2]
        flow = np.array(points) / scales
        if self._solver == "lattice":
            flow = np.delete(flow, 2, axis=1)
        values = np.concatenate([flow.ravel(), self._state(), self._action])
        return np.array(np.nan_to_num(values).clip(-BOUND, BOUND), np.float32)

    @abstractmethod
    def _prepare(self) -> tuple[int, float]:
        """Finds its parts in the case. Gives the size of an action, and its usual time."""

    @abstractmethod
    def _act(self, action: Array) -> None: ...

    @abstractmethod
    def _judge(self) -> tuple[float, dict[str, Any]]:
        """The reward and `info`, from the series, which cover the last action."""

    def _state(self) -> list[float]:
        """What is observed besides the flow."""
        return []

    def _cut(self) -> dict[str, float]:
        return {}
