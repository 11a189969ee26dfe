"""What the checks of other platforms share."""

import os
import pathlib
import re
import shutil
import subprocess
import sys

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
PROJECTS = CHECKOUT / "cli/perro/tests/games/projects"
WORK = CHECKOUT / "target/cross"
PERRO = os.path.abspath(sys.argv[1])
DETERMINISM = CHECKOUT / "perf-scenes/determinism"
PINNED = re.search(r'PINNED: &str = "(.+)"', (CHECKOUT / "cli/perro/tests/games/replay.rs").read_text())[1]
# As in the other tests, most games are compiled quickly rather than well.
QUICK = {"PERRO_BUILD_PROFILE": "dev", "CARGO_PROFILE_DEV_OPT_LEVEL": "1"}


def environment(**more):
    return {"PERRO_CACHE_DIR": str(CHECKOUT / "target/tmp/perro-cache"), **os.environ, **more}


def perro(*words, **variables):
    subprocess.run([PERRO, *map(str, words)], env=environment(**variables), check=True)


def copy(source):
    """A working copy of a project, which keeps its path from run to run."""
    root = WORK / "games" / source.name
    for folder in ["res", ".output"]:
        shutil.rmtree(root / folder, ignore_errors=True)
    shutil.copytree(source, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "target"))
    return root


def playing(scene, frames):
    return {"PERRO_BOOT_SCENE": f"res://{scene}.scn", "PERRO_CLOCK": "fixed", "PERRO_EXIT_AFTER_FRAMES": str(frames)}


def expect(holds, what, detail=""):
    if not holds:
        sys.exit(f"FAILED: {what}\n{detail}")
    print(f"ok: {what}", flush=True)


def check_probes(platform, lines_of, without=()):
    """Each conformance probe prints what reference Perro did. `lines_of` runs a game with some variables."""
    recordings, wrong = sorted(it for it in PROJECTS.glob("conformance/expected/*.txt") if it.stem not in without), []
    for recording in recordings:
        printed = [it for it in lines_of(playing(f"probes/{recording.stem}", 10_000)) if it.startswith("probe: ")]
        recorded = recording.read_text(encoding="utf-8").splitlines()
        if printed != recorded:
            wrong.append((recording.stem, len(printed), len(recorded), [it for it in zip(printed, recorded) if it[0] != it[1]][:3]))
    expect(recordings and not wrong, f"{len(recordings)} probes on {platform}", "\n".join(map(str, wrong)))
