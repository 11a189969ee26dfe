#!/usr/bin/env python3
"""Writes the sounds in res/sound. Every run gives the same bytes."""

import math
import random
import struct
import wave
from pathlib import Path

RATE = 22050
FOLDER = Path(__file__).parent / "res" / "sound"
noise = random.Random(1)


def tone(note, seconds, volume, overtones=(1,), decay=5):
    """A MIDI note that dies away."""
    turn = math.tau * 440 * 2 ** ((note - 69) / 12) / RATE
    count = int(seconds * RATE)
    return [
        volume * min(1, i / 40, (count - i) / 200) * math.exp(-decay * i / count)
        * sum(level * math.sin(turn * i * n) for n, level in enumerate(overtones, 1))
        for i in range(count)
    ]


def hiss(seconds, volume):
    count = int(seconds * RATE)
    return [volume * noise.uniform(-1, 1) * (1 - i / count) ** 4 for i in range(count)]


def write(name, seconds, parts):
    """Mixes (start, samples) pairs. What passes the end wraps round, so that a loop has no seam."""
    mix = [0.0] * int(seconds * RATE)
    for start, samples in parts:
        for i, sample in enumerate(samples, int(start * RATE)):
            mix[i % len(mix)] += sample
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", int(32000 * math.tanh(it))) for it in mix))


ORGAN = (1, 0.6, 0.3, 0.25, 0, 0.1)


def fanfare(name, notes, step):
    last = (len(notes) - 1) * step
    parts = [(i * step, tone(note, 0.25, 0.17, ORGAN, 3)) for i, note in enumerate(notes)]
    write(name, last + 0.7, parts + [(last, tone(notes[-1] - 12, 0.7, 0.17, ORGAN, 3))])


def music():
    """Four bars of a rink's organ."""
    eighth = 0.24
    chords = [(48, 4), (45, 3), (41, 4), (43, 4)]
    tunes = ["7.47c.7.", "7.37c.a7", "c.7c.747", "7.47ce.."]
    parts = []
    for bar, ((root, third), tune) in enumerate(zip(chords, tunes)):
        for beat, step in enumerate(tune):
            start = (bar * 8 + beat) * eighth
            if beat % 2 == 0:
                parts.append((start, tone(root + beat % 4 // 2 * 7, 0.3, 0.12, (1, 0.5, 0.2), 3)))
            else:
                parts += [(start, tone(root + 12 + it, 0.14, 0.025, ORGAN)) for it in (0, third, 7)]
                parts.append((start, hiss(0.05, 0.035)))
            if step != ".":
                parts.append((start, tone(root + 24 + int(step, 16), 0.34, 0.04, ORGAN, 3)))
    write("music", 32 * eighth, parts)


FOLDER.mkdir(exist_ok=True)
write("hit", 0.12, [(0, tone(79, 0.12, 0.4, (1, 0, 0.4), 9)), (0, hiss(0.03, 0.5))])
write("bounce", 0.1, [(0, tone(62, 0.1, 0.3, (1, 0.4), 8)), (0, hiss(0.02, 0.25))])
write("beep", 0.16, [(0, tone(76, 0.16, 0.25, (1, 0.2), 2))])
fanfare("goal", [67, 72, 76, 79], 0.07)
fanfare("win", [67, 72, 76, 79, 76, 79, 84], 0.13)
fanfare("lose", [67, 63, 60, 55], 0.2)
music()
