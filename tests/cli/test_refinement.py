"""Nested levels and open streams, as files and commands."""

import shutil
import tomllib

import numpy as np
import pytest
from space_cases import octahedron, write_obj
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLUniformGridAMRReader

PLANE = """
format = 1
solver = "lattice"
fluid = { density = 1, kinematic_viscosity = 0.1 }
domain = { size = [80, 40], spacing = 1, origin = [-20, -10] }
reference = { speed = 1, length = 4 }
lattice.speed = 0.05
time = { steps = 90, average_from = 0 }
probe.wake.at = [3, 10]
sensor.across = { center = [10, 10], size = [13, 30] }

[boundary]
x_min = { type = "inlet", speed = 1 }
x_max.type = "outlet"
y_min.type = "wall"
y_max.type = "slip"

[refine]
swing = { center = [0, 10], size = [9, 10], level = 2 }
hump = { center = [35, -8], size = [16, 12] }

[body.hump]
shape = "circle"
center = [35, -10]
diameter = 5

[body.swing]
shape = "circle"
center = [0, 10]
diameter = 3
motion = { type = "prescribed", offset = [0, "0.5 * sin(t)"] }
"""
SPACE = """
format = 1
solver = "lattice"
fluid = { density = 1, reynolds = 2000 }
stream = { speed = 1, cells = 10, ground = "fixed" }
body.ball = { shape = "sphere", center = [0, 0, 0.8], diameter = 1 }
time = { steps = 9, average_from = 0 }
"""
CASES = pytest.mark.parametrize("text", [PLANE, SPACE], ids=["plane", "space"])


def written(wakeline, text):
    (wakeline.folder / "case.toml").write_text(text)
    return ["case.toml", "--device", "cpu", "--threads", 1]


@CASES
def test_ranks_and_restarts_change_no_bit(wakeline, mpirun, text):
    case = written(wakeline, text)
    steps = tomllib.loads(text)["time"]["steps"]
    wakeline("run", *case, "--out", "1")
    wakeline("run", *case, "--out", "3", launcher=mpirun(3))
    assert wakeline.results("3") == wakeline.results("1")
    assert wakeline.files("3", "fields/*") == wakeline.files("1", "fields/*")

    early = ["--set", f"time.steps={steps // 2 + 1}"]
    wakeline("run", *case, *early, "--out", "parts", launcher=mpirun(2))
    wakeline("run", *case, "--out", "parts", "--resume")
    assert wakeline.results("parts") == wakeline.results("1")


@CASES
def test_vtk_opens_the_levels_as_one_flow(wakeline, text):
    wakeline("run", *written(wakeline, text), "--out", "out")
    reader = vtkXMLUniformGridAMRReader()
    reader.SetFileName(str(next((wakeline.folder / "out/fields").glob("*.vthb"))))
    reader.SetMaximumLevelsToReadByDefault(0)
    reader.Update()
    amr = reader.GetOutput()
    assert amr.CheckValidity()

    setup = wakeline.summary("out")["setup"]
    assert amr.GetNumberOfLevels() == len(setup["levels"])
    shown = 0
    for number, level in enumerate(setup["levels"]):
        for index, patch in enumerate(level["patches"]):
            grid = amr.GetDataSetAsImageData(number, index)
            assert grid.GetNumberOfCells() == np.prod(patch["cells"])
            assert grid.GetOrigin()[:2] == pytest.approx(patch["origin"][:2])
            assert 0.5 < np.median(vtk_to_numpy(grid.GetCellData().GetArray("velocity"))[:, 0]) < 2
            visible = sum(map(grid.IsCellVisible, range(grid.GetNumberOfCells())))
            shown += visible * level["spacing"] ** len(patch["cells"])
    assert shown == pytest.approx(np.prod(setup["size"]))


def test_another_case_starts_from_the_same_boxes_alone(wakeline):
    case = written(wakeline, PLANE.replace('"0.5 * sin(t)"', "0"))
    wakeline("run", *case, "--set", "time.steps=600", "--out", "first")
    warm = [*case, "--set", "initial.checkpoint=first", "--set", "time.steps=20"]
    wakeline("run", *warm, "--out", "second")
    before, after = (wakeline.summary(out)["bodies"]["swing"]["cd"] for out in ("first", "second"))
    assert after["mean"] == pytest.approx(before["last"], rel=0.02)
    refused = wakeline("run", *warm, "--set", "refine.hump.size=[18, 12]", expect=2)
    assert "other boxes" in refused.stderr


def test_new_writes_a_stream_around_a_mesh(wakeline):
    (wakeline.folder / "parts").mkdir()
    write_obj(wakeline.folder / "parts/My part.obj", octahedron())
    slow = ["--set", "body.My_part.scale=0.001", "--set", "stream.speed=0.5"]
    assert "resolved: it is" in wakeline("new", "parts/My part.obj", *slow).stdout
    assert "large-eddy" not in (wakeline.folder / "My part.toml").read_text()
    assert "exists already" in wakeline("new", "parts/My part.obj", expect=2).stderr

    shutil.copy(wakeline.folder / "parts/My part.obj", wakeline.folder / "fast.obj")
    wakeline("new", "fast.obj", "--set", "stream.speed=30")
    assert "large-eddy simulation" in (wakeline.folder / "fast.toml").read_text()
    wakeline(
        "run", "fast.toml", "--set", "stream.cells=12", "--set", "time.steps=4", "--out", "out"
    )
    assert "large-eddy" in wakeline.summary("out")["bodies"]["fast"]["validity_reason"]
    assert (wakeline.folder / "out/wake.png").exists()


@pytest.mark.parametrize(("speed", "is_resolved"), [(0.1, True), (300, False)])
def test_new_writes_a_stream_around_a_drawing(wakeline, speed, is_resolved):
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 5 L20 0 L20 10 Z"/></svg>'
    (wakeline.folder / "wedge.SVG").write_text(svg)
    wakeline("new", "wedge.SVG", "--set", f"stream.speed={speed}")
    case = tomllib.loads((wakeline.folder / "wedge.toml").read_text())
    assert ("lattice" not in case) == is_resolved
    wakeline("run", "wedge.toml", "--set", "time.steps=2", "--out", "out")


def test_new_leaves_nothing_behind_a_bad_file(wakeline):
    for name in ("empty.stl", "part.step"):
        (wakeline.folder / name).touch()
        assert name in wakeline("new", name, expect=2).stderr
    assert "missing.dat" in wakeline("new", "missing.dat", expect=2).stderr
    assert not list(wakeline.folder.glob("*.toml"))
