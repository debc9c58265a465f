"""What it costs to drive a simulation from Python."""

import time
from pathlib import Path

import wakeline
from wakeline.envs import CylinderSpin

STEPS = 20_000


def time_calls(case: Path, threads: int, steps: int) -> float:
    """Steps a second, with the loads, both probes and a sensor read after each call."""
    simulation = wakeline.Simulation(case, threads=threads, device="cpu")
    simulation.add_sensor("wake", center=(0.4, 0.2), size=(0.05, 0.05))
    start = time.perf_counter()
    for _ in range(STEPS // steps):
        simulation.run(steps)
        simulation.loads("cylinder")
        simulation.probe("front")
        simulation.probe("back")
        simulation.sensor("wake")
    return STEPS / (time.perf_counter() - start)


def reset_in_steps(case: Path, threads: int) -> float:
    """An environment's reset, over the time of a step in a batch."""
    env = CylinderSpin(case, threads=threads)
    start = time.perf_counter()
    for seed in range(200):
        env.reset(seed=seed)
    middle = time.perf_counter()
    env.simulation.run(STEPS // 4)
    return (middle - start) / 200 / ((time.perf_counter() - middle) / (STEPS // 4))


def memory_growth() -> int:
    """In kB, over a million rounds of steering, stepping and reading that follow a warm-up."""
    settings = {"domain.spacing": 0.01, "fluid.reynolds": 40, "time.end": 1, "time.average_from": 0}
    simulation = wakeline.Simulation(wakeline.example("channel-cylinder"), settings, threads=1)

    def resident_after(rounds: int) -> int:
        for n in range(rounds):
            simulation.set_body("cylinder", angular_velocity=n % 2)
            simulation.run(1)
            simulation.loads("cylinder")
            simulation.probe("back")
            if n % 1000 == 0:
                simulation.field("ux")
                simulation.series("cylinder")
                simulation.snapshot()
        return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0])

    warm = resident_after(100_000)
    return resident_after(1_000_000) - warm
