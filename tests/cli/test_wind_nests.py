"""Nests in the wind, as files and commands."""

import json

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLMultiBlockDataReader, vtkXMLUniformGridAMRReader
from wind_cases import HILL, array_of, assert_series_agree, box, points_of, read_vtk

NESTS = [
    "domain.size=[800, 400, 320]",
    "time={step=0.25, steps=24, average_from=0}",
    "turbine.v80.hub=[300, 200, 60]",
    "turbine.v80.diameter=50",
    "refine.rotor={center=[330, 200, 0], size=[160, 130, 270], level=2}",
    "refine.aloft={center=[670, 160, 160], size=[80, 120, 90]}",
    "probe.behind.at=[340, 200, 95]",
    "plane.hub={normal='z', at=62}",
]
SITES = pytest.mark.parametrize(
    "site", [[], [*HILL, "wind.advection=centered"]], ids=["periodic", "hill"]
)


@SITES
def test_restarts_and_threads_change_no_bit(wakeline, site):
    case = box(wakeline, *site, *NESTS)
    wakeline("run", *case, "--out", "whole", "--threads", 1)
    wakeline("run", *case, "--out", "parts", "--set", "time.steps=13", "--threads", 2)
    wakeline("run", *case, "--out", "parts", "--resume", "--threads", 2)
    assert wakeline.results("parts") == wakeline.results("whole")
    for files in ("fields/mean.*", "*/*_000000024.*"):
        assert wakeline.files("parts", files) == wakeline.files("whole", files)


@SITES
def test_ranks_agree_to_rounding(wakeline, mpirun, site):
    case = box(wakeline, *site, *NESTS, "precision=double", "time.steps=9")
    wakeline("run", *case, "--out", "1")
    wakeline("run", *case, "--out", "3", "--set", "time.steps=4", launcher=mpirun(3))
    wakeline("run", *case, "--out", "3", "--resume", launcher=mpirun(2))
    assert_series_agree(wakeline, "3", "1", 1e-7 if site else 1e-11)
    one, three = (read_vtk(max((wakeline.folder / out).glob("planes/*.vt?"))) for out in "13")
    for name in ("velocity", "rms_velocity", "pressure"):
        assert array_of(three, name) == pytest.approx(array_of(one, name), abs=1e-5)


def test_vtk_opens_even_levels_as_one_flow(wakeline):
    wakeline("run", *box(wakeline, *NESTS, "domain.vertical_spacing=16"), "--out", "out")
    for file, array in (("flow_000000024.vthb", "velocity"), ("mean.vthb", "mean_velocity")):
        reader = vtkXMLUniformGridAMRReader()
        reader.SetFileName(str(wakeline.folder / "out/fields" / file))
        reader.SetMaximumLevelsToReadByDefault(0)
        reader.Update()
        amr = reader.GetOutput()
        assert amr.CheckValidity()
        shown = 0
        for number, level in enumerate(wakeline.summary("out")["setup"]["levels"]):
            for index, patch in enumerate(level["patches"]):
                grid = amr.GetDataSetAsImageData(number, index)
                assert grid.GetOrigin() == pytest.approx(patch["origin"])
                assert 6 < vtk_to_numpy(grid.GetCellData().GetArray(array))[:, 0].mean() < 11
                visible = sum(map(grid.IsCellVisible, range(grid.GetNumberOfCells())))
                shown += visible * np.prod(grid.GetSpacing())
        assert shown == pytest.approx(800 * 400 * 320)


def test_over_terrain_a_plane_has_the_finest_patchs_own_values(wakeline):
    wakeline("run", *box(wakeline, *HILL, *NESTS), "--out", "out")
    reader = vtkXMLMultiBlockDataReader()
    reader.SetFileName(str(wakeline.folder / "out/fields/flow_000000024.vtm"))
    reader.Update()
    assert reader.GetOutput().GetNumberOfBlocks() == 4
    finest = reader.GetOutput().GetBlock(3)
    plane = read_vtk(wakeline.folder / "out/planes/hub_000000024.vts")
    assert plane.GetNumberOfPoints() == 160 * 80

    places = {tuple(point): n for n, point in enumerate(points_of(finest).round(2))}
    pairs = [(n, places.get(tuple(point))) for n, point in enumerate(points_of(plane).round(2))]
    in_plane, in_patch = np.array([pair for pair in pairs if pair[1] is not None]).T
    assert len(in_plane) > 32 * 26 * 0.9
    for name in ("pressure", "temperature", "velocity"):
        own = array_of(finest, name)[in_patch]
        assert array_of(plane, name)[in_plane] == pytest.approx(own, abs=0.02 * float(np.ptp(own)))


def test_profiles_take_their_fluxes_from_the_finest_cells(wakeline):
    still = ["turbine={}", "atmosphere={}", "time={step=0.5, steps=16, average_from=0}"]
    start = ["initial={velocity=['8 + sin(pi*x/80)', 0, 'sin(pi*x/80) * sin(pi*z/240)']}"]
    nest = "refine.all={center=[320, 200, 120], size=[640, 400, 240]}"
    finer = ["domain.spacing=10", "domain.vertical_spacing=10"]
    wakeline("run", *box(wakeline, *still, *start, nest), "--out", "nested")
    wakeline("run", *box(wakeline, *still, *start, *finer), "--out", "fine")
    nested, fine = (wakeline.table(f"{out}/profiles.csv") for out in ("nested", "fine"))
    for name in ("flux_ux", "resolved_flux_ux"):
        assert nested[name] == pytest.approx(fine[name][::2], abs=1e-4 * abs(fine[name]).max())
    report = (wakeline.folder / "nested/report.html").read_text()
    assert "64 × 40 × 24, of 10 m" in report


def test_a_case_starts_from_a_run_with_the_same_nests_or_none(wakeline):
    wakeline("run", *box(wakeline, *NESTS), "--out", "nested")
    plain = ["refine={}", "turbine={}", "time.step=1", "time.steps=6"]
    wakeline("run", *box(wakeline, *NESTS, *plain), "--out", "plain")
    for start, tolerance in (("nested", 0.02), ("plain", 0.15)):
        initial = f"initial={{checkpoint='{wakeline.folder / start}'}}"
        wakeline("run", *box(wakeline, *NESTS, initial, "time.steps=1"), "--out", f"from-{start}")
        before, after = (
            wakeline.summary(out)["probes"]["behind"]["ux"]["last"]
            for out in (start, f"from-{start}")
        )
        assert after == pytest.approx(before, rel=tolerance)


def test_a_study_refines_all_levels(wakeline):
    small = [
        "domain={size=[1008, 504, 504], spacing=63}",
        "refine.wake={center=[504, 252, 252], size=[450, 504, 504]}",
        "turbine.disk.hub=[480, 252, 252]",
        "time={end=300, average_from=30}",
    ]
    wakeline("converge", *wakeline.case("nested-disk", *small), "--out", "study")
    runs = [
        json.loads(file.read_text()) for file in wakeline.folder.glob("study/runs/*/summary.json")
    ]
    finest = {run["setup"]["levels"][1]["spacing"] for run in runs}
    assert sorted(finest) == pytest.approx([15.75, 21, 31.5])
