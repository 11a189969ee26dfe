"""Plays web builds in headless Chromium. Usage: web.py PERRO [CHECK...]. The screenshots stay in target/cross/shots."""

import contextlib
import functools
import gzip
import http.server
import re
import shutil
import subprocess
import sys
import threading
import time
import urllib.parse

from common import DETERMINISM, PERRO, PINNED, PROJECTS, QUICK, WORK, check_probes, copy, environment, expect, perro, playing
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"]
SHOTS = WORK / "shots"
# Notes the loudest sample that a page has played, and lets the test hold a gamepad's button.
DEVICES = """
globalThis.loudest = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...rest) {
  if (this.context.state === "running") loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
  globalThis.played = this.context;
  return start.apply(this, rest);
};
globalThis.pads = [];
navigator.getGamepads = () => ((globalThis.polled = pads), pads);
globalThis.hold = (pressed) => {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed && !index, value: +(pressed && !index) }));
  pads = [{ id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons, timestamp: performance.now() }];
};
"""


class Quietly(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosted(root, edition="", **variables):
    """Builds a project, and gives its address in a folder of a plain static host."""
    perro("build", "--path", root, "--target", "web", *filter(None, [edition and f"--{edition}"]), **variables)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quietly, directory=root / ".output" / edition)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/web/"
        server.shutdown()


class Tab:
    def __init__(self, size=(960, 540), script=DEVICES):
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, has_touch=True)
        self.page.set_default_timeout(300_000)
        self.page.add_init_script(script)
        self.lines, self.errors = [], []
        self.page.on("console", lambda it: (self.errors if it.type == "error" else self.lines).append(it.text))
        self.page.on("pageerror", lambda it: self.errors.append(str(it)))

    def hear(self, line, what):
        deadline = time.monotonic() + 120
        while line not in self.lines and not self.errors and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        expect(line in self.lines and not self.errors, what, (self.lines, self.errors))
        self.lines.clear()

    def shoot(self, name):
        self.page.wait_for_selector("#cover", state="hidden")
        self.page.wait_for_timeout(500)
        self.page.screenshot(path=SHOTS / f"{name}.png")

    def play_to_the_end(self, url, variables):
        self.lines.clear()
        self.page.goto(f"{url}?{urllib.parse.urlencode(variables)}")
        message = self.page.wait_for_selector("#message:has-text('game')").inner_text()
        assert "has ended" in message, (message, self.errors)
        return self.lines


def games():
    with hosted(copy(PROJECTS / "portable"), **QUICK) as url:
        tab = Tab()
        page = tab.page
        page.goto(url)
        for name, starts in [("flat", 0), ("deep", 3)]:
            tab.hear(f"{name} starts with {starts}", f"{name}: starts")
            tab.shoot(f"{name}-before")
            page.keyboard.press("Space")
            tab.hear(f"key {starts + 1}", "it takes a key")
            page.mouse.click(240, 405)
            tab.hear(f"click {starts + 2} at 0.25 0.25", "a click")
            page.touchscreen.tap(720, 270)
            tab.hear(f"click {starts + 3} at 0.75 0.50", "a touch")
            tab.shoot(f"{name}-after")
            page.reload()
            tab.hear(f"{name} starts with {starts + 3}", "its save outlasts the page")
            page.wait_for_selector("#cover", state="hidden")
            if name == "flat":
                expect(page.title() == "Fish & <Chips>", "the title of [web]", page.title())
                page.mouse.click(480, 27)
                page.wait_for_url(f"{url}levels/deep/")
        expect(page.evaluate("Object.keys(localStorage)") == ["perro:user:Portable:data:saves/count.txt"], "the key in local storage")
        page.evaluate("hold(false)")
        page.wait_for_function("polled.length")
        page.evaluate("hold(true)")
        tab.hear("pad 7", "a gamepad")
        page.keyboard.press("Space")
        page.wait_for_function("loudest > 0.01")
        expect(not tab.errors, "sound after a gesture, and no error on the console", tab.errors)
        page.keyboard.press("KeyC")
        page.wait_for_function("document.pointerLockElement")
        page.evaluate("document.exitPointerLock()")
        page.wait_for_function("!document.pointerLockElement")
        page.mouse.click(240, 405)
        page.wait_for_function("document.pointerLockElement")
        expect(not tab.errors, "a click captures the mouse again", tab.errors)
        page.keyboard.press("KeyP")
        page.wait_for_selector("#message:has-text('crashed')")
        expect("res://player.rs:" in tab.errors[0], "a panic names its line", tab.errors)
        page.wait_for_function("played.state === 'suspended'")
        page.close()

        tab = Tab(script="delete Navigator.prototype.gpu")
        tab.page.goto(url)
        tab.page.wait_for_selector("#message:has-text('needs WebGPU')")
        tab.page.screenshot(path=SHOTS / "no-webgpu.png")
        expect(not tab.errors, "a plain message without WebGPU", tab.errors)
        tab.page.close()


def dev():
    root = copy(PROJECTS / "portable")
    words = [PERRO, "dev", "--path", root, "--target", "web", "--port", "0", "--scene", "res://deep.scn"]
    server = subprocess.Popen(words, env=environment(**QUICK), stderr=subprocess.PIPE, text=True)
    try:
        url = next(filter(None, (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stderr)))[0]
        tab = Tab()
        tab.page.goto(url)
        tab.hear("deep starts with 0", "perro dev serves the game")
        script = root / "res/player.rs"
        script.write_text(script.read_text().replace("starts with", "begins with"))
        tab.hear("deep begins with 0", "the page loads again after a save")
        statuses = [tab.page.request.get(url + path).status for path in ["..%2f..%2fproject.toml", "res/player.rs", "levels/deep"]]
        expect(statuses == [404, 404, 200], "it serves the bundle alone", statuses)
        tab.page.close()
    finally:
        server.kill()


def probes():
    with hosted(copy(PROJECTS / "conformance"), **QUICK) as url:
        tab = Tab(size=(160, 90))
        # That probe catches a panic, which ends a game in a browser.
        check_probes("the web", lambda variables: tab.play_to_the_end(url, variables), without=["jobs"])
        tab.page.close()


def digest():
    with hosted(copy(DETERMINISM), **QUICK) as url:
        tab = Tab(size=(160, 90))
        lines = tab.play_to_the_end(url, {**playing("main", 600), "PERRO_TRACE_DIGEST": "console"})
        expect(PINNED in lines and not tab.errors, "the pinned digest on the web", (lines[-3:], tab.errors))
        tab.page.close()


def looks():
    project = PROJECTS / "looks"
    with hosted(copy(project), **QUICK) as url:
        for expected in sorted(project.glob("expected/*.png")):
            tab = Tab()
            tab.page.goto(f"{url}?PERRO_CLOCK=fixed&PERRO_BOOT_SCENE=res://looks/{expected.stem}.scn")
            tab.shoot(expected.stem)
            compared = subprocess.run(["/usr/bin/python3", project / "compare", expected, SHOTS / expected.name], capture_output=True, text=True)
            expect(compared.returncode == 0 and not tab.errors, f"the look of {expected.stem}", (compared.stdout, compared.stderr, tab.errors, tab.lines))
            tab.page.close()


def effects():
    for edition in ["", "demo", "playtest"]:
        with hosted(copy(PROJECTS / "portable"), edition, **QUICK) as url:
            tab = Tab()
            tab.page.goto(f"{url}?PERRO_BOOT_SCENE=res://effects.scn")
            tab.shoot(f"effects-{edition}")
            expect(not tab.errors + tab.lines, f"water, particles, seams and culling compile {edition}", (tab.errors, tab.lines))
            tab.page.close()


def size():
    root = WORK / "games/Empty"
    shutil.rmtree(root, ignore_errors=True)
    root.parent.mkdir(parents=True, exist_ok=True)
    perro("new", "--path", root.parent, "--name", root.name)
    with hosted(root) as url:
        size = len(gzip.compress((root / ".output/web/app_bg.wasm").read_bytes(), 6))
        expect(size <= 4_000_000, f"a new project's module has {size:,} bytes gzipped")
        tab = Tab()
        tab.page.goto(url)
        tab.shoot("new")
        expect(not tab.errors, "and runs", tab.errors)


with sync_playwright() as playwright:
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    browser = playwright.chromium.launch(executable_path=chromium, args=QUIET + WEBGPU)
    for check in [games, dev, probes, digest, looks, effects, size]:
        if check.__name__ in sys.argv[2:] or not sys.argv[2:]:
            check()
