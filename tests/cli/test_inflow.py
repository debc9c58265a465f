"""Inflow planes from a precursor, and the wind solver's stored formats."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from wind_cases import CPU, FED, assert_series_agree, box

STORED = Path(__file__).parent / "stored"
AT_INLET = "probe.inlet.at=[0, 210, 110]"


@pytest.fixture
def fed(wakeline, tmp_path):
    """Runs a precursor, in two parts, and gives the arguments of a case that it feeds."""
    case = box(wakeline, "turbine={}", AT_INLET, "output.inflow_every=2", "output.inflow_from=10")
    for steps in (25, 50):
        wakeline("run", *case, "--set", f"time.steps={steps}", "--out", "precursor", "--resume")
    inlet = f"boundary.x_min={{type='inlet', planes='{tmp_path / 'precursor'}'}}"
    return box(wakeline, *FED, inlet, AT_INLET, "time.steps=40")


def test_the_inlet_follows_the_planes_and_interpolates_between_them(wakeline, fed):
    wakeline("run", *fed, "--out", "fed")
    recorded = wakeline.table("precursor/probes/inlet.csv")["ux"][9::2]
    given = wakeline.table("fed/probes/inlet.csv")["ux"]
    assert recorded.std() > 0.1
    assert given[1::2] == pytest.approx(recorded[1:], rel=1e-5)
    assert given[::2] == pytest.approx((recorded[:-1] + recorded[1:]) / 2, rel=1e-5)


def test_planes_feed_an_inlet_of_finer_cells(wakeline, fed):
    finer = ["--set", "domain.spacing=10", "--set", "domain.vertical_spacing=10"]
    wakeline("run", *fed, *finer, "--set", "time={step=0.5, end=40}", "--out", "fed")
    recorded = wakeline.table("precursor/probes/inlet.csv")["ux"][11::2]
    given = wakeline.table("fed/probes/inlet.csv")["ux"][3::4]
    assert (given - recorded).std() < 0.4 * recorded.std()
    assert given.mean() == pytest.approx(recorded.mean(), rel=0.02)


def test_planes_feed_an_inlet_of_coarser_cells(wakeline, fed):
    coarser = ["--set", "domain.spacing=40", "--set", "domain.vertical_spacing=40"]
    wakeline("run", *fed, *coarser, "--set", "time={step=2, end=40}", "--out", "fed")
    recorded = wakeline.table("precursor/probes/inlet.csv")["ux"][11::2]
    given = wakeline.table("fed/probes/inlet.csv")["ux"]
    assert given.mean() == pytest.approx(recorded.mean(), rel=0.05)
    assert np.corrcoef(given, recorded)[0, 1] > 0.5
    assert wakeline.summary("fed")["diagnostics"]["max_divergence"] < 1e-5


def test_a_fed_run_resumes_and_shares_out(wakeline, fed, mpirun):
    wakeline("run", *fed, "--out", "whole")
    wakeline("run", *fed, "--out", "parts", "--set", "time.steps=17")
    wakeline("run", *fed, "--out", "parts", "--resume")
    assert wakeline.results("parts") == wakeline.results("whole")
    wakeline("run", *fed, "--out", "ranks", launcher=mpirun(3))
    assert_series_agree(wakeline, "ranks", "whole", 1e-4)


def test_a_fed_run_does_not_replace_its_planes(wakeline, fed):
    before = wakeline.files("precursor")
    refused = wakeline("run", *fed, "--out", "precursor", "--overwrite", expect=2)
    assert "inflow: error: the case reads this" in refused.stderr
    assert wakeline.files("precursor") == before


def test_a_fed_run_resumes_only_on_the_planes_that_it_had(wakeline, fed):
    wakeline("run", *fed, "--out", "parts", "--set", "time.steps=17")
    again = ["run", "precursor/case.toml", *CPU, "--out", "precursor", "--overwrite"]
    wakeline(*again, "--set", "time.steps=60")  # the same planes and more, in other files
    wakeline("run", *fed, "--out", "parts", "--set", "time.steps=20", "--resume")

    sweep = ["sweep", *fed, "--out", "sweep", "--resume", "--vary"]
    wakeline(*sweep, "turbine.v80.diameter=110")

    wakeline(*again, "--set", "initial.velocity=[5, 0, 0]")
    assert "not those" in wakeline(*sweep, "turbine.v80.diameter=110,120", expect=2).stderr
    before = wakeline.files("parts")
    refused = wakeline("run", *fed, "--out", "parts", "--resume", expect=2)
    assert "not those that the run to resume had" in refused.stderr
    assert wakeline.files("parts") == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("time.steps=41", "the planes cover 40 s, and the run 41 s"),
        ("domain.size=[640, 440, 240]", "the inlet has 22 columns"),
        ("boundary.x_min.planes=nowhere", "there are not two inflow planes"),
    ],
)
def test_planes_that_do_not_suit_are_refused(wakeline, fed, tmp_path, change, message):
    for command in (["check", *fed[:-2]], ["run", *fed, "--out", "fed"]):
        assert message in wakeline(*command, "--set", change, expect=2).stderr
    assert not (tmp_path / "fed").exists()


def test_a_precursor_may_change_its_interval_but_not_lose_a_file(wakeline, fed, tmp_path):
    more = ["--set", "output.inflow_every=5", "--set", "time.steps=70"]
    wakeline("run", "precursor/case.toml", *more, *CPU, "--out", "precursor", "--resume")
    wakeline("check", *fed[:-2], "--set", "time.steps=60")
    sorted(tmp_path.glob("precursor/inflow/*.h5"))[1].unlink()
    assert "the planes jump from t = 24 s" in wakeline("check", *fed[:-2], expect=2).stderr


def test_truncated_planes_are_refused(wakeline, fed, tmp_path):
    file = max(tmp_path.glob("precursor/inflow/*.h5"))
    file.write_bytes(file.read_bytes()[:-2000])
    result = wakeline("run", *fed, "--out", "fed", expect=2)
    assert file.name in result.stderr
    assert "truncated or corrupt" in result.stderr


def test_a_stored_run_and_its_planes_of_format_1_open(wakeline, tmp_path):
    """To a tolerance, since the stored steps may have used another instruction set.

    Its disk kept to x, and faces the wind from the stored step on.
    """
    shutil.copytree(STORED / "wind-run-format-2", tmp_path / "stored")
    shutil.copy(tmp_path / "stored/case.toml", tmp_path)
    run = ["run", "case.toml", *CPU]
    wakeline(*run, "--set", "turbine.a.yaw=0", "--out", "again")
    for source in ("stored", "again"):
        settings = [*FED[:2], f"boundary.x_min={{type='inlet', planes='{source}'}}"]
        wakeline(*run, *(f"--set={each}" for each in settings), "--out", f"from-{source}")
    assert_series_agree(wakeline, "from-stored", "from-again", 1e-4)

    wakeline(*run, "--out", "stored", "--resume")
    assert_series_agree(wakeline, "stored", "again", 1e-4, lacks_last_columns=True)
    assert (
        "(step 12)" in wakeline(*run, "--set=time.steps=24", "--out", "stored", "--resume").stderr
    )
    wakeline(*run, "--set", "initial={checkpoint='again'}", "--out", "later")
    resumed, later = (wakeline.table(f"{out}/probes/p.csv")["ux"] for out in ("stored", "later"))
    assert resumed[12:] == pytest.approx(later, rel=1e-4)
