"""Times the cases of perf-scenes/interface: interface.py GAME

Each figure is the median of 240 frames after 30, on the fixed clock. With its output off, the
mixer runs in the frame. It fails on a missed target.
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile

FRAME_US = 1e6 / 60
COLUMNS = ["simulate_us", "extract_us", "uploaded_bytes"]


def run(case):
    with tempfile.NamedTemporaryFile("r") as log:
        variables = dict(YARDSTICK=case, PERRO_CLOCK="fixed", PERRO_OFFSCREEN="160x90", PERRO_AUDIO_DISABLED="1", PERRO_EXIT_AFTER_FRAMES="270")
        subprocess.run(sys.argv[1], env={**os.environ, **variables, "PERRO_PROFILE_CSV": log.name}, check=True)
        frames = list(csv.DictReader(open(log.name)))[30:]
    figures = [statistics.median(float(frame[column]) for frame in frames) for column in COLUMNS]
    print(case, *(f"{column}={figure:.1f}" for column, figure in zip(COLUMNS, figures)), flush=True)
    return figures[0] + figures[1]


cost = {case: run(case) for case in ["still", "label", "layout", "scroll", "voices"]}
shares = [
    ("One label, beyond a still frame, of a full layout", (cost["label"] - cost["still"]) / (cost["layout"] - cost["still"]), 0.02),
    ("256 voices, of a core", cost["voices"] / FRAME_US, 0.1),
]
for what, share, target in shares:
    print(f"{what}: {share:.1%} (target {target:.0%})")
sys.exit(any(share >= target for _, share, target in shares))
