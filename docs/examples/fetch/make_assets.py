#!/usr/bin/env python3
"""Writes the game's models, navigation mesh and sounds under res/. The music needs ffmpeg."""

import json
import random
import struct
import subprocess
import wave
from math import cos, dist, exp, hypot, pi, radians, sin, tau
from pathlib import Path

RES = Path(__file__).parent / "res"
rng = random.Random(1)

FUR, CREAM, INK, PINK, WHITE = "e8862e", "fff0d6", "2a1d22", "f2788c", "ffffff"
RED, YELLOW, BLUE, TEAL, WOOD, BARK = "e03a34", "ffc928", "3f7fd9", "2a9d9a", "c98d52", "8f5f40"
GRASS, LEAF, LIME, PINE, BLOSSOM = "6ea244", "57a349", "a2c244", "3b8f5f", "ffa3b8"
SAND, DIRT, STONE = "e6c384", "cba064", "a8a29e"


# Geometry. A point is (x, y, z), and then the names of the bones that bend it.

def add(a, b, k=1):
    return tuple(p + q * k for p, q in zip(a[:3], b))


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a):
    return tuple(p / hypot(*a) for p in a)


def middle(points):
    return tuple(sum(p[i] for p in points) / len(points) for i in range(3))


def ramp(low, high, x):
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def placed(point, at, yaw, scale):
    x, y, z = point[:3]
    return add(at, (x * cos(yaw) + z * sin(yaw), y, z * cos(yaw) - x * sin(yaw)), scale)


def icosphere(fine):
    belt = [(.894 * cos(i * pi / 5), .447 * (-1) ** i, .894 * sin(i * pi / 5)) for i in range(10)]
    faces = []
    for i in range(10):
        a, b, c = belt[i - 2], belt[i - 1], belt[i]
        faces += [(a, b, c), (c, (0, -1, 0), a)] if i % 2 else [(c, b, a), (a, (0, 1, 0), c)]
    if not fine:
        return faces
    halved = [(f, [unit(add(f[i], f[(i + 1) % 3])) for i in range(3)]) for f in faces]
    return [t for f, m in halved for t in [m] + [(f[i], m[i], m[i - 1]) for i in range(3)]]


class Mesh:
    """Flat triangles. A paint is a hex colour, or gives one for a face's normal and middle."""

    def __init__(self, mottle=0.0):
        self.triangles, self.mottle = [], mottle

    def face(self, points, paint):
        shade = 1 + rng.uniform(-1, 1) * self.mottle
        for corners in zip(points[:1] * len(points), points[1:], points[2:]):
            normal = cross(add(corners[1], corners[0], -1), add(corners[2], corners[0], -1))
            if hypot(*normal) > 1e-7:
                srgb = paint(unit(normal), middle(points)) if callable(paint) else paint
                linear = [round(255 * min((c / 255) ** 2.2 * shade, 1)) for c in bytes.fromhex(srgb)]
                self.triangles.append((corners, (*linear, 255)))
        return self

    def loft(self, paint, rings, sides=8):
        """A closed tube through rings of (x, y, z, half width, half depth, bones...)."""
        loops = []
        for i, (x, y, z, wide, deep, *bones) in enumerate(rings):
            along = unit(add(rings[min(i + 1, len(rings) - 1)], rings[max(i - 1, 0)], -1))
            v = unit(cross(along, (1, 0, 0) if abs(along[0]) < .9 else (0, 0, 1)))
            u, k = cross(v, along), 1 / cos(pi / sides)
            turns = [(j + .5) * tau / sides for j in range(sides)]
            loops.append([(*add(add((x, y, z), u, k * wide * cos(a)), v, k * deep * sin(a)), *bones) for a in turns])
        for a, b in zip(loops, loops[1:]):
            for j in range(sides):
                self.face([a[j - 1], a[j], b[j], b[j - 1]], paint)
        return self.face(loops[0][::-1], paint).face(loops[-1], paint)

    def lathe(self, paint, profile, sides=8, x=0, z=0):
        return self.loft(paint, [(x, y, z, radius, radius) for y, radius in profile], sides)

    def box(self, paint, at, size):
        (x, y, z), (w, h, d) = at, size
        return self.loft(paint, [(x, y, z, w / 2, d / 2), (x, y + h, z, w / 2, d / 2)], 4)

    def blob(self, paint, at, size, *bones, fine=False, rough=0.0):
        size, bumps = size if isinstance(size, tuple) else (size,) * 3, {}
        for face in icosphere(fine):
            ks = [bumps.setdefault(p, 1 + rng.uniform(-rough, rough)) for p in face]
            self.face([(*add(at, [c * s for c, s in zip(p, size)], k), *bones) for p, k in zip(face, ks)], paint)
        return self


class Model:
    """A binary glTF file. It has no normals, so that the engine shades it flat."""

    def __init__(self):
        matte = {"metallicFactor": 0, "roughnessFactor": 1}
        self.data = b""
        self.doc = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "extensionsUsed": ["KHR_materials_unlit"],
                    "materials": [{"pbrMetallicRoughness": matte}, {"extensions": {"KHR_materials_unlit": {}}}]}

    def push(self, kind, item):
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def accessor(self, rows, code="f", **more):
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        view = self.push("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        if code == "f" and len(rows[0]) in (1, 3):
            columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}f", packed)))
            more.update(min=[min(c) for c in columns], max=[max(c) for c in columns])
        return self.push("accessors", {
            "bufferView": view, "count": len(rows), "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])], **more})

    def mesh(self, mesh, bones=(), unlit=False):
        seen = {}
        order = [[seen.setdefault((tuple(round(c, 3) + 0.0 for c in p[:3]), p[3:], colour), len(seen))]
                 for corners, colour in mesh.triangles for p in corners]
        points, bent_by, colours = zip(*seen)
        attributes = {"POSITION": self.accessor(points)}
        if colours[0]:
            attributes["COLOR_0"] = self.accessor(colours, "B", normalized=True)
        if bones:
            joints = [([bones.index(name) for name in names] + [0] * 3)[:4] for names in bent_by]
            weights = [([1 / len(names)] * len(names) + [0] * 3)[:4] for names in bent_by]
            attributes.update(JOINTS_0=self.accessor(joints, "B"), WEIGHTS_0=self.accessor(weights))
        primitive = {"attributes": attributes, "indices": self.accessor(order, "H"), "material": int(unlit)}
        return self.push("meshes", {"primitives": [primitive]})

    def node(self, name, at=(0, 0, 0), yaw=0, scale=1, parent=None, **more):
        node = {"name": name, "translation": [round(c, 3) for c in at], **more}
        if yaw or scale != 1:
            node.update(rotation=[round(c, 5) for c in quaternion(0, yaw, 0)], scale=[round(scale, 2)] * 3)
        siblings = self.doc["scenes"][0]["nodes"] if parent is None else self.doc["nodes"][parent].setdefault("children", [])
        siblings.append(self.push("nodes", node))
        return siblings[-1]

    def save(self, name):
        text = json.dumps({**self.doc, "buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        (RES / f"models/{name}.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def quaternion(x, y=0, z=0):
    (a, b), (c, d), (e, f) = [(sin(t / 2), cos(t / 2)) for t in (x, y, z)]
    return (a * d * f - b * c * e, b * c * f + a * d * e, b * d * e - a * c * f, b * d * f + a * c * e)


# The dog, who faces -Z. A bone has a parent and a place at rest.

SIDES = {"L": -1, "R": 1}
BONES = {"Hips": (None, (0, .46, .2)), "Chest": ("Hips", (0, .46, -.04)), "Head": ("Chest", (0, .7, -.3)),
         "Jaw": ("Head", (0, .75, -.5)), "Tail": ("Hips", (0, .56, .34))}
for side, x in SIDES.items():
    BONES["Ear" + side] = ("Head", (x * .14, 1, -.33))
    for leg, parent, z in ("Front", "Chest", -.21), ("Back", "Hips", .26):
        BONES[leg + side] = (parent, (x * .14, .42, z))
        BONES[leg + "Paw" + side] = (leg + side, (x * .14, .21, z))


def dog_mesh():
    dog = Mesh(.03)
    dog.loft(lambda n, at: CREAM if n[1] < -.5 or n[2] < -.6 else FUR, [
        (0, .47, .44, .09, .09, "Hips"), (0, .47, .35, .18, .18, "Hips"), (0, .47, .16, .19, .18, "Hips"),
        (0, .46, 0, .2, .19, "Hips", "Chest"), (0, .46, -.2, .21, .21, "Chest"), (0, .47, -.34, .17, .17, "Chest"),
        (0, .48, -.41, .08, .09, "Chest")])
    dog.loft(RED, [(0, .58, -.26, .2, .2, "Chest"), (0, .64, -.285, .205, .2, "Chest", "Head"), (0, .72, -.32, .15, .15, "Head")])
    dog.loft(RED, [(0, .6, -.42, .16, .05, "Chest"), (0, .39, -.45, .005, .005, "Chest")], 4)
    dog.loft(lambda n, at: CREAM if at[2] < -.59 or at[2] < -.3 and at[1] < .85 or at[2] < -.52 and abs(at[0]) < .03 else FUR, [
        (0, .87, -.14, .09, .09, "Head"), (0, .87, -.21, .19, .17, "Head"), (0, .86, -.36, .245, .21, "Head"),
        (0, .86, -.5, .21, .185, "Head"), (0, .83, -.575, .12, .1, "Head"), (0, .815, -.7, .09, .06, "Head"),
        (0, .815, -.735, .055, .04, "Head")], 12)
    dog.blob(INK, (0, .85, -.73), (.052, .04, .04), "Head")
    dog.loft(CREAM, [(0, .735, -.48, .1, .04, "Jaw"), (0, .725, -.68, .055, .022, "Jaw")], 6)
    dog.loft(PINK, [(0, .765, -.55, .05, .012, "Jaw"), (0, .755, -.7, .045, .012, "Jaw"), (0, .7, -.75, .03, .01, "Jaw")], 6)
    dog.loft(lambda n, at: CREAM if at[1] > .8 else FUR, [
        (0, .54, .33, .05, .05, "Hips"), (0, .63, .46, .07, .07, "Tail"), (0, .76, .51, .09, .09, "Tail"),
        (0, .87, .46, .07, .07, "Tail"), (0, .93, .35, .01, .01, "Tail")], 6)
    for side, x in SIDES.items():
        ear = "Ear" + side
        dog.blob(INK, (x * .115, .93, -.528), (.04, .048, .034), "Head", fine=True)
        dog.blob(WHITE, (x * .115 + .012, .948, -.556), .013, "Head")
        dog.blob(CREAM, (x * .1, 1.005, -.5), (.035, .02, .025), "Head")
        dog.loft(FUR, [(x * .13, .98, -.33, .1, .06, "Head"), (x * .175, 1.13, -.33, .085, .045, ear), (x * .22, 1.29, -.34, .01, .01, ear)], 6)
        dog.loft(PINK, [(x * .145, 1.03, -.38, .05, .02, "Head"), (x * .175, 1.13, -.37, .048, .018, ear), (x * .205, 1.23, -.36, .005, .005, ear)], 6)
        for leg, thick in ("Front", .085), ("Back", .115):
            upper, paw = leg + side, leg + "Paw" + side
            body, (at, _, z) = BONES[upper]
            dog.loft(lambda n, at: CREAM if at[1] < .2 else FUR, [
                (at * .8, .54, z, .05, thick * .7, body), (at, .38, z, .085, thick, upper),
                (at, .2, z, .06, .065, upper, paw), (at, .05, z, .055, .055, paw)], 6)
            dog.blob(CREAM, (at, .05, z - .03), (.078, .06, .105), paw)
    return dog


# A pose gives bones their turns in degrees for a phase of the clip, and "lift" raises the hips.

def idle(t):
    pose = {"lift": .008 * sin(3 * t), "Hips": (0, 3 * sin(6 * t)), "Chest": (0, -3 * sin(6 * t)),
            "Head": (4, 10 * sin(t), 12 * sin(t)), "Jaw": (-14 - 4 * sin(6 * t),), "Tail": (0, 0, 28 * sin(6 * t))}
    return pose | {"Ear" + side: (0, 0, -x * (4 + 5 * sin(2 * t + x))) for side, x in SIDES.items()}


def run(t):
    pose = {"lift": .045 + .055 * sin(t), "Hips": (8 * cos(t), 0), "Chest": (-5 * cos(t), 0), "Jaw": (-18,),
            "Head": (4 - 7 * cos(t - .6),), "Tail": (22 + 16 * sin(t - 1), 0, 12 * cos(t))}
    for side, x in SIDES.items():
        step = t + .3 * x
        pose |= {"Ear" + side: (20 + 16 * sin(t - 1.5), 0, -8 * x),
                 "Front" + side: (10 + 52 * sin(step),), "FrontPaw" + side: (-30 - 36 * cos(step + .5),),
                 "Back" + side: (-10 - 48 * sin(step + .5),), "BackPaw" + side: (-18 + 24 * cos(step),)}
    return pose


def jump(t):
    pose = {"lift": .04, "Head": (8,), "Jaw": (-24,), "Tail": (35, 0, 14 * sin(t))}
    for side, x in SIDES.items():
        pose |= {"Ear" + side: (25 + 10 * sin(t + x), 0, -20 * x), "Front" + side: (68 + 6 * x * sin(t),),
                 "FrontPaw" + side: (-40,), "Back" + side: (-58,), "BackPaw" + side: (-22,)}
    return pose


def bark(t):
    return {"lift": 0, "Head": (28,), "Jaw": (-22,), "EarL": (20,), "EarR": (20,)}


def make_dog():
    model, names = Model(), list(BONES)
    for name, (parent, at) in BONES.items():
        model.node(name, add(at, BONES[parent][1], -1) if parent else at, parent=names.index(parent) if parent else None)
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in BONES.values()]
    skin = model.push("skins", {"joints": list(range(len(names))), "inverseBindMatrices": model.accessor(binds)})
    model.node("Coat", mesh=model.mesh(dog_mesh(), names), skin=skin)
    for clip, seconds, keys in (idle, 2.4, 48), (run, .4, 12), (jump, .3, 6), (bark, 1, 1):
        poses = [clip(tau * key / keys) for key in range(keys + 1)]
        times = model.accessor([[seconds * key / keys] for key in range(keys + 1)])
        tracks = [(i, "rotation", [quaternion(*map(radians, pose.get(name, (0,)))) for pose in poses]) for i, name in enumerate(names)]
        if clip != bark:  # That one is added to the others, so it must not move the hips again.
            tracks.append((0, "translation", [add(BONES["Hips"][1], (0, pose["lift"], 0)) for pose in poses]))
        model.push("animations", {
            "name": clip.__name__.title(),
            "samplers": [{"input": times, "output": model.accessor(values)} for _, _, values in tracks],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)]})
    model.save("dog")


# Toys, and things to knock about. Each is centred on its body.

def globe(radius):
    return [(-radius * cos(i * pi / 8), radius * sin(i * pi / 8)) for i in range(9)]


def make_things():
    duck = Mesh().blob(YELLOW, (0, -.04, 0), (.17, .14, .22), fine=True).blob(YELLOW, (0, .15, -.11), .115, fine=True)
    duck.blob(YELLOW, (0, .06, .2), .07).blob("ff6a1f", (0, .13, -.23), (.07, .03, .07))
    frog = Mesh().blob(lambda n, at: CREAM if n[1] < -.3 else "23c48a", (0, -.02, 0), (.2, .15, .2), fine=True)
    for x in -1, 1:
        duck.blob(INK, (x * .07, .19, -.19), .022)
        frog.blob(WHITE, (x * .09, .14, -.08), .07).blob(INK, (x * .1, .15, -.135), .03).blob("23c48a", (x * .18, -.11, .03), (.08, .07, .14))
    crate = Mesh(.08).box("c2854b", (0, -.32, 0), (.64, .64, .64))
    for a in -.3, .3:
        for b in -.3, .3:
            crate.box("e0ac68", (a, -.35, b), (.1, .7, .1)).box("e0ac68", (a, b - .05, 0), (.1, .1, .5)).box("e0ac68", (0, b - .05, a), (.5, .1, .1))
    gores = lambda n, at: WHITE if abs(n[1]) > .95 else (RED, YELLOW, BLUE, WHITE)[(at[0] > 0) + 2 * (at[2] > 0)]
    things = {
        "duck": duck, "frog": frog, "crate": crate,
        "ball": Mesh().lathe(lambda n, at: YELLOW if abs(n[1]) < .4 else "a34de0", globe(.18), 10),
        "bell": Mesh().lathe(YELLOW, [(-.15, .18), (-.08, .13), (.08, .1), (.14, .04)]).blob(RED, (0, .17, 0), (.11, .05, .05)),
        "drum": Mesh().lathe(BLUE, [(-.12, .16), (.12, .16)]).lathe(CREAM, [(.09, .18), (.15, .18)]).lathe(RED, [(-.15, .18), (-.09, .18)]),
        "beach_ball": Mesh().lathe(gores, globe(.5), 12),
    }
    for name, mesh in things.items():
        model = Model()
        model.node(name, mesh=model.mesh(mesh))
        model.save(name)


# The island. The sea is at height 0, and the lawn round the kennel at 1.

HILL = (-9, -13)
TRAIL = [(-9, -11), (-8.5, -6), (-5.4, -1.2), (-1, 2), (4, 3.5), (9, 7), (15, 8)]
SPOTS = [(-11.5, -15.5), (13, -10), (20, 3.5), (-16, 4), (-5, 16.5), (9, 20), (3, -17), (-17, -6), (8, 12), (-10, 10)]


def height(x, z):
    coast = hypot(x, z) + 1.6 * sin(x * .23 + 1) + 1.4 * sin(z * .27 + x * .1) + 3 * exp(-dist((x, z), (15, 12)) ** 2 / 60)
    land = 1 - 1.5 * ramp(15, 25, coast) - 3.5 * ramp(22, 32, coast)
    swell = .3 * (1 + sin(x * .5) * cos(z * .45)) * ramp(22, 15, coast)
    return land + ramp(8, 12, hypot(x, z)) * swell + 2.2 * ramp(10.5, 3, dist((x, z), HILL)) * ramp(5, 9, hypot(x, z))


def off_trail(x, z):
    def gap(a, b):
        t = min(max(((x - a[0]) * (b[0] - a[0]) + (z - a[1]) * (b[1] - a[1])) / dist(a, b) ** 2, 0), 1)
        return dist((x, z), (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t))
    return min(map(gap, TRAIL, TRAIL[1:])) - 1.15


def split(polygon, field):
    """The parts of a polygon where a field is below zero, and where it is not."""
    parts = [], []
    for a, b in zip(polygon, polygon[1:] + polygon[:1]):
        here, there = field(a), field(b)
        parts[here >= 0].append(a)
        if (here < 0) != (there < 0):
            for part in parts:
                part.append(add(a, add(b, a, -1), here / (here - there)))
    return parts


def terrain():
    grid = {}
    for i in range(-32, 33):
        for j in range(-24, 25):
            x, z = 1.6 * (i + j / 2) + rng.uniform(-.3, .3), 1.39 * j + rng.uniform(-.3, .3)
            if hypot(x, z) < 32:
                grid[i, j] = (x, height(x, z), z)
    cells = [c for i, j in grid for c in ([(i, j), (i, j + 1), (i + 1, j)], [(i, j), (i + 1, j), (i + 1, j - 1)])]
    return [[grid[corner] for corner in cell] for cell in cells if all(corner in grid for corner in cell)]


def tree(colour):
    mesh = Mesh(.08).loft(BARK, [(0, -.3, 0, .3, .3), (0, .5, 0, .2, .2), (.12, 2.6, 0, .14, .14)], 6)
    mesh.blob(colour, (.1, 3.5, 0), (1.45, 1.25, 1.45), fine=True, rough=.09)
    return mesh.blob(colour, (1.1, 2.9, .4), .9, rough=.1).blob(colour, (-.9, 3, -.5), .95, rough=.1)


def scenery():
    """Each kind of thing, and the radius that it blocks."""
    pine = Mesh(.08).lathe(BARK, [(-.3, .22), (1.8, .16)], 6)
    for y, radius in (1.6, 1.35), (2.6, 1.05), (3.6, .72):
        pine.lathe(PINE, [(y, radius), (y + 1.7, 0)], 7)
    lighthouse = Mesh(.03).lathe(STONE, [(-1, 1.7), (.4, 1.6)], 10)
    lighthouse.lathe(lambda n, at: RED if int(at[1] / 1.3) % 2 else CREAM, [(i * 1.3, 1.35 - i * .09) for i in range(6)], 10)
    lighthouse.lathe(INK, [(6.5, 1), (6.7, 1.3), (6.8, 1.3)], 10).lathe(YELLOW, [(6.8, .62), (7.7, .62)], 10)
    lighthouse.lathe(RED, [(7.7, 1), (8.7, 0)], 10).box(TEAL, (0, .4, 1.25), (.6, .85, .25)).box(TEAL, (0, 3, 1.08), (.35, .5, .2))
    kennel = Mesh(.04).box(CREAM, (0, 0, 0), (1.7, 1.25, 1.9)).loft(CREAM, [(0, 1.25, 0, .85, .95), (0, 2, 0, .01, .95)], 4)
    kennel.box(INK, (0, 0, .94), (.84, .75, .06)).loft(INK, [(0, .75, .9, .42, .42), (0, .75, .97, .42, .42)], 12)
    for x in -1, 1:
        kennel.loft(TEAL, [(x * 1.1, 1.08, 0, .06, 1.15), (-x * .03, 2.08, 0, .06, 1.15)], 4)
        kennel.blob(YELLOW, (x * .17, 1.5, .97), .07).blob(YELLOW, (x * .17, 1.41, .97), .07)
    kennel.box(YELLOW, (0, 1.41, .96), (.34, .09, .06))
    basket, blanket, wall, pier, fence = Mesh(.1), Mesh(), Mesh(.14), Mesh(.12), Mesh(.04)
    for i in range(12):
        ends = [(.72 * cos(a), .72 * sin(a)) for a in (i * tau / 12, (i + 1) * tau / 12)]
        for y in .08, .22, .36:
            basket.loft(WOOD, [(x * (.9 + y / 2), y, z * (.9 + y / 2), .08, .08) for x, z in ends], 4)
    for i in range(49):
        x, z = i % 7 * .44 - 1.54, i // 7 * .44 - 1.54
        blanket.face([(x, .02, z), (x, .02, z + .44), (x + .44, .02, z + .44), (x + .44, .02, z)], (RED, "f5a08c", CREAM)[i % 7 % 2 + i // 7 % 2])
    for row in range(5):
        for i in range(4 - row // 2):
            wall.box(STONE, (i * .85 - 1.4 + row % 2 * .3, row * .55 - .4, rng.uniform(-.04, .04)), (.82, .53, .6))
    for i in range(14):
        pier.box(WOOD, (i * .55, .5, 0), (.52, .1, 1.8))
    for x in .3, 3.6, 7:
        pier.lathe(BARK, [(-3, .11), (1, .11)], 6, x, -.95).lathe(BARK, [(-3, .11), (1, .11)], 6, x, .95)
    for i in range(6):
        fence.loft(CREAM, [(i * .36 - .9, y, 0, w, .025) for y, w in ((-.2, .08), (.7, .08), (.82, .005))], 4)
    fence.box(CREAM, (0, .2, -.04), (2.16, .08, .04)).box(CREAM, (0, .5, -.04), (2.16, .08, .04))
    boat = Mesh().loft(RED, [(0, .1, -2, .05, .3), (0, .1, -.7, .75, .45), (0, .1, 1.6, .6, .4)], 4).lathe(BARK, [(0, .06), (5, .04)], 4)
    boat.loft(WHITE, [(0, .9, 1, .03, .95), (0, 4.9, .1, .01, .01)], 4).loft(YELLOW, [(0, .9, -.9, .03, .75), (0, 4.2, -.1, .01, .01)], 4)
    islet = Mesh(.08).lathe(SAND, [(-.1, 2.7), (.12, 2.3)])
    for x, size in (-.5, (1.3, 1.4, 1.2)), (.9, (1.2, .7, 1)):
        islet.blob(lambda n, at: "6aa887" if n[1] > .45 else "93a9bd", (x, 0, 0), size, fine=True, rough=.15)
    kinds = {
        "Oak": (tree(LEAF), .4), "Lime": (tree(LIME), .4), "Cherry": (tree(BLOSSOM), .4), "Pine": (pine, .4),
        "Rock": (Mesh(.1).blob(STONE, (0, .15, 0), (.9, .7, .75), rough=.2).blob(STONE, (.7, 0, .4), .4, rough=.2), .9),
        "Bush": (Mesh(.1).blob(LEAF, (0, .35, 0), .75, fine=True, rough=.1).blob(LIME, (.65, .2, .2), .5, rough=.1), .9),
        "Stump": (Mesh(.06).lathe(lambda n, at: SAND if n[1] > .9 else BARK, [(-.4, 1), (.15, .78), (.9, .72)]), .9),
        "Lighthouse": (lighthouse, 1.7), "Kennel": (kennel, 1.4), "Basket": (basket, .8), "Wall": (wall, 1.7),
        "Fence": (fence, 1), "Pier": (pier, 1), "Blanket": (blanket, 0), "Boat": (boat, 0), "Islet": (islet, 0)}
    for name, petal in ("Tuft", None), ("Daisy", WHITE), ("Poppy", RED), ("Cup", YELLOW):
        plant = Mesh(.1)
        for i in range(5 if petal is None else 3):
            x, z, y = rng.uniform(-.3, .3), rng.uniform(-.3, .3), rng.uniform(.2, .34)
            plant.loft(LIME, [(x * .6, -.05, z * .6, .022, .022), (x, y, z, 0, 0)], 3)
            if petal:
                plant.lathe(petal, [(y - .06, 0), (y, .06)], 5, x, z).lathe("f59a1e", [(y, .022), (y + .025, 0)], 3, x, z)
        kinds[name] = (plant, 0)
    return kinds


def make_island():
    model, ground, solid, kinds, faces, blocked = Model(), Mesh(.045), Mesh(), scenery(), terrain(), []
    for face in faces:
        beach, land = split(face, lambda p: p[1] - .6)
        trail, lawn = split(land, lambda p: off_trail(p[0], p[2]))
        ground.face(beach, SAND).face(trail, DIRT).face(lawn, GRASS)
        solid.triangles.append((face, None))
    meshes = {name: model.mesh(mesh) for name, (mesh, _) in kinds.items()}
    model.node("Ground", mesh=model.mesh(ground))

    def put(name, x, z, yaw=0.0, scale=1.0, y=None):
        (mesh, radius), at = kinds[name], (x, height(x, z) if y is None else y, z)
        model.node(name, at, yaw, scale, mesh=meshes[name])
        if radius:
            blocked.append((x, z, radius * scale))
            solid.triangles += [([placed(p, at, yaw, scale) for p in corners], None) for corners, _ in mesh.triangles]

    def scatter(names, count, near, far, room, lowest=.65):
        while count:
            x, z = rng.uniform(-far, far), rng.uniform(-far, far)
            gaps = [dist((x, z), (a, b)) - radius for a, b, radius in blocked + [(*s, .5) for s in SPOTS] + [(2.4, -.6, 2)]]
            if near < hypot(x, z) < far and height(x, z) > lowest and min(*gaps, off_trail(x, z)) > room:
                put(names[count % len(names)], x, z, rng.uniform(0, tau), rng.uniform(.8, 1.2))
                count -= 1

    for thing in [("Lighthouse", *HILL, .3, .8), ("Kennel", -1.2, -3, .25), ("Basket", 2.4, -.6), ("Blanket", 2.4, -.6, .3),
                  ("Cherry", 2.2, -6.5, 0, 1.15), ("Fence", 1.4, -4.2), ("Fence", 3.5, -3.9, -.3), ("Fence", 5.3, -2.8, -.8),
                  ("Wall", 11.5, -7.6, -.2), ("Wall", 10, -10.6, 1.7), ("Stump", *SPOTS[-1]), ("Bush", -14, 3.5, 1, 1.3),
                  ("Bush", -3.4, -4.2, 2), ("Rock", -4.3, 14.2, 1, 1.5), ("Rock", 2.6, -14.6, 2, 1.5), ("Bush", 6.6, 10.4, 1, 1.2),
                  ("Pier", 15.6, 8, 0, 1, 0), ("Boat", 30, -24, 1.1, 1.2, 0), ("Boat", -37, -17, 1.9, 1.1, 0)]:
        put(*thing)
    blocked += [(16 + i, 8, 1) for i in range(8)]
    scatter(["Oak", "Pine", "Lime", "Pine", "Cherry"], 22, 10, 21, 2.6)
    scatter(["Bush", "Rock", "Bush"], 12, 9, 22, 1.9)
    scatter(["Rock"], 9, 20, 26, 2, lowest=-.5)
    scatter(["Tuft", "Daisy", "Tuft", "Poppy", "Tuft", "Cup", "Daisy"], 280, 0, 19, .2)
    cloud = Mesh()
    for x, size in (-1.5, .7), (-.4, 1.1), (.8, .85), (1.8, .55):
        cloud.blob(lambda n, at: WHITE if n[1] > -.35 else "c4d6ee", (x, size * .45, 0), (size, size * .7, size), fine=size > .8, rough=.08)
    cloud = model.mesh(cloud, unlit=True)
    for i in range(14):
        turn = (i + rng.random() * .6) * tau / 14
        model.node("Cloud", placed((0, rng.uniform(14, 40), 260), (0, 0, 0), turn, 1), turn, rng.uniform(8, 14), mesh=cloud)
        if i % 3 == 0:
            put("Islet", 130 * sin(turn), 130 * cos(turn), turn, rng.uniform(6, 11), 0)
    spots = model.node("Spots")
    for x, z in SPOTS:
        model.node("Spot", (x, max(height(x, z), 0) + 1.3, z), parent=spots)
    model.save("island")
    model = Model()
    model.node("Solid", mesh=model.mesh(solid))
    model.save("island_solid")

    def is_clear(face):
        probes = face + [middle(face)] + [middle([face[i - 1], face[i]]) for i in range(3)]
        return all(hypot(p[0], p[2]) < 26 and dist(p[::2], (x, z)) > radius + .4 for p in probes for x, z, radius in blocked)

    corners = {}
    rows = ["tri %d %d %d" % tuple(corners.setdefault(p, len(corners)) for p in face) for face in faces if is_clear(face)]
    rows = ["pnav 1"] + [f"v {x:.1f} {max(y, 0):.1f} {z:.1f}" for x, y, z in corners] + rows
    (RES / "models/island.pnav").write_text("\n".join(rows) + "\n")


# Sound. A sound is a list of samples.

RATE = 22050


def voice(seconds, pitch, formants, breath=0.0):
    """A buzz whose pitch follows a curve from 0 to 1, through resonances as in a throat."""
    count, phase, samples = int(seconds * RATE), 0, []
    for i in range(count):
        t = i / count
        hertz = pitch(t)
        phase += tau * hertz / RATE
        buzz = sum(sin(k * phase) / (1 + ((k * hertz - f) / 220) ** 2) for k in range(1, int(4200 / hertz) + 1) for f in formants)
        samples.append((buzz + breath * rng.uniform(-1, 1)) * min(t * 14, 1) * (1 - t * t) ** 2)
    return samples


def struck(hertz, seconds, partials=((1, 1), (4, .25))):
    return [sum(level * sin(tau * hertz * k * i / RATE) * exp(-i / RATE / seconds * (4 + 2 * k)) for k, level in partials) * min(i / 40, 1)
            for i in range(int(seconds * RATE))]


def plucked(hertz, seconds):
    return struck(hertz, seconds, ((1, 1), (2, .6), (3, .35), (5, .12)))


def hiss(seconds, smooth):
    level, count = 0, int(seconds * RATE)
    return [(level := level * smooth + rng.uniform(-1, 1) * (1 - smooth)) * min(i / 300, 1) * (1 - i / count) ** 3 for i in range(count)]


def note(number):
    return 440 * 2 ** ((number - 69) / 12)


def mix(parts, loop=0):
    """Adds up (start, level, sound). In a loop, what rings past the end comes round to the start."""
    out = [0.0] * (int(loop * RATE) or max(int(start * RATE) + len(sound) for start, _, sound in parts))
    for start, level, sound in parts:
        for i, sample in enumerate(sound, int(start * RATE)):
            out[i % len(out)] += sample * level
    return out


def tune(numbers, gap, ring):
    return mix([(i * gap, 1, struck(note(number), ring)) for i, number in enumerate(numbers)])


def music():
    eighth, parts = .26, []
    chords = {"C": (48, 60, 64, 67), "F": (41, 60, 65, 69), "G": (43, 59, 62, 67), "a": (45, 60, 64, 69)}
    melody = [76, 0, 79, 76, 0, 72, 74, 76, 77, 0, 81, 77, 0, 0, 72, 0, 76, 0, 79, 84, 0, 79, 76, 72, 74, 0, 0, 71, 67, 0, 0, 0,
              72, 0, 76, 81, 0, 79, 76, 0, 77, 0, 81, 84, 0, 81, 77, 0, 79, 0, 77, 74, 0, 71, 74, 0, 72, 0, 0, 0, 0, 0, 67, 72]
    for step, number in enumerate(melody):
        start, (bass, *strings) = (step + step % 2 * .18) * eighth, chords["CFCGaFGC"[step // 8]]
        parts.append((start, .1 + step % 2 * .06, hiss(.07, 0)))
        if number:
            parts.append((start, .55, struck(note(number), .7)))
        if step % 4 == 0:
            parts.append((start, .7, plucked(note(bass + step % 8 // 4 * 7), .9)))
        if step % 8 in (2, 3, 6):
            parts += [(start + i * .014, .16, plucked(note(string), .5)) for i, string in enumerate(strings)]
    return mix(parts, loop=len(melody) * eighth)


def pcm(samples):
    gain = 26000 / max(map(abs, samples))
    return struct.pack(f"<{len(samples)}h", *(round(sample * gain) for sample in samples))


def make_sounds():
    def twice(sound, gap):
        return mix([(0, 1, sound), (gap, .8, sound)])

    sounds = {
        "bark": twice(voice(.15, lambda t: 250 + 260 * sin(pi * t ** .6), (620, 1250), .5), .2),
        "duck": twice(voice(.16, lambda t: 250 - 60 * t, (1100, 2300), .2), .21),
        "ball": twice(voice(.13, lambda t: 1250 + 650 * sin(pi * t), (1700, 3200), .05), .17),
        "frog": twice(voice(.14, lambda t: 45 + 50 * t, (520, 1500)), .19),
        "bell": twice(struck(1568, .45, ((1, 1), (2.4, .6), (3.9, .3))), .12),
        "drum": mix([(t, 1, sound) for t in (0, .11, .22) for sound in (struck(170, .2, ((1, 1), (1.6, .6))), hiss(.1, .3))]),
        "jump": voice(.14, lambda t: 300 + 420 * t, (450,)),
        "splash": hiss(.45, .6),
        "grab": tune((72, 79), .06, .2),
        "fetched": tune((76, 79, 84, 88), .07, .35),
        "won": tune((72, 76, 79, 84, 79, 84, 88), .11, .5),
        "lost": tune((67, 64, 62, 55), .2, .5),
    }
    for name, samples in sounds.items():
        with wave.open(str(RES / f"sounds/{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(pcm(samples))
    encode = f"ffmpeg -v error -y -f s16le -ar {RATE} -i - -c:a libvorbis -q:a 2 -bitexact".split()
    subprocess.run([*encode, RES / "sounds/music.ogg"], input=pcm(music()), check=True)


if __name__ == "__main__":
    for make in make_dog, make_things, make_island, make_sounds:
        rng.seed(1)
        make()
