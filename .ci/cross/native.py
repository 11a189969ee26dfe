"""Builds games for desktops, and runs the conformance probes and the determinism scene.

Usage: native.py PERRO TRIPLE... On x86-64 Linux, Windows games run under Wine and ARM games under qemu.
"""

import os
import pathlib
import shutil
import struct
import subprocess
import sys

from common import DETERMINISM, PINNED, PROJECTS, QUICK, WORK, check_probes, copy, expect, perro, playing

# Wine 8 lacks the library that Rust takes random bytes from.
RANDOM = """
int __stdcall SystemFunction036(void *, unsigned long);
__declspec(dllexport) int __stdcall ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
"""


def emulator(triple):
    if sys.platform != "linux" or triple.startswith(f"{os.uname().machine}-unknown-linux"):
        return []
    if "linux" in triple:
        return ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
    os.environ.update(WINEPREFIX=str(WORK / "wine"), WINEDEBUG="-all")
    library = WORK / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        subprocess.run(["wineboot", "--init"], check=True)
    if not library.exists():
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", library, "-ladvapi32"], input=RANDOM, text=True, check=True)
    return ["wine"]


def build(root, triple, *flags):
    """Gives the game, alone in a folder."""
    perro("build", "--path", root, "--triple", triple, *flags, **QUICK)
    (game,) = root.glob(f".output/*-{triple.split('-')[0]}/game*")
    alone = WORK / "alone"
    shutil.rmtree(alone, ignore_errors=True)
    alone.mkdir()
    return shutil.copy(game / "Contents/MacOS/game" if game.is_dir() else game, alone)


def check(triple):
    before = emulator(triple)

    def lines_of(game, variables):
        ran = subprocess.run([*before, game], env={**os.environ, **variables}, cwd=WORK / "alone", stdout=subprocess.PIPE, timeout=900, check=True)
        return ran.stdout.decode().splitlines()

    game = build(copy(PROJECTS / "conformance"), triple, "--headless")
    check_probes(triple, lambda variables: lines_of(game, variables))
    game = build(copy(DETERMINISM), triple, "--headless")
    lines_of(game, {**playing("main", 600), "PERRO_TRACE_DIGEST": "trace"})
    last = (WORK / "alone/trace").read_text().splitlines()[-1]
    expect(last == PINNED, f"the pinned digest on {triple}", last)
    if "windows" in triple:
        check_windowed(triple)
    elif not before:
        build(copy(PROJECTS / "portable"), triple)


def check_windowed(triple):
    import pefile

    root = copy(PROJECTS / "portable")
    with (root / "project.toml").open("a") as settings:
        settings.write('[build]\nparts = ["importers"]\n')
    for flags, subsystem in [([], 2), (["--console"], 3)]:
        program = pefile.PE(data=pathlib.Path(build(root, triple, *flags)).read_bytes())
        expect(program.OPTIONAL_HEADER.Subsystem == subsystem, f"a windowed game links with {flags}")
    strings = next(it for it in program.FileInfo[0] if it.Key == b"StringFileInfo").StringTable[0].entries
    fixed = program.VS_FIXEDFILEINFO[0]
    numbers = struct.unpack(">4H", struct.pack(">2I", fixed.FileVersionMS, fixed.FileVersionLS))
    expect((strings[b"CompanyName"].decode(), numbers) == ("Zoë & Co", (1, 2, 3, 0)), "its version resource", (strings, numbers))
    expect({3, 14} <= {it.id for it in program.DIRECTORY_ENTRY_RESOURCE.entries}, "its icon")
    libraries = [it.dll.decode() for it in program.DIRECTORY_ENTRY_IMPORT]
    expect(not any(it.startswith("lib") for it in libraries), "it needs no library of MinGW's", libraries)
    expect(program.OPTIONAL_HEADER.SizeOfStackReserve == 8 << 20, "its stack")


for triple in sys.argv[2:]:
    check(triple)
