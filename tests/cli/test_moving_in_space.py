"""Bodies that fall and turn in three dimensions. The grain crosses the cuts between ranks."""

import numpy as np
import pytest
from space_cases import octahedron, write_obj

TANK = """
format = 1
solver = "lattice"
fluid = { density = 1000, dynamic_viscosity = 20, gravity = [0, -9.81, 0] }
domain = { size = [0.48, 0.4, 0.24], spacing = 0.01 }
reference = { length = 0.1, area = 0.01 }
time = { steps = 90, average_from = 0 }
probe.wake.at = [0.12, 0.27, 0.12]

[boundary]
x_min.type = "wall"
x_max.type = "wall"
y_min.type = "wall"
y_max.type = "wall"
z_min.type = "wall"
z_max.type = "slip"

[body.grain]
shape = "mesh"
path = "gem.obj"
scale = 0.06
center = [0.12, 0.24, 0.12]
angle = 25
axis = [1, 1, 0]
motion = { type = "free", density = 3000 }

[body.paddle]
shape = "box"
center = [0.34, 0.2, 0.22]
size = [0.12, 0.004, 0.16]
angular_velocity = 10
"""


def tank(wakeline, *settings):
    (wakeline.folder / "tank.toml").write_text(TANK)
    write_obj(wakeline.folder / "gem.obj", octahedron())
    overrides = [word for setting in settings for word in ("--set", setting)]
    return ["tank.toml", *overrides, "--device", "cpu", "--threads", 1]


def test_a_free_mesh_and_a_rotor_report_their_motion(wakeline, tmp_path):
    wakeline("run", *tank(wakeline), "--out", "out")
    grain = wakeline.table(tmp_path / "out/bodies/grain.csv")
    paddle = wakeline.table(tmp_path / "out/bodies/paddle.csv")
    step, mass = grain["time"][0], 3000 * 4 / 3 * 0.06**3

    assert mass * grain["velocity_y"][-1] == pytest.approx(
        step * np.sum(grain["fy"] - 9.81 * mass), rel=0.01
    )
    assert grain["offset_y"][-1] < -0.005
    assert sum(grain[f"attitude_{part}"] ** 2 for part in "wxyz") == pytest.approx(1)
    assert paddle["angle"] == pytest.approx(np.degrees(10 * paddle["time"]))
    assert paddle["thrust"] == pytest.approx(paddle["fz"])
    assert paddle["power"] == pytest.approx(10 * paddle["torque"])
    assert wakeline.summary("out")["bodies"]["paddle"]["torque"]["mean"] < 0


def test_ranks_and_a_restart_change_no_bit(wakeline, mpirun):
    wakeline("run", *tank(wakeline), "--out", "whole")
    wakeline("run", *tank(wakeline, "time.steps=37"), "--out", "parts", launcher=mpirun(3))
    wakeline("run", *tank(wakeline), "--out", "parts", "--resume", launcher=mpirun(2))
    assert wakeline.files("parts", "bodies/*") == wakeline.files("whole", "bodies/*")
    assert wakeline.summary("parts")["state_hash"] == wakeline.summary("whole")["state_hash"]


def test_a_body_that_lands_stops_the_run_with_its_results(wakeline, tmp_path):
    low = tank(wakeline, "body.grain.center=[0.12, 0.09, 0.12]", "time.steps=1000")
    stopped = wakeline("run", *low, "--out", "out", expect=1)
    assert 'body "grain" came within 2 cells of the side y_min' in stopped.stderr
    assert "--resume" not in stopped.stderr.split("error:")[1]
    assert wakeline.summary("out")["status"] == "interrupted"
    assert (tmp_path / "out/checkpoint/state.h5").exists()


SINKING = """
format = 1
solver = "lattice"
fluid = { density = 1, kinematic_viscosity = 0.05, gravity = [0, 0, -1] }
domain = { size = [2.5, 2.5, 2.5], spacing = 0.125, periodic = ["x", "z"] }
boundary = { y_min.type = "wall", y_max.type = "wall" }
reference = { speed = 1, length = 1, area = 1 }
initial.disturbance = false
time.end = 1
body.ball = { shape = "sphere", center = [1, 1.25, 1], diameter = 1.1 }
"""
FREE = "body.ball.motion={type=free, density=2, axes=[z]}"


def test_half_a_body_on_a_slip_side_sinks_as_the_whole_does(wakeline):
    (wakeline.folder / "ball.toml").write_text(SINKING)
    half = ["--set", "domain.size=[2.5, 1.25, 2.5]", "--set", "boundary.y_max.type=slip"]
    wakeline("run", "ball.toml", "--set", FREE, "--device", "cpu", "--out", "whole")
    wakeline("run", "ball.toml", "--set", FREE, *half, "--device", "cpu", "--out", "half")
    whole, part = (wakeline.summary(out)["bodies"]["ball"] for out in ("whole", "half"))
    assert part["velocity_z"]["last"] == pytest.approx(whole["velocity_z"]["last"], rel=0.01)
    # It sinks through the fluid, and no faster than with its added mass alone.
    assert -0.4 < whole["velocity_z"]["last"] < -0.15


def test_a_convergence_study_reads_a_free_bodys_series(wakeline, tmp_path):
    (wakeline.folder / "ball.toml").write_text(SINKING)
    settings = ["--set", FREE, "--set", "time={end=0.6, average_from=0}", "--device", "cpu"]
    wakeline("converge", "ball.toml", *settings, "--out", "study")
    assert "amplitude_z" in (tmp_path / "study/convergence.json").read_text()


def test_a_sphere_on_a_spring_along_z_rings_on_its_level(wakeline):
    (wakeline.folder / "ball.toml").write_text("""
        format = 1
        solver = "lattice"
        fluid = { density = 1, reynolds = 30 }
        stream = { speed = 1, cells = 8 }
        time = { end = 3.5, average_from = 0 }
        [body.ball]
        shape = "sphere"
        diameter = 1
        [body.ball.motion]
        type = "spring"
        axes = ["z"]
        density = 200
        natural_frequency = 1
        frequency_in = "fluid"
        initial_offset = [0, 0, 0.1]
        max_offset.z = 0.4
    """)
    wakeline("run", "ball.toml", "--device", "cpu", "--out", "out")
    ball = wakeline.summary("out")["bodies"]["ball"]
    assert ball["frequency_z"] == pytest.approx(1, rel=0.01)
    assert ball["amplitude_z"] == pytest.approx(0.1, rel=0.1)
