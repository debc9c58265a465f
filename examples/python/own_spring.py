"""Your own structural model: a mass on a spring, stepped here, beside the built-in one."""

import math

import numpy as np

import wakeline

case = wakeline.example("vibrating-cylinder")  # of diameter, speed and density 1
case["domain"] = {"size": [16, 10], "spacing": 1 / 20}
case["body"]["cylinder"]["center"] = [5, 5]
case["time"] = {"end": 80}
built_in = wakeline.Simulation(case)
built_in.run()

spring = case["body"]["cylinder"]["motion"]
mass = spring["mass_ratio"] * math.pi / 4
stiffness = mass * (2 * math.pi / spring["reduced_velocity"]) ** 2
y, v = 0.0, 0.0

case = built_in.case  # with the time step that was chosen for the spring
case["body"]["cylinder"]["motion"] = {"type": "external", "max_offset": {"y": 1}, "max_speed": 2}
own = wakeline.Simulation(case)
dt = own.time_step
while own.steps < built_in.steps:
    y += v * dt
    v += (own.loads("cylinder").fy - stiffness * y) / mass * dt  # any force law can go here
    own.set_body("cylinder", offset=(0, y), velocity=(0, v))
    own.run(1)

for name, simulation in {"built-in": built_in, "own": own}.items():
    series = simulation.series("cylinder")
    print(f"{name} amplitude: {np.ptp(series['offset_y'][series['time'] > 60]) / 2:.4f} m")
