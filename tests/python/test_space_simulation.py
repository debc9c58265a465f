"""A lattice flow in three dimensions."""

import numpy as np
import pytest
from small_cases import lattice, space, state

from wakeline import Simulation


def test_loads_are_the_last_row_of_the_series():
    simulation = Simulation(space())
    simulation.run(20)
    loads, series = simulation.loads("ball"), simulation.series("ball")
    assert loads._asdict() == {name: series[name][-1] for name in list(series)[1:-2]}
    assert loads.torque == loads.torque_z != 0


def test_plane_loads_unpack_in_five_and_have_every_name():
    simulation = Simulation(lattice())
    simulation.run(50)
    _, _, torque, _, _ = loads = simulation.loads("cylinder")
    assert loads.torque_z == torque != 0
    assert (loads.fz, loads.torque_x, loads.torque_y, loads.cs) == (0, 0, 0, 0)


def test_fields_are_indexed_by_z_y_and_x():
    case = space() | {"boundary": {}, "body": {}}
    case["domain"]["periodic"] = ["x", "y", "z"]
    case["initial"] = {"velocity": ["0.1 * sin(pi * z)", 0, "0.2 * sin(0.8 * pi * y)"]}
    field = Simulation(case).field
    z, y, _ = np.meshgrid(field("z"), field("y"), field("x"), indexing="ij")
    np.testing.assert_allclose(field("ux"), 0.1 * np.sin(np.pi * z), atol=1e-5)
    np.testing.assert_allclose(field("uz"), 0.2 * np.sin(0.8 * np.pi * y), atol=1e-5)
    inner = np.s_[1:-1, 1:-1]
    for name, curl in [("x", 0.16 * np.cos(0.8 * np.pi * y)), ("y", 0.1 * np.cos(np.pi * z))]:
        np.testing.assert_allclose(
            field(f"vorticity_{name}")[inner], np.pi * curl[inner], atol=0.01
        )


def test_a_spin_that_is_set_acts_as_in_the_case():
    axis = {"body.ball.axis": [0, 1, 0], "initial.quiet": False}
    steered = Simulation(space(), axis)
    steered.set_body("ball", angular_velocity=2)
    steered.run()
    given = Simulation(space(), axis | {"body.ball.angular_velocity": 2})
    given.run()
    loads = steered.loads("ball")
    assert loads == given.loads("ball")
    assert -loads.torque_y > 10 * max(abs(loads.torque_x), abs(loads.torque_z))


def test_a_force_that_is_set_acts_as_in_the_case():
    steered = Simulation(space())
    steered.set_force("fan", [0, 0, 3])
    steered.run()
    given = Simulation(space(), {"force.fan.acceleration": [0, 0, 3]})
    given.run()
    # Only the case's force is felt in the flow that it starts from.
    assert steered.probe("back").uz == pytest.approx(given.probe("back").uz, rel=0.02)
    assert steered.probe("back").uz > 0.2


def test_steering_that_the_case_does_not_allow_is_refused():
    simulation = Simulation(space())
    simulation.add_body("cube", shape="box", center=[2.2, 1.8, 0.6], size=[0.5] * 3)
    before = state(simulation)
    with pytest.raises(ValueError, match="takes no offset"):
        simulation.set_body("ball", offset=(0.01, 0, 0))
    with pytest.raises(ValueError, match="spin a round body"):
        simulation.set_body("cube", angular_velocity=1)
    with pytest.raises(ValueError, match="3 finite components"):
        simulation.set_force("fan", (1, 0))
    assert state(simulation) == before


def test_the_flow_goes_on_around_added_parts():
    simulation, untouched = Simulation(space()), Simulation(space())
    simulation.run(30)
    simulation.add_probe("front", at=(0.4, 1.0, 1.0))
    simulation.run(30)
    untouched.run(60)
    assert state(simulation)["state_hash"] == state(untouched)["state_hash"]
    assert simulation.probe("front").ux > 0.5

    simulation.add_body("cube", shape="box", center=[2.25, 1.75, 0.5], size=[0.5] * 3)
    assert simulation.field("solid").sum() == untouched.field("solid").sum() + 4**3
    simulation.run(100)
    assert simulation.loads("cube").cd > 0


def test_a_plot_cuts_the_body():
    ax = Simulation(space()).plot("vorticity_y")
    assert "y = 0.8125 m" in ax.get_title()
    assert np.ma.count_masked(ax.collections[0].get_array()) == pytest.approx(41, abs=4)


def test_a_program_sends_a_body_along_z():
    case = space()
    case["body"]["ball"]["diameter"] = 1
    case["body"]["ball"]["motion"] = {"type": "external", "max_speed": 1, "max_offset": {"z": 0.01}}
    simulation = Simulation(case)
    simulation.set_body("ball", offset=(0, 0, 0.005), velocity=(0, 0, 0.5))
    assert simulation.body("ball").pending == ((0, 0, 0.005), (0, 0, 0.5))
    simulation.run(1)
    assert simulation.body("ball").offset == pytest.approx((0, 0, 0.005))
    assert simulation.body("ball").attitude == (1, 0, 0, 0)
    with pytest.raises(ValueError, match="along z"):
        simulation.set_body("ball", offset=(0, 0, 0.02))
    with pytest.raises(ValueError, match="three numbers"):
        simulation.set_body("ball", offset=(0, 0))
