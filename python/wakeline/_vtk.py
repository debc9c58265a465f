"""Reads the VTK files that Wakeline writes, whose arrays are appended raw."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from wakeline._readings import Array


def read_index(file: Path) -> dict[float, Path]:
    """The files of a .pvd, by time."""
    frames = ElementTree.parse(file).iter("DataSet")
    return {float(each.attrib["timestep"]): file.parent / each.attrib["file"] for each in frames}


def _opened(file: Path) -> tuple[ElementTree.Element, NDArray[np.uint8]]:
    """The element of its data set, and its appended bytes."""
    contents = np.memmap(file, mode="r")
    head, mark, _ = bytes(contents[:8192]).partition(b'<AppendedData encoding="raw">\n_')
    return ElementTree.fromstring(head + b"</VTKFile>")[0], contents[len(head) + len(mark) :]


def _values(array: ElementTree.Element, appended: NDArray[np.uint8], count: int) -> NDArray[Any]:
    start = int(array.attrib["offset"]) + 8  # after its length
    return np.frombuffer(appended, array.attrib["type"].lower(), count, start)


def read_triangles(file: Path) -> NDArray[np.int64]:
    """Of a .vtp, with three indices of points in each row."""
    surface, appended = _opened(file)
    count = 3 * int(surface[0].attrib["NumberOfPolys"])
    corners = surface.findall("Piece/Polys/DataArray[@Name='connectivity']")[0]
    return np.array(_values(corners, appended, count), np.int64).reshape(-1, 3)


def read_fields(file: Path, axes: str) -> dict[str, Array]:
    """By the names that `Simulation.field` has, as views of the file in its own precision."""
    grid, appended = _opened(file)
    extent = np.array(grid.attrib["WholeExtent"].split(), dtype=int).reshape(3, 2)
    as_cells = grid.find("Piece/CellData") is not None
    counts = np.maximum(extent[:, 1] - extent[:, 0] + (not as_cells), 1)

    fields: dict[str, Array] = {}
    for array in grid.iter("DataArray"):
        name, components = array.attrib["Name"], int(array.attrib["NumberOfComponents"])
        values = _values(array, appended, counts.prod() * components)
        values = values.reshape(*counts[: len(axes)][::-1], components)
        if name.endswith("velocity"):
            stem = name.replace("velocity", "u")
            fields |= {stem + axis: values[..., n] for n, axis in enumerate(axes)}
        elif name == "vorticity" and components == 3:
            fields |= {f"{name}_{axis}": values[..., n] for n, axis in enumerate(axes)}
        elif name == "points":
            heights = values[..., 2]
            is_level = (heights == heights[:, :1, :1]).all()
            fields["x"], fields["y"] = values[0, 0, :, 0], values[0, :, 0, 1]
            fields["z"] = heights[:, 0, 0] if is_level else heights
        else:
            fields[name] = values[..., 0]

    if "Spacing" in grid.attrib:
        origin, spacing = (
            np.array(grid.attrib[key].split(), float) for key in ("Origin", "Spacing")
        )
        for n, axis in enumerate(axes):
            fields[axis] = origin[n] + spacing[n] * (
                extent[n, 0] + np.arange(counts[n]) + as_cells / 2
            )
    return fields
