"""Gymnasium environments for flow control. They need `pip install "wakeline[envs]"`.

>>> import gymnasium, wakeline.envs
>>> one = gymnasium.make("wakeline/CylinderJets-v0")
>>> many = gymnasium.make_vec("wakeline/CylinderSpin-v0", 8, case="my-cylinder.toml")
"""

from functools import partial

import gymnasium

from wakeline.envs._cylinders import CylinderJets, CylinderSpin, VibrationSuppression
from wakeline.envs._flow import FlowEnv
from wakeline.envs._steering import WakeSteering
from wakeline.envs._vector import ThreadedVectorEnv

__all__ = [
    "CylinderJets",
    "CylinderSpin",
    "FlowEnv",
    "ThreadedVectorEnv",
    "VibrationSuppression",
    "WakeSteering",
]

for _kind in (CylinderJets, CylinderSpin, VibrationSuppression, WakeSteering):
    gymnasium.register(
        f"wakeline/{_kind.__name__}-v0",
        entry_point=f"{__name__}:{_kind.__name__}",
        vector_entry_point=partial(ThreadedVectorEnv, _kind),
    )
