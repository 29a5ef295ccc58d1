#include "core/hmm/forward_backward.h"

#include <algorithm>
#include <numbers>

namespace trellis {
namespace {

Vector logsOf(const double* wideRow, int width, int states) {
    return Vector::NullaryExpr(states,
                               [&](int k) { return std::log(wideRow[k]) + wideRow[width + k] * std::numbers::ln2; });
}

Vector normalised(const Vector& logs) {
    const double total = logSum(logs);
    return total == logZero ? logs : Vector(logs.array() - total);
}

/// Fresh memory costs more than redoing a row, as long as a figure can still ask for thousands of them.
int keptStride(const PathSums& sums) {
    constexpr int fewFrames = 2000;
    constexpr int weightsToRedo = 60'000;
    const int weights = sums.forward.weights.frames() * sums.forward.weights.states();
    return sums.scores.frames() <= fewFrames ? 1 : std::clamp(weightsToRedo / (weights + 1), 1, kernelFrames);
}

int firstGreatest(const double* shares, int states, int guess) {
    constexpr double rounding = 1e-12;
    if (shares[guess] > 0.5 + rounding)
        return guess;
    const double threshold = Eigen::Map<const Vector>(shares, states).maxCoeff() - rounding;
    return static_cast<int>(std::find_if(shares, shares + states, [&](double p) { return p >= threshold; }) - shares);
}

} // namespace

double logSum(const Vector& logs) {
    const double greatest = logs.maxCoeff();
    if (greatest == logZero)
        return logZero;
    return greatest + std::log(logs.unaryExpr([&](double log) { return std::exp(log - greatest); }).sum());
}

ForwardBackward::ForwardBackward(const StateGraph& graph, FrameScores scores, const Job& job)
    : graph_(graph), scores_(std::move(scores)), sums_(std::make_shared<PathSums>(graph, scores_)),
      stride_(keptStride(*sums_)), mostProbable_(scores_.frames()) {
    const int frames = scores_.frames();
    for (Kept* kept : {&forward_, &backward_})
        *kept = {ScoreTable((frames - 1) / stride_ + 1, 2 * sums_->forward.width),
                 std::vector<double>((frames - 1) / stride_ + 1)};
    const auto keep = [&](Kept& kept, int place, Message message) {
        std::copy_n(message.row, kept.rows.states(), kept.rows.data(place / stride_));
        kept.scales[place / stride_] = message.scale;
    };
    Smoother smoother(*sums_, frames);
    const auto visit = [&](int first, const Smoother::Shares& shares) {
        for (int k = 0; k < shares.rows(); ++k)
            mostProbable_[first + k] =
                firstGreatest(shares.row(k).data(), shares.cols(), mostProbable_[std::max(0, first + k - 1)]);
        for (int k = (stride_ - first % stride_) % stride_; k < shares.rows(); k += stride_)
            keep(forward_, first + k, smoother.forwardAt(k));
        for (int k = (frames - 1 - first) % stride_; k < shares.rows(); k += stride_)
            keep(backward_, frames - 1 - first - k, smoother.backwardAt(k));
        return job.proceed(1.0 * first / frames);
    };
    logLikelihood_ = smoother.smooth(0, frames, visit, [&] { return !job.stop.stop_requested(); });
    if (logLikelihood_ == logZero)
        mostProbable_.clear();
}

ForwardBackward::Logs ForwardBackward::messageAt(int frame, bool forwards) const {
    const Kept& kept = forwards ? forward_ : backward_;
    const int place = forwards ? frame : scores_.frames() - 1 - frame;
    const Message known{kept.rows.row(place / stride_).data(), kept.scales[place / stride_]};
    const auto inLogs = [&](Message message) {
        return Logs{logsOf(message.row, sums_->forward.width, scores_.states()), message.scale * std::numbers::ln2};
    };
    const int steps = place % stride_;
    return steps == 0 ? inLogs(known)
                      : inLogs(Smoother(*sums_, steps).redo(known, forwards ? frame - steps : frame + steps, frame));
}

void ForwardBackward::addMessages(Matrix& rows, int first, bool forwards, bool withScale) const {
    const Kept& kept = forwards ? forward_ : backward_;
    const auto turned = [&](int place) { return forwards ? place : scores_.frames() - 1 - place; };
    const int begin = turned(forwards ? first : first + rows.rows() - 1);
    Smoother smoother(*sums_, 1);
    Message message;
    for (int place = begin - begin % stride_; place < begin + rows.rows(); ++place) {
        message = place % stride_ == 0 ? Message{kept.rows.row(place / stride_).data(), kept.scales[place / stride_]}
                                       : smoother.redo(message, turned(place - 1), turned(place));
        if (place >= begin)
            rows.row(turned(place) - first).array() +=
                logsOf(message.row, sums_->forward.width, scores_.states()).transpose().array() +
                (withScale ? message.scale * std::numbers::ln2 : 0);
    }
}

Matrix ForwardBackward::logRows(Table table, int first, int count) const {
    const bool isShare = table == Table::filtered || table == Table::gamma;
    Matrix rows = Matrix::Zero(count, scores_.states());
    if (table != Table::beta) {
        scores_.fill(first, count, rows.data());
        addMessages(rows, first, true, !isShare);
    }
    if (table == Table::beta || table == Table::gamma)
        addMessages(rows, first, false, !isShare);
    for (int row = 0; row < count && isShare; ++row)
        rows.row(row) = normalised(rows.row(row).transpose()).transpose();
    return rows;
}

Vector ForwardBackward::logAlpha(int frame) const {
    const Logs message = messageAt(frame, true);
    return (message.scaled + scores_.column(frame)).array() + message.logScale;
}

Vector ForwardBackward::logBeta(int frame) const {
    const Logs message = messageAt(frame, false);
    return message.scaled.array() + message.logScale;
}

Vector ForwardBackward::logPredicted(int frame) const {
    if (frame == 0)
        return Eigen::Map<const Vector>(graph_.logEntry.data(), graph_.states());
    const Vector before = logFiltered(frame - 1);
    return Vector::NullaryExpr(graph_.states(), [&](int to) {
        const std::vector<Arc>& arcs = graph_.into[to];
        return arcs.empty() ? logZero : logSum(Vector::NullaryExpr(sizeOf(arcs), [&](int k) {
            return before[arcs[k].from] + arcs[k].logWeight;
        }));
    });
}

Vector ForwardBackward::logFiltered(int frame) const {
    return normalised(scaledAlpha(frame));
}

Vector ForwardBackward::logGamma(int frame) const {
    return normalised(scaledAlpha(frame) + scaledBeta(frame));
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
    const Vector after = scores_.column(frame + 1) + scaledBeta(frame + 1);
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
