"""What means cost: a run's time with surfaces, a line and fields, over that without."""

import statistics
import tempfile

from filming import ROOT, seconds_of

ROUNDS = 3
# Each with a line across its wake. All are averaged from their first step.
CASES = [
    ("cylinder", "{from=[2, -2], to=[2, 2]}", "time={end=60, average_from=0}"),
    ("vibrating-cylinder", "{from=[14, 2], to=[14, 12]}", "time={steps=3000, average_from=0}"),
    (
        "sphere",
        "{from=[2, 0, -2], to=[2, 0, 2]}",
        "time={end=4, average_from=0}",
        "stream.cells=16",
    ),
]
QUIET = [
    "output.pictures_every=false",
    "output.fields_every=false",
    "output.checkpoint_every=false",
]


def seconds_with(example: str, settings: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        run = [str(ROOT / "build/wakeline"), "run", str(ROOT / "examples" / f"{example}.toml")]
        run += ["--device", "cpu", "--out", folder, "--overwrite"]
        return seconds_of(run + [word for each in QUIET + settings for word in ("--set", each)])[1]


def main() -> None:
    for example, line, *settings in CASES:
        # The plane asks for mean fields, and is not written.
        means = [f"line.wake={line}", "plane.unused={normal=y, at=0}", "output.planes_every=false"]
        ratios: dict[str, list[float]] = {"surfaces": [], "all means": []}
        for _ in range(ROUNDS):
            plain = seconds_with(example, [*settings, "output.surfaces=false"])
            ratios["surfaces"].append(seconds_with(example, settings) / plain)
            ratios["all means"].append(seconds_with(example, settings + means) / plain)
        for name, each in ratios.items():
            spread = f"{min(each):.2f}-{max(each):.2f}"
            print(f"{example}, {name}: {statistics.median(each):.2f} ({spread})", flush=True)


if __name__ == "__main__":
    main()
