"""Each way of installing Wakeline, away from the checkout. The slow ones build it anew."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FROM_PYTHON = """
import wakeline, wakeline.envs, importlib.resources
assert (importlib.resources.files(wakeline) / "_native.pyi").is_file()
wakeline.envs.WakeSteering(starts=1).reset()
simulation = wakeline.Simulation("channel-cylinder.toml")
simulation.run()
print(simulation.summary()["state_hash"])
"""


def call(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


def hash_by(wakeline, program):
    wakeline.program = program
    (wakeline.folder / "channel-cylinder.toml").unlink(missing_ok=True)
    wakeline("new", "channel-cylinder")
    wakeline("run", "channel-cylinder.toml", "--out", "out", "--overwrite")
    return wakeline.summary("out")["state_hash"]


def made_by(target, pattern):
    call("make", "-C", ROOT, target)
    return max((ROOT / "build" / "dist").glob(pattern), key=lambda file: file.stat().st_mtime)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_the_module_and_the_command(wakeline, tmp_path, source, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    wanted = hash_by(wakeline, wakeline.program)
    origin = made_by("wheel", "*.whl") if source == "wheel" else f"git+{ROOT.as_uri()}"
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv" / "bin"
    call(programs / "pip", "install", origin)
    call(programs / "pip", "install", "gymnasium")
    assert hash_by(wakeline, programs / "wakeline") == wanted
    assert call(programs / "python", "-c", FROM_PYTHON, cwd=tmp_path).strip() == wanted
    if source == "wheel":
        linked = call("ldd", next(tmp_path.glob("venv/lib/*/site-packages/wakeline/_native.*so")))
        assert all(str(tmp_path) in line for line in linked.splitlines() if "libhdf5" in line)


@pytest.mark.slow
def test_the_debian_package_holds_the_program_and_the_library(wakeline, tmp_path):
    wanted = hash_by(wakeline, wakeline.program)
    package, prefix = made_by("package", "*.deb"), tmp_path / "usr"
    assert "libhdf5" in call("dpkg-deb", "--field", package, "Depends")
    call("dpkg-deb", "--extract", package, tmp_path)
    assert hash_by(wakeline, prefix / "bin" / "wakeline") == wanted
    consumer = tmp_path / "consumer"
    call(
        "cmake", "-S", ROOT / "tests/cli/consumer", "-B", consumer, f"-DCMAKE_PREFIX_PATH={prefix}"
    )
    call("cmake", "--build", consumer)
    printed = call(consumer / "consumer", tmp_path / "channel-cylinder.toml")
    assert json.loads(printed)["state_hash"] == wanted


def test_missing_libraries_are_named_with_the_command_that_installs_them(tmp_path):
    hidden = {"PKG_CONFIG_LIBDIR": str(tmp_path), "PKG_CONFIG_PATH": "", "CMAKE_PREFIX_PATH": ""}
    options = ["-DWAKELINE_CUDA=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"]
    result = subprocess.run(
        ["cmake", "-S", ROOT, "-B", tmp_path, *options],
        env=os.environ | hidden,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode != 0
    assert "sudo apt-get install libfmt-dev libassimp-dev libcairo2-dev" in result.stderr
