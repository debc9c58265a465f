"""Water on the studio's page, under a mouse, fingers and a projector."""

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
