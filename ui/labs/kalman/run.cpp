#include "ui/labs/kalman/run.h"

#include "core/check/continuous_answers.h"
#include "core/formats/files.h"
#include "core/formats/kalman_file.h"
#include "core/formats/language_file.h"
#include "core/formats/number.h"
#include "core/limits.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/stopwatch.h"

#include <fmt/ranges.h>

namespace trellis::kalman_lab {
namespace {

constexpr int usualParticles = 300;

SeriesHints hintsFor(const PassageRef& model) {
    const auto read = parseKalmanModel(textOf(model));
    return {.dimension = read ? read->observation.rows() : 0, .allowsGaps = true};
}

std::optional<Result<Opened>> openTrack(const std::vector<std::string>& paths, const Setup* current) {
    const auto* open = dynamic_cast<const KalmanSetup*>(current);
    const auto model = std::ranges::find_if(paths, isKalmanFile);
    const auto data =
        std::ranges::find_if(paths, [](const std::string& path) { return endingOf(path) != "json" && isFile(path); });
    if (paths.size() > 2 || (model == paths.end() && (open == nullptr || paths.size() > 1 || data == paths.end())))
        return std::nullopt;
    const auto setup = open != nullptr ? std::make_shared<KalmanSetup>(*open) : std::make_shared<KalmanSetup>();
    if (model != paths.end()) {
        TRELLIS_CHECK(parseFile(*model, parseKalmanModel));
        TRELLIS_CHECK(readPassage(*model).map([&](PassageRef text) { setup->model = std::move(text); }));
        setup->processScale = setup->observationScale = {};
    }
    const SeriesHints hints = hintsFor(setup->model);
    if (data != paths.end())
        TRELLIS_CHECK(readSeriesFile(*data, hints).map([&](Series read) {
            setup->observations = std::make_shared<const Series>(std::move(read));
        }));
    if (setup->observations && setup->observations->dimension() == hints.dimension)
        return Opened{setup, open != nullptr};
    setup->observations = std::make_shared<const Series>(Series{Matrix::Constant(10, hints.dimension, notGiven)});
    return Opened{setup, false,
                  "There are no observations yet, so the belief only spreads. Drop a file of them on the window, or "
                  "type them under Editors."};
}

DataTable tableOf(const char* name, const Matrix& values, int size) {
    std::vector<std::string> header(values.cols());
    for (int k = 0; k < sizeOf(header); ++k)
        header[k] =
            sizeOf(header) == size ? fmt::format("x{}", k + 1) : fmt::format("x{} x{}", k / size + 1, k % size + 1);
    return {"", name, header, values.rows(),
            [&values](int row) { return std::vector(values.row(row).begin(), values.row(row).end()); }};
}

} // namespace

const Lab& KalmanSetup::lab() const {
    return kalman_lab::lab();
}

std::vector<Field> KalmanSetup::fields() {
    const NumberRules factor{.low = 0, .high = 1e9, .ifNone = "1"};
    return {
        Field{.key = "model", .option = "model", .label = "Model", .help = "A Kalman model file.", .lines = 9}.bound(
            model),
        Field{.key = "observations",
              .option = "observations",
              .label = "Observations (NaN is missing)",
              .help = "The sequence: a file, or the values themselves. NaN or an empty cell is missing.",
              .hints = hintsFor(model)}
            .bound(observations),
        Field{.key = "process_scale",
              .option = "process-scale",
              .help = "Multiplies the model's process noise.",
              .numbers = factor}
            .bound(processScale),
        Field{.key = "observation_scale",
              .option = "observation-scale",
              .help = "Multiplies the model's observation noise.",
              .numbers = factor}
            .bound(observationScale),
        Field{.key = "particles",
              .option = "particles",
              .help = "How many, in the case with two peaks.",
              .numbers = {.low = 1, .high = 1e5, .whole = true}}
            .bound(particles),
        seedField(seed)};
}

RunRef KalmanSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<KalmanRun>(*this, dynamic_cast<const KalmanRun*>(previous.get()), job);
}

PeaksStudy::PeaksStudy(int count, std::uint64_t seed)
    : random(seed), world(frames, random), places(Vector::LinSpaced(241, -reach, reach)),
      exact(world.densities(places)) {
    particleFilter(world.world(), frames, count, random, [&](const Matrix& all, const Vector& shares) {
        particles.emplace_back(all.col(0));
        weights.push_back(shares);
    });
}

Status KalmanRun::filter(const Job& job) {
    TRELLIS_CHECK(
        within(setup_.model->source.empty() ? "the model" : setup_.model->source, parseKalmanModel(setup_.model->text))
            .map([&](KalmanModel read) { model_ = std::move(read); }));
    if (observed().cols() != model_.observation.rows())
        return fail("", "the model observes {} a frame, but the observations have {}",
                    counted(model_.observation.rows(), "value"), observed().cols());
    if (2.0 * observed().rows() * model_.size() * model_.size() > limits::trellisCells)
        return fail("", "the covariances of all these frames are past the limit of {} numbers",
                    limits::trellisCells / 2);
    model_.processNoise *= numberOr(setup_.processScale, 1);
    model_.observationNoise *= numberOr(setup_.observationScale, 1);
    TRELLIS_CHECK(
        kalmanFilter(model_, observed(), job).map([&](Filtered filtered) { filtered_ = std::move(filtered); }));
    if (!job.stop.stop_requested())
        smoothed_ = kalmanSmoother(model_, filtered_, job);
    return job.stop.stop_requested() ? fail("", "it was stopped") : Status();
}

void KalmanRun::measureParticles() {
    constexpr int mostFrames = 12;
    constexpr int largestState = 8;
    Random random(seedOf(setup_.seed));
    const int frames = std::min(mostFrames, observed().rows());
    for (const int count : std::span(particleCounts).first(model_.size() <= largestState ? particleCounts.size() : 0)) {
        double squares = 0;
        int t = 0;
        particleFilter(worldOf(model_, observed()), frames, count, random,
                       [&](const Matrix& particles, const Vector& weights) {
                           const Gaussian exact = filtered_.beliefs[t++];
                           squares += std::pow(weights.dot(particles.col(0)) - exact.mean[0], 2) /
                                      std::max(exact.covariance(0, 0), 1e-300);
                       });
        particleErrors_.push_back(std::sqrt(squares / frames));
    }
}

KalmanRun::KalmanRun(KalmanSetup setup, const KalmanRun* previous, const Job& job) : setup_(std::move(setup)) {
    const Stopwatch stopwatch;
    if (const Status filtered = filter(job); !filtered) {
        refuse(filtered.error(), setup_);
        return;
    }
    seconds_ = stopwatch.seconds();
    addPhase(inRows({"filter", 0, "Filter", "Predict, weigh, normalise"}, observed().rows(), 3));
    markSolved();
    addPhase({"smooth", 0, "Smoother", "Back from the end", observed().rows()});
    if (job.answerOnly)
        return;
    measureParticles();
    const bool samePeaks = previous != nullptr && previous->peaks_ && previous->setup_.particles == setup_.particles &&
                           previous->setup_.seed == setup_.seed;
    peaks_ = samePeaks
                 ? previous->peaks_
                 : std::make_shared<const PeaksStudy>(wholeOr(setup_.particles, usualParticles), seedOf(setup_.seed));
    addPhase({"converge", 0, "Particles", "On this model", particleErrors_.empty() ? 0 : 1});
    addPhase({"peaks", 0, "Particles", "Two peaks", PeaksStudy::frames});
}

Dials KalmanRun::dials() const {
    return {{"process_scale", "process noise ×", numberOr(setup_.processScale, 1), {0.01, 100}, true},
            {"observation_scale", "observation noise ×", numberOr(setup_.observationScale, 1), {0.01, 100}, true},
            {"particles", "particles", numberOr(setup_.particles, usualParticles), {5, 5000}, true, true}};
}

Frame KalmanRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    return phase == "peaks"      ? peaksPage(view)
           : phase == "converge" ? convergencePage(view)
           : view.blank          ? blankPage(view)
           : phase == "filter"   ? filterPage(view)
                                 : smoothPage(view);
}

Affordance KalmanRun::afford(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "dial")
        return dialAffordance(dials()[tag.a]);
    if (tag.kind == "seen")
        return {.grip = isPlane() ? Affordance::Grip::free : Affordance::Grip::vertical,
                .tip = fmt::format("The observation at frame {}. Drag it, or delete it.", tag.a + 1),
                .removal = "Make it missing"};
    return tag.kind == "gap" ? Affordance{isPlane() ? Affordance::Grip::free : Affordance::Grip::vertical,
                                          "This observation is missing. Drag here to give one."}
                             : Affordance();
}

Result<Change> KalmanRun::change(const View& /*view*/, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "dial")
        return turned(setup_, dials()[tag.a], gesture);
    if (tag.kind != "seen" && tag.kind != "gap")
        return Change();
    if (gesture.kind == Gesture::Kind::click)
        return Change{.cursor = Cursor{"filter", 0, tag.a, 2}};
    Series series = *setup_.observations;
    auto row = series.values.row(tag.a);
    const Vector expected = model_.observation * filtered_.beliefs[tag.a].mean;
    for (int k = 0; k < std::min(2, row.size()); ++k)
        row[k] = snapped((std::isnan(row[k]) ? expected[k] : row[k]) +
                             (isPlane() && k == 0 ? gesture.moved.x : gesture.moved.y),
                         dragStep({0, 5 * std::sqrt(model_.observationNoise(k, k)) + 1e-9}));
    if (gesture.kind == Gesture::Kind::remove)
        row.setConstant(notGiven);
    return Change{withValue(setup_, "observations", std::make_shared<const Series>(std::move(series))),
                  "change an observation"};
}

std::vector<Text> KalmanRun::conventions(const View& view) const {
    if (view.cursor.phase == "peaks")
        return {"a synthetic hand, likelier to move right", "the sensor gives only its distance from 0",
                "drawn again at every frame"};
    return {"a state of " + counted(model_.size(), "number") + ", drawn as it would be observed",
            isPlane() ? "ellipses at 2σ" : "bands at 2σ", "the initial belief is about frame 1"};
}

std::string KalmanRun::summary() const {
    constexpr int mostListed = 40;
    std::string text =
        fmt::format("Observations  {}; {} missing\nln P          {:.6f}\n\nFrame  Filtered mean; standard deviations\n",
                    setup_.observations->description(), observed().array().isNaN().count(), filtered_.logLikelihood);
    for (int t = 0; t < observed().rows(); ++t) {
        if (t == mostListed / 2 && observed().rows() > mostListed) {
            text += "    …\n";
            t = observed().rows() - mostListed / 2;
        }
        const Gaussian belief = filtered_.beliefs[t];
        text += fmt::format("{:>5}  {:.6g};  {:.4g}\n", t + 1, fmt::join(belief.mean, " "),
                            fmt::join(Vector(belief.covariance.diagonal().cwiseSqrt()), " "));
    }
    return text;
}

Json KalmanRun::report() const {
    const auto covariancesOf = [&](const Beliefs& beliefs) {
        Json list = Json::array();
        for (int t = 0; t < observed().rows(); ++t)
            list.push_back(toJson(beliefs[t].covariance));
        return list;
    };
    Json json{{"observations", setup_.observations->description()},
              {"log_likelihood", filtered_.logLikelihood},
              {"compute_seconds", seconds_}};
    json["means"] = toJson(filtered_.beliefs.means());
    json["covariances"] = covariancesOf(filtered_.beliefs);
    json["smoothed_means"] = toJson(smoothed_.means());
    json["smoothed_covariances"] = covariancesOf(smoothed_);
    return json;
}

std::vector<DataTable> KalmanRun::tables() const {
    return {tableOf("means", filtered_.beliefs.means(), model_.size()),
            tableOf("covariances", filtered_.beliefs.covariances(), model_.size()),
            tableOf("smoothed_means", smoothed_.means(), model_.size()),
            tableOf("smoothed_covariances", smoothed_.covariances(), model_.size())};
}

Status KalmanRun::forEachSubject(const Claim& claim, const SubjectVisitor& visit) const {
    const std::vector<std::string_view> about = wordsIn(claim.about);
    const auto place = [&](std::size_t k, int usual) {
        return k < about.size() ? parseNumber(about[k]).value_or(0) : usual;
    };
    const double frame = place(1, observed().rows());
    const double part = place(2, 1);
    if (frame < 1 || frame > observed().rows() || part < 1 || part > model_.size() ||
        (!about.empty() && about[0] != "mean" && about[0] != "variance"))
        return fail("", "say what it is about as “mean FRAME PART” or “variance FRAME PART”, within {} and {}",
                    counted(observed().rows(), "frame"), counted(model_.size(), "part"));
    for (const bool ofVariance : {false, true})
        if ((about.empty() || ofVariance == (about[0] == "variance")) &&
            !visit(
                {answersTo(model_, observed(), static_cast<int>(frame) - 1, static_cast<int>(part) - 1, ofVariance)}))
            return {};
    if (about.empty())
        visit({answersOf("the likelihood", true, kalmanFilter(model_, observed()).value().logLikelihood, {})});
    return {};
}

const Lab& lab() {
    static const Lab kalman{
        .name = "kalman",
        .title = "Kalman",
        .summary = "Track a continuous state with a Kalman filter and smoother",
        .emptySetup = [] { return std::make_shared<KalmanSetup>(); },
        .readOptions =
            [](Setup&, Arguments& arguments) {
                return arguments.contains("model") && !arguments["model"].back().starts_with('{')
                           ? parseFile(arguments["model"].back(), parseKalmanModel).map([](const KalmanModel&) {})
                           : Status();
            },
        .misuse =
            [](const Arguments& arguments, bool fresh) {
                return fresh && arguments.count("model") + arguments.count("observations") < 2
                           ? "give --model FILE and --observations"
                           : "";
            },
        .open = openTrack};
    return kalman;
}

} // namespace trellis::kalman_lab
