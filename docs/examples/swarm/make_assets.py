#!/usr/bin/env python3
"""Writes the sounds in res/sounds. Every run gives the same bytes."""

import math
import random
import struct
import wave
from pathlib import Path

RATE = 22050
FOLDER = Path(__file__).parent / "res" / "sounds"
rng = random.Random(1)


def sine(phase):
    return math.sin(phase * math.tau)


def saw(phase):
    return sum(sine(phase * n) / n for n in range(1, 6)) * 0.6


def noise(_phase):
    return rng.uniform(-1, 1)


def hertz(note):
    return 440 * 2 ** ((note - 69) / 12)


def tone(shape, seconds, volume, start=0, end=None, soften=0.0):
    """A note that glides from `start` to `end` hertz and dies away. `soften` dulls it."""
    count, phase, level, samples = int(seconds * RATE), 0.0, 0.0, []
    for i in range(count):
        t = i / count
        phase += (start * (end / start) ** t if end else start) / RATE
        level += (shape(phase) - level) * (1 - soften)
        samples.append(level * volume * min(1, i / 60) * (1 - t) ** 2)
    return samples


def mix(parts, seconds=None):
    """Adds up (time, samples) pairs. Given a length, what is left over wraps round, for a loop."""
    count = int(seconds * RATE) if seconds else max(int(at * RATE) + len(s) for at, s in parts)
    total = [0.0] * count
    for at, samples in parts:
        for i, sample in enumerate(samples, int(at * RATE)):
            total[i % count] += sample
    return total


def run(notes, gap, seconds, shape, volume):
    return mix([(i * gap, tone(shape, seconds, volume, hertz(n))) for i, n in enumerate(notes)])


def music():
    """Four bars of drums, bass and an echoing arpeggio."""
    tick, parts = 0.12, []
    for bar, (root, third) in enumerate([(45, 3), (41, 4), (48, 4), (43, 4)]):
        chord = [0, 7, 12, 12 + third, 19, 12 + third, 12, 7]
        for step in range(16):
            at = (bar * 16 + step) * tick
            lead = hertz(root + 12 + chord[step * 3 % 8])
            parts.append((at, tone(saw, 0.2, 0.07, lead, soften=0.5)))
            parts.append((at + 3 * tick, tone(sine, 0.3, 0.035, lead)))
            if step % 4 == 0:
                parts.append((at, tone(sine, 0.2, 0.26, 130, 38)))
            else:
                parts.append((at, tone(saw, 0.14, 0.15, hertz(root - 12))))
            if step % 4 == 2:
                parts.append((at, tone(noise, 0.05, 0.04)))
    return mix(parts, 64 * tick)


SOUNDS = {
    "bolt": tone(saw, 0.1, 0.07, 1100, 280),
    "pop": tone(noise, 0.05, 0.06, soften=0.5),
    "sting": tone(saw, 0.11, 0.2, 150, 80),
    "blast": mix([(0, tone(noise, 1.1, 0.6, soften=0.9)), (0, tone(sine, 0.9, 0.28, 150, 28))]),
    "pickup": run([76, 81, 85, 88], 0.06, 0.25, sine, 0.16),
    "wave": run([57, 64, 69], 0.12, 0.5, saw, 0.11),
    "over": run([64, 60, 57, 52, 45], 0.2, 0.7, saw, 0.14),
    "music": music(),
}

FOLDER.mkdir(exist_ok=True)
for name, samples in SOUNDS.items():
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", round(s * 32767)) for s in samples))
