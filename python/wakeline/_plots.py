"""A field as a Matplotlib picture."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wakeline._cases import refusal
from wakeline._native import InputError
from wakeline._readings import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Fields = Callable[[str], Array]

UNITS = {"pressure": "Pa", "vorticity": "1/s", "temperature": "K", "height": "m"}
SIGNED = {"uy", "uz", "pressure", "vorticity", "height"}


def plot_field(
    field: Fields, name: str, time: float, ax: Axes | None, options: dict[str, Any]
) -> Axes:
    values = field(name)
    cuts = {axis: options.pop(axis) for axis in "xyz" if axis in options}
    if values.ndim == 1 or len(cuts) > values.ndim - 2:
        raise refusal(
            f'cannot draw "{name}" with cuts at {cuts}',
            "name a field of the flow, and in three dimensions at most one of x, y and z",
        )
    title = f"t = {time:.6g} s"
    solid = _solid(field, values.shape)
    if name != "solid":
        values = np.ma.masked_where(solid, values)
    if values.ndim == 2:
        centres = {"x": field("x"), "y": field("y")}
    else:
        values, centres, place = _cut(field, values, cuts or {"y": _through(solid, field("y"))})
        title += f", {place}"

    if ax is None:
        from matplotlib import pyplot  # which takes longer to import than all the rest

        width, height = (float(np.ptp(along)) for along in centres.values())
        size = (9, min(1.2 + 7 * height / width, 8))
        ax = pyplot.subplots(figsize=size, layout="compressed")[1]
    style = _style(name, values, options) | options
    mesh = ax.pcolormesh(*centres.values(), values, rasterized=True, **style)
    unit = "m/s" if name.endswith(("ux", "uy", "uz", "speed")) else UNITS.get(_stem(name))
    ax.figure.colorbar(mesh, ax=ax, label=f"{name}, {unit}" if unit else name)
    across, up = centres
    ax.set(xlabel=f"{across}, m", ylabel=f"{up}, m", title=title, aspect="equal", facecolor="0.3")
    return ax


def _stem(name: str) -> str:
    """Without the axis of a component."""
    return re.sub(r"_[xyz]$", "", name)


def _solid(field: Fields, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    try:
        return field("solid") > 0
    except InputError:  # the wind has no such field
        return np.zeros(shape, bool)


def _through(solid: NDArray[np.bool_], y: Array) -> float:
    """Where an upright cut shows the most surface, or the middle of several such places."""
    surface = sum(np.diff(solid, axis=axis).sum(axis=(0, 2)) for axis in (0, 2))
    best = y[surface == np.max(surface)]
    return float(best[np.abs(best - best.mean()).argmin()])


def _style(name: str, values: Array, options: dict[str, Any]) -> dict[str, Any]:
    """The peaks at a wall would leave a signed field's wake blank."""
    if _stem(name) not in SIGNED:
        return {"cmap": "viridis"}
    if "norm" in options:
        return {"cmap": "RdBu_r"}
    usual = np.percentile(np.ma.masked_invalid(np.abs(values)).filled(0), 99) or 1
    limit = abs(options.get("vmax") or options.get("vmin") or usual)
    return {"cmap": "RdBu_r", "vmin": -limit, "vmax": limit}


def _cut(
    field: Fields, values: Array, cuts: dict[str, float]
) -> tuple[Array, dict[str, Array], str]:
    """The nearest layer of cells, its centres along the two other axes, and where it lies."""
    heights = field("z")
    spread = np.broadcast_arrays(
        field("x"), field("y")[:, None], heights if heights.ndim == 3 else heights[:, None, None]
    )
    centres = dict(zip("xyz", spread, strict=True))
    ((normal, wanted),) = cuts.items()
    axis = "zyx".index(normal)
    layers = centres.pop(normal).mean(axis=tuple({0, 1, 2} - {axis}))
    layer = int(np.abs(layers - wanted).argmin())
    return (
        np.moveaxis(values, axis, 0)[layer],
        {name: np.moveaxis(along, axis, 0)[layer] for name, along in centres.items()},
        f"{normal} = {layers[layer]:.4g} m",
    )
