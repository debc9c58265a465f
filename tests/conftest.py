"""Fixtures that run the program that WAKELINE_PROGRAM names."""

import hashlib
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[1]
# A stream's boundary layer is grown once for all the tests, and not in the user's own cache.
os.environ["XDG_CACHE_HOME"] = str(ROOT / "build" / "cache")
PATIENCE = 300  # seconds; only a hang takes this long


class Wakeline:
    """Runs the program in a scratch folder."""

    def __init__(self, folder, patience):
        self.folder = folder
        self.patience = patience
        self.program = os.environ.get("WAKELINE_PROGRAM", ROOT / "build" / "wakeline")
        self.processes = []

    def __call__(self, *arguments, expect=0, **options):
        return self.finish(self.start(*arguments, **options), expect)

    def start(self, *arguments, launcher=(), env=None, **options):
        """`env` adds to the environment, and other options go to Popen."""
        process = subprocess.Popen(
            [*map(str, launcher), self.program, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self.processes.append(process)
        return process

    def finish(self, process, expect=0):
        stdout, stderr = process.communicate(timeout=self.patience)
        assert process.returncode == expect, stderr
        return subprocess.CompletedProcess(process.args, expect, stdout, stderr)

    def wait_until(self, process, condition):
        """Whether the condition was seen before the process ended."""
        deadline = time.monotonic() + self.patience
        while process.poll() is None:
            if condition():
                return True
            assert time.monotonic() < deadline
            time.sleep(0.0002)
        return False

    def end_processes(self):
        """Gently at first, so that a launcher takes its ranks with it."""
        for process in self.processes:
            process.terminate()
            try:
                process.wait(timeout=10)
            except subprocess.TimeoutExpired:
                process.kill()

    def case(self, name, *settings):
        """The arguments that select an example, with overrides."""
        overrides = [word for setting in settings for word in ("--set", setting)]
        return [ROOT / "examples" / f"{name}.toml", *overrides]

    def first_case(self, name, *settings):
        """The same for a case that states only its physics."""
        return [ROOT / "tests/cli/first_cases" / f"{name}.toml", *self.case(name, *settings)[1:]]

    def channel(self, *settings):
        """A coarse channel cylinder of 1,000 steps."""
        coarse = [
            "domain.spacing=0.01",
            "lattice.speed=0.05",
            "time.end=0.5",
            "time.average_from=0.25",
        ]
        return self.case("channel-cylinder", *coarse, *settings)

    def stable(self, *settings):
        """The same at Re 40, which is stable for any length of run, on one CPU thread."""
        case = self.channel("fluid.reynolds=40", "boundary.x_min.ramp=0.1", *settings)
        return [*case, "--device", "cpu", "--threads", 1]

    def summary(self, out):
        return json.loads((self.folder / out / "summary.json").read_text())

    def series(self, out):
        """The contents of every time series."""
        folder = self.folder / out
        files = list(folder.glob("*.csv"))
        for kind in ("bodies", "probes", "sensors", "turbines", "wakes"):
            files += folder.glob(f"{kind}/*.csv")
        return {file.relative_to(folder): file.read_bytes() for file in files}

    def table(self, file):
        """A CSV file's columns, by name."""
        return np.genfromtxt(self.folder / file, delimiter=",", names=True)

    def files(self, out, pattern="**/*"):
        folder = self.folder / out
        found = (file for file in folder.glob(pattern) if file.is_file())
        return {str(file.relative_to(folder)): file.read_bytes() for file in found}

    def results(self, out):
        """All that must not depend on the ranks, or on where a run was stopped."""
        summary = self.summary(out)
        del summary["performance"]
        last_field = self.files(out, f"fields/*{summary['steps']:09}.vt?")
        files = self.series(out) | last_field
        return summary | {
            str(name): hashlib.sha256(data).hexdigest() for name, data in files.items()
        }

    def size(self, file):
        """Zero for a file that is not there."""
        try:
            return (self.folder / file).stat().st_size
        except FileNotFoundError:
            return 0


@pytest.fixture
def wakeline(tmp_path, request):
    is_slow = request.node.get_closest_marker("slow") is not None
    runner = Wakeline(tmp_path, 10 * PATIENCE if is_slow else PATIENCE)
    yield runner
    runner.end_processes()


@pytest.fixture
def mpirun(monkeypatch):
    """Gives the launcher for a number of ranks."""
    if shutil.which("mpirun") is None:
        if os.environ.get("CI"):
            pytest.fail("mpirun is not installed")
        pytest.skip("mpirun is not installed")
    monkeypatch.setenv("OMPI_ALLOW_RUN_AS_ROOT", "1")
    monkeypatch.setenv("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")
    # Other tests may share the cores, so waiting ranks must not spin.
    monkeypatch.setenv("OMPI_MCA_mpi_yield_when_idle", "1")
    return lambda ranks: ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", ranks]


@pytest.fixture
def unit_test_on_ranks(mpirun):
    """Runs one unit test on three ranks, and gives how many of them pass it."""
    build = os.environ.get("WAKELINE_BUILD_DIR")
    if build is None:
        pytest.skip("WAKELINE_BUILD_DIR is not set")

    def run(folder, name):
        program = f"{build}/tests/{folder}/{folder}_tests"
        command = [*mpirun("3"), program, f"--gtest_filter={name}", "--gtest_color=no"]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        return result.stdout.count("[  PASSED  ] 1 test")

    return run


@pytest.fixture
def decks(wakeline, tmp_path):
    """A copy of the OpenFAST decks that tests may edit."""
    if "WAKELINE_TEST_DATA" not in os.environ:
        pytest.skip("WAKELINE_TEST_DATA is not set")
    installed = Path(wakeline.program).parent / "openfast"
    if not installed.exists() and "WAKELINE_OPENFAST_LIBRARY" not in os.environ:
        pytest.skip("OpenFAST is not installed; run `make openfast`")
    source = Path(os.environ["WAKELINE_TEST_DATA"]) / "turbines"
    return shutil.copytree(source, tmp_path / "their decks", copy_function=shutil.copyfile)
