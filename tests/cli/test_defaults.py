"""Cases that state only their physics, against exact and published values."""

import json
import math

import numpy as np
import pytest

approx = pytest.approx

SMALL_STREAM = ["domain.size=[12, 8]", "body.c.center=[4, 4]"]


@pytest.fixture
def run(wakeline):
    def summary_of(name, *settings):
        case = wakeline.first_case(name, *settings)
        wakeline("run", *case, "--out", "out", "--overwrite", "--threads", 1)
        return wakeline.summary("out")

    return summary_of


def test_a_centred_cylinder_sheds_and_no_tolerance_stops_it(run):
    summary = run("centred", "time.steady_tolerance=1e-5")
    body = summary["bodies"]["c"]
    assert summary["status"] == "finished"
    assert body["cd"]["mean"] == approx(1.44, rel=0.02)
    assert body["strouhal"] == approx(0.173, rel=0.02)
    assert body["validity"] == "resolved"


def test_a_slowly_growing_wake_is_not_steady(run):
    settings = ["fluid.reynolds=56", "time={end=60, steady_tolerance=1e-3}"]
    assert run("centred", *SMALL_STREAM, *settings)["status"] == "finished"


def test_nor_is_a_weak_cycle_that_has_stopped_growing(run):
    settings = ["fluid.reynolds=60", "domain.spacing=0.1", "time={end=250, steady_tolerance=1e-2}"]
    assert run("centred", *SMALL_STREAM, *settings)["status"] == "finished"


def test_a_low_lattice_speed_leaves_the_drag_as_it_is(run):
    small = ["domain.size=[6, 4]", "body.c.center=[2.5, 2.02]", "time.end=3"]
    usual, low = (
        run("centred", *small, f"lattice.speed={speed}")["bodies"]["c"]["cd"]["mean"]
        for speed in (0.025, 0.002)
    )
    assert low == approx(usual, rel=0.005)


def test_the_disturbance_dies_in_a_stable_wake(run):
    summary = run("centred", *SMALL_STREAM, "fluid.reynolds=30", "time.steady_tolerance=1e-7")
    body = summary["bodies"]["c"]
    assert summary["status"] == "steady"
    assert abs(body["cl"]["last"]) < 1e-3
    assert body["strouhal"] is None


def test_a_flow_stays_symmetric_on_request(run):
    body = run("centred", *SMALL_STREAM, "initial.disturbance=false", "time.end=10")["bodies"]["c"]
    assert body["cl"]["std"] < 1e-5


def test_the_tunnel_sheds_behind_a_centred_circle(wakeline):
    circle = "body.c={shape=circle, center=[0.1, 0.1], diameter=0.03}"
    wakeline("run", *wakeline.case("tunnel", circle), "--out", "out")
    assert wakeline.summary("out")["bodies"]["c"]["cl"]["std"] > 0.3


def test_where_a_cylinder_sits_among_the_cells_gives_it_no_lift(run):
    body = run("centred", "body.c.center=[7, 7.02]", "time.end=300")["bodies"]["c"]
    assert abs(body["cl"]["mean"]) < 0.025


def test_a_steady_airfoil_is_quiet(run):
    body = run("airfoil")["bodies"]["foil"]
    assert body["cl"]["std"] < 0.005
    assert body["strouhal"] is None


def test_a_finely_resolved_sharp_edge_starts(run):
    plate = "body.c={shape=rectangle, center=[1, 1.5], size=[0.01, 1]}"
    fine = ["domain={size=[2.5, 3], spacing=0.004}", "reference.length=1", "time={steps=300}"]
    assert run("centred", plate, *fine)["status"] == "finished"


@pytest.mark.slow
def test_a_shift_hardly_moves_the_lift_at_128_cells_a_chord(run):
    fine = ["domain={size=[0.7, 0.4], spacing=0.0015625}", "time={end=0.1, average_from=0.08}"]
    centres = [[0.25, 0.2], [0.2508, 0.2003], [0.2504, 0.2005], [0.2512, 0.2008], [0.2502, 0.201]]
    lifts = [
        run("airfoil", *fine, f"body.foil.center={centre}")["bodies"]["foil"]["cl"]["mean"]
        for centre in centres
    ]
    assert np.ptp(lifts) < 0.02 * np.mean(lifts)


def test_a_pulsating_channel_has_womersleys_flow_and_reports_its_backflow(run):
    summary = run("pulsatile", "time={end=15.708, average_from=12.5664}")
    assert summary["probes"]["mid"]["ux"]["std"] == approx(0.8566, rel=0.02)
    assert summary["diagnostics"]["backflow"] > 0.9


def test_a_given_velocity_gets_its_pressure(run):
    pressure = run("vortices")["probes"]["p"]["pressure"]
    assert pressure["mean"] == approx(0.485, rel=0.02)
    assert pressure["std"] < 0.02


def test_a_short_pulse_leaves_through_the_outlet(run):
    pressure = run("pulse")["probes"]["p"]["pressure"]
    outgoing = 0.05 / (0.05 * math.sqrt(3))  # half the pulse, times the speed of sound
    assert max(pressure["max"], -pressure["min"]) < 0.1 * outgoing


@pytest.mark.parametrize("height", [0.15, 0.8])
def test_buoyancy_is_archimedes_at_any_depth(run, height):
    body = run("buoyancy", f"body.c.center=[0.2, {height}]", "time.end=1")["bodies"]["c"]
    assert body["fy"]["mean"] == approx(1000 * 9.81 * math.pi * 0.05**2, rel=1e-4)


def test_gravity_along_an_outlet_adds_only_its_pressure(run):
    probes = ["probe={low.at=[11, 1.5], high.at=[11, 4.5]}"]
    low, high = run("channel", *probes, "force.g.acceleration=[0, -0.25]")["probes"].values()
    assert [low["ux"]["mean"], high["ux"]["mean"]] == approx([1.33, 1.33], rel=0.01)
    assert low["pressure"]["mean"] - high["pressure"]["mean"] == approx(0.75, rel=1e-3)


def test_a_body_on_a_wall_does_not_feel_where_pressure_is_zero(run):
    short, long = (
        run("channel", "body.c.center=[4, 0]", f"domain.size=[{length}, 3]")["bodies"]["c"]
        for length in (12, 24)
    )
    assert short["cl"]["mean"] == approx(long["cl"]["mean"], rel=0.01)


def test_two_pressures_drive_poiseuilles_flow(run):
    assert run("pressure-driven")["probes"]["mid"]["ux"]["mean"] == approx(1, rel=0.01)


def test_fast_flow_enters_through_an_outlet(run):
    fast = ["fluid.kinematic_viscosity=0.005", "boundary.x_min.pressure=0.16", "time.end=300"]
    assert run("pressure-driven", *fast)["probes"]["mid"]["ux"]["last"] == approx(1, rel=0.02)


def test_the_sound_of_an_earlier_change_stays_out_of_the_window(run):
    slip = [f"boundary.{side}.type=slip" for side in ("y_min", "y_max")]
    step = ["boundary.x_min.speed=min(t, 1)", "time={end=3}", "domain.spacing=0.125"]
    ux = run("pulsatile", *slip, *step)["probes"]["mid"]["ux"]
    assert [ux["min"], ux["max"]] == approx([1, 1], abs=0.01)


def test_an_oscillating_force_drives_womersleys_flow(run):
    assert run("oscillating-force")["probes"]["mid"]["ux"]["std"] == approx(0.3727, rel=0.005)


def test_probes_on_a_rounded_outline_read_the_surface(run):
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    probes = [
        f"probe.p{n}.at=[{4 + 0.5 * np.cos(angle):.3f}, {3 + 0.5 * np.sin(angle):.3f}]"
        for n, angle in enumerate(angles)
    ]
    read = run("channel", "time.end=5", *probes)["probes"].values()
    assert len(read) == 60
    assert not any("inside_body" in probe for probe in read)
    assert all(probe["ux"]["max"] == 0 and probe["pressure"]["mean"] != 0 for probe in read)


def test_a_moving_bodys_peak_is_of_a_declared_average_and_its_series_raw(wakeline, run):
    front = run("tandem")["bodies"]["front"]
    assert front["cd"]["max"] == approx(
        2.0, abs=0.15
    )  # 2.12 on this grid, 2.01 on one twice as fine
    assert front["cd"]["std"] == approx(0.18, abs=0.02)
    assert front["short_average"] == {"weights": "hann", "window": approx(0.2, rel=0.05)}

    rows = wakeline.table("out/bodies/front.csv")
    rows = rows[rows["time"] >= 60]
    ledger = rows["link_cme_x"] + rows["node_cover_x"] - rows["node_uncover_x"]
    assert rows["cd"].max() > 1.2 * front["cd"]["max"]
    assert rows["fx"].mean() == approx(ledger.mean(), rel=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("cells", [20, 32])
def test_a_vibrating_cylinders_drag_is_the_control_volumes(wakeline, cells):
    case = wakeline.case("vibrating-cylinder", f"domain.spacing={1 / cells}")
    wakeline("run", *case, "--out", "out")
    balance = wakeline.summary("out")["bodies"]["cylinder"]["balance"]
    assert balance["surface"][0] == approx(balance["control_volume"][0], rel=0.005)


def test_loads_that_are_not_resolved_are_marked_and_get_no_error_bar(wakeline):
    small = [
        "domain.size=[1.8, 1.5]",
        "body.riser.center=[0.6, 0.75]",
        "time.end=0.3",
        "fluid.reynolds=5000",
    ]
    result = wakeline("converge", *wakeline.first_case("riser", *small), "--out", "out")
    riser = json.loads((wakeline.folder / "out/convergence.json").read_text())["bodies"]["riser"]
    assert riser["validity"] == "under-resolved"
    assert riser["cd"]["mean"]["uncertainty"] is None
    for text in (result.stdout, (wakeline.folder / "out/report.html").read_text()):
        assert "no error bar" in text
        assert "boundary layer" in text


@pytest.mark.slow
def test_a_study_of_the_centred_cylinder_brackets_the_unbounded_drag(wakeline):
    wakeline("converge", *wakeline.first_case("centred"), "--out", "out")
    study = json.loads((wakeline.folder / "out/convergence.json").read_text())
    drag = study["bodies"]["c"]["cd"]["mean"]
    assert abs(drag["value"] - 1.32) < drag["uncertainty"] < 0.1


def test_a_hopeless_case_gets_neither_an_interval_nor_a_study(wakeline):
    table = wakeline("run", *wakeline.first_case("riser", "time.end=0.5"), "--out", "out").stdout
    assert "under-resolved" in table
    assert wakeline.summary("out")["ci95"]["bodies"]["riser"]["cd"] is None
    assert "no error bar" in wakeline("converge", *wakeline.first_case("riser"), expect=2).stderr
