"""The module beside the program."""

import numpy as np
import pytest
import tomli_w
from matplotlib.figure import Figure
from small_cases import SOLVERS, hill, lattice, space, state

from wakeline import Simulation, load


def run(wakeline, case):
    (wakeline.folder / "case.toml").write_text(tomli_w.dumps(case))
    wakeline("run", "case.toml", "--out", "out")
    return load(wakeline.folder / "out")


@pytest.mark.parametrize("case", [*SOLVERS, hill])
def test_results_hold_what_a_simulation_reads(wakeline, case):
    results = run(wakeline, case())
    simulation = Simulation(wakeline.folder / "case.toml")
    simulation.run()
    assert state(simulation) == state(results)
    assert simulation.case == results.case
    for name, column in simulation.series("back").items():
        assert np.array_equal(column, results.series("back")[name])

    solver = "space" if case is space else case()["solver"]
    own = {
        "lattice": ["vorticity", "solid"],
        "space": ["z", "uz", "vorticity_x", "vorticity_y", "vorticity_z", "solid"],
        "wind": ["z", "uz"],
        "water": ["dye", "height", "solid"],
    }
    for name in ["x", "y", "ux", "uy", "speed", "pressure", *own[solver]]:
        live, stored = simulation.field(name), results.field(name)
        assert live.shape == stored.shape, name
        assert np.allclose(live, stored, rtol=1e-6, atol=1e-6 * np.abs(live).max()), name

    for source in (simulation, results):
        for cut in [{}, {"x": 300}, {"z": 100}] if "z" in own[solver] else [{}]:
            ax = source.plot("ux", Figure().subplots(), **cut)
            assert ax.collections[0].get_array().max() <= 1.001 * simulation.field("ux").max()
            assert ax.get_xlabel() == ("y, m" if "x" in cut else "x, m")


def test_a_field_is_chosen_by_time(wakeline):
    results = run(wakeline, lattice() | {"output": {"fields_every": 0.1}})
    simulation = Simulation(lattice())
    simulation.run_until(0.2)
    assert results.times[-3:] == pytest.approx([0.1, 0.2, 0.3])
    assert np.allclose(results.field("ux", 0.21), simulation.field("ux"), atol=1e-6)


def test_missing_and_damaged_results_are_named(wakeline):
    with pytest.raises(ValueError, match=r"case\.toml"):
        load(wakeline.folder)
    results = run(wakeline, lattice())
    with pytest.raises(ValueError, match="bodies/cylinder"):
        results.series("cylindre")
    for pattern, read in {
        "fields/*.vti": lambda: results.field("solid"),
        "bodies/*.csv": lambda: results.series("cylinder"),
    }.items():
        file = next(results.folder.glob(pattern))
        file.write_bytes(file.read_bytes()[:-100])
        with pytest.raises(ValueError, match=file.name):
            read()


def test_a_killed_run_opens_without_its_last_half_row(wakeline):
    folder = run(wakeline, lattice()).folder
    (folder / "summary.json").unlink()
    file = folder / "bodies" / "cylinder.csv"
    file.write_bytes(file.read_bytes()[:-30])
    assert load(folder).series("cylinder")["cd"].size == 599
