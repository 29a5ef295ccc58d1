#include "core/limits.h"
#include "ui/labs/train/run.h"
#include "ui/lesson/stopwatch.h"

namespace trellis::train_lab {
namespace {

int wholeOr(const Numbers& numbers, int otherwise) {
    return numbers.empty() ? otherwise : static_cast<int>(numbers.front());
}

/// Whether two setups lead through the same models, however far each goes.
bool trainAlike(const TrainSetup& a, const TrainSetup& b) {
    const auto inputs = [](const TrainSetup& s) {
        return std::tie(s.method, s.model, s.states, s.topology, s.family, s.init, s.boundaries, s.sequences, s.ending,
                        s.components, s.floor, s.seed);
    };
    return inputs(a) == inputs(b);
}

class Student {
public:
    Student(const TrainSetup& setup, const TrainRun* previous, const Job& job, const Publish& publish)
        : setup_(setup), job_(job), publish_(publish),
          known_(previous != nullptr && trainAlike(setup, previous->setup()) ? std::span(previous->study().starts)
                                                                             : std::span<const Training>()) {}

    Study work() && {
        study_.status = prepare().and_then([&] { return trainEveryStart(); });
        study_.seconds = stopwatch_.seconds();
        constexpr int fewCells = 300'000;
        if (study_.status && !job_.answerOnly && !job_.stop.stop_requested() &&
            std::int64_t{study_.corpus->starts.back()} * study_.start->states() <= fewCells)
            compare();
        study_.isComplete = true;
        return std::move(study_);
    }

private:
    [[nodiscard]] int states() const {
        return setup_.model.empty() ? wholeOr(setup_.states, 3) : setup_.model.front()->states();
    }
    [[nodiscard]] int starts() const { return 1 + (setup_.byHand() ? 0 : wholeOr(setup_.restarts, 0)); }
    [[nodiscard]] Random randomFor(int start) const {
        return Random(setup_.seed.empty() ? 0 : static_cast<std::uint64_t>(setup_.seed.front()), start);
    }

    /// The first few examples are drawn, and of long ones every few frames.
    void watch(Corpus& corpus) {
        constexpr int mostExamples = 12;
        const int cells = std::clamp(20'000 / states(), 100, 1200);
        const int examples = std::min(corpus.examples(), mostExamples);
        study_.frameStride = (corpus.starts[examples] - 1) / cells + 1;
        for (int example = 0; example < examples; ++example)
            for (int frame = corpus.starts[example]; frame < corpus.starts[example + 1]; frame += study_.frameStride)
                corpus.watched.push_back(frame);
    }

    Status prepare() {
        auto corpus = corpusOf(*setup_.sequences);
        TRELLIS_CHECK(corpus);
        watch(*corpus);
        study_.corpus = std::make_shared<const Corpus>(std::move(*corpus));
        study_.recipe = {.method = setup_.method,
                         .floor = study_.corpus->scale * (setup_.floor.empty() ? defaultFloor : setup_.floor.front()),
                         .components = wholeOr(setup_.components, 1)};
        if (!setup_.iterations.empty())
            study_.recipe.updates = wholeOr(setup_.iterations, 0);
        const double dimension = study_.corpus->frames->dimension();
        const double kept = 1.0 * states() * (states() + study_.recipe.components * dimension * dimension) *
                            study_.recipe.updates.value_or(mostUpdates) * starts();
        if (kept > limits::trainingNumbers)
            return fail("",
                        "the models of all these updates would hold {:.0f} million numbers, past the limit of {:.0f} "
                        "million; ask for fewer updates",
                        kept / 1e6, limits::trainingNumbers / 1e6);
        const auto start = setup_.model.empty() || setup_.byHand() ? madeStart() : Result<Hmm>(*setup_.model.front());
        TRELLIS_CHECK(start);
        study_.start = std::make_shared<const Hmm>(*start);
        study_.recipe.endRule = setup_.byHand() ? EndRule::exit : endRuleOf(setup_.ending, *start);
        if (study_.recipe.components > 1 && !setup_.byHand() &&
            !std::holds_alternative<GaussianOutputs>(start->outputs))
            return fail("", "only Gaussian outputs can grow into mixtures");
        return {};
    }

    [[nodiscard]] Result<Boundaries> boundaries() const {
        const Corpus& corpus = *study_.corpus;
        if (setup_.boundaries.empty())
            return evenBoundaries(corpus, states());
        if (sizeOf(setup_.boundaries) != corpus.examples() * (states() - 1))
            return fail("boundaries", "there must be {} for each of {}", states() - 1,
                        counted(corpus.examples(), "example"));
        const Boundaries given =
            Eigen::Map<const Boundaries>(setup_.boundaries.data(), corpus.examples(), states() - 1).array() + 1;
        return fitBoundaries(given, corpus) ? Result<Boundaries>(given)
                                            : fail("boundaries", "each state needs a frame of each example");
    }

    [[nodiscard]] Family family() const {
        if (!study_.corpus->frames->words.empty())
            return Family::discrete;
        if (setup_.model.empty())
            return setup_.family;
        const auto* gaussians = std::get_if<GaussianOutputs>(&setup_.model.front()->outputs);
        return gaussians != nullptr && gaussians->fullCovariance ? Family::full : Family::diagonal;
    }

    Result<Hmm> madeStart() {
        const Corpus& corpus = *study_.corpus;
        if (setup_.byHand() && family() == Family::discrete)
            return fail(
                "", "boundaries are tested in standard deviations, which symbols do not have; choose another method");
        const Topology topology = setup_.byHand() ? Topology::leftToRight : setup_.topology;
        auto flat = flatStart(corpus, states(), topology, family(), study_.recipe.floor);
        TRELLIS_CHECK(flat);
        if (!setup_.model.empty()) {
            flat->name = setup_.model.front()->name;
            flat->stateNames = setup_.model.front()->stateNames;
        }
        const Init init = setup_.byHand()                        ? Init::even
                          : setup_.init != Init::byTopology      ? setup_.init
                          : topology == Topology::fullyConnected ? Init::random
                                                                 : Init::even;
        Random random = randomFor(0);
        if (init != Init::even)
            return init == Init::flat ? *flat : randomStart(*flat, corpus, random);
        const auto split = boundaries();
        TRELLIS_CHECK(split);
        study_.split = *split;
        return splitStart(*flat, topology, corpus, *split, study_.recipe.floor);
    }

    /// Shows the work so far, now and then.
    void report(const Training& training, int start) {
        constexpr double pause = 0.2;
        const double updates = training.last().updates;
        if (job_.onProgress)
            job_.onProgress(
                (start + (study_.recipe.updates ? updates / *study_.recipe.updates : updates / (updates + 20))) /
                starts());
        if (!publish_ || stopwatch_.seconds() < published_ + pause)
            return;
        published_ = stopwatch_.seconds();
        Study partial = study_;
        if (start == 0)
            partial.starts = {training};
        publish_(std::make_shared<TrainRun>(setup_, std::move(partial)));
    }

    Status trainEveryStart() {
        const Corpus& corpus = *study_.corpus;
        for (int start = 0; start < starts(); ++start) {
            Random random = randomFor(start);
            const auto begun =
                start < sizeOf(known_)
                    ? known_[start]
                    : beginTraining(start == 0 ? *study_.start : randomStart(*study_.start, corpus, random),
                                    study_.split, corpus, study_.recipe, job_);
            if (job_.stop.stop_requested())
                return start > 0 ? Status() : fail("", "training was stopped before it began");
            TRELLIS_CHECK(begun);
            const auto training =
                train(*begun, corpus, study_.recipe, job_, [&](const Training& soFar) { report(soFar, start); });
            TRELLIS_CHECK(training);

            study_.starts.push_back(*training);
        }
        return {};
    }

    void compare() {
        for (const Method method : {Method::viterbi, Method::baumWelch}) {
            Recipe recipe = study_.recipe;
            recipe.method = method;
            const Training& own = study_.starts.front();
            const auto training =
                method == setup_.method
                    ? own
                    : beginTraining(own.iterations.front()->model, {}, *study_.corpus, recipe, job_)
                          .and_then([&](const Training& begun) { return train(begun, *study_.corpus, recipe, job_); });
            if (!training) {
                study_.hardAndSoft.clear();
                return;
            }
            study_.hardAndSoft.push_back(*training);
        }
    }

    const TrainSetup& setup_;
    const Job& job_;
    const Publish& publish_;
    std::span<const Training> known_;
    Stopwatch stopwatch_;
    double published_ = 0;
    Study study_;
};

} // namespace

Study study(const TrainSetup& setup, const TrainRun* previous, const Job& job, const Publish& publish) {
    return Student(setup, previous, job, publish).work();
}

} // namespace trellis::train_lab
