#!/usr/bin/env python3
"""Writes the pictures, the font and the sounds under res/. The music is encoded by ffmpeg."""
import math
import random
import struct
import subprocess
import wave
import zlib
from pathlib import Path

RES = Path(__file__).parent / "res"
TAU = 2 * math.pi


def output(name):
    path = RES / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


# Pictures

INK = "1b1229"
PALETTE = {
    "k": INK, "o": "f5983c", "d": "c9642c", "c": "fff0d4", "g": "d9b9a0", "p": "f78f9c", "r": "e8445a",
    "R": "a52a52", "v": "9a6be0", "V": "5f3fa8", "l": "d2b5ff", "y": "ffe066", "w": "ffffff", "b": "a86a45",
    "B": "6b3f3a", "t": "dba064", "s": "544a70", "S": "38304f", "G": "3fa66b", "L": "a4e36f", "D": "25705c",
}


class Picture:
    """Pixels by (x, y) from the top left, as hex colours. All others are clear."""

    def __init__(self, width, height, wraps=False):
        self.width, self.height, self.wraps, self.pixels = width, height, wraps, {}

    def rect(self, x, y, width, height, color):
        for row in range(max(y, 0), min(y + height, self.height)):
            for column in range(x, x + width):
                if self.wraps or 0 <= column < self.width:
                    self.pixels[column % self.width, row] = PALETTE.get(color, color)
        return self

    def oval(self, x, y, across, up, color):
        for row in range(-up, up + 1):
            half = int((across + 0.5) * math.sqrt(1 - (row / (up + 0.5)) ** 2))
            self.rect(x - half, y + row, 2 * half + 1, 1, color)
        return self

    def stamp(self, x, y, art):
        """Draws rows of palette letters, which white space separates."""
        for row, letters in enumerate(art.split()):
            for column, letter in enumerate(letters):
                if letter != ".":
                    self.rect(x + column, y + row, 1, 1, letter)
        return self

    def outline(self, color=INK):
        for x, y in list(self.pixels):
            for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if near not in self.pixels:
                    self.rect(*near, 1, 1, color)
        return self

    def save(self, name):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        rows = (
            "00" + "".join(self.pixels.get((x, y), "00000000").ljust(8, "f") for x in range(self.width))
            for y in range(self.height)
        )
        header = chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0))
        data = chunk(b"IDAT", zlib.compress(bytes.fromhex("".join(rows)), 9))
        output(f"art/{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b""))


def sheet(cells, columns=None):
    """Lays pictures of one size out in rows."""
    columns, width, height = columns or len(cells), cells[0].width, cells[0].height
    whole = Picture(width * columns, height * math.ceil(len(cells) / columns))
    for index, cell in enumerate(cells):
        left, top = index % columns * width, index // columns * height
        whole.pixels.update({(left + x, top + y): color for (x, y), color in cell.pixels.items()})
    return whole


def mix(start, end, share):
    return bytes(round(a + (b - a) * share) for a, b in zip(bytes.fromhex(start), bytes.fromhex(end))).hex()


def pup(bob=0, stride=0, lift=0, wag=0, flutter=0, blinks=False):
    cell = Picture(24, 24)
    for x, swing, color in (8, stride, "d"), (15, -stride, "d"), (5, -stride, "o"), (12, stride, "o"):
        cell.rect(x + swing // 2, 18 - lift, 2, 3, color)
        cell.rect(x + swing, 21 - lift, 2, 2, "c" if color == "o" else "g")
    cell.stamp(1 + wag, 10 + bob, ".cc. ccco cco. .oo. .doo")
    cell.stamp(4, 14 + bob, "..oooooooo... .oooooooooocc oooooooooocc. ooooooooocccc dooodcccccccc .ddd.gggggg..")
    cell.stamp(11, 4 + bob, """
        .o.....o...  .oo...ood..  .opo..opd..  .oooooooo..  oooooooooo.
        oookoookoo.  oookocckoo.  dccccckkccc  .cccccccccc  ..gcccppc..""")
    if blinks:
        cell.stamp(14, 9 + bob, "o...o")
    cell.stamp(11, 13 + bob, "rr...... Rrrrrrrr ..RRrrR.")
    cell.stamp(7, 11 + bob, ["...... ...... ...rr. ..rR..", "rr.... .rrrr. ..RRr.", "...... ..rrr. rrRRr."][flutter])
    return cell.outline()


def beetle(step):
    cell = Picture(18, 16).oval(7, 9, 6, 4, "V").oval(7, 8, 5, 3, "v").stamp(4, 6, ".lll l...")
    cell.stamp(12, 5, "...l ...l .ss. ssss swrs ssss .SS.").stamp(6, 8, "..V.. V...V")
    return cell.stamp(2 + step, 13, "s...s...s. s...s...s.").outline()


def lantern(glass, flame):
    art = "...ss... ..ssss.. .ssssss. ssssssss .s1111s. .s1221s. .s1221s. .s1221s. .s1111s. ssssssss ..ssss.."
    return Picture(12, 16).rect(5, 0, 2, 3, "S").stamp(2, 3, art.replace("1", glass).replace("2", flame)).outline()


def home():
    cell = Picture(44, 40)
    for y in range(5, 40):
        half = min(y - 2, 16)
        cell.rect(22 - half, y, 2 * half, 1, "b" if y % 5 == 0 else "t")
    for step in range(20):
        for x in 21 - step, 22 + step:
            cell.rect(x, 1 + step * 4 // 5, 1, 6, "R").rect(x, 1 + step * 4 // 5, 1, 4, "r")
    for radius, color in (9, "B"), (7, "o"), (5, "y"):
        cell.oval(22, 30, radius, radius, color).rect(22 - radius, 30, 2 * radius + 1, 10, color)
    return cell.stamp(18, 14, "cc.....cc .ccccccc. cc.....cc").outline()


def tree():
    rng, cell = random.Random(5), Picture(64, 80).oval(32, 29, 22, 11, "1d4450")
    for y in range(36, 80):
        left, flare = 29 + round(2 * math.sin(y / 9)), max(0, y - 74)
        cell.rect(left - flare, y, 7 + 2 * flare, 1, "3a2440").rect(left + 4 + flare, y, 2, 1, "5c3a4a")
    for x, y, size in (32, 15, 13), (17, 26, 12), (47, 26, 12), (11, 38, 8), (53, 38, 8), (25, 36, 10), (39, 35, 10):
        for inset, color in enumerate(["1d4450", "24605a", "35805f"]):
            for _ in range(22):
                angle, reach = rng.uniform(0, TAU), (size - 3 - 2.2 * inset) * rng.uniform(0.5, 1)
                across, up = math.cos(angle) * reach + inset, math.sin(angle) * reach * 0.8 - 2 * inset
                cell.oval(x + round(across), y + round(up), 3, 2, color)
    return cell


def sprites():
    idle = [pup(), pup(wag=1), pup(bob=1), pup(bob=1, wag=1)] * 2
    idle[7] = pup(bob=1, wag=1, blinks=True)
    gait = [(0, 2, 0), (-1, 3, 1), (-1, 1, 1), (0, -1, 0), (1, -2, 0), (1, 0, 0)]
    run = [pup(*pose, wag=index % 2, flutter=1 + index // 3) for index, pose in enumerate(gait)]
    sheet(idle + run + [pup(-1, 3, 1, flutter=2), pup(-1, -2, 1, wag=1, flutter=1)], 8).save("pup")
    sheet([beetle(0), beetle(1)]).save("beetle")
    body = "..S.. .yyy. ywwwy ywwyy .yyy."
    wings = ["ll...ll .ll.ll.", "....... lll.lll"]
    sheet([Picture(9, 10).stamp(1, 1, art).stamp(2, 2, body).outline() for art in wings]).save("firefly")
    sheet([lantern("S", "V"), lantern("y", "w")]).save("lantern")
    post = Picture(20, 40).rect(3, 7, 2, 33, "s").rect(2, 36, 4, 4, "s").rect(2, 20, 4, 1, "s")
    post.stamp(3, 1, "...sssss... .sssssssss. .ss.....sss ss.......ss ss.......ss ss.........").outline().save("post")
    home().save("home")
    cap = Picture(18, 16).rect(7, 9, 5, 7, "c").rect(7, 9, 1, 7, "g").oval(9, 7, 7, 3, "R").oval(9, 6, 6, 3, "r")
    cap.stamp(4, 4, "...cc..... ...cc...cc cc......cc").outline().save("mushroom")
    thorns = Picture(16, 16)
    for x, top in (0, 8), (5, 6), (10, 8):
        thorns.stamp(x + 1, top, "..w.. ..w.. .llv. .llv. .lvv. llvvV llvVV lvvVV lvvVV lvvVV")
    thorns.outline().save("thorns")
    ferry = Picture(48, 10).rect(1, 1, 46, 6, "b").rect(1, 1, 46, 2, "t").rect(1, 6, 46, 1, "B")
    for x in 4, 22, 40:
        ferry.stamp(x, 1, "ssss ssss syys syys ssss SSSS .SS.")
    ferry.outline().save("ferry")
    Picture(11, 10).stamp(1, 1, ".rr...rr. rwrr.rrrr rrrrrrrrR rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rRR... ....R....").outline().save("heart")
    tree().save("tree")


def earth(index):
    """The bits of `index` say which sides are open: the top, the left and the right."""
    top, left, right = (index & bit for bit in (1, 2, 4))
    rng, cell = random.Random(index), Picture(16, 16).rect(0, 0, 16, 16, "2c1b3a")
    for x, y in (4, 3), (11, 7), (5, 12):
        x, y, size = x + rng.randint(-1, 1), y + rng.randint(-1, 1), rng.randint(1, 2)
        cell.oval(x, y, size + 1, 1, "35213f").rect(x - size + 1, y - 1, size + 1, 1, "402847")
    for y in range(16):
        depth = 2 + (y + 1) // 4 % 2
        if left:
            cell.rect(0, y, depth, 1, "57334d").rect(0, y, 1, 1, INK)
        if right:
            cell.rect(16 - depth, y, depth, 1, "57334d").rect(15, y, 1, 1, "8a5058")
    for x in range(16 if top else 0):
        fringe = int("3443233454332343"[x])
        for depth, color in (fringe + 6 - x // 3 % 2, "57334d"), (fringe + 2, INK), (fringe + 1, "D"), (fringe, "G"), (1, "L"):
            cell.rect(x, 0, 1, depth, color)
    for is_open, x in (left, 0), (right, 15):
        if top and is_open:
            del cell.pixels[x, 0]
    return cell


def tiles():
    plank = Picture(16, 16).rect(0, 0, 16, 6, "k").rect(0, 0, 15, 4, "b").rect(0, 0, 15, 1, "t").rect(0, 4, 15, 1, "B")
    plank.stamp(2, 2, "B.........B")
    water = Picture(16, 16).rect(0, 4, 16, 12, "2f4f96e0").rect(0, 4, 16, 1, "b5e2f5")
    water.rect(2, 7, 5, 1, "5f8fd0").rect(10, 10, 4, 1, "5f8fd0")
    plants = [
        "............ ............ ............ ..L......... ..G..L...... L.G.G.....L. .GDGG....GD.",
        "...p........ ..pyp....... ...p.....c.. ...G....cyc. .L.G.....c.. ..GG.....G.. ...D....GD..",
        "............ ............ .....GLL.... ...GGGGGLL.. ..DGGrGGGGG. .DDGGGGGrGG. .DDDDGDDGDD.",
    ]
    cells = [earth(index) for index in range(8)] + [plank, water] + [Picture(16, 16).stamp(2, 9, art) for art in plants]
    sheet(cells, 8).save("tiles")


def backdrop(name, sky_colors, land, orb, stars):
    """Four layers, one below the other and each three times over: the sky, mountains and two woods."""
    rng, (width, height) = random.Random(name), (384, 240)
    sky, far, middle, near = layers = [Picture(width, height, wraps=True) for _ in range(4)]

    def sky_at(y, x=0):
        band = min(max((y - 26 + (x + y) % 2 * 2) // 9, 0), 14) / 14 * (len(sky_colors) - 1)
        return mix(sky_colors[int(band)], sky_colors[math.ceil(band)], band % 1)

    orb_x, orb_y, radius = orb
    for y in range(height):
        for x in range(width):
            halo = max(0, 4 - int((math.hypot(x - orb_x, y - orb_y) - radius) / 7)) * 0.07
            sky.pixels[x, y] = mix(sky_at(y, x), "fff3c8", halo)
    for _ in range(stars):
        y = int(rng.triangular(0, 130, 30))
        sky.rect(rng.randrange(width), y, 1, 1, mix(sky_at(y), "ffffff", rng.uniform(0.3, 0.9)))
    sky.oval(orb_x, orb_y, radius, radius, "fff3c8")
    for x, y in (40, 78), (135, 58), (215, 92), (310, 68):
        puffs = [(x + rng.randint(-24, 24), y + rng.randint(-3, 2), rng.randint(8, 17)) for _ in range(7)]
        for drop, share in (1, 0.6), (0, 0.25):
            for puff_x, puff_y, size in puffs:
                sky.oval(puff_x, puff_y + drop, size, 2, mix(sky_at(y), sky_colors[-1], share))

    haze = sky_colors[-1]
    for base, tall, share in (142, 36, 0.3), (156, 28, 0.45):
        for start in range(0, width, 64):
            peak, top, slope = start + rng.randrange(44), base - rng.randint(tall // 2, tall), rng.uniform(1.2, 1.7)
            ridge = 0
            for y in range(top, height):
                half, ridge = int((y - top) * slope) + rng.randint(0, 1), ridge + rng.choice([-1, 0, 1, 1])
                color = mix(mix(haze, sky_colors[1], share + 0.2), land, share - 0.25)
                far.rect(peak - half, y, 2 * half + 1, 1, color)
                if y < base + 8:
                    far.rect(peak + ridge, y, half - ridge + 1, 1, mix(color, haze, 0.2))
    for layer, base, tall, gap, share in (middle, 166, 20, 6, 0.42), (near, 190, 46, 16, 0.85):
        color, phase = mix(sky_colors[1], land, share), rng.uniform(0, TAU)
        for x in range(width):
            ground = base + round(7 * math.sin(2 * TAU * x / width + phase) + 3 * math.sin(5 * TAU * x / width))
            layer.rect(x, ground, 1, height, color)
            if rng.randrange(gap) == 0:
                size = rng.randint(tall // 2, tall)
                for row in range(size + 4):
                    half = int(row * 0.17 + row % (tall // 9 + 2) * 0.5)
                    layer.rect(x - half, ground - size + row, 2 * half + 1, 1, color)
    sheet([layer for layer in layers for _ in range(3)], 3).save(name)


# The font: seven rows of five bits for each capital, in hex

GLYPHS = dict(entry.split("=") for entry in """
    A=0e11111f111111 B=1e11111e11111e C=0e11101010110e D=1e11111111111e E=1f10101e10101f F=1f10101e101010
    G=0e11101711110f H=1111111f111111 I=1c08080808081c J=0101010111110e K=11121418141211 L=1010101010101f
    M=111b1515111111 N=11191915131311 O=0e11111111110e P=1e11111e101010 Q=0e11111115120d R=1e11111e121111
    S=0e11100e01110e T=1f040404040404 U=1111111111110e V=111111110a0a04 W=11111115151b11 X=11110a040a1111
    Y=11110a04040404 Z=1f01020408101f 0=0e11131519110e 1=040c040404041f 2=0e11010608101f 3=0e11010601110e
    4=02060a121f0202 5=1f101e0101110e 6=0e10101e11110e 7=1f010204080808 8=0e11110e11110e 9=0e11110f01010e
    .=00000000000010 ,=00000000000810 :=00001000001000 !=10101010100010 ¡=10001010101010 /=01010204081010
    -=0000001e000000 %=19190204081313 ·=00000010000000 ←=0004081f080400 →=0004021f020400""".split())
ACCENTS = {"Á": "A020400", "É": "E020400", "Í": "I040800", "Ó": "O020400", "Ú": "U020400", "Ñ": "N0d1200"}


def dots(letter):
    """The pixels of a letter, with Y up from its lowest row."""
    rows = ACCENTS[letter][1:] + GLYPHS[ACCENTS[letter][0]] if letter in ACCENTS else GLYPHS.get(letter, "")
    return [(x, y) for y, bits in enumerate(bytes.fromhex(rows)[::-1]) for x in range(5) if bits & 16 >> x]


def advance(letter):
    return max((x for x, _ in dots(letter)), default=2) + 2


def font():
    """A TrueType font with a square for each pixel. Small letters look like capitals."""
    letters, unit = ["", " ", *GLYPHS, *ACCENTS], 100
    outlines, offsets, metrics = b"", [0], b""
    for letter in letters:
        corners = [((x + dx) * unit, (y + dy) * unit) for x, y in dots(letter) for dx, dy in ((0, 0), (0, 1), (1, 1), (1, 0))]
        if corners:
            count = len(corners) // 4
            outlines += struct.pack(f">5h{count}HH", count, 0, 0, 5 * unit, 10 * unit, *range(3, 4 * count, 4), 0)
            outlines += b"\1" * len(corners)
            for axis in zip(*corners):
                outlines += struct.pack(f">{len(axis)}h", *(b - a for a, b in zip((0, *axis), axis)))
        offsets.append(len(outlines))
        metrics += struct.pack(">Hh", advance(letter) * unit, 0)
    codes = sorted({(ord(form), index) for index, letter in enumerate(letters) if letter for form in (letter, letter.lower())})
    groups = b"".join(struct.pack(">3I", code, code, index) for code, index in codes)
    name = "Firefly Trail".encode("utf-16-be")
    names = b"".join(struct.pack(">6H", 3, 1, 0x409, kind, len(name), 0) for kind in (1, 4, 6))
    tables = {
        b"cmap": struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(codes)) + groups,
        b"glyf": outlines,
        b"head": struct.pack(">4I2H16x4h2H3h", 1 << 16, 1 << 16, 0, 0x5F0F3CF5, 3, 10 * unit, 0, 0, 5 * unit, 10 * unit, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I3hH6h10xH", 1 << 16, 10 * unit, -3 * unit, 0, 6 * unit, 0, 0, 5 * unit, 1, 0, 0, len(letters)),
        b"hmtx": metrics,
        b"loca": struct.pack(f">{len(offsets)}I", *offsets),
        b"maxp": struct.pack(">I6H16x", 1 << 16, len(letters), 200, 50, 0, 0, 2),
        b"name": struct.pack(">3H", 0, 3, 6 + len(names)) + names + name,
        b"post": struct.pack(">I28x", 3 << 16),
    }
    directory, body = struct.pack(">I4H", 1 << 16, len(tables), 128, 3, 16 * len(tables) - 128), b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(word for (word,) in struct.iter_unpack(">I", padded)) % (1 << 32)
        directory += struct.pack(">4s3I", tag, checksum, 12 + 16 * len(tables) + len(body), len(table))
        body += padded
    output("ui/pixel.ttf").write_bytes(directory + body)


def logo():
    cell = Picture(96, 44)
    for word, left, bottom in ("FIREFLY", 4, 16), ("TRAIL", 17, 37):
        for letter in word:
            for x, y in sorted(dots(letter), key=lambda dot: -dot[1]):
                cell.rect(left + 2 * x, bottom - 2 * y, 3, 4, "R").rect(left + 2 * x, bottom - 2 * y, 3, 3, "ooyyycc"[y])
            left += 2 * advance(letter) + 1
    cell.outline().outline().save("logo")


# Sounds

RATE = 22050


def tone(pitch, seconds, volume=0.3, slide=0, bright=0.3, decay=4):
    """A note by its MIDI number, which may slide by some semitones."""
    phase, count, samples = 0, int(seconds * RATE), []
    for index in range(count):
        share = index / count
        phase += TAU * 440 * 2 ** ((pitch + slide * share - 69) / 12) / RATE
        level = volume * min(1, index / 80) * math.exp(-decay * share) * (1 - share**4)
        samples.append(level * (math.sin(phase) + bright * (math.sin(2 * phase) / 2 + math.sin(3 * phase))))
    return samples


def hiss(seconds, volume):
    rng, count = random.Random(1), int(seconds * RATE)
    return [rng.uniform(-volume, volume) * (1 - index / count) ** 3 for index in range(count)]


def track(notes, loop_seconds=None):
    """Mixes (start, samples) pairs. In a loop, what rings past the end comes in at the start."""
    length = int(loop_seconds * RATE) if loop_seconds else max(int(at * RATE) + len(part) for at, part in notes)
    mixed = [0.0] * length
    for at, part in notes:
        for index, sample in enumerate(part, int(at * RATE)):
            mixed[index % length] += sample
    return struct.pack(f"<{length}h", *(int(math.tanh(sample) * 32000) for sample in mixed))


def arpeggio(pitches, step, seconds):
    return [(index * step, tone(pitch, seconds, 0.25)) for index, pitch in enumerate(pitches)]


def sounds():
    effects = {
        "jump": [(0, tone(62, 0.14, slide=12, decay=2))],
        "land": [(0, tone(45, 0.08, slide=-8)), (0, hiss(0.05, 0.08))],
        "bounce": [(0, tone(50, 0.3, slide=26, decay=2))],
        "stomp": [(0, tone(64, 0.14, 0.4, slide=-20)), (0, hiss(0.1, 0.25))],
        "hurt": [(0, tone(70, 0.45, slide=-24, bright=0.7, decay=2)), (0, hiss(0.2, 0.25))],
        "firefly": arpeggio([86, 93], 0.06, 0.22),
        "lantern": arpeggio([74, 78, 81, 86, 90], 0.09, 0.6),
        "click": [(0, tone(81, 0.06, 0.2))],
    }
    for name, notes in effects.items():
        with wave.open(str(output(f"sound/{name}.wav")), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(track(notes))


def music():
    eighth, notes = 0.27, []
    chords = [(50, 4), (47, 3), (43, 4), (45, 4), (50, 4), (42, 3), (43, 4), (45, 4)]
    melody = """78 - 81 78 76 - 74 -   74 - 78 74 71 - - -   71 74 79 - 78 - 74 -   76 - - 73 69 - - -
                78 - 81 83 86 - 81 -   85 - 81 78 81 - - -   83 - 79 - 78 76 74 -   76 - 73 - 76 - - -""".split()
    for step, pitch in enumerate(melody):
        (root, third), at = chords[step // 8], step * eighth
        notes.append((at, tone(root + 12 + [0, 7, 12, 12 + third][step % 4], 0.4, 0.07, bright=0.15)))
        if step % 8 in (0, 3, 6):
            notes.append((at, tone(root, 0.7, 0.2, decay=2.5)))
        if step % 2:
            notes.append((at, hiss(0.06, 0.05 if step % 4 == 3 else 0.02)))
        if pitch != "-":
            notes += [(at + delay * eighth, tone(int(pitch), 0.8, volume, bright=0.12)) for delay, volume in ((0, 0.2), (1.5, 0.05))]
    command = f"ffmpeg -v error -y -f s16le -ar {RATE} -i - -c:a libvorbis -q:a 3 -fflags +bitexact -flags +bitexact"
    subprocess.run([*command.split(), output("sound/music.ogg")], input=track(notes, len(melody) * eighth), check=True)


if __name__ == "__main__":
    sprites()
    tiles()
    backdrop("sunset", ["54408c", "b85c94", "f88c70", "ffd490"], "33245c", (246, 108, 19), stars=0)
    backdrop("dusk", ["1f2560", "4a55a4", "9a80c8", "f5b0b8"], "1c2050", (128, 72, 9), stars=70)
    backdrop("night", ["0b1034", "1d3a70", "2a6488", "62b0ac"], "0c1838", (250, 70, 14), stars=200)
    font()
    logo()
    sounds()
    music()
