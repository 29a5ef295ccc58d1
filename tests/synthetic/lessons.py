"""Writes the made-up strokes, points and tracks that some bundled lessons hold. Their other fields are left as they are."""
import json
import math
import pathlib
import random
import re

EXAMPLES = pathlib.Path(__file__).parents[2] / "examples"


def in_steps(corners):
    points = [corners[0]]
    for x, y in corners[1:]:
        while (far := math.hypot(x - points[-1][0], y - points[-1][1])) >= 5:
            points.append((points[-1][0] + (x - points[-1][0]) * 5 / far, points[-1][1] + (y - points[-1][1]) * 5 / far))
    return {"columns": ["x", "y"], "values": [[round(x, 1), round(y, 1)] for x, y in points]}


def stroke(word, rng):
    """Both rise and fall. At the top "we" sweeps to the right, and "I" hooks a little to the left."""
    x, low, high = rng.gauss(52 if word == "I" else 36, 4), rng.gauss(16, 4), rng.gauss(76, 6)
    across = -abs(rng.gauss(10, 5)) if word == "I" else max(10, rng.gauss(28, 9))
    corners = [(x + rng.gauss(0, 4), low), (x, high), (x + across, high + rng.gauss(0, 4)), (x + across + rng.gauss(0, 4), low)]
    for _ in range(3):
        cut = [[(a[0] * (1 - s) + b[0] * s, a[1] * (1 - s) + b[1] * s) for s in (0.15, 0.85)] for a, b in zip(corners, corners[1:])]
        corners = [corners[0], *[p for pair in cut for p in pair], corners[-1]]
    return in_steps([(x + rng.gauss(0, 0.7), y + rng.gauss(0, 0.7)) for x, y in corners])


def blobs(count, shapes, rng):
    """Each shape is a weight, a mean, and the rows of a matrix that stretches round noise."""
    points = []
    for _, mean, rows in rng.choices(shapes, [shape[0] for shape in shapes], k=count):
        noise = [rng.gauss(0, 1) for _ in mean]
        points.append([round(m + sum(a * z for a, z in zip(row, noise)), 2) for m, row in zip(mean, rows)])
    return {"values": points if len(points[0]) > 1 else [x for x, in points]}


def track(places, noise, gap, rng):
    seen = [[None if t in gap else round(x + rng.gauss(0, noise), 1) for x in place] for t, place in enumerate(places)]
    return {"values": seen if len(seen[0]) > 1 else [x for x, in seen]}


def put(name, **fields):
    path = EXAMPLES / f"{name}.trellis"
    lesson = json.loads(path.read_text())
    lesson["setup"].update(fields)
    text = json.dumps(lesson, indent=2, ensure_ascii=False)
    numbers = r"\[[-\d.enul,\s\[\]]*\]"
    path.write_text(re.sub(numbers, lambda found: json.dumps(json.loads(found[0])), text) + "\n")


def main():
    rng = random.Random(1)
    strokes = [{"name": f"{word} {k}", "label": word, **stroke(word, rng)} for word in ("I", "we") for k in range(1, 17)]
    put("gesture-pad", stroke=stroke("we", random.Random(3)), strokes=strokes)
    put("mixtures", points=blobs(150, [(4, (-3, -1), ((1.2, 0), (0.7, 0.7))), (3, (1, 2), ((0.9, 0), (0, 0.7))), (3, (3.5, -1), ((1.2, 0), (-0.7, 0.6)))], rng))
    put("two-humps", points=blobs(90, [(2, (-2,), ((0.8,),)), (3, (2.5,), ((1.3,),))], rng))
    put("kalman-line", observations=track([(5 - 5 * math.cos(t / 4),) for t in range(24)], 1, range(14, 17), rng))
    put("kalman-plane", observations=track([(-8 * math.cos(t / 6), 6 * math.sin(t / 6)) for t in range(20)], 0.5, range(11, 14), rng))


main()
