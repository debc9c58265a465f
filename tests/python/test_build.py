"""What the build chooses for a machine, with stand-ins for its GPU's and scheduler's programs."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = f"""
cmake_minimum_required(VERSION 3.22)
project(choices LANGUAGES CXX)
include({ROOT}/cmake/Machine.cmake)
include({ROOT}/cmake/Cuda.cmake)
include({ROOT}/cmake/Simd.cmake)
"""
ANY_GPU = "with CUDA, for 75-virtual;80-real;90\n"
NO_GPU = {"nvidia-smi": "exit 9"}

needs_nvcc = pytest.mark.skipif(shutil.which("nvcc") is None, reason="nvcc is not on the path")


@pytest.fixture
def configure(tmp_path):
    """Gives CMake's output on a machine that has some programs, as lines of shell by name."""
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)

    def run(programs, *options, expect=0):
        for name, line in programs.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
            (tmp_path / name).chmod(0o755)
        env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        env.pop("CUDAARCHS", None)
        command = ["cmake", "-G", "Ninja", "-S", tmp_path, "-B", tmp_path / "build", *options]
        result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
        assert result.returncode == expect, result.stderr
        return result.stdout + result.stderr

    return run


@needs_nvcc
def test_cuda_follows_the_machine_unless_it_is_forced(configure):
    if not Path("/dev/nvidiactl").exists():
        assert "without CUDA, as there is no GPU" in configure(NO_GPU, "-DWAKELINE_PORTABLE=OFF")
    gpus = {"nvidia-smi": "echo 8.6; echo 8.6"}
    assert "with CUDA, for 86\n" in configure(gpus, "-DWAKELINE_PORTABLE=OFF")
    assert ANY_GPU in configure({"nvidia-smi": "echo 99.0"})
    assert "without CUDA" in configure(gpus, "-DWAKELINE_CUDA=OFF")
    assert ANY_GPU in configure(NO_GPU, "-DWAKELINE_CUDA=ON")
    login_node = NO_GPU | {"sbatch": ""}
    assert ANY_GPU in configure(login_node, "-DWAKELINE_CUDA=AUTO", "-DWAKELINE_PORTABLE=AUTO")


@pytest.mark.skipif(platform.machine() != "x86_64", reason="there is one instruction set")
def test_a_login_node_builds_every_instruction_set_and_another_machine_its_own(configure):
    login_node = configure({"sbatch": ""}, "-DWAKELINE_CUDA=OFF")
    assert "kernels for baseline, avx2, avx512\n" in login_node
    flags = Path("/proc/cpuinfo").read_text().split()
    wider = {"avx2": "avx2", "avx512": "avx512f"}
    sets = ["baseline", *(name for name, flag in wider.items() if flag in flags)]
    assert f"kernels for {', '.join(sets)}\n" in configure({}, "-DWAKELINE_PORTABLE=OFF")


def test_a_misspelt_switch_is_refused(configure):
    assert "must be ON, OFF or AUTO" in configure({}, "-DWAKELINE_CUDA=of", expect=1)


def test_one_failed_case_fails_the_validation_and_the_others_still_run(tmp_path):
    program = tmp_path / "program"
    program.write_text(
        "#!/bin/sh\n"
        'case $2 in --quick) printf "a one\\nb two\\nc three\\n" ;; b) exit 3 ;; '
        '*) echo "$2 ran" ;; esac\n'
    )
    program.chmod(0o755)
    command = [ROOT / "scripts/validate.sh", program, "2"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert {"a ran", "b FAILED, with exit status 3", "c ran"} <= set(result.stdout.splitlines())
