"""A parameter study: the drag of the channel cylinder against the Reynolds number."""

import os
from concurrent.futures import ThreadPoolExecutor

from matplotlib import pyplot

import wakeline


def drag(reynolds: float) -> float:
    settings = {"fluid.reynolds": reynolds, "domain.spacing": 0.005}
    simulation = wakeline.Simulation(wakeline.example("channel-cylinder"), settings, threads=1)
    simulation.run()
    return float(simulation.summary()["bodies"]["cylinder"]["cd"]["mean"])


numbers = [20, 40, 60, 80, 100]
with ThreadPoolExecutor(os.cpu_count()) as pool:  # a run lets other threads work
    drags = list(pool.map(drag, numbers))

for number, cd in zip(numbers, drags, strict=True):
    print(f"Re {number}: Cd {cd:.3f}")
pyplot.plot(numbers, drags, "o-")
pyplot.xlabel("Reynolds number")
pyplot.ylabel("mean drag coefficient")
pyplot.savefig("drag.png")
