#pragma once

#include "core/hmm/editing.h"
#include "core/random.h"
#include "core/train/boundaries.h"
#include "core/train/expectation.h"

/// Models to begin training from. `floor` is each feature's least standard deviation.
namespace trellis {

enum class Family { diagonal, full, discrete };

/// Every state has the distribution of all the frames. A chain's states last equally long and the last has an exit; a
/// fully connected model has equal arcs and no exit.
Result<Hmm> flatStart(const Corpus& corpus, int states, Topology topology, Family family, const Vector& floor);

/// The flat start's shape, with each state fitted to its frames between the boundaries. No arc and no symbol is left
/// at zero, where training would have to keep it.
Result<Hmm> splitStart(const Hmm& flat, Topology topology, const Corpus& corpus, const Boundaries& boundaries,
                       const Vector& floor);

/// The same arcs with new outputs: Gaussians as wide as the data on frames that lie apart, or uneven symbol
/// probabilities. Uniform outputs stay as they are.
Hmm randomStart(Hmm model, const Corpus& corpus, Random& random);

/// The same arcs, with each state's one Gaussian as wide as the data and centred on a cluster of k-means.
Hmm clusteredStart(Hmm model, const Corpus& corpus, Random& random);

/// A left-to-right Gaussian model with a state for each equal part of one series of numbers.
Result<Hmm> starterModel(const SeriesRef& series, int states);

} // namespace trellis
