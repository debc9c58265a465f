"""Works the studio's page as a user does."""

import base64
import re
import tomllib

from playwright.sync_api import expect
from studio_client import PATIENCE, start_studio

expect.set_options(timeout=1000 * PATIENCE)

TOKEN = {"WAKELINE_STUDIO_TOKEN": "the-museum-floor-1"}


class Studio:
    """A page, and the program behind it."""

    def __init__(self, wakeline, page):
        self.wakeline, self.page = wakeline, page

    def open(self, *arguments, **options):
        self.process, self.url = start_studio(self.wakeline, *arguments, **options)
        self.page.goto(self.url)
        return self.page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, title):
        self.page.locator("#cards").get_by_text(title, exact=True).click()
        expect(self.page.locator("#clock")).to_contain_text("step")

    def pixel(self, *at):
        """Where a point of the domain is on the page."""
        script = "async (at) => (await import('./camera.js')).camera.toScreen(at)"
        x, y = self.page.evaluate(script, list(at))
        box = self.page.locator("#surface").bounding_box()
        return box["x"] + x, box["y"] + y

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=4)
        self.page.mouse.up()

    def field(self, key):
        return self.page.locator(f'[name="{key}"]').first

    def unfold(self, title):
        self.page.locator("summary", has_text=re.compile(f"^{title}")).click()

    def settled(self):
        """The case, once all edits are in."""
        script = "async () => (await import('./link.js')).hasEditsUnderway()"
        while self.page.evaluate(script):
            pass
        return self.page.evaluate("async () => (await import('./state.js')).state.case")

    def stop(self):
        self.process.kill()
        expect(self.page.locator("#link")).to_have_js_property("hidden", False)

    def restart(self, *arguments):
        """It must have been opened with TOKEN."""
        port = re.search(r":(\d+)/", self.url)[1]
        self.process, _ = start_studio(self.wakeline, *arguments, "--port", port, env=TOKEN)
        expect(self.page.locator("#link")).to_have_js_property("hidden", True)

    def answer(self, text):
        self.page.locator("#answer").fill(text)
        self.page.keyboard.press("Enter")

    def download(self, name):
        self.press("Export")
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path().read_bytes()

    def give(self, button, name, contents):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": contents})

    def drop(self, name, contents):
        script = """([name, text]) => {
          const files = new DataTransfer();
          files.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
          return files;
        }"""
        files = self.page.evaluate_handle(script, [name, base64.b64encode(contents).decode()])
        self.page.dispatch_event("#stage", "drop", {"dataTransfer": files})

    def saved(self, name):
        self.page.keyboard.press("Control+s")
        expect(self.page.locator("#case-state")).to_be_empty()
        return tomllib.loads((self.wakeline.folder / name).read_text())

    def colors(self):
        """How many the flow is painted in."""
        return self.page.evaluate(
            """async () => {
              const image = await createImageBitmap(await (await import("./stage.js")).snapshot());
              const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
              pen.drawImage(image, 0, 0);
              const middle = [0.1 * image.width, 0.4 * image.height, 0.8 * image.width, 40];
              return new Set(new Uint32Array(pen.getImageData(...middle).data.buffer)).size;
            }"""
        )
