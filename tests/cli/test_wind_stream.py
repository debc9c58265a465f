"""Wind cases that state only what a site's report does."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

CASE = """format = 1
solver = "wind"
fluid.name = "air"
stream = { speed = 8.0, height = 70.0, turbulence_intensity = 0.06 }
farm = { layout = "site.csv", model = "disk", path = "v80.csv", diameter = 80, hub_height = 70 }
output = { fields_every = false, vortices = false }
"""
CURVE = "wind_speed,ct,power (kW)\n4,0.8,67\n6,0.8,282\n8,0.8,696\n10,0.8,1341\n25,0.05,2000\n"
CPU = ["--device", "cpu", "--threads", 1]


@pytest.fixture
def run(wakeline):
    (wakeline.folder / "case.toml").write_text(CASE)
    (wakeline.folder / "site.csv").write_text("name,east,north\nwest,0,0\neast,480,0\n")
    (wakeline.folder / "v80.csv").write_text(CURVE)

    def call(out, *settings, command="run", more=(), **options):
        overrides = [word for setting in settings for word in ("--set", setting)]
        return wakeline(command, "case.toml", "--out", out, *CPU, *overrides, *more, **options)

    return call


def test_the_first_rotor_gets_the_reports_wind_and_the_second_its_wake(wakeline, run):
    result = run(
        "out", "stream.cells=4", "line.masts={from=[-560, -500, 70], to=[-560, 500, 70], points=38}"
    )
    summary = wakeline.summary("out")
    assert summary["status"] == "steady"
    power = summary["farm"]["power"]
    assert summary["ci95"]["farm"]["power"] <= 0.02 * np.hypot(power["mean"], power["std"])
    masts = wakeline.table("out/lines/masts.csv")
    assert masts["mean_ux"].mean() == pytest.approx(8, rel=0.02)
    assert masts["rms_ux"].mean() / 8 == pytest.approx(0.06, rel=0.1)
    west, east = summary["turbines"]["west"], summary["turbines"]["east"]
    assert east["turbulence_intensity"] > west["turbulence_intensity"]
    assert 0.6 < summary["farm"]["efficiency"] < 0.85
    assert "Courant" not in result.stderr


def test_its_gusts_do_not_depend_on_ranks_or_restarts(wakeline, run, mpirun):
    settings = ["stream.shear=0.25", "time={step=0.5, average_from=0, end=12}"]
    run("whole", *settings)
    run("parts", *settings, "time.end=5")
    run("parts", *settings, more=["--resume"])
    assert wakeline.results("parts") == wakeline.results("whole")
    run("ranks", *settings, launcher=mpirun(2))
    for turbine in ("west", "east"):
        one, two = (wakeline.table(f"{out}/turbines/{turbine}.csv") for out in ("whole", "ranks"))
        np.testing.assert_allclose(two["power"], one["power"], rtol=1e-4)
    run("seed", *settings, "wind.seed=1")
    assert wakeline.series("seed") != wakeline.series("whole")


def test_a_sweep_lays_out_each_direction_and_gives_annual_energy(wakeline, run):
    (wakeline.folder / "rose.csv").write_text("ws,wd,freq_val\n8,270,0.25\n8,0,0.75\n")
    more = ["--vary", "farm.wind_from=0,270", "--wind-rose", "rose.csv"]
    run("out", "stream={speed=8}", "stream.cells=4", command="sweep", more=more)
    summaries = sorted((wakeline.folder / "out/runs").glob("*/summary.json"))
    farms = sorted(
        (json.loads(file.read_text())["farm"] for file in summaries),
        key=lambda farm: farm["efficiency"],
    )
    waked, abreast = (farm["electrical_power"]["mean"] for farm in farms)
    assert abreast == pytest.approx(2 * 696e3, rel=0.05)
    assert farms[0]["efficiency"] < 0.75
    assert (wakeline.folder / "out/efficiency_rose.png").is_file()
    energy = json.loads((wakeline.folder / "out/annual_energy.json").read_text())
    assert energy["estimates"][0]["net_mwh"] == pytest.approx(
        8766e-6 * (0.25 * waked + 0.75 * abreast), rel=0.002
    )


def test_over_a_hill_lines_follow_the_ground_and_sites_do_not_count_as_wakes(wakeline, run):
    hill = "terrain.height=100 * exp(-((x + 240)^2 + y^2) / 250^2)"
    line = "line.l={from=[-540, 0, 70], to=[60, 0, 70], points=3}"
    # Without thrust there is no wake, so the one on the plain has lost nothing to the one on top.
    (wakeline.folder / "v80.csv").write_text(CURVE.replace("0.8", "0.001"))
    settings = [
        "stream={speed=8, cells=4}",
        "time={steps=8, average_from=0}",
        "probe.p.at=[-240, 0, 70]",
    ]
    run("out", hill, line, *settings)
    summary = wakeline.summary("out")
    top = wakeline.table("out/lines/l.csv")["mean_ux"][1]
    assert top > 9
    assert top == pytest.approx(summary["probes"]["p"]["ux"]["last"], rel=1e-4)
    west, east = (summary["turbines"][name]["power"]["mean"] for name in ("west", "east"))
    assert east < 0.7 * west
    assert summary["farm"]["efficiency"] == pytest.approx(1, abs=0.02)


def test_a_turbsim_file_is_used_as_it_is_or_refused_as_too_small(wakeline, run):
    if "WAKELINE_TEST_DATA" not in os.environ:
        pytest.skip("WAKELINE_TEST_DATA is not set")
    stream = f"stream={{path='{Path(os.environ['WAKELINE_TEST_DATA'])}/sites/TurbSim_NoTwr.bts'}}"
    assert "too small" in run("large", stream, expect=2).stderr
    farm = (
        "farm={layout='site.csv', model='disk', thrust_coefficient=0, diameter=48, hub_height=90}"
    )
    (wakeline.folder / "site.csv").write_text("east,north\n0,0\n")
    run("small", stream, farm, "time={end=40, average_from=30}")
    assert wakeline.summary("small")["turbines"]["1"]["free_speed"]["mean"] == pytest.approx(
        8, rel=0.03
    )
