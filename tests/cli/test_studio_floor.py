"""Water on the studio's page, under a mouse, fingers and a projector."""

import base64
import io
import time

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from studio_client import Client
from studio_page import TOKEN


def still_water(wakeline):
    text = 'format = 1\nsolver = "water"\n[domain]\nsize = [8.0, 4.0]\nspacing = 0.08\n'
    (wakeline.folder / "pond.toml").write_text(text + "[water]\nnoise = 0\n[time]\nend = inf\n")
    return "pond.toml"


def stirred_places(studio, count=1):
    """Waits for dye in so many of the pond's halves, and gives which those are."""
    client = Client(studio.url)
    while True:
        dye = client.frame().field("dye")
        halves = {"left": dye[:, :50].max(), "right": dye[:, 50:].max()}
        stirred = [side for side, most in halves.items() if most > 0.01]
        if len(stirred) >= count:
            return stirred


SCENE = """format = 1
solver = "water"
domain = { size = [9.6, 5.4], spacing = 0.04 }
time.steps = 70
water.foam = true
body.hull = { shape = "ellipse", center = [6, 2.7], size = [3.4, 0.5], angle = 10 }
body.rock = { shape = "circle", center = [2, 4], diameter = 0.8 }
rower.sculler = { center = [6, 2.7], heading = 10, reach = 2 }
output = { picture_size = [1280, 720], colors.glow = "#604020" }
"""


def test_the_page_shades_the_water_as_the_program_does(wakeline, studio):
    (wakeline.folder / "scene.toml").write_text(SCENE)
    wakeline("run", "scene.toml", "--out", "out", "--device", "cpu")
    painted = Image.open(wakeline.folder / "out/wake.png")

    studio.page.set_viewport_size({"width": 1280, "height": 720})
    page = studio.open("scene.toml")
    expect(page.locator("#clock")).to_contain_text("step")
    Client(studio.url).run_until(70 / 60)
    page.evaluate("async () => (await import('./floor.js')).toggleFloor()")
    is_shown = """async () => {
      const { frame } = (await import("./state.js")).state;
      return frame.header.step === 70 && frame.header.picture?.uniforms.floor_pixels[0] === 1920;
    }"""
    deadline = time.monotonic() + 60
    while not page.evaluate(is_shown):
        assert time.monotonic() < deadline, "the page never showed the last step"
    script = """async () => {
      const picture = await (await import("./stage.js")).snapshot();
      const bytes = new Uint8Array(await picture.arrayBuffer());
      return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    }"""
    shaded = Image.open(io.BytesIO(base64.b64decode(page.evaluate(script)))).convert("RGB")

    difference = np.abs(np.array(shaded, float) - np.array(painted))
    in_tiles = difference.reshape(45, 16, 80, 16, 3).mean(axis=(1, 3, 4))
    assert difference.mean() < 3
    assert in_tiles.max() < 10, "nothing is missing or out of place"


def test_mouse_stirs_the_water(wakeline, studio):
    studio.open(still_water(wakeline))
    studio.press("Play")
    studio.drag((2.0, 1.9), (2.0, 2.1))
    assert stirred_places(studio) == ["left"]


def test_two_fingers_stir_at_once(wakeline, studio):
    page = studio.open(still_water(wakeline))
    studio.press("Play")
    screen = page.context.new_cdp_session(page)
    for kind, y in [("touchStart", 1.9), ("touchMove", 2.0), ("touchMove", 2.1)]:
        points = [dict(zip("xy", studio.pixel(x, y), strict=True)) for x in (2.0, 6.0)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert stirred_places(studio, 2) == ["left", "right"]


def test_kiosk_plays_keeps_its_keystone_and_reconnects(wakeline, studio):
    page = studio.open(still_water(wakeline), "--kiosk", env=TOKEN)
    expect(page.locator("header")).to_be_hidden()
    assert Client(studio.url).frame().header["playing"]

    page.keyboard.press("k")
    box = page.get_by_role("button", name="Top left corner").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(500, 200)
    page.mouse.up()
    transform = page.locator("#plate").evaluate("(plate) => plate.style.transform")
    page.reload()
    expect(page.locator("header")).to_be_hidden()
    assert page.locator("#plate").evaluate("(plate) => plate.style.transform") == transform

    studio.stop()
    studio.restart("pond.toml", "--kiosk")
    # This is on the right of the window, but the keystone makes it the left of the water.
    page.mouse.move(600, 240)
    page.mouse.down()
    page.mouse.move(610, 260, steps=3)
    assert stirred_places(studio) == ["left"]
