"""What a page costs the studio's solver, and how soon the water answers a pointer."""

import json
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build" / "wakeline"
SECONDS = 4.0
SECONDS_IN_SPACE = 12.0  # a scene's frames are few
FRAMES_A_SECOND = 30
# What the page asks for on a laptop.
VIEW = {"low": [0, 0], "columns": 500, "rows": 260}
SCENE = {"scene": {"samples": 1_500_000, "vortex_factor": 1}}

Header = dict[str, Any]


class Page:
    def __init__(self, url: str, link: ClientConnection) -> None:
        self.url, self.link = url, link
        self.link.recv()
        self.model: Header = json.loads(self.link.recv())["model"]

    def send(self, verb: str, **arguments: object) -> None:
        self.link.send(json.dumps({"do": verb, **arguments}))

    def ask(self, **view: object) -> None:
        self.send("frame", **VIEW | {"high": self.model["size"][:2]} | view)

    def receive(self) -> tuple[Header, bytes]:
        """A frame's header, and its fields or picture."""
        while isinstance(message := self.link.recv(), str):
            pass
        (length,) = struct.unpack_from("<I", message)
        header = json.loads(message[4 : 4 + length])
        return header, message[4 + length + 8 * header["history"]["values"] :]

    def step(self, **view: object) -> int:
        self.ask(**view)
        return int(self.receive()[0]["step"])


def dial(url: str) -> AbstractContextManager[ClientConnection]:
    address = url.replace("http", "ws") + "socket"
    return connect(address, max_size=None, max_queue=1, close_timeout=0, proxy=None)


@contextmanager
def playing(case: Path, threads: int) -> Iterator[Page]:
    command = [str(PROGRAM), "studio", str(case), "--no-browser", "--threads", str(threads)]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as studio,
    ):
        try:
            assert studio.stdout is not None
            url = studio.stdout.readline().strip()
            with dial(url) as link:
                yield Page(url, link)
        finally:
            studio.terminate()


def time_studio(
    case: Path, threads: int, is_stalled: bool, in_space: bool = False
) -> tuple[int, float, float]:
    """The steps taken, the steps a second by the wall clock, and the frames a second."""
    with playing(case, threads) as page, dial(page.url) as link:
        stalled = Page(page.url, link)
        page.send("until", time=1e8 * page.model["time_step"])
        start, frames = time.perf_counter(), 0
        duration, view = (SECONDS_IN_SPACE, SCENE) if in_space else (SECONDS, {})
        for tick in range(1, round(duration * FRAMES_A_SECOND)):
            if is_stalled:
                stalled.ask()
            elif time.perf_counter() < start + tick / FRAMES_A_SECOND:
                page.step(**view)
                frames += 1
            time.sleep(max(start + tick / FRAMES_A_SECOND - time.perf_counter(), 0))
        steps = page.step()
        seconds = time.perf_counter() - start
    return steps, steps / seconds, frames / seconds


def time_batch(case: Path, threads: int, steps: int) -> float:
    """Steps a second, without start-up and output."""
    with tempfile.TemporaryDirectory() as out:
        settings = ["--set", f"time.steps={steps}", "--set", "time.average_from=0"]
        command = [str(PROGRAM), "run", str(case), *settings, "--threads", str(threads)]
        subprocess.run([*command, "--out", out], capture_output=True, check=True)
        summary = json.loads(Path(out, "summary.json").read_text())
    return float(summary["steps"] / summary["performance"]["stepping_seconds"])


def pointer_delays(threads: int) -> list[int]:
    """Steps from the last frame before a touch to the first that shows it, on the still floor."""
    delays = []
    picture = {"picture": True, "columns": 1920, "rows": 1080}
    with playing(ROOT / "examples" / "floor.toml", threads) as page:
        still_water = [[["water", "carrier"], [0, 0]], [["output", "swell"], 0], [["body"], None]]
        page.send("edit", changes=still_water)
        page.send("play")
        for touch in range(24):
            x, y = (touch % 6 + 0.5) / 6, (touch // 6 + 0.5) / 4
            page.ask(**picture)
            before, still = page.receive()
            columns, rows = before["picture"]["textures"][0]["size"]
            start = 4 * (int(y * rows) * columns + int(x * columns))
            page.send("stir", kind="pointer", id=touch, at=[x - 0.005, y])
            page.send("stir", kind="pointer", id=touch, at=[x, y])
            after, pixels = before, still
            while max(abs(pixels[n] - still[n]) for n in range(start, start + 4)) < 12:
                page.ask(**picture)
                after, pixels = page.receive()
            page.send("stir", kind="lift", id=touch, at=[x, y])
            delays.append(after["step"] - before["step"])
    return delays
