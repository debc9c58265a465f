"""Reads the VTK files that Wakeline writes, whose arrays are appended raw."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from wakeline._readings import Array


def read_index(file: Path) -> dict[float, Path]:
    """The files of a .pvd, by time."""
    frames = ElementTree.parse(file).iter("DataSet")
    return {float(each.attrib["timestep"]): file.parent / each.attrib["file"] for each in frames}


def read_fields(file: Path, axes: str) -> dict[str, Array]:
    """By the names that `Simulation.field` has, as views of the file in its own precision."""
    contents = np.memmap(file, mode="r")
    head, mark, _ = bytes(contents[:8192]).partition(b'<AppendedData encoding="raw">\n_')
    grid = ElementTree.fromstring(head + b"</VTKFile>")[0]
    extent = np.array(grid.attrib["WholeExtent"].split(), dtype=int).reshape(3, 2)
    as_cells = grid.find("Piece/CellData") is not None
    counts = np.maximum(extent[:, 1] - extent[:, 0] + (not as_cells), 1)

    fields: dict[str, Array] = {}
    for array in grid.iter("DataArray"):
        name, components = array.attrib["Name"], int(array.attrib["NumberOfComponents"])
        start = len(head) + len(mark) + int(array.attrib["offset"]) + 8  # after its length
        values = np.frombuffer(
            contents, array.attrib["type"].lower(), counts.prod() * components, start
        ).reshape(*counts[: len(axes)][::-1], components)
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
