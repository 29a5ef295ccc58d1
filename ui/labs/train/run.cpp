#include "ui/labs/train/run.h"

namespace trellis::train_lab {
namespace {

constexpr int stepsBeforeTests = 2;

/// By hand, the last model makes its pass only if that is what shows that nothing moves.
int passesOf(const Training& training) {
    return sizeOf(training.iterations) - (training.stop == Stop::converged ? 0 : 1);
}

} // namespace

TrainRun::TrainRun(TrainSetup setup, Study study) : setup_(std::move(setup)), study_(std::move(study)) {
    const std::string chapter = "Training";
    timeline_.add({"start", 0, chapter, "Start"});
    if (!study_.status) {
        timeline_.markSolved();
        return;
    }
    const Training& own = study_.starts.front();
    for (int pass = 0; setup_.byHand() && pass < passesOf(own); ++pass)
        timeline_.add({"pass", pass, chapter, passesOf(own) > 6 ? "Passes" : fmt::format("Pass {}", pass + 1),
                       stepsBeforeTests + sizeOf(own.iterations[pass]->tests)});
    if (!setup_.byHand())
        timeline_.add(
            inRows({"train", 0, chapter, "Share the frames out, then update"}, sizeOf(own.iterations) - 1, 2));
    timeline_.add({"result", 0, chapter, "Result"});
    timeline_.markSolved();
    if (study_.starts.size() > 1) {
        timeline_.add({"restart", 0, "Restarts", "Each start", sizeOf(study_.starts)});
        timeline_.add({"best", 0, "Restarts", "The best"});
        timeline_.markSolved();
    }
    if (!study_.hardAndSoft.empty())
        timeline_.add({"both", 0, "Hard and soft", "Each update",
                       std::max(sizeOf(study_.hardAndSoft[0].iterations), sizeOf(study_.hardAndSoft[1].iterations))});
}

int TrainRun::bestStart() const {
    int best = 0;
    for (int start = 1; start < sizeOf(study_.starts); ++start)
        if (study_.starts[start].last().logLikelihood >
            study_.starts[best].last().logLikelihood + sameOptimum * corpus().starts.back())
            best = start;
    return best;
}

Moment TrainRun::momentOf(const View& view) const {

    const Cursor at = timeline_.cursorAt(timeline_.stepOf(view.cursor));
    const auto endOf = [](const Training& training) {
        return Moment{Moment::Kind::result, &training, sizeOf(training.iterations) - 1};
    };
    const Training& own = study_.starts.front();
    if (at.phase == "start" || view.blank)
        return {Moment::Kind::start, &own};
    if (at.phase == "pass")
        return {at.column == 0   ? Moment::Kind::arcs
                : at.column == 1 ? Moment::Kind::outputs
                                 : Moment::Kind::test,
                &own, at.part, std::max(0, at.column + 1 - stepsBeforeTests)};
    if (at.phase == "train")
        return {at.row == 0                              ? Moment::Kind::expectation
                : own.iterations[at.column + 1]->isSplit ? Moment::Kind::split
                                                         : Moment::Kind::update,
                &own, at.column + at.row};
    if (at.phase == "both")
        return {Moment::Kind::result, &study_.hardAndSoft[1], std::min(at.column, endOf(study_.hardAndSoft[1]).index)};
    return endOf(study_.starts[at.phase == "restart" ? at.column : at.phase == "best" ? bestStart() : 0]);
}

Boundaries TrainRun::boundariesAt(const Moment& moment) const {
    Boundaries boundaries = moment.kind == Moment::Kind::start ? study_.split : moment.iteration().boundaries;
    for (const BoundaryTest& test : std::span(moment.iteration().tests).first(moment.tests))
        test.applyTo(boundaries);
    return boundaries;
}

std::vector<int> TrainRun::plotted() const {
    const int dimension = corpus().frames->dimension();
    std::vector<int> features;
    for (const double feature : setup_.plotted)
        if (feature <= dimension && std::ranges::count(features, feature - 1) == 0)
            features.push_back(static_cast<int>(feature) - 1);
    if (features.empty())
        features = dimension > 1 ? std::vector{0, 1} : std::vector{0};
    if (!std::holds_alternative<GaussianOutputs>(study_.start->outputs))
        features.resize(1);
    return features;
}

HmmRef TrainRun::learned() const {
    return study_.status ? std::make_shared<const Hmm>(study_.starts[bestStart()].last().model) : nullptr;
}

} // namespace trellis::train_lab
