#include "core/train/boundaries.h"

#include "core/density/frame_scores.h"

namespace trellis {
namespace {

/// Where a state's frames begin; one state past the last gives the example's end.
int edgeOf(const Boundaries& boundaries, const Corpus& corpus, int example, int state) {
    return state == 0 ? 0 : state > boundaries.cols() ? corpus.length(example) : boundaries(example, state - 1);
}

} // namespace

Result<Boundaries> evenBoundaries(const Corpus& corpus, int states) {
    Boundaries boundaries(corpus.examples(), states - 1);
    for (int example = 0; example < corpus.examples(); ++example) {
        const int frames = corpus.length(example);
        if (frames < states)
            return fail(corpus.place(example), "no path: {} cannot pass through {} states", counted(frames, "frame"),
                        states);
        const int longer = frames % states;
        for (int k = 1; k < states; ++k)
            boundaries(example, k - 1) =
                k * (frames / states) + (2 * longer >= states ? std::min(k, longer) : std::max(0, k - states + longer));
    }
    return boundaries;
}

bool fitBoundaries(const Boundaries& boundaries, const Corpus& corpus) {
    for (int example = 0; example < boundaries.rows(); ++example)
        for (int state = 0; state <= boundaries.cols(); ++state)
            if (edgeOf(boundaries, corpus, example, state) >= edgeOf(boundaries, corpus, example, state + 1))
                return false;
    return true;
}

std::vector<int> pathWithin(const Boundaries& boundaries, const Corpus& corpus, int example) {
    std::vector<int> path;
    for (int state = 0; state <= boundaries.cols(); ++state)
        path.resize(edgeOf(boundaries, corpus, example, state + 1), state);
    return path;
}

Boundaries slid(Boundaries boundaries, const GaussianOutputs& outputs, const Corpus& corpus,
                std::vector<BoundaryTest>& tests) {
    std::vector<Matrix> states;
    states.reserve(outputs.mixtures.size());
    for (const auto& mixture : outputs.mixtures)
        states.push_back(whiteningOf(mixture.front(), outputs.fullCovariance));
    const int lastWatched = corpus.watched.empty() ? -1 : corpus.exampleOf(corpus.watched.back());
    const auto moves = [&](int example, int boundary, bool isLeft) {
        const int frame = boundaries(example, boundary) - (isLeft ? 1 : 0);
        const int state = boundary + (isLeft ? 0 : 1);
        const auto deviationsFrom = [&](int from) {
            return (states[from] * (corpus.frames->values.row(corpus.starts[example] + frame).transpose() -
                                    outputs.mixtures[from].front().mean))
                .norm();
        };
        const BoundaryTest test{
            example,
            boundary,
            frame,
            isLeft,
            deviationsFrom(boundary),
            deviationsFrom(boundary + 1),
            edgeOf(boundaries, corpus, example, state + 1) - edgeOf(boundaries, corpus, example, state) == 1};
        if (example <= lastWatched)
            tests.push_back(test);
        test.applyTo(boundaries);
        return test.moves();
    };
    for (int example = 0; example < corpus.examples(); ++example) {
        for (int boundary = 0; boundary < boundaries.cols(); ++boundary) {
            const bool leftwards = moves(example, boundary, true);
            while (moves(example, boundary, leftwards)) {
            }
        }
    }
    return boundaries;
}

} // namespace trellis
