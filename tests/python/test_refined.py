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


@pytest.mark.parametrize("levels", ["31.5", "25 + z / 50"], ids=["even", "stretched"])
def test_a_nested_wind_has_arrays_and_plots_of_each_patch(wakeline, levels):
    case, *_ = wakeline.case("nested-disk")
    settings = {"time.end": 8, "time.average_from": 0, "domain.vertical_spacing": levels}
    simulation = Simulation(case, settings)
    simulation.run_until(8)
    x, z = (simulation.field(axis, 2) for axis in "xz")
    slowest = np.unravel_index(simulation.field("ux", 2).argmin(), (len(z), 40, len(x)))
    assert (x[slowest[2]], z[slowest[0]]) == pytest.approx((460, 504), abs=60)

    overrides = [f"{key}={value}" for key, value in settings.items()]
    wakeline("run", *wakeline.case("nested-disk", *overrides), "--out", "out", "--device", "cpu")
    results = load(wakeline.folder / "out")
    assert results.patches == simulation.patches == 3
    for name in ("z", "ux", "pressure", "mean_ux"):
        own = simulation.field(name, 2)
        assert results.field(name, patch=2) == pytest.approx(own, abs=1e-5 * abs(own).max())
    assert len(results.plot(z=504).collections) == 3
