"""The folder that `wakeline run` wrote."""

from __future__ import annotations

import io
import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import ParseError

import numpy as np
from numpy.typing import NDArray

from wakeline import _vtk
from wakeline._cases import FilePath, refusal
from wakeline._means import Means
from wakeline._plots import plot_field
from wakeline._readings import Array, Validity, validity_in

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMAT = 1


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, ParseError) as error:
        raise refusal(
            f"cannot read {file}: {error}", "name the folder of a run, with its files as written"
        ) from error


def load(folder: FilePath) -> Results:
    """Opens the results of a run. Series and fields are read when they are asked for."""
    return Results(folder)


class Results(Means):
    """The results of a run, under the names that `Simulation` has.

    Attributes:
        folder: Where they are.
        case: The case as run. Its paths are relative to the folder.
    """

    def __init__(self, folder: FilePath) -> None:
        self.folder = Path(folder).absolute()
        with _reading(file := self.folder / "case.toml"):
            self.case: dict[str, Any] = tomllib.loads(file.read_text("utf-8-sig"))
        self._has_ended = (self.folder / "summary.json").exists()
        if self._has_ended and (found := self.summary().get("format")) != FORMAT:
            raise refusal(f"{folder} holds results of format {found}", "upgrade Wakeline")

    def summary(self) -> dict[str, Any]:
        """The contents of `summary.json`, which a run writes when it ends."""
        with _reading(file := self.folder / "summary.json"):
            return dict(json.loads(file.read_bytes()))

    def validity(self, body: str) -> Validity:
        """Whether its loads are resolved, under-resolved or merely two-dimensional, and why."""
        return validity_in(self.summary(), body)

    def series(self, name: str) -> dict[str, Array]:
        """The columns of a CSV file, named as "cylinder", "bodies/cylinder" or "monitor"."""
        files = {
            file.relative_to(self.folder).as_posix().removesuffix(".csv"): file
            for folder in (".", "bodies", "probes", "sensors", "turbines", "wakes")
            for file in (self.folder / folder).glob("*.csv")
        }
        matches = [files[name]] if name in files else []
        matches = matches or [
            file for file in files.values() if file.stem == name and file.parent.name != "wakes"
        ]
        if len(matches) != 1:
            raise refusal(f'"{name}" names {len(matches)} series', f"use one of {sorted(files)}")
        return self._columns(matches[0])

    def _table(self, name: str) -> dict[str, Array]:
        files = {
            f"{folder}/{file.stem}": file
            for folder in ("surfaces", "sections", "lines")
            for file in (self.folder / folder).glob("*.csv")
        }
        if name not in files:
            raise refusal(f'the run has no table "{name}"', f"use one of {sorted(files)}")
        return self._columns(files[name])

    def _triangles(self, body: str) -> NDArray[np.int64]:
        with _reading(file := self.folder / "surfaces" / f"{body}.vtp"):
            return _vtk.read_triangles(file)

    def _columns(self, file: Path) -> dict[str, Array]:
        with _reading(file):
            header, _, body = file.read_text("utf-8-sig").partition("\n")
            if not self._has_ended:
                body = body[: body.rfind("\n") + 1]  # its last row may be half written
            if not header.strip():
                raise ValueError("it has no header")
            columns = [column.strip() for column in header.split(",")]
            rows = np.empty((0, len(columns)))
            if body.strip():
                rows = np.loadtxt(io.StringIO(body), delimiter=",", comments=None, ndmin=2)
            return dict(zip(columns, rows.T, strict=True))

    @property
    def times(self) -> list[float]:
        """Of the saved fields, in seconds."""
        return list(self._frames())

    @property
    def patches(self) -> int:
        """As `Simulation.patches`."""
        levels = self.summary()["setup"].get("levels", [])
        return max(sum(len(level["patches"]) for level in levels), 1)

    def field(self, name: str, time: float | None = None, patch: int = 0) -> Array:
        """As `Simulation.field`, at the nearest of `times`; by default the last."""
        means = [*(self.folder / "fields").glob("mean.vt*")]
        is_mean = name.startswith(("mean_", "rms_")) or (name in {*"xyz"} and not self.times)
        file = means[0] if is_mean and means else self._frames()[self._nearest(time)]
        if not 0 <= patch < self.patches:
            raise refusal(f"the run has no patch {patch}", f"use one from 0 to {self.patches - 1}")
        if pieces := {".vthb": "vti", ".vtm": "vts"}.get(file.suffix):
            file = file.with_suffix(f".{patch}.{pieces}")
        with _reading(file):
            fields = _vtk.read_fields(file, "xyz"[: len(self.case["domain"]["size"])])
        if name == "speed":
            velocity = [fields[key] for key in ("ux", "uy", "uz") if key in fields]
            return np.asarray(np.linalg.norm(np.array(velocity, float), axis=0))
        if name not in fields:
            raise refusal(
                f'the run has no field "{name}"', f"use one of {sorted({*fields, 'speed'})}"
            )
        return np.array(fields[name], float)

    def plot(
        self, name: str = "speed", ax: Axes | None = None, time: float | None = None, **options: Any
    ) -> Axes:
        """As `Simulation.plot`, at the nearest of `times`; by default the last."""
        shown = self._nearest(time)
        patches = [partial(self.field, time=shown, patch=n) for n in range(self.patches)]
        return plot_field(patches, name, shown, ax, options)

    def _frames(self) -> dict[float, Path]:
        with _reading(index := self.folder / "fields" / "flow.pvd"):
            return _vtk.read_index(index) if index.exists() else {}

    def _nearest(self, time: float | None) -> float:
        if not (times := self.times):
            raise refusal(
                f"{self.folder} has no VTK fields", "see its output.fields_every and field_formats"
            )
        if time is None:
            return times[-1]
        return min(times, key=lambda each: abs(each - time))
