"""`wakeline.sweep` and `wakeline.converge`, against the commands."""

import itertools
import json
import os
import signal
import threading
import time

import numpy as np
import pytest
import tomli_w
from small_cases import lattice, wind

from wakeline import DivergenceError, InputError, converge, sweep

QUIET = {"output.pictures_every": False, "time.steps": 200}


@pytest.fixture(autouse=True)
def saved_case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "case.toml").write_text(tomli_w.dumps(lattice()))


def test_a_sweep_writes_the_commands_table_and_gives_its_columns(wakeline):
    news = []
    vary = {"body.cylinder.center": np.array([[0.2, 0.2]]), "fluid.density": np.arange(1, 3) * 0.3}
    vary["fluid.density"] += 0.6  # which leaves 0.8999999999999999
    table = sweep(lattice(), vary, QUIET, progress=news.append)
    varied = ["--vary", "body.cylinder.center=[0.2,0.2]", "--vary", "fluid.density=0.9,1.2"]
    settings = ["--set", "output.pictures_every=false", "--set", "time.steps=200"]
    printed = wakeline("sweep", "case.toml", *varied, *settings, "--out", "out").stdout
    assert wakeline.files("results/case", "*.csv") == wakeline.files("out", "*.csv")
    assert str(table) in printed
    assert len(news) == 2

    assert table["fluid.density"].tolist() == [0.9, 1.2]
    assert table["body.cylinder.center"].tolist() == ["[0.2,0.2]"] * 2
    force = table["bodies.cylinder.fx.mean"]
    assert force[1] / force[0] == pytest.approx(1.2 / 0.9)
    assert force[1] == table.run(1).summary()["bodies"]["cylinder"]["fx"]["mean"]
    assert table.report.is_file()


def test_a_wind_rose_gives_a_sweep_its_annual_energy(tmp_path):
    files = {
        "one.csv": "east,north\n0,0\n",
        "curve.csv": "wind_speed,ct,power (kW)\n4,0.8,0\n12,0.8,800\n",
        "rose.csv": "wd,ws,freq\n0,6,0.5\n180,10,0.5\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    disk = {"model": "disk", "path": "curve.csv", "diameter": 100, "hub_height": 160}
    keys = {
        "turbine": {},
        "farm": disk | {"layout": "one.csv"},
        "wind.prescribed_velocity": [8, 0, 0],
        "output.pictures_every": False,
    }
    table = sweep(wind(), {"farm.wind_from": [0, 180]}, keys, wind_rose=tmp_path / "rose.csv")
    assert table.annual_energy[0]["net_mwh"] == pytest.approx(8.76 * 400)


def test_a_run_that_diverges_leaves_nan_in_a_sweep_and_raises_in_a_study():
    with pytest.warns(RuntimeWarning, match="1 of 2 runs"):
        table = sweep(
            "case.toml", {"boundary.x_min.speed": "1,5.9"}, {"output.pictures_every": False}
        )
    assert table["status"].tolist() == ["finished", "diverged"]
    assert np.isnan(table["bodies.cylinder.cd.mean"]).tolist() == [False, True]
    with pytest.raises(DivergenceError, match="diverged"):
        converge(
            "case.toml", {"boundary.x_min.speed": 5.9, "output.pictures_every": False}, grids=3
        )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sweep(lattice(), {"fluid.reynolds": [20, 1e6]}), "reynolds=1000000"),
        (lambda: sweep(lattice(), {"fluid.reynolds": 20}), "a list or an array"),
        (lambda: sweep(lattice(), {"fluid.reynolds": itertools.count(1)}), "over 10000 runs"),
        (lambda: sweep(lattice(), {}), "varies no key"),
        (lambda: sweep(lattice(), {"fluid.reynolds": [20]}, resume=True), "give out="),
        (lambda: converge(lattice(), grids=2), "3 to 8"),
        (lambda: converge("none.toml"), "none.toml"),
    ],
)
def test_bad_arguments_are_refused_before_any_run(tmp_path, call, words):
    with pytest.raises(InputError, match=words):
        call()
    assert not (tmp_path / "results").exists()


def test_ctrl_c_stops_every_run_and_the_sweep_goes_on_to_the_same_numbers(tmp_path):
    def interrupt_once_they_run():
        while len(list(tmp_path.glob("out/runs/*/monitor.csv"))) < 2:
            time.sleep(0.001)
        os.kill(os.getpid(), signal.SIGINT)

    def run(steps, **options):
        settings = QUIET | {"time": {"steps": steps, "average_from": 0}}
        return sweep("case.toml", {"fluid.reynolds": (20, 30)}, settings, threads=2, **options)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_once_they_run, daemon=True).start()
    with pytest.raises(KeyboardInterrupt, match="resume=True"):
        run(10**8, out="out")
    signal.signal(signal.SIGINT, previous)

    stopped = [json.loads(file.read_text()) for file in tmp_path.glob("out/runs/*/summary.json")]
    assert [summary["status"] for summary in stopped] == ["interrupted"] * 2
    steps = 100 + max(summary["steps"] for summary in stopped)
    drag = "bodies.cylinder.cd.mean"
    assert run(steps, out="out", resume=True)[drag].tolist() == run(steps)[drag].tolist()


def test_a_study_writes_the_commands_estimates_and_gives_them_by_name(wakeline):
    study = converge("case.toml", QUIET, grids=3)
    settings = ["--set", "output.pictures_every=false", "--set", "time.steps=200"]
    wakeline("converge", "case.toml", *settings, "--grids", 3, "--out", "out")
    assert wakeline.files("results/case", "convergence.*") == wakeline.files("out", "convergence.*")

    stored = json.loads((study.folder / "convergence.json").read_text())["bodies"]["cylinder"]
    value, _, parts = study["bodies.cylinder.cd.mean"]
    assert value == stored["cd"]["mean"]["value"]
    assert parts["averaging"] == stored["cd"]["mean"]["parts"]["averaging"]
    assert study.validity("cylinder").verdict == stored["validity"]
    assert study.runs["spacing=0.005"].case["domain"]["spacing"] == 0.005
