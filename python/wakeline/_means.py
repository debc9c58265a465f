"""Means along lines and over surfaces, alike for a simulation and for a run's results."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wakeline._readings import Array


class Means(ABC):
    """Each call gives the columns of the CSV file of that name, over the averaging window."""

    def surface(self, body: str) -> dict[str, NDArray[Any]]:
        """The "pressure", "cp", "wall_shear" and "cf" at points of a body, about a cell apart.

        An outline's points are in order along "s". A solid's have "triangles" too, which is not a
        column: it has three indices of points in each row.
        """
        columns = self._table(f"surfaces/{body}")
        return {**columns, "triangles": self._triangles(body)} if "z" in columns else columns

    def section(self, body: str) -> dict[str, Array]:
        """As `surface`, along the outline of a solid in the plane of the drag and the lift."""
        return self._table(f"sections/{body}")

    def line(self, name: str) -> dict[str, Array]:
        """The "mean_ux", "rms_ux", "mean_pressure" and so on at the points of `[line.NAME]`."""
        return self._table(f"lines/{name}")

    @abstractmethod
    def _table(self, name: str) -> dict[str, Array]: ...

    @abstractmethod
    def _triangles(self, body: str) -> NDArray[np.int64]: ...
