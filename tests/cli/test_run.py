import signal
import time

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataReader


def test_the_summary_agrees_with_the_series(wakeline, tmp_path):
    result = wakeline("run", *wakeline.channel())
    out = tmp_path / "results" / "channel-cylinder"
    summary = wakeline.summary(out)
    loads = wakeline.table(out / "bodies" / "cylinder.csv")
    window = loads["cd"][loads["time"] > 0.2499]

    assert (summary["status"], summary["steps"], summary["cells"]) == ("finished", 1000, [220, 41])
    assert loads["time"] == pytest.approx(0.0005 * np.arange(1, 1001))
    assert summary["bodies"]["cylinder"]["cd"] == pytest.approx(
        {
            "mean": window.mean(),
            "std": window.std(),
            "min": window.min(),
            "max": window.max(),
            "last": window[-1],
        }
    )
    front = wakeline.table(out / "probes" / "front.csv")
    assert summary["probes"]["front"]["pressure"]["last"] == front["pressure"][-1]
    assert "cylinder" in result.stdout
    assert (out / "wake.png").read_bytes().startswith(b"\x89PNG")


def test_threads_and_output_intervals_change_no_bit(wakeline):
    wakeline("run", *wakeline.channel(), "--out", "plain", "--threads", 1)
    often = ["output.fields_every=0.0535", "output.pictures_every=0.21", "output.tracers=50"]
    wakeline("run", *wakeline.channel(*often), "--out", "busy", "--threads", 3)
    assert wakeline.summary("busy")["state_hash"] == wakeline.summary("plain")["state_hash"]
    assert wakeline.series("busy") == wakeline.series("plain")


def test_the_saved_case_and_its_inputs_repeat_the_run(wakeline, tmp_path):
    section = tmp_path / "section.dat"
    section.write_text("diamond\n1 0\n0.6 0.06\n0.3 0.1\n0 0\n0.3 -0.1\n0.6 -0.06\n1 0\n")
    body = f"body.cylinder={{shape='airfoil', path='{section}', chord=0.2, center=[0.5, 0.2]}}"
    wakeline("run", *wakeline.channel(body), "--out", "first")
    section.unlink()
    wakeline("run", "first/case.toml", "--out", "second")
    assert wakeline.summary("second")["state_hash"] == wakeline.summary("first")["state_hash"]


@pytest.mark.parametrize("precision", ["float", "double"])
def test_vtk_reads_the_fields(wakeline, tmp_path, precision):
    settings = [
        f"precision={precision}",
        "output.field_formats=['vtk', 'csv']",
        "probe.centre.at=[0.405, 0.255]",
    ]
    wakeline("run", *wakeline.channel(*settings), "--out", "out")
    fields = tmp_path / "out" / "fields"
    reader = vtkXMLImageDataReader()
    reader.SetFileName(str(fields / "flow_000001000.vti"))
    reader.Update()
    image = reader.GetOutput()
    velocity, pressure, solid = (
        vtk_to_numpy(image.GetPointData().GetArray(name))
        for name in ("velocity", "pressure", "solid")
    )

    assert image.GetDimensions() == (220, 41, 1)
    assert solid.sum() * 0.01**2 == pytest.approx(np.pi * 0.05**2, rel=0.03)
    probe = wakeline.summary("out")["probes"]["centre"]
    point = image.FindPoint(0.405, 0.255, 0)
    assert velocity[point, 0] == pytest.approx(probe["ux"]["last"], rel=1e-6)
    assert pressure[point] == pytest.approx(probe["pressure"]["last"], rel=1e-6)
    assert wakeline.table(fields / "flow_000001000.csv")["uy"] == pytest.approx(velocity[:, 1])
    assert "flow_000001000.vti" in (fields / "flow.pvd").read_text()


def test_results_are_never_overwritten_unasked(wakeline, tmp_path):
    wakeline("run", *wakeline.channel(), "--out", "out")
    first = wakeline.summary("out")
    (tmp_path / "out" / "notes.txt").write_text("mine")
    shorter = wakeline.channel("time.end=0.3")

    assert "--overwrite" in wakeline("run", *shorter, "--out", "out", expect=2).stderr
    wakeline("run", *shorter, "--set", "time.ned=1", "--out", "out", "--overwrite", expect=2)
    assert wakeline.summary("out") == first

    wakeline("run", *shorter, "--out", "out", "--overwrite")
    assert wakeline.summary("out")["steps"] == 600
    assert not (tmp_path / "out" / "fields" / "flow_000001000.vti").exists()
    assert (tmp_path / "out" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("diameter", "diamter", "diameter"),
        ("density = 1.0", "density = nan", "density"),
        ("speed = 1.5", 'speed = "1.5 * sinn(t)"', "formula"),
        ("center = [0.2, 0.2]", "center = [5.0, 0.2]", "outside"),
        ("spacing = 0.0025", "spacing = 1e-6", "memory"),
        ("[body.cylinder]", '[body."../cylinder"]', "name"),
    ],
)
def test_a_bad_case_names_its_line_and_writes_nothing(wakeline, tmp_path, old, new, advice):
    text = wakeline.case("channel-cylinder")[0].read_text()
    line = text[: text.index(old)].count("\n") + 1
    (tmp_path / "bad.toml").write_text(text.replace(old, new))
    message = wakeline("run", "bad.toml", expect=2).stderr
    assert f"bad.toml:{line}:" in message
    assert advice in message
    assert "help:" in message
    assert list(tmp_path.iterdir()) == [tmp_path / "bad.toml"]


def test_a_diverging_run_says_where_and_keeps_its_results(wakeline, tmp_path):
    case = wakeline.channel("boundary.x_min.speed=1 + 60*t")
    message = wakeline("run", *case, "--out", "out", expect=3).stderr
    summary = wakeline.summary("out")
    assert all(part in message for part in ("t = ", "x = ", "likely cause"))
    assert summary["status"] == "diverged"
    assert (
        len(wakeline.table(tmp_path / "out" / "bodies" / "cylinder.csv")) == summary["steps"] < 1000
    )
    assert (tmp_path / "out" / "wake.png").exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_keeps_its_results(wakeline, tmp_path, stop):
    series = tmp_path / "out" / "bodies" / "cylinder.csv"
    process = wakeline.start("run", *wakeline.channel("time.end=500"), "--out", "out")
    while process.poll() is None and not (series.exists() and series.stat().st_size > 1000):
        time.sleep(0.01)
    process.send_signal(stop)
    process.communicate()
    assert process.returncode == 130
    summary = wakeline.summary("out")
    assert summary["status"] == "interrupted"
    assert len(wakeline.table(series)) == summary["steps"]
