"""The studio's page, in the system's Chromium."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from space_cases import tunnel
from studio_client import Client
from studio_page import TOKEN

FLUXLAB = {
    "format": "fluxlab-case",
    "version": 1,
    "domain": {"length": 0.12, "height": 0.054, "nx": 121},
    "fluid": {"density": 998.0, "viscosity": 0.001},
    "flow": {"speed": 0.002, "mode": "tunnel", "walls": "periodic", "profile": "uniform"},
    "bodies": [
        {"type": "airfoil", "x": 0.04, "y": 0.027, "width": 0.028, "angle": -9, "thickness": 0.12},
        {"type": "box", "x": 0.08, "y": 0.02, "width": 0.01, "height": 0.005, "angle": 30},
    ],
    "probes": [{"name": "Sonde Süd", "x": 0.1, "y": 0.03}],
}


def test_from_a_sketch_to_a_drag_that_the_command_line_repeats(wakeline, studio):
    page = studio.open()
    studio.choose("Empty tunnel")
    studio.press("Circle")
    studio.drag((0.09, 0.09), (0.11, 0.11))
    expect(studio.field("body.circle.diameter")).to_have_value(re.compile(r"^0\.0(2|19)"))
    center = studio.field("body.circle.center").input_value()

    studio.drag((0.1, 0.1), (0.15, 0.1))
    expect(studio.field("body.circle.center")).not_to_have_value(center)
    studio.press("Undo")
    expect(studio.field("body.circle.center")).to_have_value(center)

    studio.press("Run to a time")
    studio.answer("30")
    expect(page.locator("#clock")).to_have_text(re.compile(r"^t = 30 s · step \d+$"))
    drag = page.get_by_role("row", name="Drag coefficient").locator("td").first
    shown = float(drag.inner_text())
    assert 1.2 < shown < 1.8
    expect(page.locator("#verdicts")).to_have_text(re.compile("^circle: .*resolved"))
    expect(page.locator("#verdicts")).to_be_in_viewport()
    assert studio.colors() > 30
    expect(page.locator("#trust-badge")).to_contain_text("resolved")
    studio.saved("tunnel.toml")
    summary = json.loads(studio.download("Summary, JSON"))

    page.reload()
    expect(page.locator("#clock")).to_contain_text(f"step {summary['steps']}")
    expect(drag).to_have_text(str(shown))
    assert studio.download("Picture, PNG").startswith(b"\x89PNG")
    assert b'"bodies.circle.cd"' in studio.download("Charted histories, CSV")

    steps = ["--set", f"time.steps={summary['steps']}", "--set", "time.average_from=0"]
    wakeline("run", "tunnel.toml", *steps, "--out", "out", "--device", "cpu")
    batch = wakeline.summary("out")
    assert batch["state_hash"] == summary["state_hash"]
    assert batch["bodies"]["circle"]["cd"]["last"] == pytest.approx(shown, rel=1e-3)


def test_reloaded_page_rejoins_a_playing_run(studio):
    page = studio.open()
    studio.choose("Cylinder array")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    before = Client(studio.url).frame().header
    page.reload()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    after = Client(studio.url).frame().header
    assert after["run"] == before["run"]
    assert after["step"] > before["step"]


def test_works_from_the_keyboard(studio):
    page = studio.open()
    expect(page.locator("#cards button").first).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Ellipse").press("Enter")
    page.keyboard.press("Enter")
    expect(studio.field("body.ellipse.size")).to_have_value("0.04")
    for key in ("Shift+ArrowUp", "[", "+", "Control+d", "Delete", "Control+z"):
        page.keyboard.press(key)
    page.keyboard.press(".")
    expect(page.locator("#clock")).to_contain_text("step 1")
    bodies = studio.saved("tunnel.toml")["body"]
    assert list(bodies) == ["ellipse", "ellipse-2"]
    assert bodies["ellipse"] == {
        "shape": "ellipse",
        "center": [0.12, 0.11],
        "size": [0.044, 0.022],
        "angle": 5,
    }


def test_polygon_probe_and_imported_shapes(studio):
    page = studio.open()
    studio.choose("Empty tunnel")
    studio.press("Polygon")
    for corner in [(0.2, 0.08), (0.24, 0.08), (0.22, 0.12), (0.2, 0.08)]:
        page.mouse.click(*studio.pixel(*corner))
    studio.press("Probe")
    page.mouse.click(*studio.pixel(0.3, 0.1))
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H9V4Z"/></svg>'
    studio.give("Import an SVG or airfoil file", "My wedge.svg", svg)
    expect(studio.field("body.My_wedge.path")).to_have_value("My_wedge.svg")
    case = studio.saved("tunnel.toml")
    assert len(case["body"]["polygon"]["points"]) == 3
    assert case["probe"]["probe"]["at"] == pytest.approx([0.3, 0.1], abs=0.001)
    studio.wakeline("check", "tunnel.toml")


def test_error_stands_beside_its_field(studio):
    page = studio.open()
    studio.choose("Empty tunnel")
    density = studio.field("fluid.density")
    density.fill("-3")
    density.press("Enter")
    expect(density).to_have_accessible_description(re.compile("density"))
    expect(page.get_by_role("button", name="Play")).to_be_disabled()
    density.fill("499")
    density.press("Enter")
    expect(density).to_have_attribute("aria-invalid", "false")
    expect(page.locator("#derived")).to_contain_text("499")


def with_circles(studio, *places):
    studio.choose("Empty tunnel")
    for place in places:
        studio.press("Circle")
        studio.page.mouse.click(*studio.pixel(*place))
        studio.settled()


def test_text_typed_for_one_case_never_lands_in_another(wakeline, studio):
    for name in ("cavity", "channel"):
        shutil.copy(wakeline.case(name)[0], wakeline.folder)
    page = studio.open("cavity.toml", env=TOKEN)
    text = page.get_by_label("Case text")
    studio.press("Text")
    expect(text).to_have_value(re.compile("solver"))
    typed = text.input_value() + "# typed\n"
    studio.stop()
    text.fill(typed)
    studio.restart("channel.toml")
    expect(page.locator("#notices")).to_contain_text("cavity.toml is no longer open")
    expect(text).to_have_value((wakeline.folder / "channel.toml").read_text())
    assert studio.settled()["saved"]
    studio.press("Open")
    studio.press("cavity.toml")
    expect(text).to_have_value(typed)


def test_form_returns_when_a_broken_case_is_replaced(wakeline, studio):
    (wakeline.folder / "broken.toml").write_text("[")
    page = studio.open("broken.toml")
    expect(page.get_by_label("Case text")).to_be_visible()
    studio.press("Open")
    studio.choose("Empty tunnel")
    expect(page.get_by_label("Case form")).to_be_visible()


def test_edit_that_cannot_be_sent_is_taken_back(studio):
    page = studio.open()
    studio.choose("Empty tunnel")
    studio.stop()
    density = studio.field("fluid.density")
    density.fill("499")
    density.press("Enter")
    expect(page.locator("#notices")).to_contain_text("that was not done")
    expect(density).to_have_value("998")


def test_refused_rename_keeps_the_selection(studio):
    page = studio.open()
    with_circles(studio, (0.1, 0.1), (0.2, 0.1))
    page.locator(".selected").get_by_role("button", name="Rename").click()
    studio.answer("circle")
    expect(page.locator("#notices")).to_contain_text("is taken")
    page.locator("#surface").press("Delete")
    assert list(studio.settled()["values"]["body"]) == ["circle"]


def test_movable_body_stays_where_it_is_dropped_in_a_pause(studio):
    page = studio.open()
    with_circles(studio, (0.1, 0.1))
    studio.press("Make movable")
    client = Client(studio.url)
    assert not studio.settled()["error"]
    client.send("drag", body="circle", offset=[0.03, 0])
    client.run_until(10.0)
    expect(page.locator("#clock")).to_have_text(re.compile(r"^t = 10 s · step \d+$"))
    studio.drag((0.13, 0.1), (0.13, 0.05))
    center = studio.settled()["values"]["body"]["circle"]["center"]
    assert center == pytest.approx([0.13, 0.05], abs=0.002)
    page.keyboard.press("Control+d")
    case = studio.settled()
    assert len(case["values"]["body"]) == 2
    assert not case["error"]


def test_new_body_jet_and_shapes_are_valid(studio):
    studio.open()
    studio.choose("Empty tunnel")
    studio.unfold("Body")
    studio.press("Add a body")
    assert not studio.settled()["error"]
    for shape in ("rectangle", "polygon", "airfoil", "ellipse", "circle"):
        studio.field("body.body.shape").select_option(shape)
        case = studio.settled()
        assert case["values"]["body"]["body"]["shape"] == shape
        assert not case["error"]
    studio.unfold("Jet")
    studio.press("Add a jet")
    case = studio.settled()
    assert case["values"]["body"]["body"]["jet"]
    assert not case["error"]


def test_new_turbines_are_valid(wakeline, studio):
    text = wakeline.case("actuator-disk")[0].read_text().split("[turbine")[0]
    (wakeline.folder / "site.toml").write_text(text.replace("10.5", "31.5"))
    studio.open("site.toml")
    studio.unfold("Turbine")
    for count in (1, 2):
        studio.press("Add a turbine")
        assert len(studio.settled()["model"]["turbines"]) == count


def test_markup_in_a_name_stays_text(wakeline, studio):
    markup = "<img src=x onerror=alert(1)>"
    (wakeline.folder / f"{markup}.toml").write_text(
        f'format = 1\nsolver = "lattice"\n[body."{markup}"]\nshape = "{markup}"\n'
    )
    page = studio.open()
    studio.press(f"{markup}.toml")
    expect(page.locator("#case-name")).to_have_text(f"{markup}.toml")
    expect(page.locator("#trouble")).to_contain_text(markup)
    assert page.locator("img").count() == 0


def test_imports_a_fluxlab_case(studio):
    page = studio.open()
    button = "Import TOML or FluxLab JSON…"
    studio.give(button, "broken.json", json.dumps(FLUXLAB | {"fluid": {}}).encode())
    expect(page.locator("#notices")).to_contain_text("fluid.density must be a number")
    studio.press("Open")
    studio.give(button, "lab.json", json.dumps(FLUXLAB, indent=1).encode("utf-8-sig"))
    expect(page.locator("#derived")).to_contain_text("120 × 54")
    case = studio.saved("lab.toml")
    foil, box = case["body"].values()
    assert (foil["naca"], foil["angle_of_attack"]) == ("0012", 9)
    assert foil["center"] == pytest.approx([0.033086, 0.028095], abs=1e-6)
    assert (box["shape"], box["angle"]) == ("rectangle", 30)
    assert case["domain"]["periodic"] == ["y"]
    assert list(case["probe"]) == ["Sonde-Süd"]


def test_wind_slice_shows_the_wake_and_the_power(studio):
    page = studio.open()
    studio.choose("Wind turbine")
    expect(page.locator("#clock")).to_contain_text(re.compile(r"step \d\d"))
    studio.press("Pause")
    studio.press("2-D")
    expect(page.get_by_role("row", name="power").first).to_contain_text(re.compile(r"\d"))
    hub = Client(studio.url).case["model"]["turbines"][0]["hub"]

    def speed_at(*at):
        page.mouse.move(*studio.pixel(*at))
        expect(page.locator("#readout")).to_contain_text(re.compile(r"speed \d"))
        page.evaluate("new Promise(requestAnimationFrame)")
        return float(re.search(r"speed (\S+)", page.locator("#readout").inner_text())[1])

    for view, place in [
        ("Side, at y", hub[::2]),
        ("Across, at x", hub[1:]),
        ("Plan, at z", hub[:2]),
    ]:
        page.get_by_label("Slice", exact=True).select_option(label=view)
        assert speed_at(*place) < 0.95 * speed_at(place[0], 0.1 * place[1])
        assert studio.colors() > 20


def test_a_lattice_case_in_space_is_sliced_and_keeps_its_three_components(wakeline, studio):
    page = studio.open(tunnel(wakeline)[0])
    expect(page.locator("#derived")).to_contain_text("32 × 20 × 16")
    studio.press("2-D")
    expect(page.locator("#slice-place")).to_have_text("0.8125 m")
    expect(page.get_by_role("button", name="Circle", exact=True)).to_have_count(0)
    studio.press("Play")
    expect(page.locator("#clock")).to_contain_text("step 120")
    assert studio.colors() > 20

    page.get_by_label("Slice", exact=True).select_option(label="Side, at y")
    studio.press("Probe")
    page.mouse.click(*studio.pixel(0.4, 1.5))
    assert studio.settled()["values"]["probe"]["probe"]["at"] == pytest.approx(
        [0.4, 1.3, 1.5], abs=0.03
    )

    studio.unfold("Body")
    studio.unfold("ball")
    for shape in ("box", "ellipse", "ellipsoid", "sphere"):
        studio.field("body.ball.shape").select_option(shape)
        case = studio.settled()
        assert case["values"]["body"]["ball"]["center"] == [1.2, 1.3, 0.8]
        assert not case["error"]
    page.get_by_label("Center z", exact=True).first.fill("9")
    page.keyboard.press("Enter")
    case = studio.settled()
    assert case["values"]["body"]["ball"]["center"] == [1.2, 1.3, 9]
    assert "no surface in the domain" in str(case["error"])


def test_a_stream_is_shown_around_its_body(wakeline, studio):
    page = studio.open(wakeline.case("cylinder")[0])
    expect(page.locator("#derived")).to_contain_text("256 × 256")
    studio.press("Play")
    expect(page.locator("#clock")).to_contain_text(re.compile(r"step \d\d"))
    assert studio.colors() > 20

    studio.unfold("Stream")
    studio.field("stream.speed").fill("2")
    page.keyboard.press("Enter")
    assert studio.settled()["model"]["time_step"] == pytest.approx(0.05)
