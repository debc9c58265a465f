"""The developed flows that episodes start from."""

import hashlib
import json
import os
import threading
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakValueDictionary

from wakeline import InputError, Simulation, Snapshot, __version__


@dataclass
class Starts:
    snapshots: list[Snapshot]


_in_use: WeakValueDictionary[str, Starts] = WeakValueDictionary()
_developing = threading.Lock()


def find_starts(simulation: Simulation, times: list[float], cache: Path | None) -> Starts:
    """Those of another environment, or of the `cache`; failing that, `simulation` runs to them."""
    key = hashlib.sha256(json.dumps([__version__, simulation.case, times]).encode()).hexdigest()[
        :16
    ]
    with _developing:
        starts = _in_use.get(f"{key} {cache}")
        if starts is None or not _restores(simulation, starts.snapshots[0]):
            files = [cache / f"{key}-{n}.h5" if cache else None for n in range(len(times))]
            starts = Starts([_reach(simulation, *each) for each in zip(times, files, strict=True)])
            _in_use[f"{key} {cache}"] = starts
        return starts


def _restores(simulation: Simulation, state: Snapshot | Path) -> bool:
    """It does not if it is missing or damaged, or if a file that the case names has changed."""
    try:
        simulation.restore(state)
    except InputError:
        return False
    return True


def _reach(simulation: Simulation, time: float, file: Path | None) -> Snapshot:
    if file is None:
        simulation.run_until(time)
    elif not _restores(simulation, file):
        simulation.run_until(time)
        file.parent.mkdir(parents=True, exist_ok=True)
        mine = file.with_suffix(f".{os.getpid()}")  # other processes may share the cache
        simulation.save(mine)
        mine.replace(file)
    return simulation.snapshot()
