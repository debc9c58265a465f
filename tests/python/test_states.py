"""Saving and restoring."""

import os
from pathlib import Path

import pytest
from small_cases import SOLVERS, hill, lattice, state, towed, water, wind

import wakeline
from wakeline import Simulation

STORED = Path(__file__).parents[1] / "cli" / "stored"


def steer(simulation):
    if simulation.case["solver"] == "water":
        simulation.send("draw", 0.3, 0.3)
        simulation.send("pointer", 0.3, 0.6, id=1)
        return
    simulation.set_force("fan", [0.1] * len(simulation.case["domain"]["size"]))
    if simulation.case["solver"] == "wind":
        simulation.set_yaw("disk", 15)
    else:
        simulation.set_body(next(iter(simulation.case["body"])), angular_velocity=5)


@pytest.mark.parametrize("case", [*SOLVERS, towed, hill])
@pytest.mark.parametrize("on_disk", [False, True])
def test_a_state_goes_on_to_the_bit_with_what_was_set(case, on_disk, tmp_path):
    first, second = Simulation(case()), Simulation(case(), threads=1)
    fresh = first.snapshot()
    steer(first)
    first.run(11)
    steer(first)
    first.save(tmp_path / "state.h5")
    saved = tmp_path / "state.h5" if on_disk else first.snapshot()
    first.run()
    wanted = state(first)
    for simulation in (first, second):
        simulation.restore(saved)
        assert simulation.steps == 11
        assert simulation.series("back")["time"].size == 0
        simulation.run()
        assert state(simulation) == wanted

    first.restore(fresh)
    first.run()
    unsteered = Simulation(case())
    unsteered.run()
    assert state(first) == state(unsteered) != wanted


@pytest.mark.parametrize("case", [lattice, towed, wind])
def test_a_diverged_flow_can_be_restored(case):
    simulation, reference = Simulation(case()), Simulation(case())
    simulation.run(5)
    start = simulation.snapshot()
    simulation.set_force("fan", [3e3] * len(case()["domain"]["size"]))
    with pytest.raises(wakeline.DivergenceError):
        simulation.run(2000)
    assert simulation.summary()["status"] == "diverged"
    simulation.restore(start)
    simulation.run()
    reference.run()
    assert state(simulation) == state(reference)


@pytest.mark.parametrize("case", [lattice, wind, water])
def test_a_damaged_file_changes_nothing(case, tmp_path):
    simulation, file = Simulation(case()), tmp_path / "state.h5"
    simulation.run(5)
    simulation.save(file)
    simulation.run(5)
    before, whole = state(simulation), file.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + b"\x55" * 4000 + whole[middle + 4000 :]):
        file.write_bytes(damaged)
        with pytest.raises(ValueError, match="state"):
            simulation.restore(file)
        assert state(simulation) == before


def test_other_physics_is_refused_by_name():
    with pytest.raises(ValueError, match="reynolds"):
        Simulation(lattice(), {"fluid.reynolds": 30}).restore(Simulation(lattice()).snapshot())


@pytest.mark.parametrize(
    "file", sorted(STORED.glob("*/checkpoint/state.h5")), ids=lambda f: f.parts[-3]
)
def test_every_stored_run_opens(file):
    results = wakeline.load(file.parents[1])
    simulation = Simulation(results.folder / "case.toml")
    if "drawing-page" in file.parts[-3]:  # its page was taken for the body
        with pytest.raises(wakeline.InputError, match="as another shape"):
            simulation.restore(results.folder)
        return
    simulation.restore(results.folder)
    stored, restored = results.summary(), simulation.summary()
    # Quantities that came later have no stored interval.
    for group in ("bodies", "turbines"):
        for name, intervals in stored.get("ci95", {}).get(group, {}).items():
            now = restored["ci95"][group][name]
            restored["ci95"][group][name] = {key: now[key] for key in intervals}
    if intervals := stored.get("ci95", {}).get("farm"):
        restored["ci95"]["farm"] = {key: restored["ci95"]["farm"][key] for key in intervals}
    for key in ("steps", "state_hash", "probes", "ci95"):
        assert restored[key] == stored.get(key, restored[key])


def test_openfast_goes_back_to_a_snapshot(monkeypatch):
    installed = Path(wakeline._native.__file__).parents[2] / "openfast"
    if "WAKELINE_TEST_DATA" not in os.environ or not installed.exists():
        pytest.skip("needs WAKELINE_TEST_DATA and `make openfast`")
    monkeypatch.setenv(
        "WAKELINE_OPENFAST_LIBRARY", str(next(installed.glob("lib/libopenfastlib.so")))
    )
    deck = Path(os.environ["WAKELINE_TEST_DATA"]) / "turbines/nrel5mw/v5.0/nrel5mw_bem.fst"
    turbine = {"model": "openfast", "deck": deck, "base": [240, 200, 0]}
    simulation = Simulation(wind(), {"turbine.disk": turbine, "time.step": 0.2})
    fresh = simulation.snapshot()
    simulation.run(3)
    started = simulation.snapshot()
    simulation.run(3)
    wanted = simulation.turbine("disk")
    for start in (started, fresh, started):
        simulation.restore(start)
        simulation.run(6 - simulation.steps)
        assert simulation.turbine("disk") == pytest.approx(wanted, rel=1e-6)
