"""Time Wakeline against lbmpy, against a bare wavefront kernel, and against its own plainer cases.

Run it with `make benchmark ARGS="..."`. The programs take turns, and each ratio compares
neighbouring runs, so that a machine whose speed drifts favours neither side.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import driving
import watching

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "build"

CHANNEL_CELLS = (880, 164)
VIBRATING_CELLS = (1024, 512)
SPACE_CELLS = (256, 256, 256)
WIND_CELLS = (128, 128, 128)
ROW_CELLS = (768, 112, 31)
DISK_CELLS = (144, 96, 96)
NESTED_CELLS = (56, 32, 32)
UNNESTED_CELLS = (224, 128, 128)
FLOOR_CELLS = (960, 540)
WAVEFRONT_STEPS = 3200
WAVEFRONT_DEPTH = 16


@dataclass
class Comparison:
    """Rates in million cell updates a second (MLUPS), one pair for each round."""

    case: str
    cells: tuple[int, ...]
    threads: int
    peer: str
    our_rates: list[float] = field(default_factory=list)
    peer_rates: list[float] = field(default_factory=list)

    def row(self) -> list[str]:
        pairs = zip(self.our_rates, self.peer_rates, strict=True)
        return [
            self.case,
            " x ".join(map(str, self.cells)),
            str(self.threads),
            median_and_range(self.our_rates, decimals=0),
            self.peer,
            median_and_range(self.peer_rates, decimals=0),
            median_and_range([ours / theirs for ours, theirs in pairs], decimals=3),
        ]


def median_and_range(values: Sequence[float], decimals: int) -> str:
    median, low, high = statistics.median(values), min(values), max(values)
    return f"{median:.{decimals}f} ({low:.{decimals}f}-{high:.{decimals}f})"


def output_of(command: Sequence[object], threads: int) -> str:
    words = [str(word) for word in command]
    environment = os.environ | {"OMP_NUM_THREADS": str(threads)}
    result = subprocess.run(words, env=environment, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{' '.join(words)} failed with status {result.returncode}:\n{result.stderr}")
    return result.stdout


def time_wakeline(comparison: Comparison, *options: object, ranks: int = 1) -> float:
    case, threads = comparison.case, comparison.threads
    command = [BUILD / "wakeline", "bench", case, *options, "--threads", threads, "--json"]
    if ranks > 1:
        command = ["mpiexec", "-n", ranks, *command]
    result = json.loads(output_of(command, threads))[case]
    if tuple(result["cells"]) != comparison.cells:
        sys.exit(f"Wakeline ran {case} on {result['cells']} cells, its peer on {comparison.cells}")
    return 1e-6 * float(result["cell_updates_per_second"])


def time_peer(command: Sequence[object], threads: int) -> float:
    """Both peers end with a line that starts with their MLUPS."""
    return float(output_of(command, threads).splitlines()[-1].split()[0])


def compare_lattice(side: int, threads: int, rounds: int) -> list[Comparison]:
    box = Comparison("box", (side, side), threads, "lbmpy")
    cylinder = Comparison("cylinder", (side, side), threads, "lbmpy")
    lbmpy = [sys.executable, HERE / "lbmpy_peer.py", "trt", threads, side, side]

    # The bare kernel needs twice its depth in rows for each thread.
    channel_threads = min(threads, CHANNEL_CELLS[1] // (2 * WAVEFRONT_DEPTH))
    channel = Comparison("channel", CHANNEL_CELLS, channel_threads, "wavefront")
    wavefront = [BUILD / "wavefront", *CHANNEL_CELLS, WAVEFRONT_STEPS, WAVEFRONT_DEPTH]

    vibrating = Comparison("vibrating", VIBRATING_CELLS, threads, "itself, held")
    held = Comparison("held", VIBRATING_CELLS, threads, "")

    for number in range(1, rounds + 1):
        print(f"lattice, round {number} of {rounds}", file=sys.stderr)
        box.our_rates.append(time_wakeline(box, "--cells", side))
        lbmpy_rate = time_peer(lbmpy, threads)
        box.peer_rates.append(lbmpy_rate)
        cylinder.peer_rates.append(lbmpy_rate)
        cylinder.our_rates.append(time_wakeline(cylinder, "--cells", side))
        channel.our_rates.append(time_wakeline(channel))
        channel.peer_rates.append(time_peer(wavefront, channel_threads))
        vibrating.our_rates.append(time_wakeline(vibrating))
        vibrating.peer_rates.append(time_wakeline(held))
    return [box, cylinder, channel, vibrating]


def compare_space(threads: int, rounds: int) -> list[Comparison]:
    """D3Q27 against lbmpy with the same collision."""
    groups = {
        collision: [Comparison(name, SPACE_CELLS, threads, f"lbmpy, {collision}") for name in names]
        for collision, names in [
            ("cumulant", ["box-3d", "sphere", "box-3d-parametrised"]),
            ("trt", ["box-3d-trt"]),
        ]
    }
    for number in range(1, rounds + 1):
        print(f"space, round {number} of {rounds}", file=sys.stderr)
        for collision, group in groups.items():
            lbmpy = [sys.executable, HERE / "lbmpy_peer.py", collision, threads, *SPACE_CELLS]
            lbmpy_rate = time_peer(lbmpy, threads)
            for each in group:
                each.our_rates.append(time_wakeline(each))
                each.peer_rates.append(lbmpy_rate)
    return [each for group in groups.values() for each in group]


def compare_ranks(threads: int, rounds: int) -> list[Comparison]:
    """Ranks of one thread each, against as many threads."""
    ranks = Comparison("sphere", SPACE_CELLS, 1, f"{threads} threads for {threads} ranks")
    for _ in range(rounds):
        ranks.our_rates.append(time_wakeline(ranks, ranks=threads))
        ranks.peer_rates.append(time_wakeline(Comparison("sphere", SPACE_CELLS, threads, "")))
    return [ranks]


def compare_collisions(threads: int, rounds: int) -> list[Comparison]:
    """Central moments, without and with Smagorinsky's viscosity, against TRT."""
    trt = Comparison("channel", CHANNEL_CELLS, threads, "")
    names = ("channel-central", "channel-eddies")
    comparisons = [Comparison(name, CHANNEL_CELLS, threads, "channel") for name in names]
    for _ in range(rounds):
        for each in comparisons:
            each.our_rates.append(time_wakeline(each))
            each.peer_rates.append(time_wakeline(trt))
    return comparisons


def compare_wind(threads: int, rounds: int) -> list[Comparison]:
    """Each case against the one that lacks its feature."""
    comparisons = [
        Comparison("wind", WIND_CELLS, threads, "wind-smagorinsky"),
        Comparison("wind-tunnel", WIND_CELLS, threads, "wind"),
        Comparison("wind-hill", WIND_CELLS, threads, "wind"),
        Comparison("wind-upwind", WIND_CELLS, threads, "wind"),
        Comparison("wind-row", ROW_CELLS, threads, "wind"),
        Comparison("wind-nested", NESTED_CELLS, threads, "wind-unnested"),
    ]
    for number in range(1, rounds + 1):
        print(f"wind, round {number} of {rounds}", file=sys.stderr)
        for each in comparisons:
            each.our_rates.append(time_wakeline(each))
            cells = UNNESTED_CELLS if each.peer == "wind-unnested" else WIND_CELLS
            each.peer_rates.append(time_wakeline(Comparison(each.peer, cells, threads, "")))
    return comparisons


def time_passes(case: str, threads: int) -> dict[str, dict[str, float]]:
    command = [BUILD / "wakeline", "bench", case, "--threads", threads, "--json"]
    result = json.loads(output_of(command, threads))[case]
    return {name: times for name, times in result.items() if isinstance(times, dict)}


def compare_water(threads: int, rounds: int) -> list[Comparison]:
    """A step, with its 1080p picture, against lattice updates, red-black and a crowded floor."""
    step = Comparison("water", FLOOR_CELLS, threads, "wavefront, depth 1")
    projection = Comparison("water, projection", FLOOR_CELLS, threads, "itself, red-black")
    crowds = {
        f"water-{kind}": Comparison(f"water, 20 {kind}", FLOOR_CELLS, threads, "itself, empty")
        for kind in ("cursors", "blobs")
    }

    def rate(times: dict[str, float]) -> float:
        return 1e-3 * math.prod(FLOOR_CELLS) / times["median_ms"]

    for number in range(1, rounds + 1):
        print(f"water, round {number} of {rounds}", file=sys.stderr)
        step.peer_rates.append(time_peer([BUILD / "wavefront", 4096, 4096, 48, 1], threads))
        passes = time_passes("water", threads)
        step.our_rates.append(rate(passes["step"]))
        projection.our_rates.append(rate(passes["projection"]))
        projection.peer_rates.append(rate(time_passes("water-red-black", threads)["projection"]))
        for name, crowd in crowds.items():
            crowd.our_rates.append(rate(time_passes(name, threads)["step"]))
            crowd.peer_rates.append(step.our_rates[-1])
    return [step, projection, *crowds.values()]


def compare_studio(threads: int, rounds: int) -> list[Comparison]:
    """A run that a page watches, against the same steps in a batch."""
    comparisons = []
    for example, cells in [("channel-cylinder", CHANNEL_CELLS), ("actuator-disk", DISK_CELLS)]:
        case = HERE.parent / "examples" / f"{example}.toml"
        watched = Comparison(f"{example}, watched", cells, threads, "batch")
        stalled = Comparison(f"{example}, page stalled", cells, threads, "batch")
        for number in range(1, rounds + 1):
            for each in (watched, stalled):
                steps, rate, frames = watching.time_studio(case, threads, each is stalled)
                print(f"{each.case}, round {number}: {frames:.0f} frames/s", file=sys.stderr)
                each.our_rates.append(1e-6 * math.prod(cells) * rate)
                each.peer_rates.append(
                    1e-6 * math.prod(cells) * watching.time_batch(case, threads, steps)
                )
        comparisons += [watched, stalled]
    delays = median_and_range(watching.pointer_delays(threads), decimals=0)
    print(f"Steps from a touch of the water to its frame: {delays}")
    return comparisons


def compare_studio_in_space(threads: int, rounds: int) -> list[Comparison]:
    """A run that a page watches in the 3-D view, against the same steps in a batch."""
    comparisons = []
    for example in ("sphere", "actuator-disk"):
        case = HERE.parent / "examples" / f"{example}.toml"
        with watching.playing(case, threads) as page:
            cells = tuple(page.model["cells"])
        each = Comparison(f"{example}, watched in 3-D", cells, threads, "batch")
        for number in range(1, rounds + 1):
            steps, rate, frames = watching.time_studio(case, threads, False, in_space=True)
            print(f"{each.case}, round {number}: {frames:.1f} frames/s", file=sys.stderr)
            each.our_rates.append(1e-6 * math.prod(cells) * rate)
            each.peer_rates.append(
                1e-6 * math.prod(cells) * watching.time_batch(case, threads, steps)
            )
        comparisons.append(each)
    return comparisons


def compare_python(threads: int, rounds: int) -> list[Comparison]:
    """Short calls from Python, against the same steps in a batch."""
    case = HERE.parent / "examples" / "channel-cylinder.toml"
    cells = 1e-6 * math.prod(CHANNEL_CELLS)
    by_call = {
        n: Comparison(f"Python, {n} a call", CHANNEL_CELLS, threads, "batch") for n in (50, 1)
    }
    resets = []
    for number in range(1, rounds + 1):
        print(f"Python, round {number} of {rounds}", file=sys.stderr)
        for steps, each in by_call.items():
            each.our_rates.append(cells * driving.time_calls(case, threads, steps))
            each.peer_rates.append(cells * watching.time_batch(case, threads, driving.STEPS))
        resets.append(driving.reset_in_steps(case, threads))
    print(f"A reset, in steps: {median_and_range(resets, decimals=1)}")
    print(f"Memory gained over a million calls: {driving.memory_growth()} kB")
    return list(by_call.values())


def compare_shared(threads: int, rounds: int) -> list[Comparison]:
    """Each solver beside one busy process, against itself on one thread."""
    cells: dict[str, tuple[int, ...]] = {
        "channel": CHANNEL_CELLS,
        "vibrating": VIBRATING_CELLS,
        "wind": WIND_CELLS,
        "water": FLOOR_CELLS,
    }
    comparisons = [Comparison(name, size, threads, "one thread") for name, size in cells.items()]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as neighbour:
        try:
            for number in range(1, rounds + 1):
                print(f"shared, round {number} of {rounds}", file=sys.stderr)
                for each in comparisons:
                    each.our_rates.append(time_wakeline(each))
                    each.peer_rates.append(time_wakeline(Comparison(each.case, each.cells, 1, "")))
        finally:
            neighbour.kill()
    return comparisons


PARTS = {
    "collisions": compare_collisions,
    "space": compare_space,
    "ranks": compare_ranks,
    "wind": compare_wind,
    "water": compare_water,
    "studio": compare_studio,
    "studio-3d": compare_studio_in_space,
    "python": compare_python,
    "shared": compare_shared,
}


def print_table(comparisons: Sequence[Comparison]) -> None:
    rows = [["case", "cells", "threads", "Wakeline MLUPS", "peer", "peer MLUPS", "ratio"]]
    rows += [comparison.row() for comparison in comparisons]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    print("Each figure is median (lowest-highest). lbmpy and the bare kernel run an empty box.")


def positive_integer(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument(
        "--cells", type=positive_integer, default=4096, help="along a side of box and cylinder"
    )
    parser.add_argument("--rounds", type=positive_integer, default=5, help="runs of each program")
    parser.add_argument(
        "--threads",
        type=positive_integer,
        default=len(os.sched_getaffinity(0)),
        help="for every program",
    )
    parser.add_argument(
        "--only",
        choices=["lattice", *PARTS],
        help="one part's cases",
    )
    options = parser.parse_args()
    comparisons = []
    if options.only in (None, "lattice"):
        comparisons += compare_lattice(options.cells, options.threads, options.rounds)
    for name, compare in PARTS.items():
        if options.only in (None, name):
            comparisons += compare(options.threads, options.rounds)
    print_table(comparisons)


if __name__ == "__main__":
    main()
