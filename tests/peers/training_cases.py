"""Writes synthetic training problems with hmmlearn's updates, which TrainCommandTest compares with ours.

usage: python training_cases.py > training_cases.json
"""
import json

import numpy as np
from hmmlearn import hmm

UPDATES = 3


def peer_model(kind, states, dimension, random, components=2, chain=False):
    """A random model that updates by plain maximum likelihood."""
    plain = {"n_iter": 1, "init_params": "", "implementation": "scaling"}
    shape = (states, components) if kind == "mixture" else (states,)
    if kind == "discrete":
        model = hmm.CategoricalHMM(states, n_features=4, **plain)
        model.emissionprob_ = random.dirichlet(np.full(4, 3), states)
    elif kind == "mixture":
        model = hmm.GMMHMM(states, components, covariance_type="diag", covars_prior=-1.5, covars_weight=0, **plain)
        model.weights_ = random.dirichlet(np.full(components, 9), states)
    else:
        model = hmm.GaussianHMM(states, covariance_type=kind, covars_prior=0, **plain)
    if kind != "discrete":
        roots = random.normal(size=(*shape, dimension, dimension)) / np.sqrt(dimension)
        model.n_features, model.means_ = dimension, random.normal(size=(*shape, dimension))
        model.covars_ = roots @ roots.swapaxes(-1, -2) + np.eye(dimension) if kind == "full" else random.uniform(0.5, 2, (*shape, dimension))
    arcs = random.uniform(0.2, 1, (states, states)) + 2 * np.eye(states)
    arcs = np.triu(np.tril(arcs, 1)) if chain else arcs
    model.startprob_ = np.eye(states)[0] if chain else random.dirichlet(np.full(states, 5))
    model.transmat_ = arcs / arcs.sum(axis=1, keepdims=True)
    return model


def model_file(model):
    if isinstance(model, hmm.CategoricalHMM):
        emission = {"type": "discrete", "symbols": np.arange(model.n_features), "probabilities": model.emissionprob_}
    elif isinstance(model, hmm.GMMHMM):
        emission = {"type": "mixture", "weights": model.weights_, "means": model.means_, "variances": model.covars_}
    else:
        emission = {"type": "gaussian", "means": model.means_, "covariances" if model.covariance_type == "full" else "variances": model._covars_}
    text = json.dumps({"start": model.startprob_, "transitions": model.transmat_, "emission": emission}, default=np.ndarray.tolist)
    return json.loads(text)


def sequences_file(frames, lengths):
    header = "sequence," + ",".join(f"x{k + 1}" for k in range(frames.shape[1]))
    rows = zip(np.repeat(np.arange(len(lengths)), lengths), frames.tolist())
    return "\n".join([header] + [",".join(map(str, [number, *row])) for number, row in rows]) + "\n"


def update(model, frames, lengths):
    old_means = model.means_.copy() if isinstance(model, hmm.GMMHMM) else None
    model.fit(frames, lengths)
    # hmmlearn measures a mixture's variances about the old means; maximum likelihood takes the new.
    if old_means is not None:
        model.covars_ -= (model.means_ - old_means) ** 2


def case(seed, kind, dimension, chain=False):
    random = np.random.default_rng(seed)
    model = peer_model(kind, 3, dimension, random, chain=chain)
    lengths = [70, 9, 31]
    frames = np.concatenate([model.sample(length, random_state=seed + length)[0] for length in lengths]).round(2)
    result = {"start": model_file(model), "sequences": sequences_file(frames, lengths), "log_likelihoods": [model.score(frames, lengths)]}
    for _ in range(UPDATES):
        update(model, frames, lengths)
        result["log_likelihoods"].append(model.score(frames, lengths))
    return result | {"trained": model_file(model)}


if __name__ == "__main__":
    cases = [case(1, "discrete", 1), case(2, "diag", 1, chain=True), case(3, "diag", 3), case(4, "full", 3), case(5, "mixture", 2)]
    print("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]")
