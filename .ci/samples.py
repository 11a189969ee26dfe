"""Checks each sample game as its author would, ships it, and runs it alone: samples.py PERRO [GAME..]"""

import csv
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"
FRAMES = 100_000
# The most that the resident memory may grow over the second half of a run.
GROWTH = 1 << 20
# The game that is a server when it is headless.
SERVED = "hockey"
# Its `Phase::Play`, as in the messages of protocol.rs.
PLAY = 1


def environment(**variables):
    return dict(os.environ, PERRO_AUDIO_DISABLED="1", **variables)


def run(*words, folder=None, **variables):
    subprocess.run(words, cwd=folder, env=environment(**variables), check=True)


def ship(perro, game, folder, *flags):
    """Builds the one file, and copies it to an empty folder."""
    shutil.rmtree(game / ".output", ignore_errors=True)
    run(perro, "build", "--path", game, *flags)
    [built] = game.glob(".output/*/*")
    print(game.name, *flags, f"ships as {built.stat().st_size} bytes")
    return shutil.copy(built, folder)


def run_alone(perro, game):
    """The shipped game plays the recording and draws it."""
    with tempfile.TemporaryDirectory() as folder:
        recording = str((game / "play.rec").resolve())
        run(ship(perro, game, folder), folder=folder, PERRO_OFFSCREEN="160x90", PERRO_REPLAY=recording, PERRO_VERIFY="1")


def serve_alone(perro, game):
    """The shipped server seats two players, on the real clock, until its countdown is over."""
    with tempfile.TemporaryDirectory() as folder:
        serve(ship(perro, game, folder, "--headless"), folder=folder, PERRO_EXIT_AFTER_FRAMES="420")


def serve(*words, folder=None, **variables):
    """Runs Hockey's server to its end, with two players at its table."""
    words = *words, "--listen", "127.0.0.1:0"
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    with subprocess.Popen(words, cwd=folder, env=environment(**variables), **pipes) as server:
        with ThreadPoolExecutor() as threads:
            players = []
            for line in server.stdout:
                print(line, end="")
                if port := re.search(r"listening on 127\.0\.0\.1:(\d+)", line):
                    players = [threads.submit(play, server, int(port[1])) for _ in range(2)]
    played = [it.result() for it in players]
    print(f"the players got {played} snapshots of their own play")
    assert server.returncode == 0 and played and all(played)


def play(server, port):
    """Strikes the puck in its own half, and else leaves the goal open. Counts the snapshots of play with a seat."""
    played = 0
    # On the fixed clock, a stall of some milliseconds is a long silence. So a player who is dropped joins again.
    while server.poll() is None:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)) as link:
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link.sendall(framed(b"perro-handshake\0hockey\0match\0" + b"1"))
            read = link.makefile("rb").read
            while (message := read(int.from_bytes(read(4), "big"))).startswith(b"S"):
                side, phase, x, y = struct.unpack_from("<xBB13x2f", message)
                played += side < 2 and phase == PLAY
                link.sendall(framed(struct.pack("<c2f", b"A", x, y if (x > 0) == side else 400)))
    return played


def framed(message):
    return len(message).to_bytes(4, "big") + message


def soak(perro, game):
    with tempfile.TemporaryDirectory() as folder:
        log = os.path.join(folder, "memory.csv")
        variables = dict(PERRO_CLOCK="fixed", PERRO_EXIT_AFTER_FRAMES=str(FRAMES), PERRO_MEM_PROFILE_CSV=log)
        start = serve if game.name == SERVED else run
        start(perro, "dev", "--headless", "--no-reload", "--path", game, "--", XDG_DATA_HOME=folder, **variables)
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
        if name == SERVED:
            serve_alone(perro, game)
        soak(perro, game)


main(*sys.argv[1:])
