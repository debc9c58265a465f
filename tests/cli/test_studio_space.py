"""From a dropped file to a drag, a look around it, a video and a study."""

import json
import re
import subprocess
import tomllib
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from space_cases import binary_stl, octahedron, tunnel
from studio_client import FOIL, Client, get, request, start_studio

WEDGE = b'<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H4V9Z"/></svg>'
POST = """
format = 1
solver = "lattice"
fluid = { density = 1.0, reynolds = 10 }
domain = { size = [6, 3], spacing = 0.125 }
reference.length = 0.5
time = { end = 3.0, average_from = 1.0 }
body.post = { shape = "ellipse", center = [2, 1.5], size = [1, 0.5] }

[boundary]
x_min = { type = "inlet", speed = 1 }
x_max.type = "outlet"
y_min.type = "wall"
y_max.type = "wall"
"""


def on_screen(page, *points):
    """Where the 3-D view shows them, once it has been drawn."""
    script = """async (points) => {
      await new Promise(requestAnimationFrame);
      return points.map((await import("./space.js")).pixelOf);
    }"""
    return np.array(page.evaluate(script, [list(point) for point in points]))


def color_at(page, pixel):
    script = """async ([x, y]) => {
      const image = await createImageBitmap(await (await import("./stage.js")).snapshot());
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(image, -Math.round(x), -Math.round(y));
      return [...pen.getImageData(0, 0, 1, 1).data];
    }"""
    return page.evaluate(script, list(pixel))[:3]


def test_dropped_stl_runs_in_view_and_gives_a_drag(wakeline, studio):
    page = studio.open()
    studio.drop("My gem.STL", binary_stl(octahedron() * 5))
    questions = page.locator("#drop")
    questions.get_by_label("Fluid").select_option("water")
    questions.get_by_label("Unit of the file").select_option(label="Millimetres")
    expect(questions).to_contain_text("10 mm × 10 mm × 10 mm, in 8 triangles")
    questions.get_by_label("Speed").fill("fast")
    questions.get_by_role("button", name="Play").click()
    expect(questions.get_by_role("alert")).to_contain_text("Write numbers")
    questions.get_by_label("Speed").fill("0.005")
    questions.get_by_role("button", name="Play").click()

    expect(page.get_by_label("Flow in 3-D")).to_be_visible()
    expect(page.locator("#clock")).to_contain_text(re.compile(r"step \d\d"))
    studio.press("Pause")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    drag = float(page.get_by_role("row", name="Drag coefficient").locator("td").first.inner_text())
    assert 1 < drag < 4  # a sphere has 1.6 at this Reynolds number of 40
    expect(page.locator("#verdicts")).to_be_in_viewport()
    case = studio.saved("My_gem.toml")
    assert (case["fluid"]["name"], case["stream"]["speed"]) == ("water", 0.005)
    assert case["body"]["My_gem"]["scale"] == 0.001
    wakeline("check", "My_gem.toml")

    studio.press("Vortices")
    upstream_face = (-0.003, -0.001, 0.001)
    red, _, blue = color_at(page, on_screen(page, upstream_face)[0])
    assert red > blue + 20

    axis = [(0, 0, 0), (0.005, 0, 0)]
    first = np.diff(on_screen(page, *axis), axis=0)[0]
    assert first[0] > 0
    box = page.get_by_label("Flow in 3-D").bounding_box()
    x, y = box["x"] + 100, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + box["height"] / 2, y)  # half a turn
    page.mouse.up()
    turned = np.diff(on_screen(page, *axis), axis=0)[0]
    assert turned[0] < 0

    screen = page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 40), ("touchMove", 60)]:
        fingers = [{"x": x + 200 + side * gap, "y": y} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert np.diff(on_screen(page, *axis), axis=0)[0][0] < 1.2 * turned[0]
    studio.press("Fit the domain")
    assert np.diff(on_screen(page, *axis), axis=0)[0] == pytest.approx(first)


def test_imports_keep_clear_of_other_bodies(studio):
    page = studio.open()
    studio.choose("Empty tunnel")
    studio.drop("part.step", b"ISO-10303-21;")
    expect(page.locator("#notices")).to_contain_text("Give it a mesh as STL")
    for count, file in enumerate([("a.svg", WEDGE), ("a.svg", WEDGE), ("b.dat", FOIL.encode())]):
        studio.drop(*file)
        studio.press("Add to this case")
        expect(page.locator("#verdicts li")).to_have_count(count + 1)
    bodies = studio.settled()["model"]["bodies"]
    outlines = [np.array(body["rings"][0]) + body["pose"][:2] for body in bodies]
    for n, one in enumerate(outlines):
        for other in outlines[:n]:
            assert any((one.min(0) > other.max(0)) | (one.max(0) < other.min(0)))


def test_sweep_its_report_and_a_video(wakeline, studio):
    (wakeline.folder / "my post.toml").write_text(POST)
    page = studio.open("my post.toml")
    studio.press("Record a video")
    studio.press("Play")
    expect(page.locator("#clock")).to_contain_text("finished")
    cells = page.get_by_role("row", name="Drag coefficient").locator("td")
    interval = json.loads(studio.download("Summary, JSON"))["ci95"]["bodies"]["post"]["cd"]
    assert float(cells.nth(2).inner_text()) == pytest.approx(interval, rel=0.05)
    with page.expect_download() as download:
        studio.press("Record a video")
    decode = ["ffmpeg", "-i", download.value.path(), "-vf", "scale=8:8", "-pix_fmt", "gray"]
    pixels = subprocess.check_output([*decode, "-f", "rawvideo", "-"])
    assert len({pixels[n : n + 64] for n in range(0, len(pixels), 64)}) > 1

    studio.press("Sweep or convergence study")
    expect(page.get_by_label("Vary")).to_have_value("body.post.angle")
    page.get_by_label("Values").fill("0, 30")
    studio.press("Start")
    expect(page.locator("#study-table tr")).to_have_count(3)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the report").click()
    expect(opened.value.locator("h1")).to_have_text("my post")
    assert opened.value.evaluate("origin") == "null"
    assert opened.value.locator("img").first.evaluate("(image) => image.naturalWidth") > 0


@pytest.fixture
def post(wakeline):
    (wakeline.folder / "post.toml").write_text(POST)
    return Client(start_studio(wakeline, "post.toml")[1])


def ended_study(client):
    while (study := client.next("study"))["status"] == "running":
        pass
    return study


def test_convergence_study_is_stopped_and_another_can_start(post):
    post.edit(time__end=1e6)
    post.send("study")
    assert "is running" in post.refusal("study")
    assert Client(post.url).next("study")["status"] == "running"
    post.send("stop study")
    assert ended_study(post)["status"] == "stopped"
    post.send("study", key="fluid.reynolds", values="10, -1")
    assert "reynolds" in ended_study(post)["error"]["cause"]


def test_studies_and_reports_keep_to_the_folder(wakeline, post, tmp_path_factory):
    for key, values in [("body.post.path", "1, 2"), ("body.post", '{path = "../x.svg"}')]:
        assert "only numbers" in post.refusal("study", key=key, values=values)
    outside = tmp_path_factory.mktemp("outside")
    for folder in (outside, wakeline.folder):
        (folder / "report.html").write_text("<script></script>")
    (outside / ".wakeline-files").touch()
    (wakeline.folder / "results").symlink_to(outside)
    assert "outside" in post.refusal("study")
    token = urlsplit(post.url).path
    for path in (outside, "results", f"%2e%2e/{outside.name}", "."):
        assert get(post.url, f"{token}report/{path}/report.html")[0] == 404

    (wakeline.folder / ".wakeline-files").touch()
    assert get(post.url, f"{token}report/post.toml")[0] == 404
    assert get(post.url, "/report/report.html")[0] == 403
    report = request(post.url, f"{token}report/report.html")
    assert report.status == 200
    assert report.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")


def test_uploads_are_larger_than_messages_and_have_a_limit(post):
    large = post.upload(binary_stl(np.tile(octahedron(), (25_000, 1, 1))))
    post.send("inspect", name="large.stl", upload=large)
    assert post.next("shape")["shape"] == {"kind": "mesh", "size": [2, 2, 2], "triangles": 200_000}
    assert post.refusal("inspect", name="bad.stl", upload=post.upload(b"solid nothing"))
    assert "another file" in post.refusal("inspect", name="large.stl", upload=large)

    address = urlsplit(post.url).path + "upload"
    assert request(post.url, address, {"Content-Length": str(513 << 20)}, b"").status == 413
    assert request(post.url, "/upload", body=b"").status == 403
    assert request(post.url, address, {"Origin": "http://example.org"}, b"").status == 403


def test_dropped_airfoil_gets_a_stream(post):
    choices = {"fluid": "air", "speed": 0.005, "length": 0.2, "angle": 4}
    case = post.change("place", name="foil.txt", upload=post.upload(FOIL.encode()), **choices)
    assert not case["error"]
    foil = {"shape": "airfoil", "path": "foil.dat", "chord": 0.2, "angle_of_attack": 4}
    assert tomllib.loads(case["text"])["body"] == {"foil": foil}


def test_scene_is_sized_to_the_view_and_sent_once(wakeline):
    client = Client(start_studio(wakeline, tunnel(wakeline)[0])[1])
    scene = {"samples": 100_000, "vortex_factor": 1}
    fine = client.run_until(0.5, scene=scene)
    ball = fine.points("body")[0]
    assert np.linalg.norm(ball - [1.2, 1.3, 0.8], axis=1) == pytest.approx(0.45, abs=0.03)
    assert "scene" not in client.frame(scene=scene, position=1.0).header
    coarse = client.frame(scene=scene | {"samples": 70_000})
    assert 0 < len(coarse.points("vortices")[0]) < len(fine.points("vortices")[0])


def test_nested_wind_exports_every_level(wakeline):
    client = Client(start_studio(wakeline, wakeline.case("nested-disk")[0])[1])
    client.send("export", format="vtk")
    index = wakeline.folder / re.search(r"results/\S+\.vthb", client.next("notice")["text"])[0]
    files = re.findall(r'file="(.+?)"', index.read_text())
    assert len(files) == 3
    assert all((index.parent / file).stat().st_size > 10_000 for file in files)
