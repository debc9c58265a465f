"""No accident, and no --overwrite or --resume, costs a user results that could have been kept."""

import resource
import shutil
import signal
from pathlib import Path

import pytest
from wind_cases import CPU, box

CHECKPOINT = "out/checkpoint/state.h5"
LOADS = "out/bodies/cylinder.csv"
SHORT = "time.end=0.3"


def limit_files_to(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def start_endless(wakeline, *settings, **options):
    case = wakeline.stable("time.end=5000", *settings)
    process = wakeline.start("run", *case, "--out", "out", **options)
    assert wakeline.wait_until(process, lambda: wakeline.size(LOADS) > 1000)
    return process


@pytest.mark.parametrize("solver", ["lattice", "wind", "water"])
def test_a_default_run_that_is_killed_resumes_to_the_same_bits(wakeline, solver):
    def case(steps):
        time = [f"time.steps={steps}", "time.average_from=0"]
        return {
            "lattice": [*wakeline.channel("fluid.reynolds=40", *time), *CPU],
            "wind": box(wakeline, *time),
            "water": [*wakeline.case("rowing", "domain.cells=64", *time), *CPU],
        }[solver]

    process = wakeline.start("run", *case(10**7), "--threads", 1, "--out", "out")
    assert wakeline.wait_until(process, lambda: wakeline.size(CHECKPOINT))
    process.kill()
    process.communicate()
    brief = ["--resume", "--max-wall-time", "00:00:00"]
    resumed = wakeline("run", *case(10**7), "--out", "out", *brief, expect=130)
    assert "going on from the checkpoint" in resumed.stderr

    steps = wakeline.summary("out")["steps"] + 50
    assert steps > 50
    wakeline("run", *case(steps), "--out", "out", "--resume")
    wakeline("run", *case(steps), "--out", "whole")
    assert wakeline.results("out") == wakeline.results("whole")


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGXCPU, signal.SIGRTMIN, signal.SIGQUIT])
def test_a_signal_leaves_results_though_nobody_listens(wakeline, stop):
    process = start_endless(wakeline, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
    process.stderr.close()
    process.stdout.close()
    process.send_signal(stop)
    assert process.wait(wakeline.patience) == 130
    assert wakeline.summary("out")["status"] == "interrupted"
    assert wakeline.size(CHECKPOINT)
    assert wakeline.size("out/report.html")


def test_a_run_under_nohup_outlives_its_terminal(wakeline):
    process = start_endless(wakeline, launcher=["nohup"])
    process.send_signal(signal.SIGHUP)
    length = wakeline.size(LOADS)
    assert wakeline.wait_until(process, lambda: wakeline.size(LOADS) > length + 10**6)


def test_a_closed_pipe_does_not_stop_a_run(wakeline):
    process = wakeline.start("run", *wakeline.stable(), "--out", "out")
    process.stderr.close()
    process.stdout.close()
    assert process.wait(wakeline.patience) == 0
    assert wakeline.summary("out")["status"] == "finished"


def test_the_summary_comes_before_a_checkpoint_that_fills_the_disk(wakeline):
    run = ["run", *wakeline.stable(SHORT), "--out", "out"]
    assert (
        "cannot write the checkpoint" in wakeline(*run, expect=1, **limit_files_to(200_000)).stderr
    )
    assert wakeline.summary("out")["status"] == "finished"
    before = wakeline.files("out")
    assert "no checkpoint" in wakeline(*run, "--resume", expect=2).stderr
    assert wakeline.files("out") == before


def test_a_run_goes_on_without_a_checkpoint_that_nobody_asked_for(wakeline):
    process = start_endless(wakeline, "domain.spacing=0.00125", **limit_files_to(15_000_000))
    assert any("warning: cannot write the checkpoint" in line for line in process.stderr)
    length = wakeline.size(LOADS)
    assert wakeline.wait_until(process, lambda: wakeline.size(LOADS) > length)
    assert not wakeline.files("out", "checkpoint/*")


def test_resume_says_when_it_starts_afresh(wakeline):
    result = wakeline("run", *wakeline.stable(SHORT), "--out", "out", "--resume")
    assert "no checkpoint, so the run starts afresh" in result.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace(b"\n", b"\r\n"), "CRLF"),
        (lambda text: text.replace(b"1", b"2", 1), "has been changed"),
        (lambda text: b"\xef\xbb\xbf" + text, "has been changed"),
    ],
)
def test_a_series_that_was_saved_otherwise_is_refused(wakeline, tmp_path, change, cause):
    wakeline("run", *wakeline.stable(SHORT), "--out", "out")
    (tmp_path / LOADS).write_bytes(change((tmp_path / LOADS).read_bytes()))
    before = wakeline.files("out")
    assert cause in wakeline("run", *wakeline.stable(), "--out", "out", "--resume", expect=2).stderr
    assert wakeline.files("out") == before


def test_overwriting_copies_the_flow_that_it_starts_from_first(wakeline, tmp_path):
    wakeline("run", *wakeline.stable(SHORT), "--out", "out")
    flow = (tmp_path / CHECKPOINT).read_bytes()
    start = f"initial.checkpoint='{tmp_path / 'out'}'"
    run = ["run", *wakeline.stable(SHORT, start), "--out", "out", "--overwrite"]
    assert "cannot write" in wakeline(*run, expect=1, **limit_files_to(len(flow) // 2)).stderr
    assert (tmp_path / CHECKPOINT).read_bytes() == flow
    wakeline(*run)
    assert (tmp_path / "out/inputs/checkpoint/state.h5").read_bytes() == flow
    wakeline("run", "out/case.toml", "--out", "out", "--overwrite")
    assert (tmp_path / "out/inputs/checkpoint/state.h5").read_bytes() == flow


def test_overwriting_spares_a_recording_that_it_plays(wakeline, tmp_path):
    (tmp_path / "taps.csv").write_text("time,event,id,x,y\n0,down,1,1,1\n0.1,up,1,1,1\n")
    case = [*wakeline.case("floor", "domain.cells=64", "time.steps=20", "output.events=true"), *CPU]
    wakeline("run", *case, "--set", f"input.path='{tmp_path / 'taps.csv'}'", "--out", "out")
    before = wakeline.files("out")
    replay = [*case, "--set", f"input.path='{tmp_path / 'out/events.csv'}'"]
    refused = wakeline("run", *replay, "--out", "out", "--overwrite", expect=2)
    assert "events.csv: error: the case reads this" in refused.stderr
    assert wakeline.files("out") == before


def sweep(wakeline, values, *arguments, **options):
    varied = ["--vary", f"fluid.reynolds={values}"]
    return wakeline("sweep", *wakeline.stable(SHORT), *varied, "--out", "p", *arguments, **options)


def test_a_sweep_overwrites_only_the_runs_of_a_sweep(wakeline):
    for name in ("a", "reynolds=30"):
        wakeline("run", *wakeline.stable(SHORT), "--out", f"p/runs/{name}")
    before = wakeline.files("p")
    assert "another command" in sweep(wakeline, "30", "--overwrite", expect=2).stderr
    for values in ("20", "25"):
        sweep(wakeline, values, "--overwrite")
    assert before.items() <= wakeline.files("p").items()
    assert not (wakeline.folder / "p/runs/reynolds=20").exists()


def test_no_command_replaces_anothers_results(wakeline):
    sweep(wakeline, "20")
    before = wakeline.files("p")
    for command in ("run", "converge"):
        for mode in ("--overwrite", "--resume"):
            result = wakeline(command, *wakeline.stable(), "--out", "p", mode, expect=2)
            assert "the results of `wakeline sweep`" in result.stderr
    assert wakeline.files("p") == before


def test_a_sweep_whose_manifest_lacks_its_runs_is_overwritten(wakeline, tmp_path):
    sweep(wakeline, "20,30")
    (tmp_path / "p/.wakeline-files").write_text("sweep.csv\nsweep.png\nreport.html\n")
    sweep(wakeline, "30", "--overwrite")
    assert [run.name for run in (tmp_path / "p/runs").iterdir()] == ["reynolds=30"]


def test_a_sweep_resumed_with_other_values_keeps_its_rows(wakeline, tmp_path):
    table = tmp_path / "p/sweep.csv"
    sweep(wakeline, "20,30")
    earlier = table.read_text().splitlines()
    sweep(wakeline, "30,40", "--resume")
    lines = table.read_text().splitlines()
    assert lines[:3] == earlier
    assert [line.split(",")[:2] for line in lines[3:]] == [["40", "finished"]]

    before = wakeline.files("p")
    denser = ["--resume", "--set", "fluid.density=2"]
    assert "fluid.density" in sweep(wakeline, "50", *denser, expect=2).stderr
    other = ["--resume", "--vary", "fluid.density=1,2"]
    assert "vary the same keys" in sweep(wakeline, "20", *other, expect=2).stderr
    assert wakeline.files("p") == before


def test_a_sweep_says_so_if_its_kept_rows_had_another_time(wakeline):
    sweep(wakeline, "20")
    later = sweep(wakeline, "30", "--resume", "--set", "time.end=0.4")
    assert "reynolds=20: its row is kept from an earlier sweep" in later.stderr
    assert "past the case's end" in sweep(wakeline, "30", "--resume", expect=2).stderr


def test_a_sweep_does_not_mix_initial_flows(wakeline, tmp_path):
    start = ["--resume", "--set", f"initial.checkpoint='{tmp_path / 'out'}'"]
    wakeline("run", *wakeline.stable(SHORT), "--out", "out")
    sweep(wakeline, "20", *start)
    sweep(wakeline, "20,25", *start)
    wakeline("run", *wakeline.stable(), "--out", "out", "--resume")
    assert "initial.checkpoint has changed" in sweep(wakeline, "20,30", *start, expect=2).stderr


def test_a_killed_convergence_study_still_owns_its_folder(wakeline, tmp_path):
    process = wakeline.start("converge", *wakeline.stable("time.end=500"), "--out", "p")
    assert wakeline.wait_until(process, lambda: any(tmp_path.glob("p/runs/*/case.toml")))
    process.kill()
    process.communicate()
    assert "`wakeline converge`" in sweep(wakeline, "20", "--overwrite", expect=2).stderr


def test_earlier_values_come_back_from_their_quotes(wakeline, tmp_path):
    run = ["sweep", *wakeline.stable(SHORT), "--out", "p", "--resume", "--vary"]
    wakeline(*run, 'body.cylinder.angular_velocity=-t,"min(t, 1)"')
    earlier = (tmp_path / "p/sweep.csv").read_text()
    wakeline(*run, "body.cylinder.angular_velocity=1")
    assert (tmp_path / "p/sweep.csv").read_text().startswith(earlier)


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [("plain", 0, "going on from the checkpoint"), ("page", 2, "its drawing as another shape")],
)
def test_a_run_of_format_2_goes_on_unless_its_drawing_was_misread(
    wakeline, tmp_path, name, status, message
):
    shutil.copytree(Path(__file__).parent / f"stored/drawing-{name}-format-2", tmp_path / "out")
    before = wakeline.series("out")
    resume = ["out/case.toml", *CPU, "--out", "out", "--resume", "--set", "time.steps=70"]
    assert message in wakeline("run", *resume, expect=status).stderr
    assert all(wakeline.series("out")[name].startswith(text) for name, text in before.items())
