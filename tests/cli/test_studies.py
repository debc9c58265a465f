"""Sweeps, convergence studies and their reports."""

import csv
import json
import re
import shutil
import signal

import pytest
from wind_cases import CPU

SHORT = ["fluid.reynolds=40", "boundary.x_min.ramp=0.1"]
REYNOLDS = ["--vary", "fluid.reynolds=20:40:10"]


def sweep(wakeline, *arguments, settings=(), **options):
    return wakeline("sweep", *wakeline.channel(*SHORT, *settings), *CPU, *arguments, **options)


def rows(wakeline, out="out"):
    with (wakeline.folder / out / "sweep.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def study(wakeline, *case, grids=("--grids", 3), **options):
    result = wakeline("converge", *case, *grids, *CPU, "--out", "out", **options)
    return json.loads((wakeline.folder / "out/convergence.json").read_text()), result


def holds(estimate, value):
    return abs(estimate["value"] - value) <= estimate["uncertainty"]


def test_a_sweep_is_the_product_of_its_keys_and_each_row_is_a_run(wakeline):
    result = sweep(
        wakeline, *REYNOLDS, "--vary", "body.*.center=[0.2,0.2],[0.3,0.15]", "--out", "out"
    )
    table = rows(wakeline)
    assert [row["fluid.reynolds"] for row in table] == ["20", "20", "30", "30", "40", "40"]
    wakeline(
        "run", *wakeline.stable("fluid.reynolds=30", "body.*.center=[0.3,0.15]"), "--out", "one"
    )
    alone, row = wakeline.summary("one"), table[3]
    assert float(row["bodies.cylinder.cd.mean"]) == alone["bodies"]["cylinder"]["cd"]["mean"]
    assert wakeline.summary(f"out/{row['run']}")["state_hash"] == alone["state_hash"]
    assert (wakeline.folder / "out/sweep.png").read_bytes().startswith(b"\x89PNG")
    assert len(re.findall("finished", result.stdout)) == 6


def test_a_sweep_over_an_angle_leads_with_the_polar(wakeline):
    plate = "body={plate={shape=ellipse, size=[0.16, 0.05], center=[0.3, 0.205]}}"
    varied = ["--vary", "fluid.density=1,2,3", "--vary", "body.*.angle=-15,15", "--out", "out"]
    small = ["domain.size=[0.8, 0.41]", "probe={}", "output.pictures_every=false"]
    printed = sweep(wakeline, *varied, settings=[plate, *small]).stdout
    assert printed.split()[:7] == ["density", "angle", "status", "Cl", "Cd", "Cm", "L/D"]
    nose_up, nose_down, *_ = rows(wakeline)
    results = [name for name in nose_up if name.startswith("bodies.")]
    polar = [f"bodies.plate.{name}" for name in ("cl.mean", "cd.mean", "cm.mean", "lift_to_drag")]
    assert results[:4] == polar
    lift, drag, moment, ratio = (float(nose_up[name]) for name in polar)
    assert ratio == lift / drag > 0
    mirrored = [float(nose_down[name]) for name in polar]
    assert mirrored == pytest.approx([-lift, drag, -moment, -ratio], rel=0.02)


def test_a_sweep_survives_a_run_that_diverges(wakeline):
    result = sweep(wakeline, "--vary", "boundary.x_min.speed=1,5.9,1.5", "--out", "out")
    table = rows(wakeline)
    assert [row["status"] for row in table] == ["finished", "diverged", "finished"]
    assert table[1]["bodies.cylinder.cd.mean"] == ""
    assert "speed=5.9: the run diverged" in result.stderr


def test_an_interrupted_sweep_goes_on_to_the_same_table(wakeline):
    arguments = [*wakeline.channel(*SHORT, "time.end=8"), *CPU, *REYNOLDS, "--threads", 1]
    wakeline("sweep", *arguments, "--out", "whole")
    process = wakeline.start("sweep", *arguments, "--out", "out")
    assert wakeline.wait_until(process, lambda: wakeline.size("out/runs/reynolds=30/case.toml"))
    process.send_signal(signal.SIGINT)
    assert "--resume" in wakeline.finish(process, 130).stderr
    assert [row["status"] for row in rows(wakeline)] == ["finished", "interrupted", "not run"]

    first = wakeline.folder / "out/runs/reynolds=20/summary.json"
    written = first.stat().st_mtime_ns
    wakeline("sweep", *arguments, "--out", "out", "--resume")
    assert rows(wakeline) == rows(wakeline, "whole")
    assert first.stat().st_mtime_ns == written


def test_resuming_takes_more_values_and_time_but_no_other_physics(wakeline):
    sweep(wakeline, "--vary", "fluid.reynolds=30", "--out", "out")
    before = wakeline.files("out")
    refused = sweep(
        wakeline, *REYNOLDS, "--out", "out", "--resume", settings=["fluid.density=2"], expect=2
    )
    assert "fluid.density" in refused.stderr
    assert wakeline.files("out") == before
    sweep(wakeline, *REYNOLDS, "--out", "out", "--resume", settings=["time.end=0.6"])
    sweep(wakeline, *REYNOLDS, "--out", "whole", settings=["time.end=0.6"])
    assert rows(wakeline) == rows(wakeline, "whole")


def test_overwriting_removes_earlier_runs_and_nothing_of_the_users(wakeline):
    sweep(wakeline, *REYNOLDS, "--out", "out")
    (wakeline.folder / "out/runs/reynolds=20/notes.txt").write_text("mine")
    sweep(wakeline, *REYNOLDS, "--out", "out", expect=2)
    sweep(wakeline, "--vary", "fluid.reynolds=25", "--out", "out", "--overwrite")
    kept = {name for name in wakeline.files("out/runs") if not name.startswith("reynolds=25/")}
    assert kept == {"reynolds=20/notes.txt"}


def test_a_bad_value_is_refused_before_any_run(wakeline):
    result = sweep(wakeline, "--vary", "fluid.reynolds=20,1e6", "--out", "out", expect=2)
    assert "reynolds=1e6" in result.stderr
    assert "central-moment" in result.stderr
    assert not (wakeline.folder / "out").exists()


def test_a_sweep_spares_its_own_inputs_and_other_results(wakeline):
    wakeline("run", *wakeline.stable(), "--out", "out")
    before = wakeline.files("out")
    wakeline("sweep", "out/case.toml", *REYNOLDS, "--out", "out", "--overwrite", expect=2)
    start = ["initial.checkpoint=" + str(wakeline.folder / "out")]
    sweep(wakeline, *REYNOLDS, "--out", "out", "--overwrite", settings=start, expect=2)
    sweep(wakeline, *REYNOLDS, "--out", "out", "--resume", expect=2)
    assert wakeline.files("out") == before


def test_keys_that_cancel_each_other_are_refused(wakeline):
    keys = ["--vary", "domain.cells=220,440", "--vary", "domain.spacing=0.01"]
    assert "the same as" in sweep(wakeline, *keys, expect=2).stderr


def test_a_body_at_its_limit_stops_one_run(wakeline):
    case = wakeline.case(
        "vibrating-cylinder",
        "domain.spacing=0.1",
        "time={steps=300}",
        "body.cylinder.motion.initial_velocity=[0, 0.1]",
    )
    varied = ["--vary", "body.cylinder.motion.max_offset.y=0.01,1"]
    assert "--resume" in wakeline("sweep", *case, *varied, "--out", "out").stderr
    assert [row["status"] for row in rows(wakeline)] == ["stopped", "finished"]


def test_users_text_stays_text(wakeline):
    case = wakeline.folder / "<b>old.toml"
    case.write_text("# </pre><script>alert(1)</script>\n" + wakeline.case("cavity")[0].read_text())
    varied = "boundary.y_max.velocity=['-1/2', 0],['(t<1)/2', 0]"
    settings = ["--set", "time.steps=20", "--set", "reference.speed=1", "--set", "domain.cells=200"]
    wakeline("sweep", case, *settings, "--vary", varied, "--out", "out")
    assert len(list((wakeline.folder / "out/runs").iterdir())) == 2
    for page in wakeline.files("out", "**/report.html").values():
        assert not re.search(rb"<(b|script|1)\b", page)
        assert not re.search(rb'(src|href)="(?!data:)', page)
    sweep(wakeline, "--vary", "body.cylinder.angular_velocity=-t,-1", "--out", "signs")
    assert [next(iter(row.values())) for row in rows(wakeline, "signs")] == ["'-t", "-1"]


def test_ranks_share_a_sweep_and_a_study(wakeline, mpirun):
    sweep(wakeline, *REYNOLDS, "--out", "alone")
    sweep(wakeline, *REYNOLDS, "--out", "out", launcher=mpirun(2))
    assert rows(wakeline) == rows(wakeline, "alone")
    shutil.rmtree(wakeline.folder / "out")
    case = [*wakeline.channel(*SHORT), "--overwrite"]
    assert study(wakeline, *case)[0] == study(wakeline, *case, launcher=mpirun(2))[0]


def test_the_steady_channel_cylinder_lies_in_its_interval(wakeline):
    settings = ["boundary.x_min.speed=0.3", "reference.speed=0.2", "domain.size=[1.1, 0.41]"]
    times = ["boundary.x_min.ramp=3", "time.end=16", "time.average_from=14"]
    case = wakeline.case("channel-cylinder", "domain.spacing=0.005", *settings, *times)
    found, result = study(wakeline, *case)
    cylinder = found["bodies"]["cylinder"]
    drag = cylinder["cd"]["mean"]
    assert holds(drag, 5.57954)
    assert holds(cylinder["cl"]["mean"], 0.010619)
    assert drag["uncertainty"] == pytest.approx(sum(drag["parts"].values()))
    assert drag["uncertainty"] < 0.01 * drag["value"]
    assert list(drag["parts"]) == ["grid", "compressibility", "domain", "averaging"]
    assert cylinder["strouhal"] is None
    parts = cylinder["cd_pressure"]["value"] + cylinder["cd_friction"]["value"]
    assert parts == pytest.approx(5.57954, rel=0.02)
    assert cylinder["recirculation_length"]["value"] == pytest.approx(
        0.0847, rel=0.03
    )  # Schäfer & Turek 1996
    assert "cheapest way" in result.stdout
    assert (wakeline.folder / "out/report.html").read_text().count("data:image/png") >= 3


def test_an_open_stream_is_widened_on_the_coarsest_grid(wakeline):
    small = [
        "domain={size=[9, 6], spacing=0.125}",
        "body.cylinder.center=[3, 3]",
        "fluid.reynolds=20",
    ]
    case = wakeline.case(
        "open-cylinder", *small, "initial={velocity=[1, 0]}", "time={end=50, average_from=35}"
    )
    found, _ = study(wakeline, *case)
    cells = [wakeline.summary(f"out/{run['folder']}")["cells"] for run in found["runs"]]
    assert cells == [[72, 48], [108, 72], [144, 96], [72, 48], [144, 96], [288, 192]]
    assert wakeline.summary("out/runs/spacing=0.125")["bodies"]["cylinder"]["cd"]["mean"] > 2.8
    assert holds(found["bodies"]["cylinder"]["cd"]["mean"], 2.0)  # Fornberg 1980
    assert not any("blockage" in warning for warning in found["warnings"])


def test_finer_grids_follow_while_the_drag_is_uncertain(wakeline):
    coarse = ["domain={size=[0.6, 0.4], spacing=0.025}", "fluid.reynolds=20", "probe={}"]
    found, _ = study(wakeline, *wakeline.channel(*coarse, "time={end=4, average_from=3}"), grids=())
    spacings = [run["folder"] for run in found["runs"] if "spacing" in run["folder"]]
    assert len(spacings) > 3
    assert spacings[3] == "runs/spacing=0.00833333"


def test_a_resumed_study_keeps_its_depth(wakeline):
    case = wakeline.channel(*SHORT, "domain.size=[0.6, 0.4]", "time={steps=200}")
    first, _ = study(wakeline, *case, grids=("--grids", 6))
    assert study(wakeline, *case, "--resume", grids=())[0] == first


def test_wind_has_grid_and_averaging_parts(wakeline):
    small = ["domain={size=[768, 384, 384], spacing=32}", "turbine.disk.hub=[256, 192, 192]"]
    found, _ = study(
        wakeline,
        *wakeline.case(
            "actuator-disk", *small, "turbine.disk.diameter=128", "time={step=1.5, end=200}"
        ),
    )
    power = found["turbines"]["disk"]["power"]["mean"]
    assert list(power["parts"]) == ["grid", "averaging"]
    assert power["value"] == pytest.approx(2.4e6, rel=0.25)


def test_a_study_with_a_diverged_run_gives_no_numbers(wakeline):
    found, _ = study(wakeline, *wakeline.channel(*SHORT, "boundary.x_min.speed=5.9"), expect=3)
    assert found["status"] == "diverged"
    assert "bodies" not in found


OPEN_REFERENCES = {
    "fluid.reynolds=40": {("cd", "mean"): 1.493},
    "fluid.reynolds=100": {("cd", "mean"): 1.318, ("cl", "std"): 0.224},
    "body.cylinder.angular_velocity=2": {("cd", "mean"): 1.108, ("cl", "mean"): -2.504},
}


@pytest.mark.slow
@pytest.mark.parametrize("setting", OPEN_REFERENCES)
def test_published_loads_in_an_open_stream_lie_in_their_intervals(wakeline, setting):
    cylinder = study(wakeline, *wakeline.case("open-cylinder", setting), grids=())[0]["bodies"][
        "cylinder"
    ]
    for (load, statistic), published in OPEN_REFERENCES[setting].items():
        assert holds(cylinder[load][statistic], published)
    assert cylinder["cd"]["mean"]["uncertainty"] < 0.03 * cylinder["cd"]["mean"]["value"]
