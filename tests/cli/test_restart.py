"""Checkpoints: a run that is stopped, killed or extended equals one that never was."""

import os
import random
import resource
import shutil
import signal
import time

import pytest

CHECKPOINT = "checkpoint/state.h5"
PARTIAL = "checkpoint/state.h5.partial"
LOADS = "bodies/cylinder.csv"
DIAMOND = "diamond\n1 0\n0.6 0.06\n0.3 0.1\n0 0\n0.3 -0.1\n0.6 -0.06\n1 0\n"


def kill_at(wakeline, process, out, series_bytes, delay, in_checkpoint):
    """Whether the kill came before the run's end, and inside a checkpoint if that was asked."""
    partial = wakeline.folder / out / PARTIAL
    wakeline.wait_until(process, lambda: wakeline.size(f"{out}/{LOADS}") >= series_bytes)
    time.sleep(delay)  # scatters the kills; nothing relies on it
    if in_checkpoint:
        wakeline.wait_until(process, partial.exists)
    process.kill()
    process.communicate()
    return process.returncode == -signal.SIGKILL and (partial.exists() or not in_checkpoint)


def test_twenty_kills_each_resume_to_the_same_result(wakeline):
    often = ["output.checkpoint_every=0.0315", "output.fields_every=0.11"]
    case = wakeline.stable(*often, "output.change_metrics=true", "output.pictures_every=false")
    wakeline("run", *case, "--out", "whole")
    length = wakeline.size(f"whole/{LOADS}")
    chance = random.Random(20)
    kills = from_checkpoint = 0

    for attempt in range(400):
        out = f"killed-{attempt}"
        moment = chance.uniform(-0.1, 1) * length, chance.uniform(0, 0.01)
        process = wakeline.start("run", *case, "--out", out)
        if kill_at(wakeline, process, out, *moment, in_checkpoint=kills % 3 == 0):
            resumed = wakeline("run", *case, "--out", out, "--resume")
            assert wakeline.results(out) == wakeline.results("whole"), out
            assert wakeline.files(out, "fields/*") == wakeline.files("whole", "fields/*"), out
            assert not (wakeline.folder / out / PARTIAL).exists()
            from_checkpoint += "from the checkpoint" in resumed.stderr
            kills += 1
        if kills == 20:
            break
    assert kills == 20
    assert from_checkpoint >= 10


def assert_resumes(wakeline, out):
    stopped = wakeline.summary(out)
    assert stopped["status"] == "interrupted"
    case = wakeline.stable(f"time.steps={stopped['steps'] + 600}")
    resumed = wakeline("run", *case, "--out", out, "--resume")
    wakeline("run", *case, "--out", "whole")
    assert stopped["steps"] == 0 or f"(step {stopped['steps']})" in resumed.stderr
    assert wakeline.results(out) == wakeline.results("whole")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_a_checkpoint(wakeline, stop):
    process = wakeline.start("run", *wakeline.stable("time.end=5000"), "--out", "out")
    assert wakeline.wait_until(process, lambda: wakeline.size(f"out/{LOADS}") > 1000)
    process.send_signal(stop)
    assert "--resume" in wakeline.finish(process, expect=130).stderr
    assert_resumes(wakeline, "out")


def test_the_wall_time_leaves_a_checkpoint(wakeline):
    case = wakeline.stable("time.end=5000")
    result = wakeline("run", *case, "--out", "out", "--max-wall-time", "00:00:01", expect=130)
    assert "--resume" in result.stderr
    assert_resumes(wakeline, "out")


@pytest.mark.parametrize("precision", ["float", "double"])
@pytest.mark.parametrize("window", ["{end=%s, average_from=0.1}", "{end=%s}"])
def test_a_later_end_equals_one_long_run(wakeline, window, precision):
    def case(end):
        return wakeline.stable("time=" + window % end, f"precision={precision}")

    for end in (0.3335, 0.5, 1.2):
        wakeline("run", *case(end), "--out", "legs", "--resume")
        wakeline("run", *case(end), "--out", "whole", "--overwrite")
        assert wakeline.results("legs") == wakeline.results("whole")


def test_a_steady_flow_stops_at_the_same_step(wakeline):
    def case(*settings):
        creeping = ["domain.cells=24", "fluid.reynolds=20", "time.steady_tolerance=1e-6"]
        return [
            *wakeline.case("cavity", *creeping, "time.average_from=0", *settings),
            "--threads=1",
        ]

    wakeline("run", *case(), "--out", "whole")
    whole = wakeline.results("whole")
    assert whole["status"] == "steady"
    # Amid the quiet inspections that end the run.
    wakeline("run", *case(f"time.steps={whole['steps'] - 200}"), "--out", "legs")
    for _ in range(2):
        wakeline("run", *case(), "--out", "legs", "--resume")
        assert wakeline.results("legs") == whole


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ("domain.spacing=0.005", "domain.spacing"),
        ("domain.size=[2.0, 0.41]", "domain.size"),
        ("fluid.reynolds=30", "fluid.reynolds"),
        ("precision=double", "precision"),
        ("lattice.collision=bgk", "lattice.collision"),
        ("boundary.y_max.type=slip", "boundary.y_max.type"),
        ("body.cylinder.diameter=0.11", "body.cylinder.diameter"),
        ("body={}", "body.cylinder"),
        ("probe.extra.at=[1, 0.2]", "probe.extra"),
        ("time.end=0.26", "time.end"),
    ],
)
def test_another_case_is_refused_by_its_key(wakeline, change, key):
    wakeline("run", *wakeline.stable("time.end=0.3"), "--out", "out")
    before = wakeline.files("out")
    result = wakeline("run", *wakeline.stable(change), "--out", "out", "--resume", expect=2)
    refusal = result.stderr.split("error: ")[1]
    assert key in refusal
    assert "checkpoint" in refusal
    assert wakeline.files("out") == before


def test_a_changed_input_file_is_refused(wakeline, tmp_path):
    section = tmp_path / "section.dat"
    section.write_text(DIAMOND)
    body = f"body.cylinder={{shape='airfoil', path='{section}', chord=0.2, center=[0.5, 0.2]}}"
    run = ["run", *wakeline.stable(body), "--out", "out", "--resume"]
    wakeline(*run, "--set", "time.end=0.3")
    before = wakeline.files("out")

    section.write_text(DIAMOND.replace("0.06", "0.07"))
    assert "body.cylinder.path" in wakeline(*run, expect=2).stderr
    assert wakeline.files("out") == before
    saved = wakeline("run", "out/case.toml", "--set", "time.end=0.4", "--out", "out", "--resume")
    assert "(step 600)" in saved.stderr


def test_resume_starts_an_empty_folder_and_leaves_a_finished_one(wakeline, tmp_path):
    (tmp_path / "out").mkdir()
    run = ["run", *wakeline.stable(), "--out", "out", "--resume"]
    wakeline("run", *wakeline.stable(), "--out", "whole")
    wakeline(*run)
    assert wakeline.results("out") == wakeline.results("whole")

    before = wakeline.files("out")
    wakeline(*run)
    assert wakeline.results("out") == wakeline.results("whole")
    after = wakeline.files("out")
    assert after.keys() == before.keys()
    changed = {name for name in after if after[name] != before[name]}
    assert changed <= {"summary.json", ".wakeline-files"}


def test_resume_keeps_results_that_have_no_checkpoint(wakeline):
    run = ["run", *wakeline.stable("output.checkpoint_every=false"), "--out", "out"]
    wakeline(*run)
    before = wakeline.files("out")
    assert "no checkpoint" in wakeline(*run, "--resume", expect=2).stderr
    assert wakeline.files("out") == before


def test_a_damaged_checkpoint_is_refused_and_left_as_it_is(wakeline, tmp_path):
    wakeline("run", *wakeline.stable("time.end=0.3"), "--out", "out")
    file = tmp_path / "out" / CHECKPOINT
    good = file.read_bytes()
    size = len(good)

    def flipped(at):
        return good[:at] + bytes([good[at] ^ 0x10]) + good[at + 1 :]

    # The signature, the superblock, the root group, the case's text and the populations.
    places = [0, 20, 60, good.index(b"reynolds"), size // 4, size // 2, 3 * size // 4]
    cuts = [good[:length] for length in (0, 100, size // 2, size - 1)]
    for damaged in [*cuts, *map(flipped, places)]:
        file.write_bytes(damaged)
        before = wakeline.files("out")
        message = wakeline("run", *wakeline.stable(), "--out", "out", "--resume", expect=2).stderr
        assert f"{CHECKPOINT}: error: the checkpoint is truncated or corrupt" in message
        assert "HDF5-DIAG" not in message
        assert wakeline.files("out") == before


def test_a_series_that_lost_rows_is_refused(wakeline, tmp_path):
    wakeline("run", *wakeline.stable("time.end=0.3"), "--out", "out")
    os.truncate(tmp_path / "out" / LOADS, 1000)
    before = wakeline.files("out")
    message = wakeline("run", *wakeline.stable(), "--out", "out", "--resume", expect=2).stderr
    assert f"{LOADS}: error: this series lacks rows" in message
    assert wakeline.files("out") == before


@pytest.mark.parametrize("full_at", [CHECKPOINT, LOADS])
def test_a_full_disk_leaves_the_last_checkpoint_whole(wakeline, tmp_path, full_at):
    wakeline("run", *wakeline.stable("time.end=0.3"), "--out", "out")
    good = wakeline.files("out", "checkpoint/*")
    limit = wakeline.size(f"out/{full_at}") - 1000

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    run = ["run", *wakeline.stable(), "--out", "out", "--resume"]
    message = wakeline(*run, preexec_fn=fill_the_disk, expect=1).stderr
    assert all(part in message for part in ("cannot write", full_at, "File too large")), message
    assert wakeline.files("out", "checkpoint/*") == good

    assert "(step 600)" in wakeline(*run).stderr
    wakeline("run", *wakeline.stable(), "--out", "whole")
    assert wakeline.results("out") == wakeline.results("whole")


@pytest.fixture
def from_source(wakeline, tmp_path):
    """Gives the arguments of a case that starts from the flow of the run in source/."""
    common = ["boundary.x_min.ramp=0", "probe.wake.at=[0.4, 0.25]", "time.average_from=0"]
    developed = "initial.velocity=['6 * y * (0.41 - y) / 0.41^2', 0]"
    wakeline("run", *wakeline.stable(*common, developed), "--out", "source")
    start = f"initial.checkpoint='{tmp_path / 'source' / CHECKPOINT}'"
    return lambda *settings: wakeline.stable(*common, start, *settings)


def test_a_new_case_starts_from_the_same_flow(wakeline, from_source):
    wakeline("run", *from_source("time.steps=0"), "--out", "out")
    assert wakeline.summary("out")["state_hash"] == wakeline.summary("source")["state_hash"]


@pytest.mark.parametrize(
    "change",
    [
        "lattice.speed=0.03",
        "precision=double",
        "body.second={shape='circle', center=[1.5, 0.2], diameter=0.1}",
    ],
)
def test_a_new_case_may_change_the_physics(wakeline, from_source, change):
    def first_flow(out, *settings):
        at_start = ["time.steps=0", "output.field_formats=['csv']"]
        wakeline("run", *from_source(*at_start, *settings), "--out", out)
        return wakeline.table(f"{out}/fields/flow_000000000.csv")

    before, after = first_flow("same"), first_flow("changed", change)
    fluid = after["solid"] == 0
    for quantity in ("ux", "uy", "pressure"):
        assert after[quantity][fluid] == pytest.approx(before[quantity][fluid], abs=1e-4)


def test_a_new_case_on_another_grid_is_refused(wakeline, from_source, tmp_path):
    result = wakeline("run", *from_source("domain.spacing=0.005"), "--out", "out", expect=2)
    assert "initial.checkpoint has 220 x 41 cells" in result.stderr
    assert not (tmp_path / "out").exists()


def test_the_saved_case_outlives_the_run_it_started_from(wakeline, from_source, tmp_path):
    wakeline("run", *from_source(), "--out", "first")
    wakeline("run", *from_source("time.end=0.2"), "--out", "legs")
    shutil.rmtree(tmp_path / "source")
    cpu = ["--device", "cpu", "--threads", 1]
    wakeline("run", "first/case.toml", "--out", "second", *cpu)
    wakeline("run", "legs/case.toml", "--set", "time.end=0.5", "--out", "legs", "--resume", *cpu)
    assert wakeline.results("second") == wakeline.results("first")
    assert wakeline.results("legs") == wakeline.results("first")


@pytest.mark.parametrize("stopped", ["with a checkpoint", "before its first"])
@pytest.mark.parametrize("source", ["gone", "run further"])
def test_a_resumed_run_does_not_read_the_run_it_started_from(
    wakeline, from_source, tmp_path, stopped, source
):
    wakeline("run", *from_source(), "--out", "whole")
    wakeline("run", *from_source("time.end=0.2"), "--out", "legs")
    if stopped == "before its first":
        (tmp_path / "legs" / CHECKPOINT).unlink()
        (tmp_path / "legs" / "summary.json").unlink()
    if source == "gone":
        shutil.rmtree(tmp_path / "source")
        orphan = wakeline.channel(f"initial.checkpoint='{tmp_path / 'source'}'")
        for command in ("check", "run"):
            assert "there is no checkpoint at" in wakeline(command, *orphan, expect=2).stderr
    else:
        wakeline("run", "source/case.toml", "--set", "time.end=0.6", "--out", "source", "--resume")
    wakeline("run", *from_source(), "--out", "legs", "--resume")
    assert wakeline.results("legs") == wakeline.results("whole")
    assert wakeline.files("legs", "inputs/**/*") == wakeline.files("whole", "inputs/**/*")


def test_a_copy_without_its_hidden_list_is_told_what_it_lacks(wakeline, tmp_path):
    wakeline("run", *wakeline.stable("time.end=0.3"), "--out", "out")
    shutil.copytree(tmp_path / "out", tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
    run = ["run", *wakeline.stable(), "--out", "copy", "--resume"]
    assert "copy its hidden file .wakeline-files" in wakeline(*run, expect=2).stderr
    shutil.copy(tmp_path / "out" / ".wakeline-files", tmp_path / "copy")
    assert "(step 600)" in wakeline(*run).stderr
