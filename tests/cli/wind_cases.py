"""Small wind cases, and what reads their results."""

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader

CPU = ["--device", "cpu"]

# 32 x 20 x 12 cells. On 2, 3 and 5 ranks, the rotor lies across a border.
BOX = [
    "domain.size=[640, 400, 240]",
    "domain.spacing=20",
    "domain.vertical_spacing=20",
    "time={step=1, steps=50, average_from=10}",
    "turbine.v80.hub=[200, 190, 90]",
    "turbine.v80.diameter=120",
    "probe.behind.at=[330, 200, 95]",
    "sensor.wake={center=[400, 200, 90], size=[60, 200, 60]}",
]
FED = ["domain.periodic=['y']", "boundary.x_max.type=outlet", "atmosphere={}"]
SHEARED_INLET = "boundary.x_min={type='inlet', speed='9 * log((z - h) / 0.05) / log(1400)'}"
PERTURBED = [*FED, SHEARED_INLET, "boundary.x_min.perturbation_height=150"]
HILL = [
    *PERTURBED,
    "terrain.height=30 * exp(-((x - 250)^2 + (y - 200)^2) / 100^2)",
    "domain.vertical_spacing=12 + 0.08 * z",
    "atmosphere={potential_temperature='300 + z / 100', density='hydrostatic', damping_depth=60}",
    "boundary.z_min.heat_flux=0.05",
    "wind.advection=upwind5",
]


def box(wakeline, *settings):
    return [*wakeline.case("boundary-layer", *BOX, *settings), *CPU]


def read_vtk(file):
    reader = vtkXMLGenericDataObjectReader()
    reader.SetFileName(str(file))
    reader.Update()
    return reader.GetOutput()


def points_of(data):
    return np.array([data.GetPoint(n) for n in range(data.GetNumberOfPoints())])


def array_of(data, name):
    return vtk_to_numpy(data.GetPointData().GetArray(name))


def last_flow(wakeline, out):
    return read_vtk(max((wakeline.folder / out).glob("fields/flow_*.vt?")))


def assert_series_agree(wakeline, first, second, tolerance, *, lacks_last_columns=False):
    """Each file to a share of its largest value. A stored `first` run keeps the columns it had."""
    assert wakeline.series(first).keys() == wakeline.series(second).keys()
    for name in wakeline.series(first):
        got, wanted = (
            np.loadtxt(wakeline.folder / out / name, delimiter=",", skiprows=1)
            for out in (first, second)
        )
        if lacks_last_columns:
            wanted = wanted[..., : got.shape[-1]]
        assert got.shape == wanted.shape, name
        assert np.abs(got - wanted).max() <= tolerance * np.abs(wanted).max(), name


def assert_load_and_source_cancel(wakeline, out, tolerance):
    farm = wakeline.table(f"{out}/farm.csv")
    assert farm["load_x"].min() > 0
    for axis in "xyz":
        assert np.all(
            np.abs(farm[f"load_{axis}"] + farm[f"source_{axis}"]) <= tolerance * farm["load_x"]
        )
