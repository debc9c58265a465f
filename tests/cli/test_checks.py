"""What a run finds out about itself."""

import pytest
from wind_cases import box

SMALL = [
    "domain={size=[12, 14], spacing=0.0625}",
    "body.cylinder.center=[4, 7]",
    "initial={velocity=[1, 0.05]}",
]


def run(wakeline, name, *settings):
    wakeline("run", *wakeline.case(name, *settings), "--out", "out", "--overwrite")
    return wakeline.summary("out")


@pytest.mark.parametrize(
    ("words", "name", "settings"),
    [
        ("transient", "channel-cylinder", ["domain.spacing=0.005", "time={end=2, average_from=0}"]),
        ("blockage", "open-cylinder", [*SMALL, "body.cylinder.diameter=2", "time={steps=1}"]),
        ("boundary layer", "channel-cylinder", ["domain.spacing=0.01", "time={steps=1}"]),
        (
            "acoustic mode",
            "oscillating-cylinder",
            ["lattice.speed=0.07", "time={steps=20000}", "domain.spacing=0.0625"],
        ),
        (
            "swings at",
            "open-cylinder",
            ["domain.size=[14, 21]", "lattice.speed=0.08", "time={end=60, average_from=35}"],
        ),
        (
            "backflow",
            "channel-cylinder",
            ["domain={size=[0.3, 0.41], spacing=0.005}", "fluid.reynolds=40", "time={end=2}"],
        ),
    ],
)
def test_each_warning_has_a_case_and_a_remedy(wakeline, words, name, settings):
    (warning,) = [each for each in run(wakeline, name, *settings)["warnings"] if words in each]
    assert "; " in warning
    assert words in (wakeline.folder / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("channel-cylinder", ["domain.spacing=0.005"]),
        (
            "channel-cylinder",
            [
                "domain.spacing=0.005",
                "lattice.collision=central-moment",
                "body.cylinder.angular_velocity=10",
            ],
        ),
        ("oscillating-cylinder", ["time={end=7.5, average_from=4}"]),
    ],
)
def test_a_control_volume_agrees_with_the_surface_and_nothing_warns(wakeline, name, settings):
    summary = run(wakeline, name, *settings)
    balance = summary["bodies"]["cylinder"]["balance"]
    assert 0 < balance["mismatch"] < 0.005
    assert summary["warnings"] == []


def test_a_body_against_a_wall_has_no_control_volume(wakeline):
    wakeline(
        "run", *wakeline.stable("body.cylinder.center=[0.5, 0.06]", "time.end=1"), "--out", "out"
    )
    assert wakeline.summary("out")["bodies"]["cylinder"]["balance"] is None


def test_a_run_stops_once_its_means_are_known_and_goes_on_for_a_tighter_tolerance(wakeline):
    case = ["domain.spacing=0.005", "time={end=60, average_from=6}"]
    first = run(wakeline, "channel-cylinder", *case, "time.mean_tolerance=0.02")
    cylinder = first["bodies"]["cylinder"]
    assert first["status"] == "steady"
    assert 8 <= first["time"] < 12
    assert abs(cylinder["cl"]["mean"] + 0.019) < first["ci95"]["bodies"]["cylinder"]["cl"] < 0.07

    def resumed(tolerance):
        arguments = wakeline.case("channel-cylinder", *case, f"time.mean_tolerance={tolerance}")
        wakeline("run", *arguments, "--out", "out", "--resume")
        return wakeline.summary("out")["steps"]

    assert resumed(0.02) == first["steps"] < resumed(0.005)


def test_wind_stops_once_its_means_are_known(wakeline):
    settings = ["time={step=1, steps=3000, average_from=100, mean_tolerance=0.2}"]
    wakeline("run", *box(wakeline, *settings), "--out", "out")
    summary = wakeline.summary("out")
    power = summary["turbines"]["v80"]["power"]
    assert summary["status"] == "steady"
    assert 0 < summary["ci95"]["turbines"]["v80"]["power"] < 0.21 * power["mean"]


def test_a_tolerance_on_means_needs_a_load(wakeline):
    result = wakeline("check", *wakeline.case("cavity", "time.mean_tolerance=0.01"), expect=2)
    assert "time.steady_tolerance" in result.stderr
