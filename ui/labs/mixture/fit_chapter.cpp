#include "ui/labs/mixture/run.h"

#include "core/parallel.h"
#include "ui/lesson/parts/gaussian_figure.h"
#include "ui/lesson/parts/model_figure.h"

#include <fmt/ranges.h>

namespace trellis::mixture_lab {
namespace {

constexpr int mostSizes = 8;
} // namespace

FitChapter::FitChapter(const MixtureSetup& setup, const FitChapter* previous, const Job& job, Depth depth)
    : setup_(setup), fit_(std::make_shared<const MixtureFit>()) {
    if (!setup.points) {
        scores_ = std::make_shared<const Scores>();
        return;
    }
    const Matrix& values = setup.points->values;
    // The empty plane's axes stay for as long as the points that are clicked into it need no others.
    const bool fitsPlane = values.rows() < 30 && (values.cols() == 1 ? values.cwiseAbs().maxCoeff() < 8
                                                                     : values.col(0).cwiseAbs().maxCoeff() < 14 &&
                                                                           values.col(1).cwiseAbs().maxCoeff() < 8);
    for (int k = 0; k < dimension() && !fitsPlane; ++k)
        ranges_.at(k) = roomy({values.col(k).minCoeff(), values.col(k).maxCoeff()});
    const bool samePoints =
        previous != nullptr && previous->setup_.points == setup.points && previous->setup_.seed == setup.seed;
    if (samePoints)
        scores_ = previous->scores_;
    isFitted_ = depth != Depth::start;
    if (samePoints && previous->isFitted_ && previous->setup_.components == setup.components &&
        previous->setup_.start == setup.start) {
        fit_ = previous->fit_;
        return;
    }
    Mixture start = spreadStart(setup.points, std::min(components(), values.rows()), seedOf(setup.seed));
    for (int k = 0; k < std::min(sizeOf(start), sizeOf(setup.start) / dimension()); ++k)
        start[k].mean = Eigen::Map<const Vector>(&setup.start[k * dimension()], dimension());
    fit_ = std::make_shared<const MixtureFit>(
        fitMixture(setup.points, std::move(start), job, isFitted_ ? std::nullopt : std::optional(1)));
}

int FitChapter::components() const {
    return wholeOr(setup_.components, setup_.start.empty() ? 2 : std::max(1, sizeOf(setup_.start) / dimension()));
}

int FitChapter::sizesTried() const {
    return setup_.points ? std::min(mostSizes, setup_.points->frames() / 3) : 0;
}

void FitChapter::validate(const Job& job) {
    Scores scores(sizesTried());
    parallelFor(sizeOf(scores), job.threads, [&](int k) {
        if (job.proceed(1.0 * k / sizeOf(scores)))
            scores[sizeOf(scores) - 1 - k] =
                crossValidated(setup_.points, sizeOf(scores) - k, seedOf(setup_.seed), job);
    });
    scores_ = std::make_shared<const Scores>(std::move(scores));
}

Dial FitChapter::dial() const {
    return {
        .key = "components", .name = "Gaussians", .value = 1.0 * components(), .range = {1, mostSizes}, .whole = true};
}

Affordance FitChapter::afford(const Tag& tag) const {
    if (tag.kind == "dial")
        return dialAffordance(dial());
    if (tag.kind == "start")
        return {dimension() == 1 ? Affordance::Grip::horizontal : Affordance::Grip::free,
                "Drag it to start from elsewhere."};
    if (tag.kind == "point")
        return {.grip = Affordance::Grip::free, .removal = "Delete this point"};
    return {.tip = tag.kind == "size" ? "Fit so many." : ""};
}

Change FitChapter::withPoints(const Gesture& gesture) const {
    Series points = setup_.points ? *setup_.points : Series{Matrix(0, dimension())};
    const auto rounded = [&](Point at) {
        return Eigen::RowVector2d(snapped(at.x, dragStep(ranges_[0]) / 10), snapped(at.y, dragStep(ranges_[1]) / 10))
            .head(dimension())
            .eval();
    };
    const int last = points.frames() - 1;
    if (gesture.kind == Gesture::Kind::remove) {
        points.values.row(gesture.tag.a) = points.values.row(last);
        points.values.conservativeResize(last, Eigen::NoChange);
    } else if (gesture.trail.empty()) {
        return {};
    } else if (gesture.kind == Gesture::Kind::drag) {
        points.values.row(gesture.tag.a) = rounded(gesture.trail.back());
    } else {
        points.values.conservativeResize(last + 2, Eigen::NoChange);
        points.values.row(last + 1) = rounded(gesture.trail.back());
    }
    return {
        withValue(setup_, "points", points.frames() > 0 ? std::make_shared<const Series>(std::move(points)) : nullptr),
        "change the points"};
}

Result<Change> FitChapter::change(const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "dial")
        return turned(setup_, dial(), gesture);
    if (tag.kind == "point" || tag.kind == "plane")
        return withPoints(gesture);
    const auto next = std::make_shared<MixtureSetup>(setup_);
    if (tag.kind == "two classes") {
        const Mixture& two = fit_->mixtures.back();
        next->classes = numbersOf({two[0], two[1]});
        next->prior = {std::clamp(two[1].weight, 0.001, 0.999)};
        next->probe = {(two[0].mean[0] + two[1].mean[0]) / 2, (two[0].mean[1] + two[1].mean[1]) / 2};
        return Change{next, "take the two classes", {}, Cursor{"boundary", 0, 2}};
    }
    next->start.clear();
    if (tag.kind == "start" && gesture.kind == Gesture::Kind::drag) {
        for (const Gaussian& each : fit_->mixtures.front())
            next->start.insert(next->start.end(), each.mean.begin(), each.mean.end());
        for (int k = 0; k < dimension(); ++k)
            next->start[tag.a * dimension() + k] += k == 0 ? gesture.moved.x : gesture.moved.y;
        return Change{next, "move a starting mean"};
    }
    if (tag.kind == "clear")
        next->space = tag.a == 1 ? Space::line : Space::plane;
    if (tag.kind == "size")
        next->components = {1.0 * tag.a};
    else if (tag.kind == "anew")
        next->seed = {numberOr(setup_.seed, 1) + 1};
    else if (tag.kind == "clear")
        next->points.reset();
    else
        return Change();
    return Change{next,
                  tag.kind == "clear" ? "clear the points" : "fit again",
                  {},
                  tag.kind == "size" ? std::optional(Cursor{"fit"}) : std::nullopt};
}

std::string FitChapter::summary() const {
    if (!setup_.points)
        return "There are no points.\n";
    std::string text = fmt::format("Points  {}\nAfter {}, ln L a point = {:.5f}{}\n", setup_.points->description(),
                                   counted(updates(), "update"), fit_->meanLogs.back(),
                                   fit_->isFloored ? "; a width is at the floor" : "");
    for (const Gaussian& each : fit_->mixtures.back())
        text += fmt::format("  weight {:.4f}  mean {:.5g}  covariance {:.5g}\n", each.weight, fmt::join(each.mean, " "),
                            fmt::join(each.covariance.reshaped(), " "));
    text += "\nGaussians    Fitted  Held out\n";
    for (int k = 0; scores_ && k < sizeOf(*scores_); ++k)
        text += fmt::format("{:>9}{:>10.4f}{:>10.4f}\n", k + 1, (*scores_)[k].first, (*scores_)[k].second);
    return text;
}

Json FitChapter::report() const {
    if (!setup_.points)
        return {};
    Json json{{"mean_log_likelihoods", fit_->meanLogs}, {"converged", fit_->isConverged}, {"held_out", Json::array()}};
    for (const Gaussian& each : fit_->mixtures.back())
        json["fit"].push_back(
            {{"weight", each.weight}, {"mean", toJson(each.mean)}, {"covariance", toJson(each.covariance)}});
    for (int k = 0; scores_ && k < sizeOf(*scores_); ++k)
        json["held_out"].push_back(toJson((*scores_)[k].second));
    return json;
}

DataTable FitChapter::table() const {
    const auto shares = std::make_shared<const Matrix>(responsibilitiesOf(fit_->mixtures.back(), setup_.points));
    std::vector<std::string> header(shares->cols());
    std::ranges::generate(header, [k = 0]() mutable { return fmt::format("component {}", ++k); });
    return {"", "responsibilities", header, shares->rows(),
            [shares](int row) { return std::vector(shares->row(row).begin(), shares->row(row).end()); }};
}

} // namespace trellis::mixture_lab
