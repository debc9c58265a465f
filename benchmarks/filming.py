"""What a video costs: the processor's time with one, ffmpeg included, over that without."""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VORTICES = "output.video_shows=vortices"
CASES = [
    ("cylinder",),
    ("sphere", "time.end=20", "stream.cells=14"),
    ("sphere", "time.end=20", "stream.cells=14", VORTICES),
    ("nested-disk", "time={end=250}"),
    ("nested-disk", "time={end=250}", VORTICES),
]


def seconds_of(command: list[str]) -> tuple[float, float]:
    """Of the processor, and of the clock."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, start = used(), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return used() - before, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build/wakeline"))
    parser.add_argument("--threads", default="1")
    options = parser.parse_args()
    for example, *settings in CASES:
        with tempfile.TemporaryDirectory() as folder:
            run = [options.program, "run", str(ROOT / "examples" / f"{example}.toml")]
            run += ["--device", "cpu", "--threads", options.threads, "--out", folder, "--overwrite"]
            run += [word for setting in settings for word in ("--set", setting)]
            plain, filmed = seconds_of(run), seconds_of([*run, "--set", "output.video=true"])
        cpu, clock = (f"{b / a - 1:+.0%} of {a:.1f} s" for a, b in zip(plain, filmed, strict=True))
        print(f"{example} {' '.join(settings)}: processor {cpu}, clock {clock}", flush=True)


if __name__ == "__main__":
    main()
