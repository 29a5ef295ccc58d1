#include "core/hmm/forward_backward.h"

#include "core/hmm/sum_kernel.h"
#include "core/parallel.h"

namespace trellis {
namespace {

/// The same graph, walked from its ends to its entries.
StateGraph reversed(const StateGraph& graph) {
    StateGraph result{graph.logEnd, std::vector<std::vector<Arc>>(graph.states()), graph.logEntry};
    for (int to = 0; to < graph.states(); ++to)
        for (const Arc& arc : graph.into[to])
            result.into[arc.from].push_back({to, arc.logWeight});
    return result;
}

Vector normalised(const Vector& logs) {
    const double total = logSum(logs);
    return total == logZero ? logs : Vector(logs.array() - total);
}

} // namespace

double logSum(const Vector& logs) {
    const double greatest = logs.maxCoeff();
    if (greatest == logZero)
        return logZero;
    return greatest + std::log(logs.unaryExpr([&](double log) { return std::exp(log - greatest); }).sum());
}

ForwardBackward::ForwardBackward(const StateGraph& graph, FrameScores scores, const Job& job)
    : graph_(graph), scores_(std::move(scores)) {
    constexpr int framesWorthAThread = 2000;
    parallelFor(2, scores_.frames() < framesWorthAThread ? 1 : job.threads, [&](int side) {
        if (side == 0)
            forward_ = pass(graph, true, job);
        else
            backward_ = pass(reversed(graph), false, {job.stop});
    });
    if (job.stop.stop_requested())
        return;
    logLikelihood_ = logSum(logAlpha(scores_.frames() - 1) + logBeta(scores_.frames() - 1));
    if (logLikelihood_ > logZero)
        findMostProbable();
}

ForwardBackward::Messages ForwardBackward::pass(const StateGraph& graph, bool forwards, const Job& job) const {
    const int frames = scores_.frames();
    const int states = graph.states();
    const ArcTiles tiles = tilesOf(graph);
    ScoreTable weights(tiles.logWeights.frames(), tiles.width);
    for (int row = 0; row < weights.frames(); ++row)
        std::ranges::transform(tiles.logWeights.row(row), weights.data(row), [](double log) { return std::exp(log); });

    Messages messages{ScoreTable(frames, states), std::vector<double>(frames)};
    Vector message = Vector::Constant(states + kernelSlack, logZero);
    Vector weighed = message;
    Vector scratch = message;
    Matrix logOutputs(kernelFrames, states);
    std::ranges::copy(graph.logEntry, message.begin());
    double logScale = 0;
    for (int done = 0; done < frames && job.proceed(1.0 * done / frames); done += kernelFrames) {
        const int count = std::min(kernelFrames, frames - done);
        const int first = forwards ? done : frames - done - count;
        scores_.fill(first, count, logOutputs.data());
        for (int k = 0; k < count; ++k) {
            const int row = forwards ? k : count - 1 - k;
            Eigen::Map<Vector>(messages.logs.data(first + row), states) = message.head(states);
            messages.logScales[first + row] = logScale;
            weighed.head(states) = message.head(states) + logOutputs.row(row).transpose();
            logScale += sumOverArcs(graph, tiles, weights, weighed.data(), message.data(), scratch.data());
        }
    }
    return messages;
}

void ForwardBackward::findMostProbable() {
    constexpr double rounding = 1e-12;
    const int states = scores_.states();
    mostProbable_.resize(scores_.frames());
    Matrix logOutputs(kernelFrames, states);
    Vector gamma = Vector::Zero(states + kernelSlack);
    for (int first = 0; first < scores_.frames(); first += kernelFrames) {
        const int count = std::min(kernelFrames, scores_.frames() - first);
        scores_.fill(first, count, logOutputs.data());
        for (int k = 0; k < count; ++k) {
            gamma.head(states) = forward_.at(first + k) + logOutputs.row(k).transpose() + backward_.at(first + k);
            gamma.segment(states, vectorLanes()).setConstant(logZero);
            normaliseLogs(gamma.data(), states);
            const double threshold = gamma.head(states).maxCoeff() - rounding;
            mostProbable_[first + k] =
                static_cast<int>(std::ranges::find_if(gamma, [&](double p) { return p >= threshold; }) - gamma.begin());
        }
    }
}

Vector ForwardBackward::logAlpha(int frame) const {
    return scaledAlpha(frame).array() + forward_.logScales[frame];
}

Vector ForwardBackward::logBeta(int frame) const {
    return backward_.at(frame).array() + backward_.logScales[frame];
}

Vector ForwardBackward::logPredicted(int frame) const {
    if (frame == 0)
        return forward_.at(0);
    // The message was shifted by the greatest of the last frame's scores, and a belief is divided by their sum.
    const Vector before = scaledAlpha(frame - 1);
    return before.maxCoeff() == logZero ? before
                                        : Vector(forward_.at(frame).array() + (before.maxCoeff() - logSum(before)));
}

Vector ForwardBackward::logFiltered(int frame) const {
    return normalised(scaledAlpha(frame));
}

Vector ForwardBackward::logGamma(int frame) const {
    return normalised(scaledAlpha(frame) + backward_.at(frame));
}

double ForwardBackward::logXi(int frame, int from, int to) const {
    const double logFrom = logGamma(frame)[from];
    return logFrom == logZero ? logZero : logFrom + logGoesTo(frame, from, to);
}

double ForwardBackward::logCameFrom(int frame, int from, int to) const {
    if (logGamma(frame + 1)[to] == logZero)
        return notGiven;
    const Vector before = scaledAlpha(frame);
    return normalised(
        Vector::NullaryExpr(before.size(), [&](int i) { return before[i] + graph_.logArc(i, to); }))[from];
}

double ForwardBackward::logGoesTo(int frame, int from, int to) const {
    if (logGamma(frame)[from] == logZero)
        return notGiven;
    const Vector after = scores_.column(frame + 1) + backward_.at(frame + 1);
    return normalised(Vector::NullaryExpr(after.size(), [&](int j) { return graph_.logArc(from, j) + after[j]; }))[to];
}

Vector ForwardBackward::logWaysInTwo(int frame, int from, int to) const {
    const Vector between = scores_.column(frame + 1);
    const double onward = scores_.column(frame + 2)[to] + logBeta(frame + 2)[to];
    return Vector::NullaryExpr(
        between.size(), [&](int j) { return graph_.logArc(from, j) + between[j] + graph_.logArc(j, to) + onward; });
}

double ForwardBackward::logGoesToInTwo(int frame, int from, int to) const {
    return logGamma(frame)[from] == logZero ? notGiven : logSum(logWaysInTwo(frame, from, to)) - logBeta(frame)[from];
}

} // namespace trellis
