"""Many environments on all cores."""

import os
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import SyncVectorEnv

from wakeline._cases import refusal
from wakeline.envs._flow import FlowEnv, Vector


class _Ahead(gymnasium.Wrapper[Vector, Vector, Vector, Vector]):
    """Takes its step early, in another thread, and hands it over when it is asked to step."""

    taken: Future[Any] | None = None
    is_over = False

    def reset(self, **arguments: Any) -> tuple[Vector, dict[str, Any]]:
        self.is_over = False
        return self.env.reset(**arguments)

    def step(self, action: Vector) -> Any:
        result = self.taken.result() if self.taken else self.env.step(action)
        self.taken, self.is_over = None, result[2] or result[3]
        return result


class ThreadedVectorEnv(SyncVectorEnv):
    """Steps `num_envs` environments of one `kind` side by side, in threads.

    They share their developed flows, and nothing is copied between processes. `options` are those
    of `kind`. Cores that would be left over go to the environments' `threads`.
    """

    def __init__(self, kind: type[FlowEnv], num_envs: int = 1, **options: Any) -> None:
        if num_envs < 1:
            raise refusal(f"cannot make {num_envs} environments", "ask for 1 or more")
        cores = len(os.sched_getaffinity(0))
        options.setdefault("threads", max(1, cores // num_envs))
        if "max_episode_steps" in options:  # as gymnasium.make_vec names it
            options["episode_length"] = options.pop("max_episode_steps")
        self._pool = ThreadPoolExecutor(min(cores, num_envs))
        self._members = [_Ahead(kind(**options)) for _ in range(num_envs)]
        super().__init__([partial(self._members.__getitem__, n) for n in range(num_envs)])

    def step(self, actions: Any) -> Any:
        """One that ended its episode in the step before is reset instead."""
        if np.shape(actions) != self.action_space.shape or not np.isfinite(actions).all():
            shape = self.action_space.shape
            raise refusal(
                f"the actions are {actions!r}", f"give finite numbers in the shape {shape}"
            )
        for member, action in zip(self._members, actions, strict=True):
            member.taken = None if member.is_over else self._pool.submit(member.env.step, action)
        try:
            return super().step(actions)
        finally:
            wait(member.taken for member in self._members if member.taken)

    def close_extras(self, **options: Any) -> None:
        self._pool.shutdown()
        super().close_extras(**options)
