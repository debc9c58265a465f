"""The studio's server, without a browser."""

import io
import json
import signal
from urllib.parse import urlsplit

import numpy as np
import pytest
from studio_client import FOIL, Client, get, start_studio, watched_url
from websockets.exceptions import ConnectionClosed, InvalidStatus

CYLINDER = {"shape": "circle", "center": [0.1, 0.1], "diameter": 0.04}


@pytest.fixture
def url(wakeline):
    return start_studio(wakeline)[1]


@pytest.fixture
def tunnel(url):
    """A client, with a cylinder in a coarse tunnel."""
    client = Client(url)
    client.change("example", name="tunnel")
    body = {f"body__post__{key}": value for key, value in CYLINDER.items()}
    assert not client.edit(domain__spacing=0.004, fluid__dynamic_viscosity=0.004, **body)["error"]
    return client


def coarse_water(url):
    client = Client(url)
    client.change("example", name="floor")
    client.edit(domain__spacing=0.1)
    return client


def test_listens_on_loopback_with_a_new_token_each_time(wakeline):
    first, second = (urlsplit(start_studio(wakeline)[1]) for _ in range(2))
    assert first.hostname == "127.0.0.1"
    assert len(first.path.strip("/")) == 32
    assert first.path != second.path


def test_wrong_token_gets_nothing(url):
    path = urlsplit(url).path
    assert get(url, path)[0] == 200
    for wrong in ("/", "/main.js", path[:-2] + "/", "/" + "0" * 32 + "/"):
        assert get(url, wrong)[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        Client(url.replace(path, "/" + "0" * 32 + "/"))


def test_foreign_origin_or_host_gets_nothing(url):
    path = urlsplit(url).path
    assert get(url, path, {"Host": "elsewhere.example"})[0] == 403
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            Client(url, origin=origin)
    # An SSH tunnel gives it another name and port.
    assert get(url, path, {"Host": "localhost:9", "Origin": "http://localhost:9"})[0] == 200


def test_no_path_leads_out_of_the_folder(wakeline):
    outside = wakeline.folder
    secret = 'format = 1\nsolver = "lattice"\n# secret\n'
    (outside / "secret.toml").write_text(secret)
    (outside / "foil.dat").write_text(FOIL)
    wakeline.folder = outside / "work"
    wakeline.folder.mkdir()
    (wakeline.folder / "link").symlink_to(outside)
    client = Client(start_studio(wakeline)[1])
    client.change("example", name="airfoil")
    for folder in ("..", outside, "link"):
        assert "outside" in client.refusal("open", name=f"{folder}/secret.toml")
        assert "outside" in client.refusal("save", name=f"{folder}/secret.toml", replace=True)
        assert "outside" in client.refusal("create", stem=f"{folder}/new", text="")
        case = client.edit(body__foil__naca=None, body__foil__path=f"{folder}/foil.dat")
        assert "outside" in case["error"]["cause"]
    client.send("import", name="../foil.dat", upload=client.upload(FOIL.encode()))
    assert client.next("imported")["path"] == "foil.dat"
    for path in ("../secret.toml", "export/../../secret.toml", "foil.dat"):
        assert get(client.url, urlsplit(client.url).path + path)[0] == 404
    assert sorted(file.name for file in outside.iterdir()) == ["foil.dat", "secret.toml", "work"]
    assert (outside / "secret.toml").read_text() == secret


def test_oversized_message_closes_only_its_page(tunnel):
    other = Client(tunnel.url)

    def overfill():
        other.send("write", name="tunnel.toml", text="#" * (9 << 20))
        other.next("case")

    with pytest.raises(ConnectionClosed):
        overfill()
    assert Client(tunnel.url).case["text"] == tunnel.case["text"]
    assert tunnel.run_until(1.0).header["status"] == "interrupted"


def test_flood_closes_only_its_page(tunnel):
    other = Client(tunnel.url)

    def flood():
        while True:
            other.send("pause")

    with pytest.raises(ConnectionClosed):
        flood()
    assert tunnel.frame().header["step"] == 0


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[" * 100_000,
        '{"do": 1}',
        '{"do": "unheard of"}',
        '{"do": "edit", "changes": [[[], 1]]}',
        '{"do": "edit", "changes": [[["a"], ' + "[" * 100_000 + "]" * 100_000 + "]]}",
        '{"do": "frame", "low": [0]}',
        '{"do": "until", "time": 1e300}',
        '{"do": "stir", "kind": "oar", "id": 1, "at": [0, 0]}',
        '{"do": "drag", "body": "post", "offset": [0, 0]}',
    ],
    ids=range(10),
)
def test_bad_message_is_refused(tunnel, message):
    tunnel.socket.send(message)
    assert tunnel.next("refusal")["error"]["cause"]
    assert tunnel.frame().header["step"] == 0


def test_frame_holds_the_exported_flow(tunnel):
    frame = tunnel.run_until(40.0)
    flow = np.genfromtxt(io.BytesIO(tunnel.export("csv")), delimiter=",", names=True)
    is_solid = flow["solid"].reshape(50, 100) > 0
    assert np.array_equal(np.isnan(frame.field("ux")), is_solid)
    for name in ("ux", "uy", "pressure"):
        exact = flow[name].reshape(50, 100)[~is_solid]
        assert frame.field(name)[~is_solid] == pytest.approx(exact, abs=1e-4 * np.ptp(exact))
    assert b"<VTKFile" in tunnel.export("vtk")


def test_frame_is_sized_to_the_view(tunnel):
    assert tunnel.frame(columns=25, rows=25).header["size"] == [25, 13]
    near = tunnel.frame(low=[0.1, 0.1], high=[0.14, 0.12]).header
    assert near["size"] == [12, 7]
    assert near["origin"] == pytest.approx([0.098, 0.098])


def test_edit_restarts_the_run_and_says_so(tunnel):
    tunnel.run_until(4.0)
    tunnel.send("edit", changes=[[["body", "post", "diameter"], 0.05]])
    assert "starts again" in tunnel.next("notice")["text"]
    assert tunnel.frame().header["step"] == 0


def test_bad_case_names_its_key_and_can_be_undone(tunnel):
    text = tunnel.case["text"]
    assert tunnel.edit(body__post__diameter=-1)["error"]["key"] == ["body", "post", "diameter"]
    assert "error" in tunnel.refusal("play")
    assert tunnel.change("undo")["text"] == text
    assert tunnel.run_until(1.0).header["trouble"] is None


def test_diverged_run_leaves_the_edits_and_can_be_reset(tunnel):
    text = tunnel.edit(lattice__collision="bgk", lattice__speed=0.09, body__post__diameter=0.16)[
        "text"
    ]
    ended = tunnel.run_until(1000.0).header
    assert ended["status"] == "diverged"
    assert ended["trouble"]
    assert tunnel.change("reset")["text"] == text
    assert tunnel.frame().header["trouble"] is None


def test_unsaved_edits_outlive_the_program(wakeline):
    process, url = start_studio(wakeline)
    client = Client(url)
    client.change("example", name="cavity")
    text = client.edit(time__end=1.25)["text"]
    process.kill()
    assert Client(start_studio(wakeline, "cavity.toml")[1]).case["text"] == text


def test_saving_asks_before_it_replaces_another_text(wakeline, tunnel):
    file = wakeline.folder / "tunnel.toml"
    file.write_text("# someone else's")
    tunnel.send("save", name=file.name)
    tunnel.next("exists")
    assert file.read_text() == "# someone else's"
    assert tunnel.change("save", name=file.name, replace=True)["saved"]
    assert file.read_text() == tunnel.case["text"]


def test_saving_keeps_the_permissions(wakeline, tunnel):
    tunnel.change("save", name="tunnel.toml")
    (wakeline.folder / "tunnel.toml").chmod(0o640)
    tunnel.edit(time__end=500)
    assert (wakeline.folder / ".tunnel.toml.autosave").stat().st_mode & 0o777 == 0o640
    tunnel.change("save", name="tunnel.toml")
    assert (wakeline.folder / "tunnel.toml").stat().st_mode & 0o777 == 0o640


def test_text_for_another_case_becomes_its_draft(tunnel):
    cavity = tunnel.change("example", name="cavity")["text"]
    assert "no longer open" in tunnel.refusal("write", name="tunnel.toml", text="# typed")
    assert "outside" in tunnel.refusal("write", name="../tunnel.toml", text="# typed")
    assert Client(tunnel.url).case["text"] == cavity
    assert tunnel.change("open", name="tunnel.toml")["text"] == "# typed"


def test_paths_follow_a_case_into_another_folder(wakeline, url):
    (wakeline.folder / "foil.dat").write_text(FOIL)
    client = Client(url)
    client.change("example", name="airfoil")
    client.edit(body__foil__naca=None, body__foil__path="foil.dat")
    client.edit(body__foil__angle_of_attack=3)
    assert client.refusal("save", name="runs/a.toml") == "there is no folder runs"
    (wakeline.folder / "runs").mkdir()
    client.change("save", name="runs/a.toml")
    wakeline("check", "runs/a.toml")
    assert not client.change("undo")["error"]
    assert client.change("save", name="b.toml")["values"]["body"]["foil"]["path"] == "foil.dat"


def test_case_from_outside_brings_its_files(wakeline):
    outside, wakeline.folder = wakeline.folder, wakeline.folder / "work"
    wakeline.folder.mkdir()
    text = wakeline.case("tunnel")[0].read_text()
    for name, path, x in [("far", "foil.dat", 0.1), ("near", "work/own.dat", 0.2)]:
        (outside / path).write_text(FOIL)
        text += f'[body.{name}]\nshape = "airfoil"\npath = "{path}"\n'
        text += f"chord = 0.04\ncenter = [{x}, 0.1]\n"
    (outside / "wing.toml").write_text(text)
    for _ in range(2):
        case = Client(start_studio(wakeline, "../wing.toml")[1]).case
        assert not case["error"]
        paths = [body["path"] for body in case["values"]["body"].values()]
        assert paths == ["wing-inputs/foil.dat", "own.dat"]


def test_reference_length_follows_the_bodies_unless_it_is_given(tunnel):
    def length_after(**settings):
        return tunnel.edit(**settings)["values"].get("reference", {}).get("length")

    box = {"body__box": {"toml": '{shape = "rectangle", center = [0.2, 0.1], size = [0.02, 0.03]}'}}
    assert length_after(**box) == 0.04
    assert length_after(body__post=None) == 0.03
    assert length_after(body__box__size=[0.02, 0.05]) == 0.05
    assert length_after(body__box=None) is None
    assert length_after(**box) == 0.03
    assert length_after(reference__length=0.05) == 0.05
    assert length_after(body__box__size=[0.02, 0.05]) == 0.05
    assert length_after(body__box=None) == 0.05
    assert "follows" not in tunnel.case["text"]


def test_range_of_a_movable_body_follows_its_room(tunnel):
    def range_after(**settings):
        assert not tunnel.edit(**settings)["error"]
        return tunnel.case["values"]["body"]["post"]["motion"]["max_offset"]

    motion = {"toml": '{ type = "external", max_speed = 0.002 }'}
    assert range_after(body__post__motion=motion) == {"x": 0.064, "y": 0.064}
    assert range_after(body__post__center=[0.2, 0.05]) == {"x": 0.164, "y": 0.016}
    assert range_after(body__post__motion__max_offset__x=0.1) == {"x": 0.1, "y": 0.016}
    assert range_after(body__post__diameter=0.06) == {"x": 0.1, "y": 0.004}
    twin = {"body__post": {"copy": "twin"}, "body__twin__center": [0.32, 0.05]}
    assert range_after(**twin) == {"x": 0.02, "y": 0.004}


def test_runs_until_steady(tunnel):
    tunnel.edit(fluid__dynamic_viscosity=0.02)
    tunnel.send("steady")
    assert tunnel.frame(lambda h: h["step"] > 0 and not h["playing"]).header["status"] == "steady"


def test_dragged_body_keeps_to_its_speed_and_range(tunnel):
    motion = '{ type = "external", max_speed = 0.002, max_offset = { y = 0.03 } }'
    step = tunnel.edit(body__post__motion={"toml": motion})["model"]["time_step"]
    tunnel.send("drag", body="post", offset=[0, 1])
    early = tunnel.run_until(150 * step).header
    assert 0 < early["poses"][0][1] - 0.1 <= 0.002 * early["time"]
    assert tunnel.run_until(2000 * step).header["poses"][0][:2] == pytest.approx([0.1, 0.13], 1e-3)


def test_pointer_shows_in_the_next_step_of_water(url):
    client = coarse_water(url)
    assert np.nanmax(client.frame().field("dye")) == 0
    for x in (0.2, 0.25):
        client.send("stir", kind="pointer", id=1, at=[x, 0.5])
    client.send("step")
    dye = client.frame(lambda header: header["step"] == 1).field("dye")
    row, column = np.unravel_index(np.nanargmax(dye), dye.shape)
    assert [column / 96, row / 54] == pytest.approx([0.23, 0.5], abs=0.04)


def test_page_that_reads_nothing_does_not_hold_the_run(tunnel):
    stalled = Client(tunnel.url, max_queue=1)
    for _ in range(100):
        stalled.send("frame", **stalled.whole_view())
    assert tunnel.run_until(400.0).header["time"] == pytest.approx(400.0)


@pytest.mark.parametrize("example", ["channel", "nozzle", "cylinder-array", "actuator-disk"])
def test_example_steps_as_on_the_command_line(wakeline, url, example):
    client = Client(url)
    step = client.change("example", name=example)["model"]["time_step"]
    client.run_until(5 * step)
    case = wakeline.case(example, "time.steps=5", "time.average_from=0")
    wakeline("run", *case, "--out", "out", "--device", "cpu")
    assert (
        json.loads(client.export("summary"))["state_hash"] == wakeline.summary("out")["state_hash"]
    )


@pytest.mark.parametrize("ranks", [1, 2])
def test_live_run_is_read_only_and_gives_the_same_results(wakeline, mpirun, ranks):
    case = wakeline.stable("time.end=1e4")
    launcher = mpirun(ranks) if ranks > 1 else ()
    process = wakeline.start("run", *case, "--live", "--out", "live", launcher=launcher)
    client = Client(watched_url(process))
    assert client.hello["mode"] == "live"
    assert "read-only" in client.refusal("pause")
    speed = client.frame(lambda header: header["time"] > 0.5).field("ux")
    assert speed.shape == (41, 220)
    assert speed[:, 2].mean() == pytest.approx(1.0, rel=0.03)
    if ranks > 1:
        return
    process.send_signal(signal.SIGINT)
    wakeline.finish(process, expect=130)
    watched = wakeline.summary("live")
    wakeline("run", *wakeline.stable(f"time.steps={watched['steps']}"), "--out", "batch")
    assert wakeline.summary("batch")["state_hash"] == watched["state_hash"]


def test_live_wind_run_on_two_ranks_shows_every_slice(wakeline, mpirun):
    case = wakeline.case("actuator-disk", "domain.spacing=31.5", "time.end=1e6")
    options = ["--live", "--out", "live", "--device", "cpu", "--threads", 1]
    client = Client(watched_url(wakeline.start("run", *case, *options, launcher=mpirun(2))))
    for normal, shape in enumerate([(32, 32), (32, 48), (32, 48)]):
        speed = client.frame(normal=normal, position=504).field("ux")
        assert speed.shape == shape
        assert np.median(speed) == pytest.approx(8, rel=0.05)


def test_a_picture_has_its_drawn_walls_and_brings_its_scenery_once(url):
    client = coarse_water(url)
    view = {"picture": True, "columns": 960, "rows": 540}
    first = client.frame(**view)
    assert first.texture("bed").size > first.texture("water").size > first.texture("extras").size
    for x in (0.4, 0.6):
        client.send("stir", kind="draw", id=1, at=[x, 0.15])
    client.send("step")
    frame = client.frame(lambda header: header["step"] == 1, **view)
    assert frame.texture("bed") is None
    is_wall = frame.texture("extras")[..., 2] > 127
    assert is_wall[81, 400:560].all()
    assert not is_wall[100:].any(), "the hull is a boat"
