#include "core/train/update.h"

#include "core/density/conversion.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace trellis {
namespace {

/// A smaller share than this is lost in the rounding of the sums.
bool isVisited(const Counts& counts, int state) {
    return counts.frames(state) > 1e-200;
}

/// Each of these returns whether the floor acted.
bool applyFloor(Matrix& covariance, bool full, const Vector& floor) {
    const Vector least = floor.cwiseAbs2();
    if (!full || covariance.rows() == 1) {
        const bool acts = (covariance.diagonal().array() < least.array()).any();
        covariance.diagonal() = covariance.diagonal().cwiseMax(least);
        return acts;
    }
    const Matrix units = floor * floor.transpose();
    const Matrix scaled = covariance.cwiseQuotient(units);
    if ((scaled - Matrix::Identity(floor.size(), floor.size())).llt().info() == Eigen::Success)
        return false;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> axes(scaled);
    const Matrix raised =
        axes.eigenvectors() * axes.eigenvalues().cwiseMax(1).asDiagonal() * axes.eigenvectors().transpose();
    covariance = ((raised + raised.transpose()) / 2).cwiseProduct(units);
    return true;
}

bool estimate(GaussianOutputs& outputs, int state, const Counts& counts, const Vector& floor) {
    bool floored = false;
    if (std::ranges::all_of(counts.gaussians, [&](const auto& component) { return component[state].weight == 0; }))
        return floored;
    for (int k = 0; k < sizeOf(outputs.mixtures[state]); ++k) {
        Gaussian& gaussian = outputs.mixtures[state][k];
        const Moments& moments = counts.gaussian(state, k);
        gaussian.weight = moments.weight;
        if (moments.weight == 0)
            continue;
        gaussian.mean = Eigen::Map<const Vector>(moments.mean.data(), sizeOf(moments.mean));
        gaussian.covariance = covarianceOf(moments);
        floored = applyFloor(gaussian.covariance, outputs.fullCovariance, floor) || floored;
    }
    setWeights(outputs.mixtures[state], weightsOf(outputs.mixtures[state]) / weightsOf(outputs.mixtures[state]).sum());
    return floored;
}

bool estimate(LookupOutputs& outputs, int state, const Counts& counts, const Vector& /*floor*/) {
    outputs.values.row(state) = counts.symbols.col(state).transpose() / counts.symbols.col(state).sum();
    return false;
}

bool estimate(UniformOutputs& outputs, int state, const Counts& counts, const Vector& floor) {
    const auto width = counts.high.row(state) - counts.low.row(state);
    const Eigen::RowVectorXd lacking = (floor.transpose() * std::sqrt(12.0) - width).cwiseMax(0);
    outputs.low.row(state) = counts.low.row(state) - lacking / 2;
    outputs.high.row(state) = counts.high.row(state) + lacking / 2;
    return lacking.sum() > 0;
}

} // namespace

Matrix covarianceOf(const Moments& moments) {
    const int dimension = sizeOf(moments.mean);
    const bool diagonal = sizeOf(moments.covariance) == dimension;
    Matrix covariance = Matrix::Zero(dimension, dimension);
    for (int row = 0, entry = 0; row < dimension; ++row)
        for (int column = diagonal ? row : 0; column <= row; ++column)
            covariance(row, column) = covariance(column, row) = moments.covariance[entry++];
    return covariance;
}

Moments withPrior(Moments moments, const Prior& prior) {
    const int dimension = sizeOf(moments.mean);
    const bool diagonal = sizeOf(moments.covariance) == dimension;
    for (int row = 0, entry = 0; row < dimension && moments.weight > 0; ++row)
        for (int column = diagonal ? row : 0; column <= row; ++column, ++entry)
            moments.covariance[entry] = (moments.weight * moments.covariance[entry] + prior.scatter(row, column)) /
                                            (moments.weight + prior.frames) +
                                        (row == column ? prior.ridge[row] : 0);
    return moments;
}

Counts withPrior(Counts counts, const Hmm& model, const Prior& prior) {
    for (std::vector<Moments>& component : counts.gaussians)
        for (Moments& moments : component)
            moments = withPrior(std::move(moments), prior);
    counts.arcs += prior.arcs * (model.transitions.array() > 0).cast<double>().matrix();
    counts.ends += prior.arcs * (model.exit.array() > 0).cast<double>().matrix();
    return counts;
}

bool refitMixture(GaussianOutputs& outputs, int state, const Counts& counts, const Vector& floor) {
    return estimate(outputs, state, counts, floor);
}

Vector waysOut(const Counts& counts, EndRule rule, int state) {
    Vector ways(counts.starts.size() + 1);
    ways << counts.arcs.row(state).transpose(), rule == EndRule::exit ? counts.ends[state] : 0;
    return ways;
}

Update withOutputsUpdated(const Hmm& model, const Counts& counts, const Vector& floor) {
    Update update{model};
    if (kindOf(model.outputs) == OutputKind::table)
        update.model.outputs = convertOutputs(model.outputs, OutputKind::discrete, {}).value_or(model.outputs);
    for (int state = 0; state < model.states(); ++state) {
        if (!isVisited(counts, state))
            update.unvisited.push_back(state);
        else if (std::visit([&](auto& outputs) { return estimate(outputs, state, counts, floor); },
                            update.model.outputs))
            update.floored.push_back(state);
    }
    return update;
}

Update updated(const Hmm& model, EndRule rule, const Counts& counts, const Vector& floor) {
    Update update = withOutputsUpdated(model, counts, floor);
    update.model.start = counts.starts / counts.starts.sum();
    for (int state = 0; state < model.states(); ++state) {
        Vector ways = waysOut(counts, rule, state);
        if (!isVisited(counts, state))
            continue;
        if (!std::isnormal(ways.sum())) {
            update.neverLeft.push_back(state);
            continue;
        }
        ways /= ways.sum();
        if (rule != EndRule::exit) {
            ways *= 1 - model.exit[state];
            ways[model.states()] = model.exit[state];
        }
        update.model.setLeaving(state, ways);
    }
    return update;
}

} // namespace trellis
