"""Connects to a game that was built with --profile, as Tracy does: tracy.py GAME"""

import os
import socket
import struct
import subprocess
import sys
import time

import lz4.block

PROTOCOL = 83
WANTED = [b"wanderer.rs on_update", b"physics: step", b"begin: planning"]

with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
game = subprocess.Popen([sys.argv[1]], env={**os.environ, "TRACY_PORT": str(port)})
try:
    time.sleep(2)
    own = {os.readlink(entry.path)[8:-1] for entry in os.scandir(f"/proc/{game.pid}/fd")}
    rows = [line.split() for kind in ["tcp", "tcp6", "udp", "udp6"] for line in open(f"/proc/net/{kind}")]
    hosts = [row[1].split(":")[0] for row in rows if row[9] in own]
    loopback = {"0100007F": "127.0.0.1", "00000000000000000000000001000000": "::1"}
    assert len(hosts) == 1 and hosts[0] in loopback, hosts
    link = socket.create_connection((loopback[hosts[0]], port), timeout=20)
    link.sendall(b"TracyPrf" + struct.pack("<I", PROTOCOL))
    stream = link.makefile("rb")
    assert stream.read(1) == b"\x01", "the game speaks another version of the protocol"
    # A greeting comes first, whose length the protocol does not tell; then blocks that each have theirs.
    raw = stream.read(1 << 19)
    for start in range(2000):
        text, at = b"", start
        try:
            while (size := struct.unpack_from("<I", raw, at)[0]) and at + 4 + size < len(raw) - 4:
                text += lz4.block.decompress(raw[at + 4 : at + 4 + size], uncompressed_size=1 << 20, dict=text[-65536:])
                at += 4 + size
        except lz4.block.LZ4BlockError:
            continue
        if all(name in text for name in WANTED):
            sys.exit(print("Tracy's stream has the zones and the marker, on localhost alone"))
    sys.exit(f"the stream lacks one of {WANTED}")
finally:
    game.kill()
