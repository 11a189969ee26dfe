"""Times recording and serving: replay.py DETERMINISM_GAME SERVER_GAME

Runs with and without a recording take turns, and each side's figure is the median of its runs' mean frames.
It fails on a missed target.
"""

import os
import statistics
import subprocess
import sys
import tempfile

PAIRS = 21
busy, server = sys.argv[1:]


def start(game, **variables):
    return subprocess.Popen(game, env={**os.environ, **variables}, stdout=subprocess.PIPE, text=True)


def figures(line):
    return dict(word.split("=") for word in line.split() if "=" in word)


def mean_frame(**variables):
    game = start(busy, PERRO_CLOCK="fixed", PERRO_EXIT_AFTER_FRAMES="600", **variables)
    return float(figures(game.communicate()[0])["mean_us"])


with tempfile.TemporaryDirectory() as folder:
    pairs = [(mean_frame(), mean_frame(PERRO_RECORD=f"{folder}/recording")) for _ in range(PAIRS)]
    size = os.path.getsize(f"{folder}/recording")
plain, recorded = map(statistics.median, zip(*pairs))
print(f"A frame takes {plain:.0f} µs, and {recorded:.0f} µs when recorded: {recorded / plain - 1:+.1%} (target 5%), {size} bytes")

host = start(server)
port = figures(host.stdout.readline())["port"]
start(server, PERRO_BOOT_SCENE="res://bots.scn", SERVER_PORT=port, PERRO_EXIT_AFTER_FRAMES="600").communicate()
host.terminate()
served = host.communicate()[0]
print(served, end="")
served = figures(served)
sys.exit(recorded / plain >= 1.05 or served["clients"] != "500" or float(served["fps"]) < 59.5)
