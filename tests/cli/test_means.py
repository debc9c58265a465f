"""Surfaces, lines, planes and mean fields, as files."""

import numpy as np
import pytest
from test_refinement import PLANE, written
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkMassProperties
from vtkmodules.vtkIOXML import (
    vtkXMLImageDataReader,
    vtkXMLPolyDataReader,
    vtkXMLUniformGridAMRReader,
)

import wakeline as module

CUTS = """
[line.across]
from = [6, 1{z}]
to = [8, 19{z}]

[plane.middle]
normal = "y"
at = 10.2

[output]
field_formats = ["vtk", "csv"]
"""
SPACE = """
format = 1
solver = "lattice"
fluid = { density = 1, kinematic_viscosity = 0.2 }
domain = { size = [28, 20, 16], spacing = 1, periodic = ["y", "z"] }
boundary = { x_min = { type = "inlet", speed = 1 }, x_max = { type = "outlet" } }
lattice.speed = 0.05
refine.near = { center = [12, 10, 8], size = [10, 10, 16] }
body.ball = { shape = "sphere", center = [12, 10, 8], diameter = 4 }
time = { steps = 160, average_from = 0 }
"""
CASES = {"plane": PLANE + CUTS.format(z=""), "space": SPACE + CUTS.format(z=", 8")}
MEANS = ("surfaces/*", "sections/*", "lines/*", "fields/mean.*")


def read(reader, file):
    reader.SetFileName(str(file))
    reader.Update()
    assert reader.GetErrorCode() == 0
    return reader.GetOutput()


@pytest.mark.parametrize("name", CASES)
def test_threads_ranks_and_restarts_change_no_bit(wakeline, mpirun, name):
    case = [*written(wakeline, CASES[name])[:-1], 2]
    wakeline("run", *case, "--out", "whole")
    early = ["--set", "time.steps=60"]
    wakeline("run", *case[:-1], 1, *early, "--out", "parts", launcher=mpirun(3))
    wakeline("run", *case[:-1], 1, "--out", "parts", "--resume", launcher=mpirun(2))
    summary = wakeline.summary("whole")
    assert 0 < summary["setup"]["sampled_from"] < 60 * summary["setup"]["time_step"]
    assert wakeline.results("parts") == wakeline.results("whole")
    for pattern in (*MEANS, f"planes/*{summary['steps']:09}.*"):
        assert wakeline.files("parts", pattern) == wakeline.files("whole", pattern)
        assert wakeline.files("whole", pattern) or (name, pattern) == ("plane", "sections/*")


def test_vtk_and_python_read_the_same_values(wakeline):
    wakeline("run", *written(wakeline, CASES["space"]), "--out", "out")
    out = wakeline.folder / "out"
    results = module.load(out)
    simulation = module.Simulation(out / "case.toml", device="cpu", threads=1)
    simulation.run()
    for call, name in (("surface", "ball"), ("section", "ball"), ("line", "across")):
        np.testing.assert_equal(getattr(simulation, call)(name), getattr(results, call)(name))
    with pytest.raises(ValueError, match="surfaces/ball"):
        simulation.surface("egg")
    with pytest.raises(ValueError, match="surfaces/ball"):
        results.surface("egg")

    surface = results.surface("ball")
    mesh = read(vtkXMLPolyDataReader(), out / "surfaces/ball.vtp")
    np.testing.assert_equal(vtk_to_numpy(mesh.GetPointData().GetArray("cp")), surface["cp"])
    corners = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray())
    np.testing.assert_equal(corners.reshape(-1, 3), surface["triangles"])
    measures = vtkMassProperties()
    measures.SetInputData(mesh)
    assert measures.GetSurfaceArea() == pytest.approx(16 * np.pi, rel=0.03)
    pull = surface["shear_x"] - surface["pressure"] * surface["normal_x"]
    ball = results.summary()["bodies"]["ball"]
    drag = (pull * surface["area"]).sum() / (0.5 * 4 * np.pi)
    assert drag == pytest.approx(ball["surface_cd"], rel=1e-3)
    friction = (surface["shear_x"] * surface["area"]).sum() / (0.5 * 4 * np.pi)
    assert ball["cd_friction"] == pytest.approx(friction, rel=1e-3)
    assert ball["cd_pressure"] == pytest.approx(ball["cd"]["mean"] - friction, rel=1e-3)

    levels = vtkXMLUniformGridAMRReader()
    levels.SetMaximumLevelsToReadByDefault(0)
    finest = read(levels, out / "fields/mean.vthb").GetDataSet(1, 0).GetCellData()
    mean = results.field("mean_ux", patch=1)
    np.testing.assert_equal(vtk_to_numpy(finest.GetArray("mean_velocity"))[:, 0], mean.ravel())
    np.testing.assert_allclose(simulation.field("mean_ux", 1), mean, rtol=1e-6, atol=1e-7)

    plane = read(vtkXMLImageDataReader(), out / "planes/middle_000000160.vti")
    assert plane.GetBounds() == pytest.approx((0.25, 27.75, 10.25, 10.25, 0.25, 15.75))
    rows = wakeline.table("out/planes/middle_000000160.csv")
    stored = vtk_to_numpy(plane.GetPointData().GetArray("rms_velocity"))
    np.testing.assert_equal(stored[:, 2], rows["rms_uz"].astype("f4"))
    report = (out / "report.html").read_text()
    assert "Cp and Cf of ball" in report
    assert "The flow along across" in report


def test_an_outline_is_broken_where_it_is_dry(wakeline):
    wakeline("run", *written(wakeline, PLANE), "--out", "out")
    hump = wakeline.table("out/surfaces/hump.csv")
    assert hump.dtype.names[:7] == ("x", "y", "s", "pressure", "cp", "wall_shear", "cf")
    assert hump["length"].sum() == pytest.approx(2.5 * np.pi, rel=0.07)
    for name, is_closed in (("hump", False), ("swing", True)):
        outline = read(vtkXMLPolyDataReader(), wakeline.folder / f"out/surfaces/{name}.vtp")
        points = vtk_to_numpy(outline.GetLines().GetConnectivityArray())
        assert outline.GetNumberOfLines() == 1
        assert (points[0] == points[-1]) == is_closed


def test_mean_fields_are_written_without_the_flows(wakeline):
    output = "output={mean_fields=true, fields_every=false}"
    wakeline("run", *wakeline.stable(output), "--out", "out")
    results = module.load(wakeline.folder / "out")
    assert results.times == []
    assert results.field("mean_ux")[:, 0].max() == pytest.approx(1.5, rel=0.03)
    assert len(results.field("y")) == 41


def test_an_extended_run_keeps_its_means_and_says_from_when(wakeline):
    kept = ["output.mean_fields=true", "time={end=3}"]
    wakeline("run", *wakeline.stable(*kept), "--out", "out")
    wakeline("run", *wakeline.stable(*kept, "time.end=3.3"), "--out", "out", "--resume")
    summary = wakeline.summary("out")
    assert 1.65 <= summary["setup"]["sampled_from"] < 1.85
    assert any("mean fields" in text and "t = 1.5" in text for text in summary["warnings"])


def test_a_winds_line_has_the_means_of_a_probe(wakeline):
    line = "line.mast={from=[500, 300, 40], to=[500, 300, 200], points=5}"
    probe = "probe.p.at=[500, 300, 120]"
    time = "time={steps=32, average_from=0}"
    wakeline("run", *wakeline.first_case("disk", line, probe, time), "--out", "out")
    samples = wakeline.table("out/probes/p.csv")["ux"][7::8]
    mast = wakeline.table("out/lines/mast.csv")[2]
    assert samples.std() > 0
    assert mast["mean_ux"] == pytest.approx(samples.mean())
    assert mast["rms_ux"] == pytest.approx(samples.std(), rel=1e-3)
