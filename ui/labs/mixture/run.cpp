#include "ui/labs/mixture/run.h"

#include "core/formats/number.h"
#include "core/formats/series_file.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/stopwatch.h"

namespace trellis::mixture_lab {

RunRef MixtureSetup::solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const {
    const auto* before = dynamic_cast<const MixtureRun*>(previous.get());
    if (publish && before != nullptr && before->isRestartedBy(*this))
        publish(std::make_shared<const MixtureRun>(*this, before, job, Depth::start));
    const auto first = std::make_shared<const MixtureRun>(*this, before, job, publish ? Depth::fit : Depth::heldOut);
    if (first->isWhole() || !publish)
        return first;
    publish(first);
    return std::make_shared<const MixtureRun>(*this, first.get(), job, Depth::heldOut);
}

bool MixtureRun::isRestartedBy(const MixtureSetup& other) const {
    constexpr int manyPoints = 1000;
    return setup_.points && setup_.points == other.points && setup_.points->frames() > manyPoints &&
           !other.start.empty() && other.start != setup_.start;
}

Status MixtureRun::makeChapters(const MixtureRun* previous, const Job& job, Depth depth) {
    if (setup_.points && setup_.points->dimension() > 2)
        return fail("the points", "they have {} dimensions, and one or two can be drawn; choose with --columns",
                    setup_.points->dimension());
    if (setup_.points && sizeOf(setup_.start) % setup_.points->dimension() != 0)
        return fail("the means", "each needs an x and a y, but there are {} numbers", setup_.start.size());
    if (setup_.points || (setup_.classes.empty() && setup_.model.empty()))
        fit_ = std::make_unique<FitChapter>(setup_, previous != nullptr ? previous->fit_.get() : nullptr, job, depth);
    if (!setup_.classes.empty())
        TRELLIS_CHECK(setup_.twoClasses().map(
            [&](const auto& classes) { boundary_ = std::make_unique<BoundaryChapter>(setup_, classes); }));
    if (!setup_.model.empty())
        TRELLIS_CHECK(PartsChapter::make(setup_).map(
            [&](PartsChapter chapter) { parts_ = std::make_unique<PartsChapter>(std::move(chapter)); }));
    return {};
}

MixtureRun::MixtureRun(MixtureSetup setup, const MixtureRun* previous, const Job& job, Depth depth)
    : setup_(std::move(setup)) {
    const Stopwatch stopwatch;
    if (const Status made = makeChapters(previous, job, depth); !made) {
        refuse(made.error(), setup_);
        return;
    }
    if (fit_) {
        if (depth == Depth::heldOut && !fit_->isValidated())
            fit_->validate(job);
        addPhase({"start", 0, "Fit", "The start", fit_->updates() > 0 ? 1 : 0});
        addPhase(inRows({"em", 0, "Fit", "EM"}, std::max(0, fit_->updates()), 2));
        addPhase({"fit", 0, "Fit", "The fit"});
        markSolved();
        addPhase({"held out", 0, "Held out", "How many Gaussians?", fit_->sizesTried()});
    }
    if (boundary_) {
        addPhase({"boundary", 0, "Boundary", "From densities to a decision", 3});
        markSolved();
    }
    if (parts_) {
        addPhase({"parts", 0, "Distributions", "Component by component", parts_->steps()});
        markSolved();
    }
    seconds_ = stopwatch.seconds();
}

Frame MixtureRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    return phase == "boundary"   ? boundary_->page(view)
           : phase == "parts"    ? parts_->page(view)
           : phase == "held out" ? fit_->heldOutPage(view)
                                 : fit_->emPage(view);
}

Affordance MixtureRun::afford(const View& view, const Tag& tag) const {
    return view.cursor.phase == "boundary" ? boundary_->afford(tag)
           : view.cursor.phase == "parts"  ? Affordance()
                                           : fit_->afford(tag);
}

Result<Change> MixtureRun::change(const View& view, const Gesture& gesture) const {
    return view.cursor.phase == "boundary" ? boundary_->change(gesture)
           : view.cursor.phase == "parts"  ? parts_->change(gesture.tag)
                                           : fit_->change(gesture);
}

std::vector<Text> MixtureRun::conventions(const View& view) const {
    if (view.cursor.phase == "parts")
        return {fmt::format("n = {}, T = {}", counted(setup_.model.front()->states(), "state"),
                            counted(setup_.observations->frames(), "frame")),
                fmt::format("given: X = {}, with their best path", excerpt(seriesText(*setup_.observations))),
                "subscripts are frames", "no exit"};
    if (view.cursor.phase == "boundary")
        return {Text(setup_.covariances == Covariances::shared ? "one shared covariance" : "a covariance each")
                    .tagged({"covariances"}),
                "ellipses at 2σ"};
    std::vector<Text> list{setup_.points ? counted(setup_.points->frames(), "point") : "no points",
                           "no width under 1% of the data's"};
    if (setup_.points && setup_.points->dimension() == 2)
        list.insert(list.begin() + 1, {"full covariances", "ellipses at 2σ"});
    return list;
}

std::string MixtureRun::summary() const {
    return (fit_ ? fit_->summary() : "") + (boundary_ ? boundary_->summary() : "") + (parts_ ? parts_->summary() : "");
}

Json MixtureRun::report() const {
    Json json{{"compute_seconds", seconds_}};
    for (const Json& part :
         {fit_ ? fit_->report() : Json(), boundary_ ? boundary_->report() : Json(), parts_ ? parts_->report() : Json()})
        if (part.is_object())
            json.update(part);
    return json;
}

std::vector<DataTable> MixtureRun::tables() const {
    return fit_ && setup_.points ? std::vector{fit_->table()} : std::vector<DataTable>();
}

Status MixtureRun::forEachSubject(const Claim& /*claim*/, const SubjectVisitor& visit) const {
    if (boundary_)
        visit(boundary_->subject());
    return {};
}

} // namespace trellis::mixture_lab
