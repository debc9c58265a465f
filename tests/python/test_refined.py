"""A refined case, as arrays and plots."""

import numpy as np
import pytest

from wakeline import InputError, Simulation, load

CASE = """
format = 1
solver = "lattice"
fluid = { density = 1, reynolds = 40 }
stream = { speed = 1, cells = 12 }
body.rod = { shape = "circle", diameter = 1, center = [3, -2] }
time.end = 2
"""


def test_each_patch_has_the_finest_flow_at_its_cells(wakeline):
    (case := wakeline.folder / "rod.toml").write_text(CASE)
    simulation = Simulation(case)
    simulation.run_until(2)
    finest = simulation.patches - 1
    x, y = (simulation.field(axis, finest) for axis in "xy")
    inside = np.hypot(x - 3, y[:, None] + 2) < 0.5
    assert (simulation.field("solid", finest) == inside).all()

    place = [
        np.argmin(abs(simulation.field(axis, finest - 1) - at[6:8].mean()))
        for axis, at in (("y", y), ("x", x))
    ]
    coarse = simulation.field("ux", finest - 1)[*place]
    assert coarse == pytest.approx(simulation.field("ux", finest)[6:8, 6:8].mean())
    with pytest.raises(InputError, match="no patch"):
        simulation.field("ux", finest + 1)

    left, right = simulation.plot("vorticity").get_xlim()
    assert left < 2.5 < 3.5 < right < 100

    wakeline("run", case, "--out", "out", "--device", "cpu")
    results = load(wakeline.folder / "out")
    assert results.patches == simulation.patches
    for name in ("x", "ux", "solid"):
        assert results.field(name, patch=finest) == pytest.approx(
            simulation.field(name, finest), abs=1e-6
        )
    assert len(results.plot().collections) == results.patches
