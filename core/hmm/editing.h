#pragma once

#include "core/hmm/model.h"
#include "core/series.h"

#include <span>

/// Changes to a model that keep it valid.
namespace trellis {

/// Sets one probability, and scales the others so that all sum to 1. Those in `kept` (oldest first) stay as they are
/// for as long as the rest can make up the difference. If no other is above zero, `spare` takes what is left.
Vector withShare(Vector probabilities, int index, double value, int spare, std::span<const int> kept = {});

/// `to` equal to states() means the exit. Zero deletes the arc.
Hmm withTransition(Hmm model, int from, int to, double probability);
Hmm withStart(Hmm model, int state, double probability);

/// The model's states in another order, in which a state may be missing or repeated. Its rows may need mending.
Hmm inOrder(const Hmm& model, const std::vector<int>& order);
/// A copy of `state` follows it, and takes over its ways out.
Hmm withStateAfter(const Hmm& model, int state);
/// What led into the state now leads where the state led. The model must have another.
Hmm withoutState(const Hmm& model, int state);
/// The same model, with `state` listed at `position`.
Hmm withStateMoved(const Hmm& model, int state, int position);

enum class Topology { leftToRight, skips, loop, fullyConnected };

/// Redraws the arcs, keeping each state's expected duration, and an exit if the model had one.
Hmm withTopology(Hmm model, Topology topology);

/// A few frames that are typical of each state in turn, for a model that comes with no observations.
Series typicalSeries(const Hmm& model);

} // namespace trellis
