"""Lattice runs in three dimensions: their files, pictures, restarts, ranks and studies."""

import csv
import json

import numpy as np
import pytest
from matplotlib.image import imread
from space_cases import octahedron, tunnel, write_obj

LOADS = ("fx", "fy", "fz", "torque_x", "torque_y", "torque_z", "cd", "cl", "cs")
UNSEEN = "output={pictures_every=false, fields_every=false}"
BUSY = [
    "body.ball.angular_velocity=1",
    "body.ball.axis=[1, 2, 0]",
    "sensor.wake={center=[3.3, 1.25, 1], size=[0.5, 1.5, 1]}",
    "output.change_metrics=true",
]
CUBE = "domain={size=[2, 2, 2], spacing=0.125}"
ALONE = ["probe={}", "time={steps=4, average_from=0}"]


def plot_of(file):
    """The pixels within a picture's axes, from the bottom left."""
    pixels = np.round(255 * imread(file)[..., :3])
    is_painted = (pixels != 255).any(axis=-1)

    def longest_stretch(shares):
        places = np.flatnonzero(shares > 0.6)
        return max(np.split(places, np.flatnonzero(np.diff(places) > 1) + 1), key=len)[1:-1]

    rows = longest_stretch(is_painted.mean(axis=1))
    columns = longest_stretch(is_painted[rows].mean(axis=0))
    return pixels[np.ix_(rows[::-1], columns)]


def is_grey(plot):
    return (plot == (0xB9, 0xBE, 0xC6)).all(axis=-1)


def test_loads_probes_and_fields_have_three_components(wakeline):
    case = tunnel(wakeline, "output.field_formats=[vtk, csv]")
    printed = wakeline("run", *case, "--out", "out").stdout
    summary, ball = wakeline.summary("out"), wakeline.table("out/bodies/ball.csv")
    assert ball.dtype.names == ("time", *LOADS, "cm", "power")
    for name in LOADS:
        assert summary["bodies"]["ball"][name]["last"] == ball[name][-1] != 0
        assert f" {name}" in printed
    for coefficient, force in [("cd", "fx"), ("cl", "fz"), ("cs", "fy")]:
        np.testing.assert_allclose(0.5 * 0.5 * ball[coefficient], ball[force], rtol=1e-12)
    assert summary["probes"]["cut"]["uz"]["last"] == wakeline.table("out/probes/cut.csv")["uz"][-1]

    cells = wakeline.table("out/fields/flow_000000120.csv")
    assert len(cells) == 32 * 20 * 16
    in_ball = np.hypot(np.hypot(cells["x"] - 1.2, cells["y"] - 1.3), cells["z"] - 0.8) < 0.45
    in_gem = abs(cells["x"] - 2.6) + abs(cells["y"] - 0.9) + abs(cells["z"] - 1.2) < 0.4
    np.testing.assert_array_equal(cells["solid"], in_ball | in_gem)
    report = (wakeline.folder / "out/report.html").read_text()
    assert "reference area, m²" in report
    assert "torque_y, N m" in report
    assert ", N/m" not in report


@pytest.mark.parametrize(("lift", "main"), [("[0, 0, 1]", "_side"), ("[0, 1, 0]", "")])
def test_the_main_picture_holds_the_lift(wakeline, lift, main):
    wakeline("run", *tunnel(wakeline, *ALONE, f"reference.lift_direction={lift}"), "--out", "out")
    files = wakeline.files("out", "**/*.png")
    assert len(set(files.values())) == 3
    assert files["wake.png"] == files[f"fields/vorticity{main}_000000004.png"]


@pytest.mark.parametrize("hollow", [False, True])
def test_a_coarse_sphere_is_pictured_round(wakeline, hollow):
    ball = "shape=sphere, center=[1.0625, 0.8125, 1.1875], diameter=1.1"
    body = f"body={{ball={{{ball}, hollow={str(hollow).lower()}}}}}"
    still = "boundary={x_min.type=wall, x_max.type=wall, y_min.type=wall, y_max.type=wall, "
    still += "z_min.type=wall, z_max.type=wall}"
    case = tunnel(wakeline, *ALONE, CUBE, body, still, "output.pictures=[speed]")
    wakeline("run", *case, "--out", "out")
    for view, height in [("", 0.8125), ("_side", 1.1875)]:
        grey = is_grey(plot_of(wakeline.folder / f"out/fields/speed{view}_000000004.png"))
        up, across = (np.indices(grey.shape) + 0.5) * 2 / len(grey)
        depth = 0.55 - np.hypot(across - 1.0625, up - height)
        is_clear = abs(depth) > 0.01  # of the outline, by a twelfth of a cell
        np.testing.assert_array_equal(grey[is_clear], ((depth > 0) != hollow)[is_clear])


def test_a_picture_finds_a_mesh_whose_middle_is_empty(wakeline):
    case = tunnel(wakeline, *ALONE, "body={pair={shape=mesh, path=pair.obj}}")
    gem = 0.3 * octahedron()
    doubled = [gem + at for at in ([1, 0.5625, 0.5625], [3, 1.9375, 1.4375]) for _ in range(2)]
    write_obj(wakeline.folder / "pair.obj", doubled)
    wakeline("run", *case, "--set", "output.pictures=[speed]", "--out", "out")
    for view, area in [("", 4 * 2.5), ("_side", 4 * 2)]:
        plot = plot_of(wakeline.folder / f"out/fields/speed{view}_000000004.png")
        assert 2 * 0.16**2 < area * is_grey(plot).mean() < 2 * 0.3**2


def test_a_sheet_thinner_than_a_cell_is_pictured(wakeline):
    sheet = "body={sheet={shape=box, center=[2, 1.25, 1], size=[0.04, 1, 1]}}"
    wakeline("run", *tunnel(wakeline, *ALONE, sheet, "output.pictures=[speed]"), "--out", "out")
    grey = is_grey(plot_of(wakeline.folder / "out/wake.png"))
    assert 4 * 2 * grey.mean() == pytest.approx(0.04, rel=0.25)  # less its outline


def test_a_sheet_of_no_thickness_is_pictured(wakeline):
    case = tunnel(wakeline, *ALONE, "body={sail={shape=mesh, path=sail.obj}}")
    write_obj(wakeline.folder / "sail.obj", [[2, 0.3, 0.5], [2, 2.3, 0.5], [2, 1.3125, 1.5]])
    wakeline("run", *case, "--out", "out")
    grey = is_grey(plot_of(wakeline.folder / "out/wake.png"))
    assert 2 * grey.any(axis=1).mean() == pytest.approx(1, abs=0.02)
    assert grey.any(axis=0).sum() < 5


def test_both_views_picture_the_true_components(wakeline):
    empty = ["body={}", "boundary={}", "domain.periodic=[x, y, z]"]
    flow = "initial.velocity=[0, '0.1 + 0.1 * sin(pi * x / 2)^2', '-0.5 - 0.4 * sin(pi * x / 2)']"
    case = tunnel(wakeline, *ALONE, *empty, flow, "output.pictures=[uy, uz, speed]")
    wakeline("run", *case, "--out", "out")

    def colours(name):
        """Along x."""
        return plot_of(wakeline.folder / f"out/fields/{name}_000000004.png").mean(axis=0)

    for view in ("", "_side"):
        (red, _, blue), speed = colours(f"uy{view}").T, colours(f"speed{view}").sum(axis=1)
        assert (red > blue).all()
        red, _, blue = colours(f"uz{view}").T
        assert (red < blue).all()
        assert speed[len(speed) // 4] > speed[3 * len(speed) // 4] + 100  # uy is alike at both


def test_ranks_change_no_bit(wakeline, mpirun):
    case = tunnel(wakeline, *BUSY)
    wakeline("run", *case, "--out", "1")
    for ranks in ("2", "3", "5"):
        wakeline("run", *case, "--out", ranks, launcher=mpirun(ranks))
        assert wakeline.summary(ranks)["performance"]["hardware"].startswith(f"{ranks} ranks")
        assert wakeline.results(ranks) == wakeline.results("1")
        assert wakeline.files(ranks, "fields/*") == wakeline.files("1", "fields/*")


def test_a_run_goes_on_with_another_number_of_ranks(wakeline, mpirun):
    settings = [*BUSY, "output.pictures_every=false"]
    wakeline("run", *tunnel(wakeline, *settings, "time.steps=300"), "--out", "whole")
    for ranks, steps in [(3, 31), (1, 77), (5, 90), (2, 300)]:
        case = tunnel(wakeline, *settings, f"time.steps={steps}")
        leg = wakeline("run", *case, "--out", "legs", "--resume", launcher=mpirun(ranks))
    assert "(step 90)" in leg.stderr
    assert wakeline.results("legs") == wakeline.results("whole")


def test_a_run_starts_from_the_flow_of_another(wakeline):
    wakeline("run", *tunnel(wakeline, UNSEEN, "time.steps=400"), "--out", "first")
    warm = [UNSEEN, "boundary.x_min.ramp=0", "initial.checkpoint=first", *ALONE[1:]]
    wakeline("run", *tunnel(wakeline, *warm), "--out", "second")
    before, after = (wakeline.summary(out)["bodies"]["ball"] for out in ("first", "second"))
    assert after["fx"]["last"] == pytest.approx(before["fx"]["last"], rel=0.01)
    deeper = tunnel(wakeline, *warm, "domain.size=[4, 2.5, 2.5]")
    assert "32 x 20 x 16 cells" in wakeline("run", *deeper, expect=2).stderr


def test_a_sweep_shows_the_side_force_of_a_spinning_ball(wakeline):
    vary = ["--vary", "body.ball.angular_velocity=-2,2"]
    printed = wakeline("sweep", *tunnel(wakeline, UNSEEN), *vary, "--out", "out").stdout
    assert "ball Cs " in printed
    with (wakeline.folder / "out/sweep.csv").open(newline="") as file:
        clockwise, anticlockwise = csv.DictReader(file)
    assert float(clockwise["bodies.ball.cs.mean"]) > float(anticlockwise["bodies.ball.cs.mean"])
    torques = [float(row["bodies.ball.torque_z.mean"]) for row in (clockwise, anticlockwise)]
    assert torques[0] > 0 > torques[1]


OPEN_STREAM = [
    UNSEEN,
    "probe={}",
    "domain={size=[3, 2, 2], spacing=0.125}",
    "body={gem={shape=mesh, path=gem.obj, center=[1, 1, 1], scale=0.5}}",
    "boundary.y_min.type=slip",
    "boundary.z_min.type=slip",
    "fluid.reynolds=40",
    "time={end=0.6, average_from=0.1}",
]


def test_a_study_doubles_the_section_of_an_open_stream(wakeline):
    wakeline("converge", *tunnel(wakeline, *OPEN_STREAM), "--out", "out")
    found = json.loads((wakeline.folder / "out/convergence.json").read_text())
    cells = [wakeline.summary(f"out/{run['folder']}")["cells"] for run in found["runs"]]
    coarse, fine = [24, 16, 16], [48, 32, 32]
    assert cells == [coarse, [36, 24, 24], fine, coarse, [34, 22, 22], fine]
    assert set(LOADS) < set(found["bodies"]["gem"])


def test_a_study_that_cannot_fit_is_refused_before_any_run(wakeline):
    case = tunnel(wakeline, *OPEN_STREAM)
    result = wakeline(
        "converge", *case, "--grids", 8, "--set", "domain.spacing=0.01", "--out", "out", expect=2
    )
    assert "memory" in result.stderr
    assert not (wakeline.folder / "out").exists()


def run_text(wakeline, text, *settings):
    (wakeline.folder / "case.toml").write_text(f'format = 1\nsolver = "lattice"\n{text}')
    options = [word for setting in (UNSEEN, *settings) for word in ("--set", setting)]
    wakeline("run", "case.toml", *options, "--out", "out")
    return wakeline.summary("out")


def sides(**types):
    names = [f"{axis}_{end}" for axis in "xyz" for end in ("min", "max")]
    tables = dict.fromkeys(names, 'type = "wall"') | types
    return "".join(f"boundary.{name} = {{ {table} }}\n" for name, table in tables.items())


@pytest.mark.parametrize("collision", ["auto", "cumulant"])
def test_an_unresolved_cavity_stays_slow_and_keeps_its_mass(wakeline, collision):
    case = """
fluid = { density = 1, reynolds = 1e5 }
domain = { size = [1, 1, 1], cells = 16 }
time.end = 10
""" + sides(z_max='type = "wall", velocity = [1, 0, 0]')
    summary = run_text(wakeline, case, f"lattice.collision={collision}")
    assert summary["diagnostics"]["max_mach"] < 1.5 * summary["setup"]["mach"]
    assert summary["diagnostics"]["mean_density"] == pytest.approx(1, abs=1e-7)


@pytest.mark.parametrize("gap", [1.4, 2.4])
def test_an_unresolved_stream_through_a_narrow_gap_does_not_oscillate(wakeline, gap):
    case = f"""
fluid = {{ density = 1, reynolds = 1e6 }}
domain = {{ size = [48, 16, 16], spacing = 1 }}
body.car = {{ shape = "box", center = [18, 8, {gap + 2}], size = [20, 8, 4] }}
lattice.collision = "cumulant"
time.steps = 1500
""" + sides(x_min='type = "inlet", speed = 1', x_max='type = "outlet"')
    run_text(wakeline, case)
    drag = wakeline.table("out/bodies/car.csv")["cd"][-200:]
    assert abs(np.diff(drag, 2)).mean() / 4 < 0.2 * drag.mean()


def test_a_pipe_through_the_inlet_leaves_the_outlet_at_its_pressure(wakeline):
    case = """
fluid = { density = 1, kinematic_viscosity = 0.02 }
domain = { size = [3, 1.25, 1.25], spacing = 0.0625 }
probe.end.at = [3, 0.625, 0.625]
time.end = 10
[body.pipe]
shape = "circle"
center = [1.5, 0.625, 0.625]
diameter = 1
hollow = true
axis = [0, 1, 0]
angle = 90
"""
    summary = run_text(
        wakeline, sides(x_min='type = "inlet", speed = 1', x_max='type = "outlet"') + case
    )
    outflow = wakeline.table("out/monitor.csv")["outflow"][-1]
    assert outflow == pytest.approx(np.pi / 4, rel=0.04)
    assert abs(summary["probes"]["end"]["pressure"]["last"]) < 0.05


def test_a_body_longer_than_a_period_has_one_pivot(wakeline):
    case = """
fluid = { density = 1, reynolds = 10 }
domain = { size = [4, 2, 1], spacing = 0.125, periodic = ["x", "y", "z"] }
reference.speed = 1
initial = { velocity = [1, 0, 0], disturbance = false }
body.bar = { shape = "box", center = [2, 1, 0.5], size = [0.6, 0.6, 2.5] }
time.steps = 50
"""
    bar = run_text(wakeline, case)["bodies"]["bar"]
    assert abs(bar["torque_y"]["last"]) < 1e-4 * bar["fx"]["last"]
