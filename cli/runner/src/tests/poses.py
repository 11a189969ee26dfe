"""What the clips of a glTF file give, by the formulas of its specification's appendix C: poses.py FILE

Each line holds a clip, a frame at 60 a second, a node's name, a property, and its numbers, with tabs between them.
"""

import base64
import json
import math
import pathlib
import struct
import sys

path = pathlib.Path(sys.argv[1])
data = path.read_bytes()
if data[:4] == b"glTF":
    end = 20 + int.from_bytes(data[12:16], "little")
    data, packed = data[20:end], data[end + 8 :]
model = json.loads(data)


def buffer(uri):
    if uri is None:
        return packed
    return base64.b64decode(uri.split(",")[1]) if uri.startswith("data:") else (path.parent / uri).read_bytes()


def read(place, kind, count):
    view = model["bufferViews"][place["bufferView"]]
    code = {5120: "b", 5121: "B", 5122: "h", 5123: "H", 5125: "I", 5126: "f"}[kind]
    start = view.get("byteOffset", 0) + place.get("byteOffset", 0)
    return list(struct.unpack_from(f"<{count}{code}", buffer(model["buffers"][view["buffer"]].get("uri")), start))


def numbers(index):
    accessor = model["accessors"][index]
    kind, width = accessor["componentType"], {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
    count = accessor["count"] * width
    values = read(accessor, kind, count) if "bufferView" in accessor else [0] * count
    if sparse := accessor.get("sparse"):
        changes = read(sparse["values"], kind, sparse["count"] * width)
        for number, at in enumerate(read(sparse["indices"], sparse["indices"]["componentType"], sparse["count"])):
            values[at * width : (at + 1) * width] = changes[number * width : (number + 1) * width]
    return [it / {5120: 127, 5121: 255, 5122: 32767, 5123: 65535, 5126: 1}[kind] for it in values]


def sample(times, values, mode, is_rotation, time):
    each = 3 if mode == "CUBICSPLINE" else 1
    width = len(values) // len(times) // each
    item = lambda key, part=each // 2: values[(key * each + part) * width :][:width]
    key = max(sum(it <= time for it in times) - 1, 0)
    if mode == "STEP" or time <= times[0] or time >= times[-1]:
        return item(key)
    span = times[key + 1] - times[key]
    t, a, b = (time - times[key]) / span, item(key), item(key + 1)
    terms = [(1 - t, a), (t, b)]
    if mode == "CUBICSPLINE":
        terms = [(2 * t**3 - 3 * t**2 + 1, a), (span * (t**3 - 2 * t**2 + t), item(key, 2)), (3 * t**2 - 2 * t**3, b), (span * (t**3 - t**2), item(key + 1, 0))]
    elif is_rotation:
        dot = sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b)
        angle = max(math.acos(min(abs(dot), 1)), 1e-6)
        terms = [(math.sin(angle * (1 - t)) / math.sin(angle), a), (math.copysign(math.sin(angle * t) / math.sin(angle), dot), b)]
    return [sum(share * value[at] for share, value in terms) for at in range(width)]


for number, clip in enumerate(model["animations"]):
    last = int(60 * max(numbers(it["input"])[-1] for it in clip["samplers"]))
    for frame in sorted({int(last * share) for share in [0, 0.13, 0.37, 0.58, 0.91]}):
        for channel in clip["channels"]:
            sampler, node, name = clip["samplers"][channel["sampler"]], channel["target"].get("node"), channel["target"]["path"]
            if node is not None:
                value = sample(numbers(sampler["input"]), numbers(sampler["output"]), sampler.get("interpolation"), name == "rotation", frame / 60)
                length = math.hypot(*value) if name == "rotation" else 1
                print(number, frame, model["nodes"][node].get("name") or f"Node{node}", name, *(it / length for it in value), sep="\t")
