"""Which environments make the program a rank. No launcher is run: only its variables are set."""

import os
import pty
import subprocess

import pytest

STEP = {"SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "0"}
NO_MPI = {"OMPI_MCA_pml": "absent"}  # so that a program which starts MPI fails


@pytest.fixture
def task():
    """Starts a task as Slurm does, with or without a terminal, and gives its variables."""
    ends = pty.openpty()
    started = []

    def start(has_terminal):
        stdin = ends[1] if has_terminal else subprocess.DEVNULL
        started.append(subprocess.Popen(["sleep", "600"], stdin=stdin))
        return STEP | {"SLURM_TASK_PID": str(started[-1].pid)}

    yield start
    for process in started:
        process.kill()
        process.wait()
    for end in ends:
        os.close(end)


def starts_mpi(wakeline, env):
    process = wakeline.start("--version", env=env | NO_MPI)
    process.communicate(timeout=wakeline.patience)
    return process.returncode != 0


@pytest.mark.parametrize("plugin", [{}, {"PMI_SIZE": "4"}, {"PMIX_RANK": "0"}])
def test_a_command_in_slurms_shell_is_no_rank(wakeline, task, plugin):
    assert not starts_mpi(wakeline, task(has_terminal=True) | plugin)


@pytest.mark.usefixtures("mpirun")
def test_a_command_in_a_script_that_srun_started_is_a_rank(wakeline, task):
    assert starts_mpi(wakeline, task(has_terminal=False))
    assert not starts_mpi(wakeline, task(has_terminal=False) | {"SLURM_STEP_NUM_TASKS": "1"})


def test_mpirun_works_from_slurms_shell(wakeline, mpirun, task):
    run = ["run", *wakeline.stable("time.end=0.3"), "--out", "out"]
    wakeline(*run, launcher=mpirun(2), env=task(has_terminal=True))
    assert wakeline.summary("out")["performance"]["hardware"].startswith("2 ranks")


def test_ranks_share_a_case_though_their_launcher_does_not_tell_their_number(wakeline, mpirun):
    as_pals = ["env", "-u", "OMPI_COMM_WORLD_SIZE", "PALS_RANKID=0", "PALS_LOCAL_SIZE=1"]
    run = ["run", *wakeline.channel("time.end=0.3"), "--out", "out"]
    wakeline(*run, launcher=[*mpirun(2), *as_pals])
    threads = max(1, len(os.sched_getaffinity(0)) // 2)
    hardware = wakeline.summary("out")["performance"]["hardware"]
    assert hardware.startswith("2 ranks")
    assert int(hardware.split()[-2]) <= threads


@pytest.mark.usefixtures("mpirun")
def test_ranks_of_pals_that_mpi_cannot_join_are_refused(wakeline, tmp_path):
    run = ["run", *wakeline.stable("time.end=0.3"), "--out", "out"]
    result = wakeline(*run, env={"PALS_RANKID": "0", "PALS_LOCAL_SIZE": "4"}, expect=2)
    assert "MPI sees each alone" in result.stderr
    assert not (tmp_path / "out").exists()
    wakeline(*run, env={"PALS_RANKID": "0", "PALS_LOCAL_SIZE": "1"})
