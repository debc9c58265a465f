"""A case in progress."""

from __future__ import annotations

import json
import operator
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wakeline import _native
from wakeline._cases import Case, FilePath, assignment, refusal, toml_document
from wakeline._means import Means
from wakeline._native import Snapshot
from wakeline._plots import plot_field
from wakeline._readings import (
    Array,
    BodyState,
    BodyState3D,
    Loads,
    Loads3D,
    ProbeValues,
    Target,
    TurbineLoads,
    Validity,
    Vector,
    validity_in,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Both in the order of their enums in simulation.hpp.
Device = Literal["auto", "cpu", "cuda"]
Event = Literal["pointer", "oar", "ripple", "draw", "erase", "lift", "clear", "blob"]


def _place_among(choices: Sequence[str], choice: str, what: str) -> int:
    if choice not in choices:
        raise refusal(f'there is no {what} "{choice}"', f"use one of {list(choices)}")
    return choices.index(choice)


def machine(threads: int, device: Device) -> tuple[int, int]:
    """As the native module takes them."""
    if not 0 <= threads <= 1024:
        raise refusal(f"cannot use {threads} threads", "give 1 to 1024, or 0 for all cores")
    return threads, _place_among(get_args(Device), device, "device")


def _vector(vector: Sequence[float] | None, what: str, axes: int) -> Vector | None:
    if vector is None:
        return None
    if np.shape(vector) != (axes,):
        wanted = "two numbers, (x, y)" if axes == 2 else "three numbers, (x, y, z)"
        raise refusal(f"the {what} is {vector!r}", f"give {wanted}")
    return tuple(vector)


@contextmanager
def without_lines() -> Iterator[None]:
    """The lines of the TOML that a dict becomes mean nothing to its author."""
    try:
        yield
    except _native.InputError as error:
        error.args = (re.sub(r"^(.*/)?(<dict>|the added part)(:\d+)*: ", "", str(error)),)
        raise


class Simulation(Means):
    """A lattice, wind or water case, with the same results to the bit as `wakeline run`.

    All values are in SI units, and angles in degrees. It writes no results. A call that raises
    ValueError has changed nothing. After an UnusableError, every call raises it again.

    Args:
        case: The path of a case file, or a dict with its tables. A dict's paths are relative to
            the working folder.
        overrides: Values by dotted key, as with `--set`: `{"domain.spacing": 0.005}`.
        threads: 0 for all cores.
        device: Where it runs.
        history: How many of the latest steps `series` keeps. By default it is the case's
            steps, or as many as fit in 64 MiB.
    """

    def __init__(
        self,
        case: Case,
        overrides: Mapping[str, object] | None = None,
        *,
        threads: int = 0,
        device: Device = "auto",
        history: int | None = None,
    ) -> None:
        file, text = ("<dict>", toml_document(case)) if isinstance(case, Mapping) else (case, None)
        with without_lines():
            self._native = _native.Simulation(
                file,
                text,
                [assignment(key, value) for key, value in (overrides or {}).items()],
                *machine(threads, device),
                history,
            )

    def run(self, steps: int | None = None) -> None:
        """Takes so many steps, or those that are left to the case's end.

        Other threads work meanwhile. Ctrl-C stops it at a whole step, from which it can go on.
        It stops early if the case has a tolerance and meets it, and takes no more steps until
        something is set.

        Raises:
            DivergenceError: The flow can then be read, or restored.
            ValueError: Also when a body reaches its `max_offset`. The run stops there.
        """
        if steps is None:
            self._native.run_to_end()
        else:
            self._native.run(operator.index(steps))

    def run_until(self, time: float) -> None:
        """As `run`, to the step nearest to `time` seconds."""
        self._native.run_until(time)

    def add_body(self, name: str, **keys: Any) -> None:
        """Adds `[body.NAME]` with these keys. The flow goes on around it."""
        self._add("body", name, keys)

    def add_probe(self, name: str, **keys: Any) -> None:
        """Adds `[probe.NAME]`. Wind and water take new parts only before the first step."""
        self._add("probe", name, keys)

    def add_sensor(self, name: str, **keys: Any) -> None:
        """Adds `[sensor.NAME]`, a region over which the flow is averaged."""
        self._add("sensor", name, keys)

    def add_force(self, name: str, **keys: Any) -> None:
        """Adds `[force.NAME]`, a region in which the fluid is accelerated."""
        self._add("force", name, keys)

    def _add(self, kind: str, name: str, keys: dict[str, Any]) -> None:
        with without_lines():
            self._native.add(toml_document({kind: {name: keys}}))

    def set_body(
        self,
        name: str,
        *,
        offset: Sequence[float] | None = None,
        velocity: Sequence[float] | None = None,
        angular_velocity: float | None = None,
    ) -> None:
        """Steers a body.

        Args:
            offset: Where the next step takes a body with external motion, at most half a cell
                away. That step must be run alone, with `run(1)`.
            velocity: Of its wall during that step.
            angular_velocity: In rad/s, about its `axis`. It lasts until it is set again.
        """
        axes = 2 if offset is None and velocity is None else len(self._native.body(name)[0])
        self._native.set_body(
            name,
            _vector(offset, "offset", axes),
            _vector(velocity, "velocity", axes),
            angular_velocity,
        )

    def set_jet(self, body: str, jet: str, flow_rate: float) -> None:
        """In m²/s, positive when blowing. It lasts until it is set again."""
        self._native.set_jet(body, jet, flow_rate)

    def set_force(self, name: str, acceleration: Sequence[float]) -> None:
        """Of a force region, in m/s², with a component for each axis. It lasts."""
        self._native.set_force(name, acceleration)

    def set_yaw(self, turbine: str, yaw: float) -> None:
        """Turns the shaft of a `disk` turbine to `yaw` degrees from +x. It lasts."""
        self._native.set_yaw(turbine, yaw)

    def send(
        self,
        event: Event,
        x: float = 0,
        y: float = 0,
        *,
        id: int = 0,
        power: float = 1,
        roll: float = 0,
        azimuth: float = 0,
        width: float = 0,
        height: float = 0,
    ) -> bool:
        """Queues an event for the water's next step, at x and y from 0 to 1.

        A blob is an ellipse of `width` by `height` metres, turned by `azimuth`.

        Any thread may call this, even during a run. It returns False, and counts the event in the
        summary, if that is dropped.
        """
        kind = _place_among(get_args(Event), event, "event")
        return self._native.send(kind, id, x, y, power, roll, azimuth, width, height)

    def send_mask(self, mask: ArrayLike) -> None:
        """Makes obstacles of a camera's silhouettes, until the next mask or `input.expiry`.

        Any thread may call this, even during a run.

        Args:
            mask: The whole floor at any resolution, indexed `[row, column]` from the top left. A
                pixel is covered if it is true, an integer other than 0, or a float of 0.5 or more.
        """
        pixels = np.asarray(mask)
        if pixels.ndim != 2 or pixels.dtype.kind not in "biuf":
            raise refusal(
                f"the mask has the shape {pixels.shape} and the type {pixels.dtype}",
                "give rows and columns of booleans or numbers; of a colour image, one channel",
            )
        if pixels.dtype.kind == "f" and not np.isfinite(pixels).all():
            raise refusal("the mask has a NaN or an infinity", "give 0 where nothing is seen")
        covered = pixels >= 0.5 if pixels.dtype.kind == "f" else pixels.astype(bool, copy=False)
        self._native.send_mask(np.ascontiguousarray(covered).view(np.uint8))

    @property
    def steps(self) -> int:
        """How many it has taken."""
        return self._native.steps()

    @property
    def time(self) -> float:
        """In seconds."""
        return self._native.time()

    @property
    def time_step(self) -> float:
        """In seconds."""
        return self._native.time_step()

    @property
    def case(self) -> dict[str, Any]:
        """Its case as a run would save it, with defaults, overrides and added parts."""
        return tomllib.loads(self._native.resolved_case())

    def summary(self) -> dict[str, Any]:
        """What `summary.json` would hold if the run ended now."""
        summary: dict[str, Any] = json.loads(self._native.summary())
        return summary

    def loads(self, body: str) -> Loads | Loads3D:
        """Of the last step: five values in a plane flow, and nine in space."""
        values = self._native.loads(body)
        return Loads(*values) if len(values) == len(Loads._fields) else Loads3D(*values)

    def validity(self, body: str) -> Validity:
        """Whether its loads are resolved, under-resolved or merely two-dimensional, and why."""
        return validity_in(self.summary(), body)

    def body(self, name: str) -> BodyState | BodyState3D:
        """Where the last step left it, and any target that `set_body` has given it since."""
        offset, angle, velocity, pending, attitude = self._native.body(name)
        state = offset, angle, velocity, Target(*pending) if pending else None
        return BodyState(*state) if len(offset) == 2 else BodyState3D(*state, attitude)

    def probe(self, name: str) -> ProbeValues:
        """Of the last step. On the lattice it reads zero until it has seen one."""
        return ProbeValues(*self._native.probe(name))

    def sensor(self, name: str) -> ProbeValues:
        """Of the last step. On the lattice it reads zero until it has seen one."""
        return ProbeValues(*self._native.sensor(name))

    def turbine(self, name: str) -> TurbineLoads:
        """Of the last step."""
        return TurbineLoads(*self._native.turbine(name))

    def series(self, name: str) -> dict[str, Array]:
        """The columns of a results file, with a row for each of the latest steps.

        `name` is that of a body, probe, sensor or turbine, or "farm". Where two share a name, put
        the folder before it: "probes/wake". Restoring a state empties every series.
        """
        columns, rows = self._native.series(name)
        return dict(zip(columns, rows.T, strict=True))

    def _table(self, name: str) -> dict[str, Array]:
        columns, rows = self._native.table(name)
        return dict(zip(columns, rows.T, strict=True))

    def _triangles(self, body: str) -> NDArray[np.int64]:
        return self._native.triangles(body)

    @property
    def patches(self) -> int:
        """The number of grids. Patch 0 fills the domain, and the others refine it."""
        return self._native.patches()

    def field(self, name: str, patch: int = 0) -> Array:
        """A copy of the flow at the cells' centres, indexed `[y, x]` or `[z, y, x]`.

        Every solver has "ux", "uy", "speed" and "pressure", and the centres "x" and "y". The
        lattice adds "vorticity" and "solid"; water "height", "dye" and "solid"; and wind "uz",
        "z" and any "temperature". A lattice in space has "uz" and "z" too, and "vorticity_x",
        "vorticity_y" and "vorticity_z" in place of "vorticity". With
        `output.mean_fields` there are "mean_ux", "rms_ux" and so on.

        Each `patch` of a refined case has the finest flow that there is at its own cells.
        """
        return self._native.field(name, patch)

    def picture(self, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
        """The water as it is projected: RGB, in rows from the top.

        `size` is its width and height in pixels, by default the case's `output.picture_size`.
        """
        return self._native.picture(size)

    def plot(self, name: str = "speed", ax: Axes | None = None, **options: Any) -> Axes:
        """Draws a field with Matplotlib, in a new figure unless `ax` is given.

        A flow in space is cut at `x=`, `y=` or `z=` metres; by default upright, through the bodies
        or else the middle. Other options, such as `cmap` and `vmax`, go to `pcolormesh`.
        """
        patches = [partial(self.field, patch=n) for n in range(self.patches)]
        return plot_field(patches, name, self.time, ax, options)

    def snapshot(self) -> Snapshot:
        """Keeps the state in memory, for `restore`."""
        return self._native.snapshot()

    def save(self, file: FilePath) -> None:
        """Writes the state as a checkpoint, which replaces any file of that name."""
        self._native.save(file)

    def restore(self, state: Snapshot | FilePath) -> None:
        """Goes to a snapshot, a saved file, or the checkpoint in a results folder.

        The state may come from any simulation with the same grid, physics and parts.
        """
        self._native.restore(state)
