"""The wind solver's results, and their independence of threads, ranks and restarts."""

import os

import numpy as np
import pytest
from wind_cases import (
    CPU,
    HILL,
    PERTURBED,
    array_of,
    assert_load_and_source_cancel,
    assert_series_agree,
    box,
    last_flow,
    points_of,
    read_vtk,
)

VARIANTS = {"periodic": [], "perturbed inlet": PERTURBED, "hill": HILL}
every_variant = pytest.mark.parametrize("settings", VARIANTS.values(), ids=VARIANTS)


def test_a_run_prints_its_loads_and_writes_its_results(wakeline):
    result = wakeline("run", *box(wakeline, "plane.hub={normal='z', at=90}"), "--out", "out")
    assert "thrust, N" in result.stdout
    assert wakeline.files("out").keys() >= {
        "wake.png",
        "profiles.csv",
        "wakes/v80.csv",
        "probes/behind.csv",
        "sensors/wake.csv",
        "planes/hub.pvd",
        "fields/mean.vti",
    }
    loads, summary = wakeline.table("out/turbines/v80.csv"), wakeline.summary("out")
    assert loads["time"].tolist() == list(range(1, 51))
    assert summary["farm"]["power"]["mean"] == pytest.approx(loads["power"][9:].mean(), rel=1e-6)
    assert summary["turbines"]["v80"]["thrust"]["last"] == loads["thrust"][-1]
    assert_load_and_source_cancel(wakeline, "out", 1e-6)


def test_vtk_reads_the_flow_and_its_means(wakeline, tmp_path):
    shear = [
        "initial={velocity=['z / 100', 0, 0]}",
        "atmosphere={}",
        "boundary.z_min={type='slip'}",
    ]
    wakeline("run", *box(wakeline, *shear, "turbine={}", "wind.closure=none"), "--out", "out")
    flow, means = last_flow(wakeline, "out"), read_vtk(tmp_path / "out/fields/mean.vti")
    heights = points_of(flow)[:, 2]
    assert flow.GetBounds() == (10, 630, 10, 390, 10, 230)
    assert array_of(flow, "velocity")[:, 0] == pytest.approx(heights / 100, abs=1e-5)
    assert array_of(means, "mean_velocity")[:, 0] == pytest.approx(heights / 100, abs=1e-5)
    assert array_of(means, "rms_velocity").max() < 1e-5


def test_vtk_shows_the_mesh_on_the_terrain(wakeline):
    wakeline("run", *box(wakeline, *HILL, "time={step=1, steps=1}"), "--out", "out")
    x, y, z = points_of(last_flow(wakeline, "out"))[: 32 * 20].T
    above_ground = z - 30 * np.exp(-((x - 250) ** 2 + (y - 200) ** 2) / 100**2)
    assert np.ptp(z) > 25
    assert above_ground == pytest.approx(6, abs=1)


@every_variant
def test_threads_and_a_restart_change_no_bit(wakeline, settings):
    case = box(wakeline, *settings, "domain.spacing=10", "time.step=0.5")
    wakeline("run", *case, "--out", "whole", "--threads", 1)
    wakeline("run", *case, "--out", "parts", "--threads", 2, "--set", "time.steps=29")
    assert (
        "(step 29)" in wakeline("run", *case, "--out", "parts", "--threads", 3, "--resume").stderr
    )
    assert wakeline.results("parts") == wakeline.results("whole")
    assert wakeline.files("parts", "fields/mean.*") == wakeline.files("whole", "fields/mean.*")


@every_variant
def test_ranks_agree_to_rounding(wakeline, mpirun, settings):
    case = box(wakeline, *settings, "precision=double")
    wakeline("run", *case, "--out", "1")
    alone = array_of(last_flow(wakeline, "1"), "velocity")
    for ranks in ("2", "3", "5"):
        wakeline("run", *case, "--out", ranks, launcher=mpirun(ranks))
        assert np.abs(array_of(last_flow(wakeline, ranks), "velocity") - alone).max() < 1e-10
        assert_series_agree(wakeline, ranks, "1", 1e-10)
        assert_load_and_source_cancel(wakeline, ranks, 1e-12)


def test_a_run_goes_on_with_another_number_of_ranks(wakeline, mpirun):
    case = box(wakeline, *HILL, "precision=double")
    wakeline("run", *case, "--out", "whole")
    wakeline("run", *case, "--out", "parts", "--set", "time.steps=21", launcher=mpirun(3))
    wakeline("run", *case, "--out", "parts", "--resume", launcher=mpirun(2))
    assert_series_agree(wakeline, "parts", "whole", 1e-10)


def test_ranks_that_each_have_a_device_agree_with_the_cpu(unit_test_on_ranks):
    assert unit_test_on_ranks("device", "WindRanks.*") == 3


def test_a_turbine_joins_the_flow_of_a_run_without_one(wakeline, tmp_path):
    wakeline("run", *box(wakeline, "turbine={}"), "--out", "empty")
    start = f"initial={{checkpoint='{tmp_path / 'empty'}'}}"
    wakeline("run", *box(wakeline, start, "time={step=1, steps=0}"), "--out", "joined")
    before, after = (array_of(last_flow(wakeline, out), "velocity") for out in ("empty", "joined"))
    assert after == pytest.approx(before, abs=1e-4)


def test_a_flow_is_joined_on_other_cells_but_not_in_another_box(wakeline, tmp_path):
    wave = "initial={velocity=['log(z / 0.05) * (1 + 0.1 * sin(2 * pi * y / 400))', 0, 0]}"
    still = ["turbine={}", "time={step=0.1, steps=0}"]
    wakeline("run", *box(wakeline, *still, wave), "--out", "coarse")
    start = f"initial={{checkpoint='{tmp_path / 'coarse'}'}}"
    finer = ["domain.spacing=10", "domain.vertical_spacing=7 + z / 40"]
    wakeline("run", *box(wakeline, *still, *finer, start), "--out", "fine")
    flow = last_flow(wakeline, "fine")
    _, y, z = points_of(flow).T
    exact = np.log(z / 0.05) * (1 + 0.1 * np.sin(2 * np.pi * y / 400))
    assert array_of(flow, "velocity")[:, 0] == pytest.approx(exact, rel=0.005)

    wider = box(wakeline, start, "domain.size=[640, 440, 240]")
    for command in (["check", *wider[:-2]], ["run", *wider]):
        assert "the same domain.size" in wakeline(*command, expect=2).stderr


def test_a_diverging_run_names_the_time_and_place_and_keeps_its_results(wakeline):
    runaway = ["atmosphere={}", "force.gale.acceleration=[1, 0, 0]", "time.steps=1000"]
    result = wakeline("run", *box(wakeline, *runaway), "--out", "out", expect=3)
    assert "diverged" in result.stderr
    assert "around x = " in result.stderr
    assert "time.step" in result.stderr
    assert wakeline.summary("out")["status"] == "diverged"
    assert len(wakeline.table("out/turbines/v80.csv")) > 5


def test_bytes_a_cell_with_means_and_all_output(wakeline):
    case = wakeline.case("actuator-disk", "domain.cells=256", "time={step=0.25, steps=8}")
    with wakeline.start("run", *case, *CPU, "--out", "out") as process:
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
    assert 1024 * usage.ru_maxrss / np.prod(wakeline.summary("out")["cells"]) <= 80
