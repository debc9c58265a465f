"""Wind cases that state only their physics, against exact values and their own tables."""

import math

import numpy as np
import pytest
from wind_cases import CPU, array_of, last_flow

approx = pytest.approx

CURVE = "wind_speed,ct,power (kW)\n4,0.82,67\n8,0.8,696\n10,0.79,1341\n12,0.7,1866\n25,0.05,2000\n"
# A ridge at 501,000 m east, in projected coordinates.
RIDGE = "ncols 60\nnrows 60\nxllcorner 499000\nyllcorner 4000000\ncellsize 50\n" + 60 * (
    " ".join(f"{200 * math.exp(-(((50 * n - 1975) / 400) ** 2)):.2f}" for n in range(60)) + "\n"
)


@pytest.fixture
def run(wakeline):
    def summary_of(name, *settings, out="out"):
        case = wakeline.first_case(name, *settings)
        wakeline("run", *case, *CPU, "--out", out, "--overwrite", "--threads", 1)
        return wakeline.summary(out)

    return summary_of


@pytest.fixture
def tabled(run, tmp_path):
    """Runs the disk on a table, and gives its results."""

    def results(*settings, curve=CURVE):
        (tmp_path / "curve.csv").write_text(curve)
        disk = f"{{model=disk, hub=[280, 240, 240], diameter=80, path='{tmp_path / 'curve.csv'}'}}"
        return run("disk", f"turbine.t={disk}", "time.average_from=90", *settings)["turbines"]["t"]

    return results


def test_a_turning_wind_passes_cleanly_and_enters_through_an_outlet(wakeline, run):
    run("turning-wind")
    assert np.abs(array_of(last_flow(wakeline, "out"), "velocity") - [8, -2, 0]).max() < 0.01
    assert np.abs(wakeline.table("out/probes/p.csv")["ux"] - 8).max() < 0.05


def test_outlets_at_the_sides_let_nothing_in(wakeline, run):
    run("open-sides")
    assert np.abs(array_of(last_flow(wakeline, "out"), "velocity") - [8, 0, 0]).max() < 0.01


def test_a_successor_is_driven_as_its_precursor_was(run, tmp_path):
    run("held-precursor", out="precursor")
    probes = run("held-successor", f"boundary.x_min.planes='{tmp_path / 'precursor'}'")["probes"]
    near, far = (complex(probes[p]["ux"]["mean"], probes[p]["uy"]["mean"]) for p in ("near", "far"))
    assert abs(np.angle(far / near, deg=True)) < 0.5
    assert abs(far) == approx(abs(near), rel=0.02)


def test_the_inversion_over_a_stable_layer_is_untouched(wakeline):
    smaller = ["domain.spacing=16.667", "domain.size=[266.67, 266.67, 400]"]
    case = wakeline.case("stable-layer", *smaller, "time={end=18000, average_from=17000}")
    wakeline("run", *case, *CPU, "--out", "out", "--threads", 1)
    profiles = wakeline.table("out/profiles.csv")
    above = profiles[profiles["z"] > 270]
    assert above["temperature"] == approx(264 + 0.01 * above["z"], abs=0.05)
    assert profiles["temperature"][0] < 264.5


@pytest.mark.parametrize("distance", [None, 0.5, 2])
def test_a_disk_gives_its_tables_values_wherever_it_samples(tabled, distance):
    disk = tabled(*([f"turbine.t.upstream_distance={distance}"] if distance else []))
    assert disk["power"]["mean"] == approx(696e3, rel=0.03)
    assert disk["thrust"]["mean"] == approx(0.8 * 0.6125 * math.pi * 40**2 * 64, rel=0.02)


def test_power_follows_the_air_density(tabled):
    steady = "wind.prescribed_velocity=[9, 0, 0]"
    power = np.interp(9 * (1 / 1.225) ** (1 / 3), [8, 10], [696e3, 1341e3])
    assert tabled(steady, "fluid.density=1")["power"]["mean"] == approx(power, rel=1e-5)
    own = tabled(steady, "fluid.density=1", "turbine.t.table_density=1")
    assert own["power"]["mean"] == approx(1018.5e3, rel=1e-5)


def test_a_disk_does_not_flicker_at_cut_in(tabled):
    power = tabled(curve=CURVE.replace("4,0.82,67\n", ""))["power"]
    assert (power["min"], power["max"]) == approx((696e3, 696e3), rel=0.03)


@pytest.mark.parametrize(("speed", "power"), [(4.2, 98.45e3), (26, 0)])
def test_a_ramp_leaves_no_trace_in_whether_a_disk_runs(tabled, speed, power):
    ramp = [f"boundary.x_min.speed={speed}", "boundary.x_min.ramp=20", "domain.spacing=16"]
    assert tabled(*ramp)["power"]["mean"] == approx(power, rel=0.1)


def test_wake_lines_lie_down_a_geostrophic_wind(wakeline, run):
    ground = "boundary={z_min={type=slip}, z_max={type=slip}}"
    drive = "atmosphere={coriolis=1e-4, geostrophic_wind=[-8, 0]}"
    run("disk", "domain.periodic=[x, y]", ground, drive, "time={step=1, steps=8, average_from=0}")
    lines = wakeline.table("out/wakes/t.csv")
    assert lines["x"] == approx(280 - 80 * lines["downwind"])


def test_a_disk_does_not_flicker_at_cut_out(wakeline, tabled):
    tabled("wind.prescribed_velocity=['24.5 + t / 40 + 0.4 * sin(t)', 0, 0]")
    running = wakeline.table("out/turbines/t.csv")["power"] > 0
    assert running[0]
    assert np.count_nonzero(np.diff(running)) == 1


def test_a_disk_faces_the_wind_unless_it_has_a_yaw(run):
    turning = (
        "wind.prescribed_velocity=['8 * cos(min(t / 20, 0.5))', '8 * sin(min(t / 20, 0.5))', 0]"
    )
    settings = [turning, "domain.spacing=20", "time={step=1, end=400, average_from=390}"]
    full = 0.6125 * math.pi * 40**2 * 8**3 * 0.8 * (1 + math.sqrt(0.2)) / 2
    disk = run("disk", *settings)["turbines"]["t"]
    assert disk["power"]["mean"] == approx(full, rel=1e-3)
    assert math.atan2(disk["fy"]["mean"], disk["fx"]["mean"]) == approx(0.5, abs=0.02)
    held = run("disk", *settings, "turbine.t.yaw=0")["turbines"]["t"]
    assert held["power"]["mean"] == approx(full * math.cos(0.5) ** 3, rel=1e-3)


def test_a_rotor_reports_the_intensity_that_it_sees_in_time(run):
    gusts = "initial.velocity=[8, 0, 0]", "boundary.x_min.speed=8 + sin(2 * pi * t / 60)"
    disk = run("disk", *gusts, "time={end=180, average_from=60}")["turbines"]["t"]
    assert disk["turbulence_intensity"] == approx(0.5**0.5 / 8, rel=0.05)


def test_a_power_over_betzs_limit_is_refused(wakeline, tmp_path):
    (tmp_path / "curve.csv").write_text(CURVE)
    disk = f"{{model=disk, hub=[280, 240, 240], diameter=60, path='{tmp_path / 'curve.csv'}'}}"
    message = wakeline("check", *wakeline.first_case("disk", f"turbine.t={disk}"), expect=2).stderr
    assert "curve.csv:3" in message
    assert "Betz" in message


@pytest.mark.parametrize("wind_from", [270, 180, 47])
def test_each_turbine_stays_on_its_own_ground(run, tmp_path, wind_from):
    (tmp_path / "ridge.asc").write_text(RIDGE)
    (tmp_path / "site.csv").write_text(
        "name,east,north\ncrest,501000,4001500\nlee,501300,4001600\nplain,499950,4001400\n"
    )
    turbines = run(
        "disk",
        "domain={size=[2000, 2000, 1000], spacing=40}",
        "time={steps=2}",
        "turbine={}",
        f"terrain.path='{tmp_path / 'ridge.asc'}'",
        f"farm={{layout='{tmp_path / 'site.csv'}', model=disk, hub_height=90, diameter=120}}",
        "farm.thrust_coefficient=0.8",
        "farm.upstream_distance=1",
        f"farm.wind_from={wind_from}",
    )["turbines"]
    heights = [turbines[name]["hub"][2] - 90 for name in ("crest", "lee", "plain")]
    assert heights == approx([200, 200 * math.exp(-(0.75**2)), 0], abs=3)
