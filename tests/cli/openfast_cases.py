"""Cases with OpenFAST itself, on the decks under WAKELINE_TEST_DATA.

With WAKELINE_OPENFAST_LIBRARY naming version 4.2, set WAKELINE_TEST_DECKS=v4.2.
"""

import os
import re

import numpy as np
from wind_cases import CPU

VERSION = os.environ.get("WAKELINE_TEST_DECKS", "v5.0")
SMALL = ["domain.size=[756, 378, 252]", "domain.spacing=15.75", "turbine.a.base=[200, 189, 0]"]


def deck(decks, name, version=VERSION):
    return decks / name.split("_")[0] / version / f"{name}.fst"


def turbine(file, base):
    return f"{{model='openfast', deck='{file}', base={base}}}"


def tunnel(wakeline, file, *settings):
    """Uniform wind in a box of 12 x 8 x 8 NREL 5 MW diameters, with turbine `a` on its floor."""
    only = f"turbine={{a={turbine(file, [504, 504, 0])}}}"
    return [*wakeline.case("actuator-disk", only, *settings), *CPU]


def small(wakeline, file, *settings):
    return tunnel(wakeline, file, *SMALL, "time={step=0.2, steps=10, average_from=0}", *settings)


def set_entry(file, key, value):
    text, count = re.subn(rf"(?m)^\s*\S+(\s+{key}\s)", rf"{value}\1", file.read_text())
    assert count == 1
    file.write_text(text)


def mean(wakeline, out, quantity, name="a"):
    return wakeline.summary(out)["turbines"][name][quantity]["mean"]


def add_outputs(file, *names):
    more = "".join(f'"{name}"\n' for name in names)
    file.write_text(re.sub(r"(\sOutList\s.*\n)", rf"\1{more}", file.read_text(), count=1))


def own_table(wakeline, out):
    """The columns of OpenFAST's own output, by name."""
    text = (wakeline.folder / out / "turbines/a.out").read_text()
    names, _, *rows = text[text.index("Time") :].splitlines()
    return dict(zip(names.split(), np.loadtxt(rows).T, strict=True))
