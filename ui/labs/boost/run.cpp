#include "ui/labs/boost/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/stopwatch.h"

#include <ranges>

namespace trellis::boost_lab {
namespace {

constexpr int mostEnsembles = 1000;

/// The paper's: chains with a diagonal Gaussian in each state, before boosting and after.
constexpr WordRecipe plainRecipe{.topology = Topology::leftToRight, .framesPerState = 4, .fullCovariance = false};

} // namespace

const Lab& BoostSetup::lab() const {
    return boost_lab::lab();
}

FeatureSets BoostSetup::featureSets() const {
    return features.indices.empty() && train->kind == Collection::Kind::signs
               ? FeatureSets{FeatureSet::ground, FeatureSet::velocity}
               : RecordedSetup::featureSets();
}

std::vector<Field> BoostSetup::fields() {
    std::vector<Field> all = RecordedSetup::fields();
    all.insert(all.end(), {Field{.key = "noise",
                                 .option = "noise",
                                 .label = "Noise features",
                                 .help = "How many features of pure noise are added.",
                                 .numbers = {.low = 0, .high = 400, .whole = true, .ifNone = "0"}}
                               .bound(noise),
                           Field{.key = "rounds",
                                 .option = "rounds",
                                 .label = "Rounds of boosting",
                                 .help = "The stumps in each state's ensemble.",
                                 .numbers = {.low = 1, .high = 200, .whole = true, .ifNone = "6"}}
                               .bound(rounds),
                           Field{.key = "states",
                                 .option = "states",
                                 .label = "States",
                                 .help = "Of each word.",
                                 .numbers = {.low = 1, .high = 20, .whole = true, .ifNone = "3"}}
                               .bound(states),
                           seedField(seed)});
    return all;
}

RunRef BoostSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<BoostRun>(*this, dynamic_cast<const BoostRun*>(previous.get()), job);
}

Status BoostRun::boostFolds(const Job& job) {
    const int states = wholeOr(setup_.states, constantStates);
    Random random(seedOf(setup_.seed));
    for (Fold fold : std::views::reverse(data_->folds)) {
        for (Examples* words : {&fold.train.words, &fold.test.words})
            *words = withNoise(std::move(*words), noise_, random);
        train_ = fold.train.words;
        const auto errorsOf = [&](const Recognition& heard) {
            return sizeOf(fold.test.words) - heard.correct(fold.test.words, heard.guesses);
        };
        const Recognition plain =
            recognise(fold, plainRecipe, Selector::constant, states, 1, {.stop = job.stop, .threads = job.threads});
        if (sizeOf(plain.vocabulary.words) * states > mostEnsembles)
            return fail("", "boosting takes {} states at most, over all words", mostEnsembles);
        if (!job.stop.stop_requested())
            boosting_ = boostStates(plain.vocabulary, train_, rounds_, job);
        if (job.stop.stop_requested())
            return fail("", "it was stopped");
        plain_ = plain.vocabulary;
        for (Examples* words : {&fold.train.words, &fold.test.words})
            *words = boosting_.mapped(std::move(*words), job);
        plainErrors_ += errorsOf(plain);
        boostedErrors_ +=
            errorsOf(recognise(fold, plainRecipe, Selector::constant, states, 1, {.threads = job.threads}));
        total_ += sizeOf(fold.test.words);
    }
    return {};
}

BoostRun::BoostRun(BoostSetup setup, const BoostRun* previous, const Job& job)
    : setup_(std::move(setup)), rounds_(wholeOr(setup_.rounds, 6)), noise_(wholeOr(setup_.noise, 0)) {
    const Stopwatch stopwatch;
    const Status done = recordingsOf(setup_, setup_.featureSets(), previous != nullptr ? previous->data_ : nullptr, job)
                            .and_then([&](RecordingsRef data) {
                                data_ = std::move(data);
                                return boostFolds(job);
                            });
    if (!done) {
        refuse(done.error(), setup_);
        return;
    }
    seconds_ = stopwatch.seconds();
    corpus_ = corpusOf(train_).value();
    gains_ = boosting_.reliance(corpus_.frames->dimension());
    addPhase({"plain", 0, "Plain", "Train as usual"});
    addPhase({"align", 0, "Align", "Frames to states"});
    addPhase({"round", 0, "Boost", "One state against the others", rounds_});
    addPhase({"choices", 0, "Boost", "What each state chose"});
    addPhase({"map", 0, "Map", "The new features"});
    addPhase({"result", 0, "Retrain", "Train again"});
    markSolved();
}

std::string BoostRun::nameOf(int ensemble) const {
    return fmt::format("{} S{}", plain_.words[boosting_.ensembles[ensemble].model],
                       boosting_.ensembles[ensemble].state + 1);
}

int BoostRun::chosen(const View& view) const {
    const auto state = view.options.find("state");
    for (int k = 0; state != view.options.end() && k < sizeOf(boosting_.ensembles); ++k)
        if (nameOf(k) == state->second)
            return k;
    return 0;
}

Dials BoostRun::dials() const {
    return {{.key = "noise", .name = "noise features", .value = 1.0 * noise_, .range = {0, 300}, .whole = true},
            {.key = "rounds", .name = "rounds", .value = 1.0 * rounds_, .range = {1, 40}, .whole = true}};
}

Affordance BoostRun::afford(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "dial")
        return dialAffordance(dials()[tag.a]);
    return {.tip = tag.kind == "ensemble" ? "Boost " + nameOf(tag.a) + " against the others, round by round." : ""};
}

Result<Change> BoostRun::change(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "dial")
        return turned(setup_, dials()[tag.a], gesture);
    if (tag.kind == "ensemble" || tag.kind == "states from")
        return Change{.cursor = Cursor{tag.kind == "ensemble" ? "round" : "choices"},
                      .options = {{"state", nameOf(tag.a)}}};
    return tag.kind == "round" ? Change{.cursor = Cursor{"round", 0, tag.a}} : Change();
}

std::vector<Text> BoostRun::conventions(const View& /*view*/) const {
    return {Text(data_->judgedOn()).tagged({"hold_out"}),
            fmt::format("{} and {} of noise", counted(data_->dimension(), "feature"), noise_),
            "chains, diagonal Gaussians", counted(rounds_, "stump") + " a state"};
}

std::string BoostRun::summary() const {
    return fmt::format("Read     {}; and {} of noise\nErrors on {}:\nPlain    {}\nBoosted  {}\n", data_->description(),
                       noise_, data_->judgedOn(), outOf(plainErrors_, total_), outOf(boostedErrors_, total_));
}

Json BoostRun::report() const {
    Json json{{"plain_errors", plainErrors_},
              {"boosted_errors", boostedErrors_},
              {"total", total_},
              {"judged_on", data_->judgedOn()},
              {"compute_seconds", seconds_}};
    for (int k = 0; k < sizeOf(boosting_.ensembles); ++k) {
        Json& chosen = json["chosen"][nameOf(k)] = Json::array();
        for (const Stump& stump : boosting_.ensembles[k].stumps)
            chosen.push_back(corpus_.frames->columns[stump.feature]);
    }
    return json;
}

std::vector<DataTable> BoostRun::tables() const {
    return {{"", "reliance", corpus_.frames->columns, gains_.rows(),
             [this](int row) { return std::vector(gains_.row(row).begin(), gains_.row(row).end()); }}};
}

const Lab& lab() {
    static const Lab boost{.name = "boost",
                           .title = "boosting",
                           .summary = "Segmentally boosted HMMs: let each state choose its features, and train again",
                           .emptySetup = [] { return std::make_shared<BoostSetup>(); },
                           .options = {signFolderOption()},
                           .readOptions = readSignOption,
                           .misuse = misuseOfRecordings,
                           .open =
                               [](const std::vector<std::string>& paths, const Setup* current) {
                                   return dynamic_cast<const BoostSetup*>(current) != nullptr
                                              ? openRecordings(paths, current, lab())
                                              : std::nullopt;
                               }};
    return boost;
}

} // namespace trellis::boost_lab
