"""Moving bodies, jets and sensors. The cylinder's band spans most of the 32 rows, so every rank."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkPNGReader

TESTS = Path(__file__).resolve().parents[1]
CPU = ["--device", "cpu", "--threads", 1]
PRESCRIBED = (
    "body.cylinder={shape='ellipse', center=[1.6, 1.6], size=[1.1, 0.8], motion={type='prescribed',"
    " offset=['0.05 * sin(4 * pi * t)', '0.2 * sin(2 * pi * t)'], angle='15 * sin(3 * pi * t)'}}"
)
MOTIONS = {"sprung": [], "prescribed": [PRESCRIBED]}
LOADS = "time,fx,fy,torque,cd,cl,offset_x,offset_y"


def moving(*settings):
    overrides = [word for setting in settings for word in ("--set", setting)]
    return ["run", TESTS / "support" / "moving.toml", *overrides, *CPU]


def test_a_moving_body_reports_its_motion_and_ledger(wakeline, tmp_path):
    table = wakeline(*moving(PRESCRIBED), "--out", "out").stdout
    series = wakeline.table(tmp_path / "out/bodies/cylinder.csv")
    bodies = wakeline.summary("out")["bodies"]
    time, body = series["time"], bodies["cylinder"]

    assert series["offset_y"] == pytest.approx(0.2 * np.sin(2 * np.pi * time))
    assert series["angle"] == pytest.approx(15 * np.sin(3 * np.pi * time))
    for rate, displacement in [
        ("velocity_x", series["offset_x"]),
        ("velocity_y", series["offset_y"]),
        ("angular_velocity", np.radians(series["angle"])),
    ]:
        assert series[rate] == pytest.approx(np.diff(displacement, prepend=0) / 0.005)
    for axis in "xy":
        links = series[f"link_cme_{axis}"] + series[f"link_wen_correction_{axis}"]
        plain = series["covered"] == 0
        assert plain.sum() > 100
        assert series[f"f{axis}"][plain] == pytest.approx(links[plain], abs=1e-5)
    for mass, cells in [("mass_cover", "covered"), ("mass_uncover", "uncovered")]:
        assert series[cells].sum() > 50
        assert series[mass] == pytest.approx(0.01 * series[cells], rel=0.2)

    for freedom, amplitude, frequency in [("x", 0.05, 2), ("y", 0.2, 1), ("angle", 15, 1.5)]:
        assert body[f"amplitude_{freedom}"] == pytest.approx(amplitude, rel=1e-3)
        assert body[f"frequency_{freedom}"] == pytest.approx(frequency, rel=1e-3)
    assert body["angle"]["last"] == series["angle"][-1]
    assert body["eq_only"] == series["eq_only"].sum()
    assert (table.count("amplitude"), table.count("frequency, Hz")) == (3, 3)

    assert (tmp_path / "out/bodies/nozzle.csv").read_text().startswith(LOADS + ",cm,power\n")
    assert "amplitude_y" not in bodies["nozzle"]


def test_what_does_not_oscillate_has_no_frequency(wakeline):
    drifting = "body.cylinder.motion={type='prescribed', offset=[0, '0.1 * t']}"
    wakeline(*moving(drifting, "body.cylinder.angular_velocity=1"), "--out", "out")
    body = wakeline.summary("out")["bodies"]["cylinder"]
    assert [body[f"frequency_{freedom}"] for freedom in ("x", "y", "angle")] == [None] * 3
    assert body["amplitude_x"] == 0
    assert body["angle"]["last"] == pytest.approx(np.degrees(3))


def test_a_sensor_gives_the_mean_of_its_cells(wakeline, tmp_path):
    table = wakeline(*moving("output.field_formats=['csv']"), "--out", "out").stdout
    field = wakeline.table(tmp_path / "out/fields/flow_000000600.csv")
    cells = field[(abs(field["x"] - 5) < 0.3) & (abs(field["y"] - 1.6) < 0.8)]
    series = wakeline.table(tmp_path / "out/sensors/wake.csv")
    summary = wakeline.summary("out")["sensors"]["wake"]
    for quantity in ("ux", "uy", "pressure"):
        assert series[quantity][-1] == pytest.approx(cells[quantity].mean(), abs=1e-5)
        assert summary[quantity]["mean"] == pytest.approx(series[quantity][19:].mean())
    assert "wake " in table


def test_a_picture_shows_a_body_where_it_is(wakeline, tmp_path):
    def body_pixels(out, *settings):
        wakeline(
            *moving("output.pictures_every=true", "output.tracers=50", *settings), "--out", out
        )
        reader = vtkPNGReader()
        reader.SetFileName(str(tmp_path / out / "wake.png"))
        reader.Update()
        pixels = vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars())
        return (pixels == (0xB9, 0xBE, 0xC6)).all(axis=1)

    moved = body_pixels("moved", "body.cylinder.motion={type='prescribed', offset=[0, '0.1 * t']}")
    placed = body_pixels("placed", "body.cylinder={shape='circle', center=[1.6, 1.9], diameter=1}")
    assert (moved != placed).sum() < 0.02 * placed.sum()


@pytest.mark.parametrize("motion", MOTIONS.values(), ids=MOTIONS)
def test_ranks_change_no_bit_of_a_moving_body(wakeline, mpirun, motion):
    run = moving("time.steps=300", *motion)
    wakeline(*run, "--out", "1")
    assert wakeline.summary("1")["bodies"]["cylinder"]["amplitude_y"] > 0.1
    for ranks in ("2", "3", "5"):
        wakeline(*run, "--out", ranks, launcher=mpirun(ranks))
        assert wakeline.results(ranks) == wakeline.results("1")


@pytest.mark.parametrize("motion", MOTIONS.values(), ids=MOTIONS)
def test_a_moving_body_resumes_on_other_ranks_and_another_window(wakeline, mpirun, motion):
    wakeline(*moving(*motion), "--out", "whole")
    for ranks, steps, start in [(3, 31, 0.1), (1, 177, 0.5), (5, 256, 0.3), (2, 600, 0.1)]:
        leg = moving(*motion, f"time.steps={steps}", f"time.average_from={start}")
        message = wakeline(*leg, "--out", "legs", "--resume", launcher=mpirun(ranks)).stderr
    assert "(step 256)" in message
    assert wakeline.results("legs") == wakeline.results("whole")


@pytest.mark.parametrize("ranks", [1, 3])
def test_a_body_at_its_max_offset_stops_and_resumes_with_more_room(wakeline, mpirun, ranks):
    def run(limit, out, expect):
        case = moving("output.checkpoint_every=false", f"body.cylinder.motion.max_offset.y={limit}")
        return wakeline(*case, "--out", out, "--resume", launcher=mpirun(ranks), expect=expect)

    message = run(0.15, "legs", expect=1).stderr
    stopped = wakeline.summary("legs")
    assert stopped["status"] == "interrupted"
    assert stopped["bodies"]["cylinder"]["offset_y"]["max"] == pytest.approx(0.148, abs=0.002)
    assert message.count('body "cylinder" reached its max_offset in y') == 1
    assert f"at t = {stopped['time']:g} s" in message
    assert "raise body.cylinder.motion.max_offset.y" in message
    assert "--out legs --resume" in message

    before = wakeline.results("legs")
    run(0.15, "legs", expect=1)
    assert "max_offset" in run(0.05, "legs", expect=2).stderr
    assert wakeline.results("legs") == before

    assert f"(step {stopped['steps']})" in run(0.4, "legs", expect=0).stderr
    run(0.4, "whole", expect=0)
    assert wakeline.results("legs") == wakeline.results("whole")


def test_a_cell_that_cannot_be_refilled_is_a_divergence(wakeline, mpirun):
    slit = (
        "body.cylinder={shape='polygon', center=[1.6, 1.6], points=[[-0.5, -0.5], [0.5, -0.5],"
        " [0.5, 0.5], [0.02, 0.5], [0.02, -0.2], [-0.02, -0.2], [-0.02, 0.5], [-0.5, 0.5]],"
        " motion={type='prescribed', offset=['0.1 * sin(3 * t)', 0]}}"
    )
    for out, launcher in [("alone", []), ("together", mpirun(3))]:
        message = wakeline(*moving(slit), "--out", out, launcher=launcher, expect=3).stderr
        assert message.count('body "cylinder" uncovered a cell with no fluid beside it') == 1
        assert "help: refine domain.spacing" in message
    assert wakeline.summary("alone")["status"] == "diverged"
    assert wakeline.results("together") == wakeline.results("alone")


@pytest.mark.parametrize(
    ("folder", "tolerance"), [("lattice-run-format-2", 0.01), ("format-3", 1e-4)]
)
def test_a_stored_run_opens_whole_and_goes_on(wakeline, tmp_path, folder, tolerance):
    shutil.copytree(TESTS / "cli" / "stored" / folder, tmp_path / "stored")
    before, rows = wakeline.summary("stored"), wakeline.series("stored")
    run = ["run", "stored/case.toml", *CPU]
    wakeline(*run, "--out", "stored", "--resume")
    opened = wakeline.summary("stored")
    assert opened["state_hash"] == before["state_hash"]
    assert opened["probes"] == before["probes"]
    assert opened["bodies"]["nozzle"]["fy"] == before["bodies"]["nozzle"]["fy"]

    run += ["--set", "time.steps=300"]
    assert "(step 40)" in wakeline(*run, "--out", "stored", "--resume").stderr
    assert all(wakeline.series("stored")[name].startswith(text) for name, text in rows.items())

    # The stored steps may have used another instruction set, and those of format 2 had another
    # outlet and force on moving bodies. The case's scales are all 1.
    wakeline(*run, "--out", "whole")
    stored, whole = (wakeline.summary(out) for out in ("stored", "whole"))
    for kind, name, quantity in [
        ("bodies", "cylinder", "offset_y"),
        ("probes", "gap", "ux"),
        ("sensors", "wake", "ux"),
    ]:
        expected = pytest.approx(whole[kind][name][quantity]["mean"], abs=tolerance)
        assert stored[kind][name][quantity]["mean"] == expected, name
