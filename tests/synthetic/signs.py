"""Writes examples/synthetic-signs: made-up signing in the layout of the sign project's folder.

Each sign is a few places for the hands, relative to the nose. Signers differ in size, place and habit; hands glide
from sign to sign, and the tracker jitters.
"""
import math
import pathlib
import random

REST = (-12, 110, 14, 112)
SIGNS = {  # right x, right y, left x, left y
    "I": [(-14, 62, 14, 112), (-3, 44, 14, 112), (-4, 46, 14, 112)],
    "WE": [(-18, 46, 14, 112), (-4, 52, 14, 112), (10, 45, 14, 112)],
    "YOU": [(-14, 58, 14, 112), (-10, 50, 14, 112), (-12, 44, 14, 112)],
    "NEED": [(-28, 40, 14, 110), (-28, 62, 14, 110), (-28, 44, 14, 110), (-28, 64, 14, 110)],
    "WANT": [(-32, 66, 30, 68), (-24, 60, 24, 62), (-18, 56, 18, 56)],
    "LIKE": [(-6, 48, 14, 110), (-16, 52, 14, 110), (-27, 56, 14, 110)],
    "TABLE": [(-4, 50, 6, 68), (-4, 64, 6, 68), (-4, 52, 6, 68), (-4, 64, 6, 68)],
    "BOOK": [(-5, 60, 6, 62), (-14, 62, 14, 64), (-20, 66, 21, 66)],
    "CAT1": [(-9, 6, 14, 110), (-20, 5, 14, 110), (-32, 7, 14, 110)],
    "CAT2": [(-9, 6, 10, 7), (-20, 5, 21, 6), (-32, 7, 32, 8)],
}
PARTS = [["I", "I", "WE", "YOU"], ["NEED", "WANT", "WANT", "LIKE"], ["TABLE", "BOOK", "CAT1", "CAT2"]]
SIGNERS = {"synthetic-1": (160, 58, 1.0), "synthetic-2": (150, 50, 1.15), "synthetic-3": (172, 66, 0.9)}


def glide(frames, to, count):
    start = frames[-1]
    for k in range(1, count + 1):
        share = (1 - math.cos(math.pi * k / count)) / 2
        frames.append([a + (b - a) * share for a, b in zip(start, to)])


def sentence(words, rng):
    frames, spans = [list(REST)] * rng.randint(3, 6), []
    for word in words:
        miss = [rng.gauss(0, 5) for _ in REST]
        places = [[p + m + rng.gauss(0, 4) for p, m in zip(place, miss)] for place in SIGNS[word]]
        glide(frames, places[0], rng.randint(4, 6))
        first = len(frames) - rng.randint(1, 3)
        for place in places[1:]:
            glide(frames, place, rng.randint(3, 5))
        spans.append((word, first, len(frames) - 1))
    glide(frames, REST, 6)
    return frames + [list(REST)] * rng.randint(2, 4), spans


def main():
    rng = random.Random(1)
    tables = {"hands_condensed": ["video,frame,left-x,left-y,right-x,right-y,nose-x,nose-y"], "speaker": ["video,speaker"]}
    for name in ("train_words", "test_words"):
        tables[name] = ["video,speaker,word,startframe,endframe"]
    for video in range(1, 61):
        signer = list(SIGNERS)[video % 3]
        x, y, size = SIGNERS[signer]
        frames, spans = sentence([rng.choice(part) for part in PARTS], rng)
        for t, (rx, ry, lx, ly) in enumerate(frames):
            hands = [at + size * p + rng.gauss(0, 1.2) for at, p in zip((x, y, x, y), (lx, ly, rx, ry))]
            nose = [x + 2 * math.sin(t / 9 + video), y + math.sin(t / 7)]
            tables["hands_condensed"].append(",".join(str(round(v)) for v in [video, t, *hands, *nose]))
        tables["speaker"].append(f"{video},{signer}")
        tables["train_words" if video <= 40 else "test_words"] += [f"{video},{signer},{w},{a},{b}" for w, a, b in spans]
    folder = pathlib.Path(__file__).parents[2] / "examples" / "synthetic-signs"
    folder.mkdir(exist_ok=True)
    for name, lines in tables.items():
        (folder / f"{name}.csv").write_text("\n".join(lines) + "\n")


main()
