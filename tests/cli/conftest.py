"""End-to-end tests of the program that WAKELINE_PROGRAM names."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Wakeline:
    """Runs the program in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder
        self.program = os.environ.get("WAKELINE_PROGRAM", ROOT / "build" / "wakeline")

    def __call__(self, *arguments, expect=0):
        result = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
            timeout=300,
        )
        assert result.returncode == expect, result.stderr
        return result

    def start(self, *arguments):
        return subprocess.Popen(
            [self.program, *map(str, arguments)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def case(self, name, *settings):
        """The arguments that select an example, with overrides."""
        overrides = [word for setting in settings for word in ("--set", setting)]
        return [ROOT / "examples" / f"{name}.toml", *overrides]

    def channel(self, *settings):
        """A coarse channel cylinder of 1,000 steps."""
        coarse = ["domain.spacing=0.01", "time.end=0.5", "time.average_from=0.25"]
        return self.case("channel-cylinder", *coarse, *settings)

    def summary(self, out):
        return json.loads((self.folder / out / "summary.json").read_text())

    def series(self, out):
        """The contents of every time series."""
        folder = self.folder / out
        files = [folder / "monitor.csv", *folder.glob("bodies/*"), *folder.glob("probes/*")]
        return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.fixture
def wakeline(tmp_path):
    return Wakeline(tmp_path)
