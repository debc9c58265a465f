"""A farm's efficiency and map, and its annual energy from a sweep over direction."""

import json
import math
import os
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread
from wind_cases import CPU

# The wind is prescribed, and falls by a quarter halfway through the domain, as if in a wake.
CASE = """format = 1
solver = "wind"
fluid = { density = 1.225, kinematic_viscosity = 1.5e-5 }
domain = { size = [1200, 1200, 320], spacing = 40 }
time = { step = 1, steps = 4, average_from = 0 }
initial.velocity = [8, 0, 0]
wind.prescribed_velocity = ["x < 700 ? 8 : 6", 0, 0]
output = { pictures_every = false, fields_every = false }
farm = { layout = "pair.csv", model = "disk", path = "curve.csv", diameter = 100, hub_height = 80 }

[boundary]
x_min = { type = "inlet", speed = 8 }
x_max = { type = "outlet" }
y_min = { type = "slip" }
y_max = { type = "slip" }
z_min = { type = "slip" }
z_max = { type = "slip" }
"""
FILES = {
    "farm.toml": CASE,
    "pair.csv": "name,east,north\nwest,0,0\neast,600,0\n",
    # 100 kW for each m/s over 4, up to 800 kW.
    "curve.csv": "wind_speed,ct,power (kW)\n4,0.8,0\n12,0.8,800\n25,0.1,800\n",
}
approx = pytest.approx
QUARTERS = ["--vary", "farm.wind_from=0:270:90"]
MWH = 8.76  # of a kW, in a year


@pytest.fixture
def farm(wakeline):
    """Gives the arguments for the pair, with overrides."""
    for name, text in FILES.items():
        (wakeline.folder / name).write_text(text)
    return lambda *settings: ["farm.toml", *CPU, "--threads=1", *(f"--set={s}" for s in settings)]


@pytest.fixture
def run(wakeline, farm):
    def summary(*settings):
        wakeline("run", *farm(*settings), "--out", "out", "--overwrite")
        return wakeline.summary("out")

    return summary


@pytest.fixture
def sweep(wakeline, farm):
    """Gives what is printed, for the text of a wind rose."""

    def weigh(rose, *arguments, expect=0):
        (wakeline.folder / "rose.csv").write_text(rose)
        options = ["--wind-rose", "rose.csv", "--out", "out", "--resume"]
        return wakeline("sweep", *farm(), *arguments, *options, expect=expect)

    return weigh


def energies(wakeline):
    return json.loads((wakeline.folder / "out/annual_energy.json").read_text())["estimates"]


def wind(formula):
    return f"wind.prescribed_velocity=['{formula}', 0, 0]"


def test_identical_turbines_are_judged_by_those_in_front(wakeline, farm):
    gusts = wind("(x < 700 ? 11 : 7) + 2 * sin(t)")  # which pass rated wind
    case = farm(gusts, "time.steps=20", "farm.generator_efficiency=0.8")
    printed = wakeline("run", *case, "--out", "out").stdout
    west, east = (wakeline.table(f"out/turbines/{name}.csv") for name in ("west", "east"))
    assert west["electrical_power"] == approx(1e5 * np.minimum(7 + 2 * np.sin(range(20)), 8))
    assert west["power"] == approx(west["electrical_power"] / 0.8)
    summary = wakeline.summary("out")
    efficiency = (1 + east["power"].mean() / west["power"].mean()) / 2
    assert summary["farm"]["efficiency"] == approx(efficiency)
    assert [each["is_shaded"] for each in summary["turbines"].values()] == [False, True]
    assert f"{efficiency:.5g}" in printed
    report = (wakeline.folder / "out/report.html").read_text()
    assert f"efficiency is {100 * efficiency:.1f} %" in report


def test_turbines_that_face_the_wind_unshaded_lose_nothing(run):
    assert run("farm.wind_from=0", wind("6 + y / 300 + sin(t)"))["farm"]["efficiency"] == 1


def test_a_wake_costs_nothing_above_rated_wind(run):
    assert run(wind("x < 700 ? 18 : 13"))["farm"]["efficiency"] == 1


def test_yaw_is_a_loss(run):
    efficiency = run("farm.wind_from=0", "farm.yaw=30")["farm"]["efficiency"]
    assert efficiency == approx((8 * math.cos(math.radians(30)) - 4) / 4)


def test_another_type_at_another_height_is_judged_by_its_own_law(run):
    tall = "{model='disk', hub=[1100, 600, 160], diameter=120, thrust_coefficient=0.75}"
    profile = "(6 + z / 40)"
    summary = run(f"turbine.tall={tall}", wind(f"{profile} * (x < 700 ? 1 : 0.75)"))
    alone = 0.6125 * math.pi * 60**2 * 10**3 * 0.75 * 0.75
    assert summary["turbines"]["tall"]["unwaked_power"]["mean"] == approx(alone)
    assert summary["farm"]["efficiency"] == approx((6e5 + 0.75**3 * alone) / (8e5 + alone))


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ([wind("2")], "no power"),
        (
            [
                "wind={}",
                "domain.periodic=['x', 'y']",
                "boundary={z_min={type='slip'}, z_max={type='slip'}}",
            ],
            "periodic along the wind",
        ),
    ],
)
def test_an_efficiency_without_meaning_is_null_with_its_reason(run, settings, reason):
    farm = run(*settings)["farm"]
    assert farm["efficiency"] is None
    assert reason in farm["efficiency_reason"]


def test_a_schedule_keeps_its_bits_across_restarts_and_ranks(wakeline, farm, mpirun):
    case = farm("wind={}", "farm.yaw=20 * sin(t / 3)", "time.steps=12")
    wakeline("run", *case, "--out", "whole")
    for steps in (5, 12):
        wakeline("run", *case, "--out", "parts", "--resume", f"--set=time.steps={steps}")
    assert wakeline.results("parts") == wakeline.results("whole")
    wakeline("run", *case, "--out", "ranks", launcher=mpirun("2"))
    assert wakeline.files("ranks", "turbines/*") == wakeline.files("whole", "turbines/*")


@pytest.mark.parametrize(("wind_from", "side"), [(270, -1), (90, 1)])
def test_the_map_keeps_the_layout_while_the_wind_turns(wakeline, run, wind_from, side):
    run(f"farm.wind_from={wind_from}", "output.pictures_every=true")
    pixels = 255 * imread(wakeline.folder / "out/farm.png")[:, :1100]  # without the colour bar
    yellow = np.nonzero(np.abs(pixels - (0xFD, 0xE7, 0x25)).max(axis=2) < 8)[1]
    assert len(yellow) > 500
    assert np.all(side * (yellow - 570) > 200)


def test_the_report_of_80_turbines_has_a_row_for_each_and_few_charts(wakeline, run):
    if "WAKELINE_TEST_DATA" not in os.environ:
        pytest.skip("WAKELINE_TEST_DATA is not set")
    layout = Path(os.environ["WAKELINE_TEST_DATA"]) / "sites/hornsrev1_layout.csv"
    summary = run(f"farm.layout='{layout}'", "domain.size=[6400, 4800, 240]")
    assert sum(not each["is_shaded"] for each in summary["turbines"].values()) == 8
    report = (wakeline.folder / "out/report.html").read_text()
    assert report.count("<tr><td>WT") == 80
    assert report.count("<img") <= 3


def test_a_rose_weights_the_runs_and_says_what_it_interpolated(wakeline, sweep):
    """Along the pair, one turbine has three quarters of the wind. Across it, both have all."""
    rose = "wd,ws,freq_val\n270,8,0.4\n0,8,0.2\n300,8,0.3\n90,12,0.1\n"
    result = sweep(rose, *QUARTERS)
    net = 0.4 * 600 + 0.2 * 800 + 0.3 * (600 * 2 / 3 + 800 / 3) + 0.1 * (800 + 500)
    gross = 0.9 * 800 + 0.1 * 1600
    (energy,) = energies(wakeline)
    assert (energy["net_mwh"], energy["gross_mwh"]) == approx((MWH * net, MWH * gross))
    assert energy["wake_loss"] == approx(1 - net / gross)
    assert f"For {100 * 240 / gross:.1f} %, it is interpolated" in result.stdout
    assert f"For {100 * 160 / gross:.1f} %, the nearest run is extrapolated" in result.stdout
    assert "up to 90 degrees apart" in result.stderr
    table = np.genfromtxt(wakeline.folder / "out/sweep.csv", delimiter=",", names=True)
    assert table["farmefficiency"] == approx([1, 0.75, 1, 0.75])
    assert (wakeline.folder / "out/efficiency_rose.png").exists()
    assert "Annual energy" in (wakeline.folder / "out/report.html").read_text()


def test_a_wide_sector_takes_the_mean_of_the_runs_in_it(wakeline, sweep):
    sweep("wd,ws,freq\n280,8,1\n", "--vary", "farm.wind_from=0,260,270,300")
    assert energies(wakeline)[0]["net_mwh"] == approx(MWH * (800 + 600 + 600) / 3)


def test_weibull_sectors_are_integrated(wakeline, sweep):
    sweep("direction,frequency (%),A,k\n0,100,9,2\n", *QUARTERS)
    speeds = np.linspace(0, 25, 25001)
    density = 2 * speeds / 81 * np.exp(-((speeds / 9) ** 2))
    power = 2 * np.interp(speeds, [4, 12], [0, 800])
    assert energies(wakeline)[0]["net_mwh"] == approx(MWH * (power * density).sum() / 1000, 1e-3)


def test_runs_at_several_speeds_serve_turbines_without_a_curve(wakeline, sweep):
    disks = "farm={layout='pair.csv', model='disk', thrust_coefficient=0.75, diameter=100}"
    case = ["--set", disks, "--set=farm.hub_height=80", "--set=wind={}", "--set=time.steps=1"]
    varied = [*case, "--vary=farm.wind_from=0", "--vary"]
    rose = "wd,ws,freq\n0,7,0.5\n0,20,0.5\n"
    assert "has no power curve" in sweep(rose, *varied, "boundary.x_min.speed=6").stderr
    assert not (wakeline.folder / "out/annual_energy.json").exists()
    assert "zero in the 50.0 %" in sweep(rose, *varied, "boundary.x_min.speed=6,10").stdout
    power = 2 * 0.6125e-3 * math.pi * 50**2 * 0.75**2 * (0.75 * 6**3 + 0.25 * 10**3)
    assert energies(wakeline)[0]["net_mwh"] == approx(MWH * power / 2, 1e-4)


def test_other_varied_keys_get_an_energy_each(wakeline, sweep):
    sweep("wd,ws,freq\n0,8,1\n", "--vary=farm.wind_from=0", "--vary=farm.yaw=0,30")
    losses = {each["settings"]: each["wake_loss"] for each in energies(wakeline)}
    assert losses == approx({"farm.yaw=0": 0, "farm.yaw=30": 2 - math.sqrt(3)})


@pytest.mark.parametrize(
    ("rose", "varied", "message"),
    [
        ("wd,ws,freq\n0,8,1\n", "farm.yaw=0,10", "add --vary farm.wind_from"),
        ("wd,freq\n0,1\n", "farm.wind_from=0", "weibull_a"),
        ("wd,ws,freq\n0,8,1\n9,8,-1\n", "farm.wind_from=0", "rose.csv:3: error: the frequency"),
        ("wd,ws,freq\n0,8,1\n360,8,1\n", "farm.wind_from=0", "the same wind as line 2"),
    ],
)
def test_a_rose_that_cannot_serve_is_refused_before_any_run(wakeline, sweep, rose, varied, message):
    assert message in sweep(rose, "--vary", varied, expect=2).stderr
    assert not (wakeline.folder / "out").exists()
