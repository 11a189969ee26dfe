"""Checks each sample game as its author would, ships it, and runs it alone: samples.py PERRO [GAME..]"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"
FRAMES = 100_000
# The most that the resident memory may grow over the second half of a run.
GROWTH = 1 << 20


def run(*words, folder=None, **variables):
    environment = dict(os.environ, PERRO_AUDIO_DISABLED="1", **variables)
    subprocess.run(words, cwd=folder, env=environment, check=True)


def run_alone(perro, game):
    """The one file, in an empty folder, plays the recording and draws it."""
    shutil.rmtree(game / ".output", ignore_errors=True)
    run(perro, "build", "--path", game)
    [built] = game.glob(".output/*/*")
    with tempfile.TemporaryDirectory() as folder:
        alone = shutil.copy(built, folder)
        recording = str((game / "play.rec").resolve())
        run(alone, folder=folder, PERRO_OFFSCREEN="160x90", PERRO_REPLAY=recording, PERRO_VERIFY="1")
    print(f"{game.name} ships as {built.stat().st_size} bytes")


def soak(perro, game):
    with tempfile.TemporaryDirectory() as folder:
        log = os.path.join(folder, "memory.csv")
        variables = dict(PERRO_CLOCK="fixed", PERRO_EXIT_AFTER_FRAMES=str(FRAMES), PERRO_MEM_PROFILE_CSV=log)
        run(perro, "dev", "--headless", "--no-reload", "--path", game, XDG_DATA_HOME=folder, **variables)
        with open(log) as rows:
            sizes = [int(row["rss_bytes"]) for row in csv.DictReader(rows)]
    half, end = sizes[(len(sizes) - 1) // 2], sizes[-1]
    print(f"{game.name} holds {half} bytes half way, and {end} after {FRAMES} frames")
    assert len(sizes) > 1 and end - half <= GROWTH


def main(perro, *names):
    for name in names or sorted(it.parent.name for it in EXAMPLES.glob("*/project.toml")):
        game = EXAMPLES / name
        for command in ["doctor"], ["format", "--check"], ["clippy"], ["test"]:
            run(perro, *command, "--path", game)
        run_alone(perro, game)
        soak(perro, game)


main(*sys.argv[1:])
