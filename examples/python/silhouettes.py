"""A camera's mask of someone who wades with swinging arms. Writes silhouettes.png."""

import math

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import wakeline

# The centres of the camera's pixels on the floor, in metres. Its rows run from the top.
x, y = np.meshgrid((np.arange(320) + 0.5) * 0.03, 5.4 - (np.arange(180) + 0.5) * 0.03)


def camera(time: float) -> NDArray[np.bool_]:
    """Stands in for a depth camera's threshold, or a segmentation model."""
    ahead, aside = x - 2 - 1.2 * time, y - 2.7
    body = np.hypot(ahead / 0.16, aside / 0.26) < 1
    swing = 0.8 * math.sin(5 * time)
    arms = (abs(ahead - swing * aside) < 0.06) & (np.hypot(ahead, aside) < 0.6)
    return np.asarray(body | arms)


case = wakeline.example("floor")
case["water"]["carrier"] = [0, 0]
del case["body"]
pool = wakeline.Simulation(case)

while pool.time < 3.5:
    pool.send_mask(camera(pool.time))
    pool.run(2)  # a camera of 30 frames a second

plt.imsave("silhouettes.png", pool.picture())
under_the_body = pool.field("ux")[270, round(100 * (2 + 1.2 * pool.time))]
print(f"speed of the water there, in m/s: {under_the_body:.2f}")
