"""Cases, readings, steering and errors."""

import gc
import os
import signal
import threading
from pathlib import Path

import numpy as np
import pytest
from small_cases import SOLVERS, lattice, state, towed, water, wind

import wakeline
from wakeline import Simulation


def test_a_dict_takes_numpy_values_and_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a 'disc'.svg").write_text('<svg><circle r="1"/></svg>')
    case = lattice()
    case["body"]["cylinder"] = {
        "shape": "svg",
        "path": Path("a 'disc'.svg"),
        "center": np.array([0.2, 0.2]),
        "width": np.float64(0.1),
    }
    overrides = {
        "time.steps": np.int32(50),
        "probe.é": {"at": (0.5, 0.1)},
        "lattice.walls": "Interpolated",
    }
    simulation = Simulation(case, {key.replace("é", '"é"'): x for key, x in overrides.items()})
    simulation.run()
    assert simulation.steps == 50
    assert simulation.case["probe"]["é"]["at"] == [0.5, 0.1]
    assert simulation.loads("cylinder").cd != 0

    monkeypatch.chdir("/")
    simulation.add_probe("one", at=(0.5, 0.2))
    (tmp_path / "a 'disc'.svg").write_text('<svg><rect width="2" height="1"/></svg>')
    with pytest.raises(ValueError, match="has changed"):
        simulation.add_probe("two", at=(0.5, 0.2))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Simulation("absent.toml"), "absent.toml"),
        (lambda: Simulation(lattice() | {"fluid": {"densty": 1}}), "(?s)^error: .*density"),
        (lambda: Simulation(lattice() | {"time": {"end": None}}), "time.end is None"),
        (lambda: Simulation(lattice(), {"domain.spacing": -1}), "spacing"),
        (lambda: Simulation(lattice(), device="gpu"), "cuda"),
        (lambda: Simulation(lattice(), threads=-1), "threads"),
        (lambda: Simulation(lattice(), history=10**15), "history"),
        (lambda: wakeline.example("cylindre"), "lists the examples"),
    ],
)
def test_a_bad_case_is_a_value_error(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    "call",
    [
        lambda s: s.run(-1),
        lambda s: s.run_until(float("nan")),
        lambda s: s.run_until(0),
        lambda s: s.set_body("nobody", angular_velocity=1),
        lambda s: s.set_body("cylinder", offset=(0, 0.04)),
        lambda s: s.set_body("cylinder", offset=(0, 0, 0)),
        lambda s: s.set_body("cylinder", velocity=(0, np.nan), angular_velocity=1),
        lambda s: s.set_jet("cylinder", "top", 0.1),
        lambda s: s.set_force("fan", (1, 2, 3)),
        lambda s: s.set_force("fan", (np.inf, 0)),
        lambda s: s.set_yaw("disk", 3),
        lambda s: s.send("ripple"),
        lambda s: s.add_probe("back", at=(0.5, 0.2)),
        lambda s: s.add_probe("far", at=(9, 9)),
        lambda s: s.add_body("second", shape="circle", center=(0.2, 0.25), diameter=0.1),
        lambda s: s.field("swirl"),
        lambda s: s.series("nothing"),
        lambda s: s.plot("speed", z=1),
        lambda s: s.restore("absent"),
        lambda s: s.restore(Simulation(wind()).snapshot()),
        lambda s: s.save("absent/state.h5"),
    ],
)
def test_a_refused_call_changes_nothing(call):
    touched, untouched = Simulation(towed()), Simulation(towed())
    touched.run(20)
    with pytest.raises(ValueError, match="help:"):
        call(touched)
    touched.run(20)
    untouched.run(40)
    assert state(touched) == state(untouched)


def test_a_target_is_pending_until_its_step():
    simulation = Simulation(towed())
    simulation.set_body("cylinder", offset=np.array([0, 2e-4]), velocity=[0, 0.4])
    assert simulation.body("cylinder").pending == ((0, 2e-4), (0, 0.4))
    with pytest.raises(ValueError, match="target"):
        simulation.run(2)
    simulation.run(1)
    body = simulation.body("cylinder")
    assert body.pending is None
    assert body.offset == pytest.approx((0, 2e-4))


def test_loads_come_with_a_verdict():
    simulation = Simulation(wakeline.example("channel-cylinder"), {"domain.spacing": 0.01})
    verdict, reason = simulation.validity("cylinder")
    assert verdict == "under-resolved"
    assert "domain.spacing" in reason
    with pytest.raises(wakeline.InputError, match="cylinder"):
        simulation.validity("wing")


def test_a_broken_step_leaves_it_unusable():
    simulation = Simulation(lattice(), {"boundary.x_min.speed": "sqrt(0.5 - t)"})
    with pytest.raises(wakeline.UnusableError):
        simulation.run(2000)
    for call in (simulation.summary, simulation.snapshot, lambda: simulation.field("ux")):
        with pytest.raises(wakeline.UnusableError) as caught:
            call()
        assert not isinstance(caught.value, ValueError)


@pytest.mark.parametrize("case", [lattice, wind])
def test_a_force_that_is_set_acts_as_one_in_the_case(case):
    push = [0.5, -0.25, 0.1][: len(case()["domain"]["size"])]
    given, steered = Simulation(case(), {"force.fan.acceleration": push}), Simulation(case())
    steered.set_force("fan", np.array(push))
    given.run()
    steered.run()
    assert np.abs(steered.field("ux") - given.field("ux")).max() < 2e-3 * given.field("ux").max()
    unforced = Simulation(case())
    unforced.run()
    assert np.abs(unforced.field("ux") - given.field("ux")).max() > 1e-2 * given.field("ux").max()


def test_a_yaw_that_is_set_acts_as_one_in_the_case():
    given, steered = Simulation(wind(), {"turbine.disk.yaw": 25}), Simulation(wind())
    steered.set_yaw("disk", 25)
    given.run()
    steered.run()
    assert steered.turbine("disk") == pytest.approx(given.turbine("disk"), rel=1e-3)
    assert steered.probe("back").uy == pytest.approx(given.probe("back").uy, rel=1e-2)
    assert steered.probe("back").uy < -0.1


@pytest.mark.parametrize("case", SOLVERS)
def test_parts_added_at_the_start_are_as_those_of_the_case(case):
    whole, built = case(), case()
    simulation = Simulation(built | {"probe": {}})
    for name, keys in built["probe"].items():
        simulation.add_probe(name, **keys)
    simulation.run()
    reference = Simulation(whole)
    reference.run()
    assert state(simulation) == state(reference)


def test_the_flow_goes_on_around_added_parts():
    simulation, reference = Simulation(lattice()), Simulation(lattice())
    simulation.run(300)
    simulation.add_sensor("wake", center=(0.4, 0.2), size=(0.1, 0.1))
    simulation.run(300)
    reference.run(600)
    assert state(simulation)["state_hash"] == state(reference)["state_hash"]
    assert np.array_equal(simulation.series("cylinder")["cd"], reference.series("cylinder")["cd"])
    assert np.isnan(simulation.series("wake")["ux"]).tolist() == [True] * 300 + [False] * 300
    assert simulation.sensor("wake").ux == pytest.approx(
        simulation.field("ux")[15:25, 35:45].mean()
    )

    keys = {"shape": "circle", "center": (0.5, 0.15), "diameter": 0.1}
    simulation.add_body("second", **keys)
    reference = Simulation(lattice(), {"body.second": keys})
    simulation.run(8000)
    reference.run(8600)
    assert simulation.loads("second").cd == pytest.approx(reference.loads("second").cd, rel=5e-3)


def test_a_body_added_before_the_first_step_gives_the_case_that_had_it():
    """It shortens the time step, by which the moving body's short average is counted."""
    swinging = {"type": "prescribed", "offset": [0, "0.01 * sin(2 * t)"]}
    settings = {"body.cylinder.motion": swinging, "lattice": {}, "boundary.x_min.ramp": 0}
    settings["time"] = {"end": 10, "average_from": 0}
    keys = {"shape": "circle", "center": (0.6, 0.15), "diameter": 0.1, "angular_velocity": 80}
    added = Simulation(lattice(), settings)
    first_step = added.time_step
    added.add_body("spinner", **keys)
    assert added.time_step < first_step
    whole = Simulation(lattice(), settings | {"body.spinner": keys})
    for simulation in (added, whole):
        simulation.run(400)
    assert added.summary()["bodies"] == whole.summary()["bodies"]


def test_fields_are_in_si_units_with_x_last():
    simulation = Simulation(
        wakeline.example("poiseuille"), {"domain.size": [2, 1]} | {"domain.cells": 32}
    )
    simulation.run()
    y = simulation.field("y")
    assert simulation.field("ux").shape == (16, 32)
    assert simulation.field("ux")[:, 3] == pytest.approx(4 * y * (1 - y), abs=1e-6)


def test_history_keeps_the_latest_steps():
    short, whole = Simulation(lattice(), history=7), Simulation(lattice())
    for simulation in (short, whole):
        simulation.run(100)
    assert np.array_equal(short.series("back")["ux"], whole.series("probes/back")["ux"][-7:])
    assert short.series("cylinder")["cd"][-1] == short.loads("cylinder").cd


def test_arrays_outlive_their_simulation():
    simulation = Simulation(water())
    simulation.run(10)
    arrays = [simulation.field("ux"), simulation.series("back")["ux"], simulation.picture()]
    copies = [array.copy() for array in arrays]
    simulation.run(10)
    del simulation
    gc.collect()
    Simulation(water(), {"water.carrier": [1, 1]}).run(10)
    assert all(map(np.array_equal, arrays, copies))


def test_an_event_stirs_the_water_and_a_bad_one_is_counted():
    simulation = Simulation(water())
    assert simulation.send("ripple", 0.2, 0.2)
    assert not simulation.send("ripple", 1.2, 0.2)
    simulation.run(3)
    assert np.abs(simulation.field("height")[:30, :50]).max() > 0
    assert simulation.summary()["events"]["off_floor"] == 1
    assert simulation.picture().shape == (360, 640, 3)
    assert simulation.picture((200, 100)).shape == (100, 200, 3)


def test_masks_of_any_type_and_layout_are_alike_and_go_on_from_a_file(tmp_path):
    covered = np.zeros((36, 64), bool)
    covered[4:14, 8:20] = True

    def walk(simulation, convert=np.asarray):
        for _ in range(3):
            simulation.send_mask(convert(np.roll(covered, simulation.steps, axis=1)))
            simulation.send("blob", 0.8, 0.2 + 0.01 * simulation.steps, width=0.2, height=0.1)
            simulation.run(1)
        return simulation.summary()["state_hash"]

    simulation, restored = Simulation(water()), Simulation(water())
    first = walk(simulation)
    for convert in (np.uint8, lambda m: 256 * m, lambda m: np.asfortranarray(0.3 + 0.4 * m)):
        assert walk(Simulation(water()), convert) == first
    assert walk(Simulation(water()), np.flipud) != first
    simulation.save(tmp_path / "state.h5")
    restored.restore(tmp_path / "state.h5")
    assert walk(restored) == walk(simulation)

    for bad in (np.zeros((4, 4, 3)), [[np.nan]], [["a"]], np.zeros((0, 4)), np.zeros((1, 9000))):
        with pytest.raises(ValueError, match="mask"):
            simulation.send_mask(bad)


@pytest.mark.slow
def test_an_hour_of_violent_masks_and_blobs_stays_bounded():
    simulation = Simulation(water(), {"domain.cells": 48}, threads=1)
    random = np.random.default_rng(1)
    energies = []
    while simulation.time < 3600:
        mask = random.random(random.integers(1, 30, 2)) < random.random()
        for shift in range(20):
            simulation.send_mask(np.roll(mask, shift, axis=len(energies) % 2))
            simulation.send("blob", *random.random(2), id=shift % 3, width=random.exponential(0.3))
            simulation.run(int(random.integers(1, 9)))
        energies.append(np.mean(simulation.field("speed") ** 2) / 2)
    early, late = np.array_split(energies, 2)
    assert max(energies) < 81 / 4, "far from the solver's own cap on speed"
    assert late.mean() == pytest.approx(early.mean(), rel=0.2)


def test_a_run_lets_other_threads_work_and_answers_ctrl_c():
    simulation = Simulation(lattice(), threads=1)

    def interrupt_once_it_runs():
        while True:
            try:
                simulation.probe("back")
            except RuntimeError:
                return os.kill(os.getpid(), signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_once_it_runs, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        simulation.run(10**11)
    signal.signal(signal.SIGINT, previous)

    simulation.run(5)
    reference = Simulation(lattice())
    reference.run(simulation.steps)
    assert state(simulation) == state(reference)


def test_everything_public_has_a_docstring():
    classes = [getattr(wakeline, name) for name in wakeline.__all__]
    members = [
        getattr(kind, name)
        for kind in (Simulation, wakeline.Results)
        for name in vars(kind)
        if not name.startswith("_")
    ]
    assert [each for each in classes + members if not each.__doc__] == []
