#include "ui/labs/mixture/run.h"

#include "core/check/continuous_answers.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/parts/gaussian_figure.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/working.h"

#include <Eigen/Eigenvalues>

namespace trellis::mixture_lab {
namespace {

/// From the centre to the ellipse, along its two axes, a column each. They point to the right and upwards.
Eigen::Matrix2d axesOf(const Gaussian& gaussian) {
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> solved(Eigen::Matrix2d(gaussian.covariance));
    Eigen::Matrix2d axes = 2 * solved.eigenvectors() * solved.eigenvalues().cwiseSqrt().asDiagonal();
    if (std::abs(solved.eigenvectors()(0, 0)) < std::abs(solved.eigenvectors()(0, 1)))
        axes.col(0).swap(axes.col(1));
    return axes * axes.diagonal().cwiseSign().asDiagonal();
}

Point pointOf(const Plane& at) {
    return {at.x(), at.y()};
}

} // namespace

BoundaryChapter::BoundaryChapter(const MixtureSetup& setup, const std::array<Gaussian, 2>& classes)
    : setup_(setup), classes_(classes), odds_(classes),
      probe_(numberOr(setup.probe, 0), setup.probe.size() > 1 ? setup.probe[1] : 0), low_(probe_), high_(probe_) {
    for (const Gaussian& each : classes) {
        low_ = low_.cwiseMin(each.mean - 2.6 * each.covariance.diagonal().cwiseSqrt());
        high_ = high_.cwiseMax(each.mean + 2.6 * each.covariance.diagonal().cwiseSqrt());
    }
}

Dials BoundaryChapter::dials() const {
    return {{"prior", "prior π" + sub("1"), classes_[1].weight, {0.01, 0.99}},
            {"odds", "odds " + italic("k"), numberOr(setup_.odds, 1), {0.01, 100}, true}};
}

Figure BoundaryChapter::map(int step, bool blank) const {
    Chart chart{.x = {roomy({low_.x(), high_.x()})}, .y = {roomy({low_.y(), high_.y()})}};
    const Plane size(chart.x.range.size(), chart.y.range.size());
    chart.square = size.maxCoeff() < 4 * size.minCoeff();
    if (step > 0 && !blank)
        chart.shade = {[odds = odds_](Point at) { return 2 * odds.posterior({at.x, at.y}) - 1; },
                       {inkOfState(0), inkOfState(1)}};
    for (int k = 0; setup_.points && setup_.points->dimension() == 2 && k < setup_.points->frames();
         k += (setup_.points->frames() - 1) / 5000 + 1)
        chart.cloud.points.push_back({setup_.points->values(k, 0), setup_.points->values(k, 1)});
    const Plane reach = chart.square ? Plane(2 * size.maxCoeff(), 1.2 * size.maxCoeff()) : size;
    for (const auto& line : step > 1 && !blank ? odds_.boundary(numberOr(setup_.odds, 1), (low_ + high_) / 2 - reach,
                                                                (low_ + high_) / 2 + reach)
                                               : std::vector<std::vector<Plane>>()) {
        Chart::Curve& curve =
            chart.curves.emplace_back(Chart::Curve{.ink = Ink::best, .part = {"boundary", sizeOf(chart.curves)}});
        for (int k = 0; k < sizeOf(line);
             k += k + 1 == sizeOf(line) ? 1 : std::min(sizeOf(line) / 280 + 1, sizeOf(line) - 1 - k))
            curve.points.push_back(pointOf(line[k]));
    }
    for (int y = 0; y < 2; ++y) {
        const Gaussian& each = classes_.at(y);
        chart.curves.push_back(
            {.points = ellipseOf(each), .ink = inkOfState(y), .dashed = y == 0, .part = {"class", y}});
        chart.markers.push_back({.at = pointOf(each.mean),
                                 .ink = inkOfState(y),
                                 .label = (italic("y") + fmt::format(" = {}", y)).bold(),
                                 .tag = {"centre", y},
                                 .large = true});
        for (int axis = 0; axis < 2 && !blank; ++axis)
            chart.markers.push_back({.at = pointOf(each.mean + axesOf(each).col(axis)),
                                     .ink = inkOfState(y),
                                     .tag = {"rim", y, axis},
                                     .hollow = true});
    }
    chart.markers.push_back({.at = pointOf(probe_), .label = italic("x").bold(), .tag = {"probe"}, .large = true});
    return {std::move(chart), 2.3, {}, "map"};
}

Frame BoundaryChapter::page(const View& view) const {
    const int step = view.cursor.column;
    TableFigure table{{"", italic("y") + " = 0", italic("y") + " = 1"}};
    const auto addRow = [&](const char* name, const auto& of) {
        table.rows.push_back({{name, of(classes_[0]).in(inkOfState(0)), of(classes_[1]).in(inkOfState(1))}});
    };
    addRow("prior", [](const Gaussian& g) { return number(g.weight); });
    addRow("mean", [](const Gaussian& g) { return vectorText(g.mean); });
    addRow("variances", [](const Gaussian& g) { return vectorText(g.covariance.diagonal()); });
    addRow("covariance", [](const Gaussian& g) { return number(g.covariance(0, 1)); });
    table.rows.push_back({{italic("x"), vectorText(probe_)}});
    constexpr std::array titles{"Two classes", "The posterior", "The decision boundary"};
    Frame frame{
        .title = titles.at(step),
        .figure = beside({map(step, view.blank), view.blank ? Figure{std::move(table), 1.5}
                                                            : above({{std::move(table), 1.3}, slidersOf(dials(), 1)})}),
        .offers = {
            {setup_.covariances == Covariances::shared ? "A covariance each" : "Share a covariance", {"share"}}}};
    const Matrix logs =
        weightedLogs({classes_[0], classes_[1]}, std::make_shared<const Series>(Series{probe_.transpose()}));
    const Text zero = fromLog(logs(0, 0)).in(inkOfState(0));
    const Text one = fromLog(logs(0, 1)).in(inkOfState(1));
    const Text posterior = italic("P") + "(" + italic("y") + " = 1 | " + italic("x") + ")";
    const Text linear = italic("w") + " · " + italic("x") + " + " + italic("b");
    if (view.blank)
        setWorking(frame, {posterior + " = ?", "Weigh each class's density at the point by its prior."});
    else if (step == 0)
        setWorking(frame, {equation("π" + sub("1") + " " + italic("N") + "(" + italic("x") + "; μ" + sub("1") + ", Σ" +
                                        sub("1") + ")",
                                    one.bold()),
                           "Drag the means, the rings on the ellipses, and the point x."});
    else if (step == 1)
        setWorking(frame,
                   {equation(posterior + " = " + one + " / (" + zero + " + " + one + ")" +
                                 (isLinear() ? " = σ(" + number(odds_(probe_)) + ")" : Text()),
                             number(odds_.posterior(probe_)).bold()),
                    isLinear()
                        ? "With one covariance the squares in the two exponents cancel, which leaves a sigmoid of " +
                              linear + "."
                        : Text("Bayes' rule, at every point of the map: the deeper the colour, the surer the class.")});
    else if (isLinear())
        setWorking(frame,
                   {linear + " = ln " + italic("k") + ", with " + equation(italic("w"), vectorText(odds_.w).bold()) +
                        " and " + equation(italic("b"), number(odds_.b).bold()),
                    italic("w") + " = Σ" + super("−1") + "(μ" + sub("1") + " − μ" + sub("0") +
                        ") sets the line's direction. The priors and the odds only slide it."});
    else
        setWorking(frame, {"odds of " + number(numberOr(setup_.odds, 1)) + " on the curve;  " +
                               equation("at " + italic("x") + " they are " + one + " / " + zero,
                                        fromLog(odds_(probe_)).bold()),
                           "With different covariances the squares do not cancel, so the boundary is a conic. Share "
                           "one to straighten it."});
    return frame;
}

Affordance BoundaryChapter::afford(const Tag& tag) const {
    if (tag.kind == "dial")
        return dialAffordance(dials()[tag.a]);
    return tag.kind == "centre" || tag.kind == "rim" || tag.kind == "probe"
               ? Affordance{Affordance::Grip::free,
                            tag.kind == "rim" ? "Drag it to stretch and turn the covariance." : "Drag it."}
               : Affordance();
}

Result<Change> BoundaryChapter::change(const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "dial")
        return turned(setup_, dials()[tag.a], gesture);
    if (tag.kind == "share")
        return Change{withValue(setup_, "covariances", Choice{setup_.covariances == Covariances::shared ? 0 : 1}),
                      "change the covariances"};
    if (gesture.kind != Gesture::Kind::drag)
        return Change();
    const Plane steps(dragStep({low_.x(), high_.x()}), dragStep({low_.y(), high_.y()}));
    const auto moved = [&](const Plane& from) {
        return Plane(snapped(from.x() + gesture.moved.x, steps.x()), snapped(from.y() + gesture.moved.y, steps.y()));
    };
    if (tag.kind == "probe")
        return Change{withValue(setup_, "probe", Numbers{moved(probe_).x(), moved(probe_).y()}), "move the point"};
    // Each class keeps its own covariance while they share the first's.
    MixtureSetup apart = setup_;
    apart.covariances = Covariances::own;
    std::array<Gaussian, 2> classes = apart.twoClasses().value_or(classes_);
    if (tag.kind == "centre") {
        classes.at(tag.a).mean = moved(classes_.at(tag.a).mean);
    } else {
        const Eigen::Matrix2d axes = axesOf(classes_.at(tag.a));
        const Plane along = moved(axes.col(tag.b));
        if (along.norm() < steps.minCoeff())
            return fail("", "a Gaussian must have some width");
        const Plane across = along.unitOrthogonal() * axes.col(1 - tag.b).norm();
        classes.at(setup_.covariances == Covariances::shared ? 0 : tag.a).covariance =
            (along * along.transpose() + across * across.transpose()) / 4;
    }
    return Change{withValue(setup_, "classes", numbersOf(classes)),
                  tag.kind == "centre" ? "move a mean" : "change a covariance"};
}

std::string BoundaryChapter::summary() const {
    return fmt::format("P(y = 1 | x = {:g} {:g}) = {:.6g}\n", probe_.x(), probe_.y(), odds_.posterior(probe_)) +
           (isLinear() ? fmt::format("The boundary is w · x + b = ln k, with w = {:.6g} {:.6g} and b = {:.6g}.\n",
                                     odds_.w.x(), odds_.w.y(), odds_.b)
                       : "The covariances differ, so the boundary is a conic.\n");
}

Json BoundaryChapter::report() const {
    return {{"posterior", odds_.posterior(probe_)},
            {"quadratic", toJson(Matrix(odds_.quadratic))},
            {"w", toJson(Vector(odds_.w))},
            {"b", odds_.b}};
}

Subject BoundaryChapter::subject() const {
    return {answersTo(classes_, probe_)};
}

} // namespace trellis::mixture_lab
