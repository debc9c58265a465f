"""Two people wade across a pool, as a tracker would report their feet. Writes walkers.png."""

import math

import matplotlib.pyplot as plt

import wakeline

WIDTH, HEIGHT = 9.6, 5.4
STRIDE, PERIOD, SWING = 1.2, 1.3, 0.45  # m, s, and the share of that in which a foot moves
WALKERS = [(1.2, 1.2, 0.25), (8.2, 3.6, 3.0)]  # where each starts, and the heading in radians

case = wakeline.example("floor")
case["water"]["carrier"] = [0, 0]
del case["body"]
pool = wakeline.Simulation(case)

while pool.time < 4.5:
    for person, (x, y, heading) in enumerate(WALKERS):
        for foot in (0, 1):
            strides, phase = divmod(pool.time / PERIOD + foot / 2 + 0.3 * person, 1)
            swung = (1 - math.cos(math.pi * min(phase / SWING, 1))) / 2
            ahead, aside = STRIDE * (strides + swung - foot / 2), 0.22 * (foot - 0.5)
            pool.send(
                "pointer",
                (x + ahead * math.cos(heading) - aside * math.sin(heading)) / WIDTH,
                (y + ahead * math.sin(heading) + aside * math.cos(heading)) / HEIGHT,
                id=2 * person + foot,
            )
    pool.run(1)

picture = pool.picture((1920, 1080))
plt.imsave("walkers.png", picture)
print(f"pixels: {picture.shape[1]} x {picture.shape[0]}")
