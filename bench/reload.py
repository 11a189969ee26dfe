"""Times the dev loop: reload.py PERRO [RELOADS]

Each time is from the end of a write to the line that the changed game prints, on the real clock.
For the image that is the engine's own line, after which the next frame draws it.
It fails on a missed target, or if a state is not carried over.
"""

import os
import queue
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from PIL import Image

CHECKOUT = Path(__file__).resolve().parent.parent
PERRO = sys.argv[1]
RELOADS = int(sys.argv[2]) if len(sys.argv) > 2 else 200
PROBE = """use perro_api::prelude::*;

#[State]
struct Probe {
    edition: u32,
    width: u32,
    editions_seen: u32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let edition = EDITION;
        let table = csv_load!(ctx.res, "res://probe.csv");
        let width = table.find_primary("width").and_then(|it| it.get(1)?.parse().ok()).unwrap_or(0);
        with_state_mut!(ctx.run, Probe, ctx.id, |it| {
            if (it.edition, it.width) != (edition, width) {
                it.editions_seen += u32::from(it.edition != edition);
                (it.edition, it.width) = (edition, width);
                println!("edition {edition} seen {} width {width}", it.editions_seen);
            }
        });
    }
});
"""
SCENE = '$root = @Probe\n[Probe]\nscript = "res://probe.rs"\n[Sprite2D] texture = "res://probe.png" [/Sprite2D]\n[/Probe]\n'
missed = []


class Game:
    def __init__(self, project, *flags):
        self.res, self.edition, self.lines = project / "res", 0, queue.Queue()
        (self.res / "probe.scn").write_text(SCENE)
        self.save_script()
        self.save_table(1)
        self.save_image(0)
        command = [PERRO, "dev", *flags, "--scene", "res://probe.scn"]
        variables = {**os.environ, "PERRO_OFFSCREEN": "320x180"}
        self.process = subprocess.Popen(command, cwd=project, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout), self.lines.put(None)], daemon=True).start()
        self.wait("edition 1 ", 3600)

    def save_script(self):
        self.edition += 1
        (self.res / "probe.rs").write_text(PROBE.replace("EDITION", str(self.edition)))
        return f"edition {self.edition} seen {self.edition} "

    def save_table(self, width):
        (self.res / "probe.csv").write_text(f"name,value\nwidth,{width}\n")
        return f"width {width}\n"

    def save_image(self, step):
        Image.effect_mandelbrot((1024, 1024), (-2, -1.5, 1, 1.5), 50 + step).convert("RGB").save(self.res / "probe.png")
        return "[perro][reload] res://probe.png"

    def wait(self, text, seconds=60):
        start, seen = time.monotonic(), [""]
        try:
            while text not in seen[-1]:
                seen.append(self.lines.get(timeout=seconds))
        except (queue.Empty, TypeError):
            self.end()
            sys.exit(f"the game never printed {text!r}:\n{''.join(filter(None, seen))}")
        waited = time.monotonic() - start
        time.sleep(0.05)
        return waited

    def resident_kib(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)]))

    def end(self):
        self.process.terminate()
        self.process.wait()


def report(what, seconds, target):
    median = statistics.median(seconds)
    print(f"{what}: median {median:.3f} s, worst {max(seconds):.3f} s, of {len(seconds)} (target {target} s)", flush=True)
    if median > target:
        missed.append(what)


def new_project(parent, name):
    subprocess.run([PERRO, "new", "--path", parent, "--name", name], check=True, capture_output=True)
    return Path(parent) / name


with tempfile.TemporaryDirectory() as parent:
    project = new_project(parent, "One")
    (project / "res/scripts/script.rs").unlink()
    game = Game(project, "--headless")
    game.wait(game.save_script())
    before = game.resident_kib()
    report("A script, in a project of one", [game.wait(game.save_script()) for _ in range(RELOADS)], 0.5)
    print(f"Resident memory for each reload: {(game.resident_kib() - before) / RELOADS:.0f} KiB")
    report("A table", [game.wait(game.save_table(2 + step)) for step in range(21)], 0.2)
    game.end()

    probes = CHECKOUT / "cli/perro/tests/games/projects/conformance"
    game = Game(Path(shutil.copytree(probes, Path(parent) / "Many")), "--headless")
    report("A script, among the conformance probes", [game.wait(game.save_script()) for _ in range(21)], 1)
    game.end()

    def first_frame(name):
        start = time.monotonic()
        command = ["env", "PERRO_EXIT_AFTER_FRAMES=1", "PERRO_OFFSCREEN=1280x720", PERRO, "dev"]
        subprocess.run(command, cwd=new_project(parent, name), check=True, capture_output=True)
        return time.monotonic() - start

    print(f"From `perro new` to the first drawn frame, with what was cached: {first_frame('First'):.1f} s")
    report("The same for a later project", [first_frame(f"Later{number}") for number in range(3)], 10)

    game = Game(project)
    report("A PNG of 1024x1024 that is drawn", [game.wait(game.save_image(1 + step)) for step in range(21)], 0.2)
    game.end()

sys.exit(f"missed: {'; '.join(missed)}" if missed else 0)
