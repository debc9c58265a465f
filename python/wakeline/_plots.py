"""A field as a Matplotlib picture."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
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
# A plot shows the widest patch that is at most this many times as wide as the finest.
WIDEST_VIEW = 8


def plot_field(
    patches: Sequence[Fields], name: str, time: float, ax: Axes | None, options: dict[str, Any]
) -> Axes:
    cuts = {axis: options.pop(axis) for axis in "xyz" if axis in options}
    layers = []
    title = f"t = {time:.6g} s"
    for field in reversed(patches):
        values = field(name)
        if values.ndim == 1 or len(cuts) > values.ndim - 2:
            raise refusal(
                f'cannot draw "{name}" with cuts at {cuts}',
                "name a field of the flow, and in three dimensions at most one of x, y and z",
            )
        solid = _solid(field, values.shape)
        if name != "solid":
            values = np.ma.masked_where(solid, values)
        if values.ndim == 2:
            layers.append(({"x": field("x"), "y": field("y")}, values))
            continue
        cuts = cuts or {"y": _through(solid, field("y"))}
        if field is patches[0] or all(_holds(field(axis), at) for axis, at in cuts.items()):
            values, centres, place = _cut(field, values, cuts)
            title += "" if layers else f", {place}"
            layers.append((centres, values))

    widths = [float(np.ptp(next(iter(centres.values())))) for centres, _ in layers]
    shown = widths.index(max(width for width in widths if width <= WIDEST_VIEW * widths[0]))
    centres = layers[shown][0]
    if ax is None:
        from matplotlib import pyplot  # which takes longer to import than all the rest

        width, height = (float(np.ptp(along)) for along in centres.values())
        size = (9, min(1.2 + 7 * height / width, 8))
        ax = pyplot.subplots(figsize=size, layout="compressed")[1]
    style = _style(name, layers[shown][1], options) | options
    mesh = ax.pcolormesh(*centres.values(), layers[shown][1], rasterized=True, **style)
    for depth, (cells, values) in enumerate(layers):
        if depth != shown:
            alike: dict[str, Any] = {"cmap": mesh.get_cmap(), "norm": mesh.norm}
            order = mesh.get_zorder() + (shown - depth) / 1000
            ax.pcolormesh(*cells.values(), values, rasterized=True, zorder=order, **alike)
    if shown < len(layers) - 1:
        (left, right), (bottom, top) = ((along.min(), along.max()) for along in centres.values())
        ax.set(xlim=(left, right), ylim=(bottom, top))
    unit = "m/s" if name.endswith(("ux", "uy", "uz", "speed")) else UNITS.get(_stem(name))
    ax.figure.colorbar(mesh, ax=ax, label=f"{name}, {unit}" if unit else name)
    across, up = centres
    ax.set(xlabel=f"{across}, m", ylabel=f"{up}, m", title=title, aspect="equal", facecolor="0.3")
    return ax


def _holds(centres: Array, place: float) -> bool:
    return bool(centres.min() <= place <= centres.max())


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
