"""Sweeps and convergence studies."""

from __future__ import annotations

import csv
import json
import math
import re
import shlex
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Event
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wakeline import _native
from wakeline._cases import Case, FilePath, assignment, inline, refusal, toml_document
from wakeline._readings import Validity, validity_in
from wakeline._results import Results
from wakeline._simulation import Device, machine, without_lines

Progress = Callable[[str], object]
Value = TypeVar("Value")


class _Study(dict[str, Value]):
    def __init__(self, findings: _native.Findings) -> None:
        self.folder = findings.folder.absolute()
        self.report = self.folder / "report.html"
        self.warnings = findings.warnings
        self._table = findings.text()

    def __repr__(self) -> str:
        return self._table.rstrip()

    def __missing__(self, name: str) -> Value:
        raise KeyError(f"{name!r} is not among the results; use one of {list(self)}")


class Sweep(_Study[NDArray[Any]]):
    """The columns of `sweep.csv` by name, as arrays with a row for each run.

    The last varied key changes fastest. A run without results has NaN for its numbers.
    `pandas.DataFrame(sweep)` is the table, and `print(sweep)` shows its main results.

    Attributes:
        folder: Where the results are.
        report: The path of `report.html`.
        warnings: Of all the runs.
        annual_energy: With a wind rose, the `estimates` of `annual_energy.json`. Otherwise empty.
    """

    def __init__(self, findings: _native.Findings) -> None:
        super().__init__(findings)
        with (self.folder / "sweep.csv").open(newline="", encoding="utf-8") as file:
            for name, *cells in zip(*csv.reader(file), strict=True):
                self[name] = _column(name, cells)
        energy = self.folder / "annual_energy.json"
        self.annual_energy: list[dict[str, Any]] = (
            json.loads(energy.read_bytes())["estimates"] if energy.exists() else []
        )

    def run(self, row: int) -> Results:
        """The series and fields of one run."""
        return Results(self.folder / self["run"][row])


class Estimate(NamedTuple):
    """A result without numerical error, its uncertainty, and the parts of that by their source.

    An uncertainty is NaN where the runs are not converging, or the loads are not resolved.
    """

    value: float
    uncertainty: float
    parts: dict[str, float]


class Convergence(_Study[Estimate]):
    """The estimates of `convergence.json` by dotted name, such as "bodies.cylinder.cd.mean".

    `print(study)` shows the main ones.

    Attributes:
        folder: Where the results are.
        report: The path of `report.html`.
        warnings: Of the study and its runs.
        advice: How to narrow the first error bar, and other remarks.
        runs: The results of each run, by a name such as "spacing=0.01".
    """

    def __init__(self, findings: _native.Findings) -> None:
        super().__init__(findings)
        self._stored = json.loads((self.folder / "convergence.json").read_bytes())
        if (status := self._stored["status"]) != "finished":
            kind = _native.DivergenceError if status == "diverged" else _native.Error
            raise kind("\n".join([f"the study in {self.folder} {status}", *self.warnings]))
        self.advice: list[str] = self._stored["advice"]
        folders = (Path(run["folder"]) for run in self._stored["runs"])
        self.runs = {folder.name: Results(self.folder / folder) for folder in folders}
        self.update(_estimates(self._stored))

    def validity(self, body: str) -> Validity:
        """As `Simulation.validity`, on the finest grid."""
        return validity_in(self._stored, body)


def sweep(
    case: Case,
    vary: Mapping[str, Iterable[object]],
    overrides: Mapping[str, object] | None = None,
    *,
    wind_rose: FilePath | None = None,
    out: FilePath | None = None,
    overwrite: bool = False,
    resume: bool = False,
    threads: int = 0,
    device: Device = "auto",
    progress: Progress | None = None,
) -> Sweep:
    """Runs a case for every combination of some values, as `wakeline sweep` does.

    A run that diverges or fails leaves NaN in its row, with a RuntimeWarning. Ctrl-C stops the runs
    with checkpoints, from which `resume=True` goes on.

    Args:
        case: As for `Simulation`.
        vary: The values of each dotted key: `{"fluid.reynolds": numpy.linspace(20, 100, 5)}`.
            Numbers keep 15 digits. One text is read as `--vary` reads it, such as "0:12:4".
        overrides: Values by dotted key, for all the runs.
        wind_rose: A table that weights a sweep over "farm.wind_from" into annual energy.
        out: The results folder. By default it is a new one under `results/`.
        overwrite: Replaces earlier results in `out`.
        resume: Keeps the runs that `out` has, and continues those that are not done.
        threads: For all the runs together; 0 for all cores.
        device: Where they run.
        progress: Is given a line of text as each run ends, in the caller's thread. `print` serves.

    Raises:
        ValueError: A value or the folder was refused, before any run.
    """
    varied = [f"{key}={_values_text(key, values)}" for key, values in vary.items()]
    words = ["sweep", *(word for each in varied for word in ("--vary", each))]
    rose = None if wind_rose is None else str(Path(wind_rose))
    words += [] if rose is None else ["--wind-rose", rose]
    study = _prepare(words, case, overrides, out, overwrite, resume, threads, device)
    table = Sweep(_carry_out(study, lambda: study.sweep(varied, rose), progress))
    if lacking := np.count_nonzero(~np.isin(table["status"], ["finished", "steady"])):
        message = f"{lacking} of {len(table['status'])} runs have no results; see {table.report}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return table


def converge(
    case: Case,
    overrides: Mapping[str, object] | None = None,
    *,
    grids: int | None = None,
    domains: int | None = None,
    out: FilePath | None = None,
    overwrite: bool = False,
    resume: bool = False,
    threads: int = 0,
    device: Device = "auto",
    progress: Progress | None = None,
) -> Convergence:
    """Finds a case's results with their numerical uncertainties, as `wakeline converge` does.

    The other arguments, and Ctrl-C, are as for `sweep`.

    Args:
        grids: How many to run, from 3 to 8. By default there are 3 to 5, as needed.
        domains: How many of an open stream, from 3 to 6. By default there are 3.

    Raises:
        ValueError: The case or the folder was refused, before any run.
        DivergenceError: A run diverged.
        Error: A run failed for another cause.
    """
    depths = {"--grids": grids, "--domains": domains}
    words = ["converge", *(f"{option}={count}" for option, count in depths.items() if count)]
    study = _prepare(words, case, overrides, out, overwrite, resume, threads, device)
    return Convergence(_carry_out(study, lambda: study.converge(grids, domains), progress))


def _prepare(
    words: Sequence[str],
    case: Case,
    overrides: Mapping[str, object] | None,
    out: FilePath | None,
    overwrite: bool,
    resume: bool,
    threads: int,
    device: Device,
) -> _native.Study:
    """`words` are the command that does the same, and its own options."""
    if resume and (overwrite or out is None):
        raise refusal("resume=True needs a folder to go on from", "give out=, and no overwrite=")
    settings = [assignment(key, value) for key, value in (overrides or {}).items()]
    file, text = ("<dict>", toml_document(case)) if isinstance(case, Mapping) else (case, None)
    study = _native.Study(file, text, settings, out, overwrite, resume, *machine(threads, device))
    saved = Path(file if text is None else "case.toml")
    study.name = saved.stem
    options = [*words[1:], *(word for each in settings for word in ("--set", each))]
    study.command = shlex.join(["wakeline", words[0], str(saved), *options])
    return study


def _carry_out(
    study: _native.Study, work: Callable[[], _native.Findings], progress: Progress | None
) -> _native.Findings:
    """On another thread, so that this one can answer Ctrl-C while it waits for several runs."""
    news: SimpleQueue[str | None] = SimpleQueue()
    stop = Event()
    study.watch(news.put, lambda: not stop.is_set())
    with ThreadPoolExecutor(1) as pool, without_lines():
        future = pool.submit(work)
        try:
            future.add_done_callback(lambda _: news.put(None))
            for line in iter(news.get, None):
                if progress is not None:
                    progress(line)
        except BaseException as error:
            stop.set()
            if future.exception() is None:
                folder = str(future.result().folder)
                error.add_note(f"To go on, repeat the call with out={folder!r}, resume=True")
            raise
        return future.result()


def _values_text(key: str, values: Iterable[object]) -> str:
    """As they would be typed after `--vary`, so that both give the runs the same names."""
    if isinstance(values, str):
        return values
    if isinstance(values, Mapping) or not np.iterable(values):
        raise refusal(f"{key} is to vary over {values!r}", "give a list or an array of values")
    return ",".join(_value_text(key, value) for value in islice(values, _native.max_runs + 1))


def _value_text(key: str, value: object) -> str:
    if isinstance(value, np.float32):
        value = float(str(value))
    if isinstance(value, float):
        return f"{value + 0.0:.15g}"  # without the rounding that numpy.arange leaves
    if isinstance(value, str) and re.fullmatch(r"[\w./-]+", value):
        return value
    return inline(key, value)


def _column(name: str, cells: Sequence[str]) -> NDArray[Any]:
    if not name.endswith(".naca"):
        try:
            return np.array([cell or "nan" for cell in cells], float)
        except ValueError:
            pass
    # The file keeps a spreadsheet from running a text by starting it with an apostrophe.
    return np.array([re.sub(r"^'(?=[=+\-@])", "", cell) for cell in cells])


def _estimates(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Estimate]]:
    def number(value: float | None) -> float:
        return math.nan if value is None else value

    for name, entry in table.items():
        if not isinstance(entry, dict):
            continue
        if isinstance(entry.get("value"), int | float):
            parts = {source: number(part) for source, part in entry["parts"].items()}
            yield path + name, Estimate(entry["value"], number(entry["uncertainty"]), parts)
        else:
            yield from _estimates(entry, f"{path}{name}.")
