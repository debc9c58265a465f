"""Runs under mpirun. The channel's 41 rows are cut at 20; at 13 and 27; or at 8, 16, 24 and 32."""

import sys

import pytest

SHORT = ["time.steps=300", "time.average_from=0.05", "output.fields_every=0.0535"]
STRADDLING = [
    "body.plate={shape='rectangle', center=[0.7, 0.2], size=[0.3, 0.02], angle=70}",
    "body.rotor={shape='circle', center=[1.2, 0.13], diameter=0.1, angular_velocity=5}",
    *(f"probe.cut{row}.at=[0.403, {row / 100}]" for row in (8, 13, 20, 27, 32)),
]
FORCE = "force.fan={acceleration=[2, 1], center=[1.5, 0.2], size=[0.3, 0.25]}"
UNIFORM_INLET = "boundary.x_min={type='inlet', speed=1, ramp=0.1}"
VARIANTS = {
    "walls": [],
    "double, slip, force and metrics": [
        "precision=double",
        "boundary.y_min.type=slip",
        "boundary.y_max.type=slip",
        "output.change_metrics=true",
        FORCE,
    ],
    "outlets on y": [UNIFORM_INLET, "boundary.y_min.type=outlet", "boundary.y_max.type=outlet"],
    "periodic in y": [
        "domain.periodic=['y']",
        "boundary={x_min={type='inlet', velocity=[1, 0.2], ramp=0.1}, x_max={type='outlet'}}",
        "body.seam={shape='ellipse', center=[0.5, 0.4], size=[0.14, 0.08], angle=30}",
        "probe.seam.at=[0.9, 0.0]",
        "output.change_metrics=true",
        FORCE,
    ],
}

# Starts a program, and appends its peak memory to the file named first.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], check=True)
with open(sys.argv[1], "a") as peaks:
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=peaks)
"""


def only_error(result):
    errors = [line for line in result.stderr.splitlines() if "error: " in line]
    assert len(errors) == 1, result.stderr
    return errors[0]


@pytest.mark.parametrize("settings", VARIANTS.values(), ids=VARIANTS)
def test_ranks_change_no_bit(wakeline, mpirun, settings):
    case = wakeline.stable(*SHORT, *STRADDLING, *settings)
    alone = wakeline("run", *case, "--out", "1")
    for ranks in ("2", "3", "5"):
        together = wakeline("run", *case, "--out", ranks, launcher=mpirun(ranks))
        assert wakeline.summary(ranks)["performance"]["hardware"].startswith(f"{ranks} ranks")
        assert wakeline.results(ranks) == wakeline.results("1")
        assert wakeline.files(ranks, "fields/*") == wakeline.files("1", "fields/*")
        assert together.stdout.split("Results:")[0] == alone.stdout.split("Results:")[0]


def test_threads_inside_the_thinnest_ranks_change_no_bit(wakeline, mpirun):
    case = wakeline.case("cavity", "domain.cells=10", "fluid.reynolds=10", "time.steps=150")
    run = ["run", *case, "--set", "time.average_from=0", "--device", "cpu"]
    wakeline(*run, "--out", "alone", "--threads", 1)
    wakeline(*run, "--out", "thin", "--threads", 2, launcher=mpirun(5))
    assert wakeline.results("thin") == wakeline.results("alone")


@pytest.mark.parametrize("variant", ["walls", "periodic in y"])
def test_a_run_goes_on_with_another_number_of_ranks(wakeline, mpirun, variant):
    settings = [*SHORT, *STRADDLING, *VARIANTS[variant]]
    wakeline("run", *wakeline.stable(*settings), "--out", "whole")
    for ranks, steps in [(3, 131), (1, 177), (5, 256), (2, 300)]:
        case = wakeline.stable(*settings, f"time.steps={steps}")
        leg = wakeline("run", *case, "--out", "legs", "--resume", launcher=mpirun(ranks))
    assert "(step 256)" in leg.stderr
    assert wakeline.results("legs") == wakeline.results("whole")


def test_ranks_stop_together_at_the_wall_time(wakeline, mpirun):
    endless = ["run", *wakeline.stable("time.end=5000"), "--out", "out"]
    wakeline(*endless, "--max-wall-time", "00:00:01", launcher=mpirun(3), expect=130)
    stopped = wakeline.summary("out")["steps"]
    case = wakeline.stable(f"time.steps={stopped + 600}")
    wakeline("run", *case, "--out", "out", "--resume", launcher=mpirun(2))
    wakeline("run", *case, "--out", "whole")
    assert wakeline.results("out") == wakeline.results("whole")


def test_ranks_agree_when_only_the_root_counts_the_averages_again(wakeline, mpirun):
    endless = wakeline.stable("time.end=5000", "time.average_from=4000")
    wakeline("run", *endless, "--out", "out", "--max-wall-time", "00:00:01", expect=130)
    steps = f"time.steps={wakeline.summary('out')['steps']}"
    case = wakeline.stable(steps, "time.average_from=0", "output.surfaces=false")  # not in a series
    wakeline("run", *case, "--out", "out", "--resume", launcher=mpirun(2))
    wakeline("run", *case, "--out", "whole")
    recounted, whole = wakeline.results("out"), wakeline.results("whole")
    whole["bodies"]["cylinder"]["balance"] = None  # which the series cannot give
    assert recounted == whole


def test_too_many_ranks_are_refused(wakeline, mpirun, tmp_path):
    case = wakeline.case("cavity", "domain.cells=8", "fluid.reynolds=10")
    result = wakeline("run", *case, launcher=mpirun(5), expect=2)
    assert "5 ranks are too many for 8 rows" in only_error(result)
    assert "use at most 4" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_bad_case_gives_one_message(wakeline, mpirun, tmp_path):
    result = wakeline("run", *wakeline.stable("time.ned=1"), launcher=mpirun(3), expect=2)
    assert "ned" in only_error(result)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_in_use_gives_one_message(wakeline, mpirun, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "notes.txt").write_text("mine")
    result = wakeline("run", *wakeline.stable(), "--out", "out", launcher=mpirun(3), expect=2)
    assert "not empty" in only_error(result)
    assert wakeline.files("out") == {"notes.txt": b"mine"}


def test_an_error_on_one_rank_stops_all_with_one_message(wakeline, mpirun):
    hole = "abs(x - 1.235) + abs(y - 0.375) < 0.001 ? sqrt(-1) : 0"
    case = wakeline.channel(f"initial.velocity=['{hole}', 0]")
    wakeline("check", *case)  # which every rank passes, so only the cell's owner can fail
    wakeline("run", *wakeline.stable(*SHORT), "--out", "out")
    before = wakeline.files("out")
    result = wakeline("run", *case, "--out", "out", "--overwrite", launcher=mpirun(3), expect=2)
    assert "x = 1.235, y = 0.375" in only_error(result)
    assert wakeline.files("out") == before


def test_a_row_that_one_rank_cannot_resume_leaves_the_results(wakeline, mpirun, tmp_path):
    wakeline("run", *wakeline.stable(*SHORT), "--out", "out")
    file = tmp_path / "out" / "checkpoint" / "state.h5"
    damaged = bytearray(file.read_bytes())
    damaged[-5 * 220 * 36] ^= 0x10  # about five rows from the top
    file.write_bytes(damaged)
    before = wakeline.files("out")
    run = ["run", *wakeline.stable(), "--out", "out", "--resume"]
    assert "error: the checkpoint is truncated or corrupt: row 3" in only_error(
        wakeline(*run, launcher=mpirun(3), expect=2)
    )
    assert wakeline.files("out") == before


def test_every_rank_gets_the_message_of_the_root(unit_test_on_ranks):
    assert unit_test_on_ranks("run", "Ranks.*") == 3


def test_a_diverging_run_gives_the_same_one_message(wakeline, mpirun):
    case = wakeline.stable("boundary.x_min.speed=1 + 60*t")
    alone = wakeline("run", *case, "--out", "alone", expect=3)
    together = wakeline("run", *case, "--out", "together", launcher=mpirun(3), expect=3)
    assert only_error(together) == only_error(alone)
    assert wakeline.summary("together")["status"] == "diverged"
    assert wakeline.series("together") == wakeline.series("alone")


def test_no_rank_holds_the_whole_field(wakeline, mpirun, tmp_path):
    square = ["domain.size=[1, 1]", "domain.cells=3072", "time.steps=4", "time.average_from=0"]
    run = ["run", *wakeline.stable(*square), "--out", "out", "--overwrite"]

    def peaks(name, *launcher):
        wakeline(*run, launcher=[*launcher, sys.executable, "-c", MEASURE, name])
        return [int(line) for line in (tmp_path / name).read_text().split()]

    (alone,), shares = peaks("alone"), peaks("shares", *mpirun(4))
    assert len(shares) == 4
    assert max(shares) < 0.45 * alone
    assert wakeline.size("out/checkpoint/state.h5") > 36 * 3072**2
    wakeline(*run, "--set", "domain.cells=100")  # frees the disk


def test_without_a_launcher_mpi_is_not_started(wakeline, mpirun):
    broken = {"OMPI_MCA_pml": "absent"}
    run = ["run", *wakeline.stable(*SHORT)]
    # Open MPI often garbles its own message about this, so only the outcome can be relied on.
    launched = wakeline.start(*run, "--out", "launched", launcher=mpirun(2), env=broken)
    launched.communicate(timeout=wakeline.patience)
    assert launched.returncode != 0
    assert not (wakeline.folder / "launched").exists()
    assert "MPI" not in wakeline(*run, env=broken).stderr
