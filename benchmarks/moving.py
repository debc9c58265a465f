"""What motion costs: the speed of a case whose body moves, over that with the body held."""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Settings = list[str]


def cases(propeller: Path | None) -> dict[str, tuple[str, Settings, Settings]]:
    """Each one's example, its settings with the body moving, and those with it held."""
    stream = ["time={end=3}", "lattice.speed=0.05"]
    tank = ["time={end=0.3}", "reference.speed=0.129"]
    heave = "body.ball.motion={type=prescribed, offset=[0, 0, 0.1*sin(2*t)]}"
    held = "body.ball={shape=sphere, center=[0.05, 0.05, 0.1275], diameter=0.015}"
    found = {
        "heaving sphere": ("sphere", [*stream, heave], stream),
        "falling sphere": ("settling-sphere", tank, [*tank, held]),
    }
    if propeller:
        still = ["fluid={name=water}", "stream={speed=4, cells=56}", "lattice.speed=0.02"]
        still += ["time={end=0.04}", "body.ball.angle=90", "body.ball.spin_axis=[1, 0, 0]"]
        still.insert(0, f"body.ball={{shape=mesh, path='{propeller.resolve()}'}}")
        found["propeller"] = ("sphere", [*still, "body.ball.angular_velocity=-157"], still)
    return found


def speed_of(program: str, example: str, settings: Settings) -> float:
    with tempfile.TemporaryDirectory() as folder:
        run = [program, "run", str(ROOT / "examples" / f"{example}.toml"), "--device", "cpu"]
        run += [word for setting in settings for word in ("--set", setting)]
        subprocess.run([*run, "--out", folder, "--overwrite"], check=True, capture_output=True)
        summary = json.loads((Path(folder) / "summary.json").read_text())
    return float(summary["performance"]["cell_updates_per_second"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build/wakeline"))
    parser.add_argument("--propeller", type=Path, help="a mesh in metres, with its shaft along y")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for name, (example, moving, held) in cases(options.propeller).items():
        ratios = [
            speed_of(options.program, example, moving) / speed_of(options.program, example, held)
            for _ in range(options.rounds)
        ]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{name}: {statistics.median(ratios):.2f} ({spread})", flush=True)


if __name__ == "__main__":
    main()
