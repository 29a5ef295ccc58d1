"""Times Trellis Lab beside its peers, on one thread, in one run. docs/performance.md says how to run it.

usage: compare.py BUILD_FOLDER [SECTION ...]
"""
import os
import sys

sys.dont_write_bytecode = True

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[variable] = "1"

import contextlib
import copy
import csv
import json
import logging
import subprocess
import tempfile
import time
import warnings
from pathlib import Path

try:
    import numpy as np
    from hmmlearn import base, hmm
    from tslearn import metrics

    sys.path.append(str(Path(__file__).resolve().parents[1] / "peers"))
    import training_cases
except ImportError as error:
    sys.exit(f"{error}: set PEER_PYTHON to a Python that has the peers; see docs/performance.md")

BUILD = Path(sys.argv[1])
DATA = Path(os.environ.get("TRELLIS_DATA", Path(__file__).resolve().parents[3] / "shared" / "data"))
REPEATS = 5


def best_time(work, repeats=REPEATS):
    """The least seconds of several runs, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def ours(*arguments, repeats=REPEATS):
    """The least compute seconds, the least seconds for the whole command, its peak MB, and its report."""
    command = ["time", "-f", "%M", BUILD / "trellislab", *map(str, arguments), "--json", "--threads", "1"]
    runs = [best_time(lambda: subprocess.run(command, capture_output=True, check=True), 1) for _ in range(repeats)]
    reports = [json.loads(run.stdout) for _, run in runs]
    megabytes = int(runs[0][1].stderr.split()[-1]) * 1024 / 1e6
    return min(r["compute_seconds"] for r in reports), min(seconds for seconds, _ in runs), megabytes, reports[0]


def heading(*columns):
    print("\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns), flush=True)


def compare(name, measured, peer_seconds):
    compute, whole, megabytes, _ = measured
    print(f"| {name} | {compute * 1e3:.2f} | {peer_seconds * 1e3:.1f} | {peer_seconds / compute:.1f}× "
          f"| {whole * 1e3:.0f} | {megabytes:.0f} |", flush=True)


def write_homework(folder, transitions, frames, seed):
    """Synthetic bits from a state each 10,000 frames, in the four files of the letters homework."""
    random = np.random.default_rng(seed)
    states = len(transitions)
    rates = np.arange(1, states + 1) / (states + 1)
    visited = np.repeat(random.integers(states, size=frames // 10_000 + 1), 10_000)[:frames]
    folder.mkdir()
    np.savetxt(folder / "initialStateDistribution.txt", np.full(states, 1 / states))
    np.savetxt(folder / "transitionMatrix.txt", transitions, fmt="%.17g")
    np.savetxt(folder / "emissionMatrix.txt", np.column_stack([1 - rates, rates]))
    np.savetxt(folder / "observations.txt", [random.random(frames) < rates[visited]], fmt="%d")
    return folder


def sticky(states):
    return np.where(np.eye(states), 0.999, 0.001 / (states - 1))


def chain(states):
    transitions = 0.9 * np.eye(states) + 0.1 * np.eye(states, k=1)
    transitions[-1, -1] = 1
    return transitions


def letters(scratch, states, frames):
    """The real homework where it is present, and otherwise one like it."""
    real = DATA / "letters" / str(frames)
    made = scratch / f"letters-{frames}"
    return real if real.is_dir() else made if made.is_dir() else write_homework(made, sticky(states), frames, 1)


def homework(folder):
    """The peer's model, its observations, and our options for the same files."""
    files = [folder / f for f in ("initialStateDistribution.txt", "transitionMatrix.txt", "emissionMatrix.txt", "observations.txt")]
    start, transitions, emissions, observations = map(np.loadtxt, files)
    peer = hmm.CategoricalHMM(len(start), implementation="scaling")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = start, transitions, emissions
    options = [word for pair in zip(("--start", "--transitions", "--emissions", "--observations"), files) for word in pair]
    return peer, observations.astype(int).reshape(-1, 1), options


def decode_homework(name, folder):
    peer, symbols, options = homework(folder)
    seconds, (log_probability, _) = best_time(lambda: peer.decode(symbols), 3)
    measured = ours("viterbi", *options)
    np.testing.assert_allclose(measured[3]["results"][0]["log_probability"], log_probability, rtol=1e-10)
    compare(name, measured, seconds)


def posterior(scratch):
    heading("Posteriors, states × frames", "Ours, ms", "hmmlearn, ms", "Ratio", "Whole command, ms", "Peak MB")
    for name, folder in (("26 × 75,000 letters", letters(scratch, 26, 75_000)), ("27 × 430,000 letters", letters(scratch, 27, 430_000))):
        peer, symbols, options = homework(folder)
        seconds, (log_likelihood, gamma) = best_time(lambda: peer.score_samples(symbols), 3)
        measured = ours("posterior", *options)
        np.testing.assert_allclose(measured[3]["results"][0]["log_likelihood"], log_likelihood, rtol=1e-10)
        np.testing.assert_array_equal(measured[3]["results"][0]["most_probable_states"], gamma.argmax(axis=1) + 1)
        compare(name, measured, seconds)


def decode_gaussians(scratch, states, dimension, frames):
    random = np.random.default_rng(2)
    roots = random.normal(size=(states, dimension, dimension))
    peer = hmm.GaussianHMM(states, covariance_type="full")
    peer.startprob_, peer.transmat_ = np.full(states, 1 / states), sticky(states)
    peer.means_ = random.normal(size=(states, dimension))
    peer.covars_ = covariances = roots @ roots.transpose(0, 2, 1) + np.eye(dimension)
    series = random.normal(size=(frames, dimension))
    np.savetxt(scratch / "series.csv", series, delimiter=",")
    (scratch / "model.json").write_text(json.dumps({
        "start": peer.startprob_.tolist(), "transitions": peer.transmat_.tolist(),
        "emission": {"type": "gaussian", "means": peer.means_.tolist(), "covariances": covariances.tolist()}}))
    seconds, (log_probability, _) = best_time(lambda: peer.decode(series), 3)
    measured = ours("viterbi", "--model", scratch / "model.json", "--observations", scratch / "series.csv")
    np.testing.assert_allclose(measured[3]["results"][0]["log_probability"], log_probability, rtol=1e-10)
    compare(f"{states} × {frames:,}, {dimension}-D full Gaussians", measured, seconds)


def viterbi(scratch):
    heading("Viterbi, states × frames", "Ours, ms", "hmmlearn, ms", "Ratio", "Whole command, ms", "Peak MB")
    decode_homework("26 × 75,000 letters", letters(scratch, 26, 75_000))
    decode_homework("27 × 430,000 letters", letters(scratch, 27, 430_000))
    decode_homework("3 × 200,000", write_homework(scratch / "few", sticky(3), 200_000, 3))
    decode_homework("150 × 10,000, fully connected", write_homework(scratch / "dense", sticky(150), 10_000, 4))
    scattered = np.random.default_rng(6).dirichlet(np.ones(27), 27)
    decode_homework("27 × 430,000, random transitions", write_homework(scratch / "random", scattered, 430_000, 6))
    for states in (100, 200, 400):
        decode_homework(f"{states} × 10,000, left to right", write_homework(scratch / f"chain-{states}", chain(states), 10_000, 5))
    decode_gaussians(scratch, 8, 6, 50_000)


def update_model(scratch, name, kind, states, dimension, lengths, updates=10, **shape):
    """Whole runs are timed, so ours includes preparing the data and one more E step than the peer makes."""
    peer = training_cases.peer_model(kind, states, dimension, np.random.default_rng(7), **shape)
    frames = np.concatenate([peer.sample(length, random_state=k)[0] for k, length in enumerate(lengths)])
    (scratch / "start.json").write_text(json.dumps(training_cases.model_file(peer)))
    (scratch / "sequences.csv").write_text(training_cases.sequences_file(frames, lengths))
    checked = copy.deepcopy(peer)
    training_cases.update(checked, frames, lengths)
    peer.n_iter, peer.monitor_ = updates, base.ConvergenceMonitor(-np.inf, updates, False)
    peer._init = lambda *_: None  # it would run k-means, and then not use the result
    seconds, _ = best_time(lambda: copy.deepcopy(peer).fit(frames, lengths), 2)
    compute, whole, megabytes, report = ours("train", "--model", scratch / "start.json", "--sequences", scratch / "sequences.csv", "--iterations", updates)
    np.testing.assert_allclose(report["log_likelihoods"][1], checked.score(frames, lengths), rtol=1e-9)
    compare(name, (compute / updates, whole, megabytes, report), seconds / updates)


def train(scratch):
    heading("A Baum-Welch update, of 10", "Ours, ms", "hmmlearn, ms", "Ratio", "Whole command, ms", "Peak MB")
    update_model(scratch, "8 states, 4-D diagonal, 200 × 100 frames", "diag", 8, 4, [100] * 200)
    update_model(scratch, "5 states, 8-D full, 200 × 100", "full", 5, 8, [100] * 200)
    update_model(scratch, "8 states, 3 components, 4-D, 200 × 100", "mixture", 8, 4, [100] * 200, components=3)
    update_model(scratch, "12 states left to right, 13-D diagonal, 300 × 70", "diag", 12, 13, [70] * 300, chain=True)
    update_model(scratch, "3 states, 1-D, 12 × 20", "diag", 3, 1, [20] * 12)
    update_model(scratch, "20 states, discrete, 1 × 100,000", "discrete", 20, 1, [100_000])


def walk(seed, length, dimension=1):
    return np.random.default_rng(seed).normal(size=(length, dimension)).cumsum(axis=0)


def save_pair(scratch, x, y):
    np.savetxt(scratch / "x.csv", x, delimiter=",")
    np.savetxt(scratch / "y.csv", y, delimiter=",")
    return ["--x", scratch / "x.csv", "--y", scratch / "y.csv"]


def sakoe_chiba(radius):
    return {} if radius is None else {"global_constraint": "sakoe_chiba", "sakoe_chiba_radius": radius}


def warp(scratch, n, m, dimension=1, radius=None):
    x, y = walk(1, n, dimension), walk(2, m, dimension)
    seconds, (_, distance) = best_time(lambda: metrics.dtw_path(x, y, **sakoe_chiba(radius)), 4)
    measured = ours("dtw", *save_pair(scratch, x, y), "--like", "tslearn", *([] if radius is None else ["--band", radius]))
    np.testing.assert_allclose(measured[3]["distance"], distance, rtol=1e-10)
    compare(f"With path, {n:,} × {m:,}" + f", {dimension}-D" * (dimension > 1) + (f", radius {radius:,}" if radius else ""), measured, seconds)


def select_radius(scratch, count, length, widest):
    labels = np.arange(count) % 4
    series = np.array([0.15 * walk(10 + k, length)[:, 0] + np.sin(np.linspace(0, 4 + labels[k], length)) for k in range(count)])
    np.savetxt(scratch / "train.csv", np.column_stack([labels, series]), delimiter=",")

    def errors(radius):
        distances = metrics.cdist_dtw(series, **sakoe_chiba(radius)) + np.diag(np.full(count, np.inf))
        return np.mean(labels[distances.argmin(axis=1)] != labels)

    metrics.cdist_dtw(series[:3], **sakoe_chiba(1))  # compiles it
    seconds, expected = best_time(lambda: [errors(radius) for radius in range(widest + 1)], 1)
    measured = ours("band", "--train", scratch / "train.csv", "--max-band", widest)
    np.testing.assert_allclose(measured[3]["leave_one_out_errors"], expected)
    compare(f"Leave-one-out over {widest + 1} radii, {count} series of {length}", measured, seconds)


def dtw(scratch):
    heading("DTW", "Ours, ms", "tslearn, ms", "Ratio", "Whole command, ms", "Peak MB")
    warp(scratch, 2_000, 2_000)
    warp(scratch, 10_000, 10_000, radius=1_000)
    warp(scratch, 500, 500, dimension=13)
    warp(scratch, 100, 130)
    warp(scratch, 7_000, 3_000, dimension=3)
    select_radius(scratch, 200, 150, 15)


def course_search(folder):
    """The sign project's BIC search on norm-delta features, as its students write it."""
    def rows(name):
        with open(folder / f"{name}.csv", newline="") as file:
            return list(csv.DictReader(file))
    signer = {row["video"]: row["speaker"] for row in rows("speaker")}
    hands = rows("hands_condensed")
    values = np.array([[float(row[key]) for key in ("right-x", "right-y", "left-x", "left-y")] for row in hands])
    signers = np.array([signer[row["video"]] for row in hands])
    for one in set(signers):
        own = values[signers == one]
        values[signers == one] = (own - own.mean(0)) / own.std(0, ddof=1)
    values = np.diff(values, axis=0, prepend=values[:1])
    place = {(row["video"], row["frame"]): k for k, row in enumerate(hands)}
    words = lambda name: [(row["word"], values[place[row["video"], row["startframe"]]:place[row["video"], row["endframe"]] + 1]) for row in rows(name)]
    training, models = words("train_words"), {}
    start = time.perf_counter()
    for word in {word for word, _ in training}:
        examples = [frames for label, frames in training if label == word]
        frames, lengths, tried = np.vstack(examples), [len(each) for each in examples], []
        for m in range(2, 11):
            with contextlib.suppress(ValueError):
                model = hmm.GaussianHMM(m, n_iter=1000, random_state=14).fit(frames, lengths)
                tried.append((-2 * model.score(frames, lengths) + (m * m + 8 * m - 1) * np.log(len(frames)), m, model))
        if tried:
            models[word] = min(tried)[2]
    correct = sum(max(models, key=lambda word: models[word].score(frames)) == label for label, frames in words("test_words"))
    return time.perf_counter() - start, correct


def clouds(scratch, count):
    random = np.random.default_rng(count)
    np.savetxt(scratch / f"{count}.csv", random.normal(size=(count, 2)) + 3 * random.normal(size=(3, 2))[random.integers(3, size=count)], fmt="%.4f")
    return scratch / f"{count}.csv"


def words(scratch):
    signs = DATA / "asl" if (DATA / "asl").is_dir() else Path(__file__).resolve().parents[2] / "examples" / "synthetic-signs"
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    heading("The course's BIC search", "Ours, ms", "hmmlearn, ms", "Ratio", "Whole command, ms", "Peak MB")
    measured = ours("recognize", "--asl", signs, "--like", "course", "--selector", "bic", "--features", "norm-delta")
    seconds, correct = course_search(signs)
    compare(f"{measured[3]['correct']} words right, and hmmlearn {correct}", measured, seconds)
    jobs = {"`recognize`, signs": ["recognize", "--asl", signs], "`boost`, signs": ["boost", "--asl", signs],
            "`decode`, signs with a trigram": ["decode", "--asl", signs, "--language", "training"]}
    if (DATA / "digits").is_dir():
        digits = ["--train", DATA / "digits" / "train", "--test", DATA / "digits" / "test"]
        jobs["`recognize`, digits"] = ["recognize", *digits]
        jobs["`context`, digits: four sets of models"] = ["context", *digits, "--lexicon", Path(__file__).resolve().parents[2] / "examples" / "digits.dict"]
    random = np.random.default_rng(1)
    for size in (10_000, 100_000):
        (scratch / f"{size}.txt").write_text("\n".join(" ".join(f"w{k}" for k in random.zipf(1.3, 10) % 20_000) for _ in range(size // 10)))
        jobs[f"`ngram`, {size:,} words"] = ["ngram", "--text", scratch / f"{size}.txt"]
        np.savetxt(scratch / f"track{size}.csv", walk(1, size, 2))
        jobs[f"`kalman`, {size:,} frames of four numbers"] = ["run", "kalman-plane", "--observations", scratch / f"track{size}.csv"]
    for size in (5_000, 50_000):
        jobs[f"`mixture`, {size:,} points: 25 fits"] = ["mixture", "--points", clouds(scratch, size), "--components", 3]
    heading("Other labs", "Ours, ms", "Whole command, ms", "Peak MB")
    for name, arguments in jobs.items():
        compute, whole, megabytes, _ = ours(*arguments, repeats=2)
        print(f"| {name} | {compute * 1e3:.0f} | {whole * 1e3:.0f} | {megabytes:.0f} |", flush=True)


def window(scratch):
    if "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    heading("From process start to its end", "ms")
    for name, command in (("The gallery with its thumbnails", ["window_bench", "start"]),
                          ("The lesson i-or-we", ["window_bench", "start", "i-or-we"]),
                          ("Export a PDF", ["trellislab", "run", "i-or-we", "--export", scratch / "f.pdf"]),
                          ("Export a PNG", ["trellislab", "run", "i-or-we", "--export", scratch / "f.png"])):
        seconds, _ = best_time(lambda: subprocess.run([BUILD / command[0], *command[1:]], capture_output=True, check=True))
        print(f"| {name} | {seconds * 1e3:.0f} |")
    heading("From input to picture", "Window", "Median, ms", "Worst, ms")
    for length, radius in ((1_000, 60), (10_000, 1_000)):
        subprocess.run([BUILD / "trellislab", "dtw", *save_pair(scratch, walk(1, length), walk(2, length)), "--band", str(radius),
                        "--save", scratch / f"{length}.trellis"], capture_output=True, check=True)
    subprocess.run([BUILD / "trellislab", "mixture", "--points", clouds(scratch, 5_000), "--components", "3", "--classes", "-2 0 1 2 0.6 2 0.5 3 1 -0.8",
                    "--save", scratch / "points.trellis"], capture_output=True, check=True)
    subprocess.run([BUILD / "window_bench", letters(scratch, 27, 430_000), *(scratch / f"{name}.trellis" for name in (1000, 10000, "points"))], check=True)


SECTIONS = {section.__name__: section for section in (viterbi, posterior, train, dtw, words, window)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for section in sys.argv[2:] or SECTIONS:
            SECTIONS[section](Path(temporary))
