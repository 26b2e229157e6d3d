"""A headless Chromium at a phone's size, worked by touch, which counts its gestures."""

import os
import shutil
import time

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
#: With these, Chromium asks nothing of any host but the page's.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Phone:
    def __init__(self, browser, server, width=360, height=740):
        size = {"width": width, "height": height}
        self.context = browser.new_context(viewport=size, has_touch=True, is_mobile=True, device_scale_factor=2)
        self.page, self.table, self.gestures = self.context.new_page(), server.table, 0
        self.page.set_default_timeout(20_000)
        self.errors, self.requests = [], []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(server.link)
        self.page.wait_for_selector("main:not([hidden])")
        self.devtools = self.context.new_cdp_session(self.page)
        self.visitor = self.table.visitors[self.page.evaluate("sessionStorage.visitor")]
        self.settle()

    @property
    def workspace(self):
        return self.visitor.session.workspace

    def settle(self):
        """Wait until nothing is under way, twice running."""
        calm, limit = 0, time.monotonic() + 60
        while calm < 2:
            assert time.monotonic() < limit
            self.page.wait_for_timeout(40)
            busy = self.page.get_attribute("body", "aria-busy") == "true" or self.page.is_visible("#sending")
            with self.table.lock:
                calm = 0 if busy or self.visitor.session.overlays.jobs else calm + 1

    def done(self, name):
        self.gestures += 1
        self.settle()
        if folder := os.environ.get("SEAROOM_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{self.gestures:02}-{name.replace('/', ' ')[:20]}.png")

    def button(self, label):
        within = self.page.locator("dialog[open]") if self.page.locator("dialog[open]").count() else self.page
        return within.get_by_role("button", name=label).first

    def press(self, label):
        self.button(label).tap()
        self.done(label)

    def type(self, text):
        self.page.locator("dialog[open] input").first.press_sequentially(text)
        self.done("typed")

    def paste(self, text):
        self.page.locator("dialog[open] textarea").fill(text)
        self.done("pasted")

    def send_photo(self, content, label="Take a photo"):
        with self.page.expect_file_chooser() as chooser:
            self.button(label).tap()
        chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": content})
        self.done("photo")

    def pixel(self, point):
        """Where a point of the table is on the screen."""
        box, at = self.page.locator("#stage").bounding_box(), self.visitor.camera.to_screen(complex(point))
        return complex(box["x"], box["y"]) + at

    def touch(self, kind, *pixels):
        points = [{"x": pixel.real, "y": pixel.imag, "id": i} for i, pixel in enumerate(pixels)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def tap(self, point):
        self.touch("Start", self.pixel(point))
        self.touch("End")
        self.done("tap")

    def drag(self, start, end, lift=True):
        start, end = self.pixel(start), self.pixel(end)
        self.touch("Start", start)
        for step in range(1, 7):
            self.touch("Move", start + (end - start) * step / 6)
        if lift:
            self.touch("End")
        self.done("drag")

    def text(self, selector="body"):
        return self.page.inner_text(selector)
