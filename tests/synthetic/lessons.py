"""Writes the made-up strokes and points that some bundled lessons hold. Their other fields are left as they are."""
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


def put(name, **fields):
    path = EXAMPLES / f"{name}.trellis"
    lesson = json.loads(path.read_text())
    lesson["setup"].update(fields)
    text = json.dumps(lesson, indent=2, ensure_ascii=False)
    numbers = r"\[[-\d.e,\s\[\]]*\]"
    path.write_text(re.sub(numbers, lambda found: json.dumps(json.loads(found[0])), text) + "\n")


def main():
    rng = random.Random(1)
    strokes = [{"name": f"{word} {k}", "label": word, **stroke(word, rng)} for word in ("I", "we") for k in range(1, 17)]
    put("gesture-pad", stroke=stroke("we", random.Random(3)), strokes=strokes)


main()
