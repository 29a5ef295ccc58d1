#include "ui/labs/whistle/run.h"

#include "core/limits.h"
#include "core/parallel.h"
#include "ui/lesson/stopwatch.h"

#include <algorithm>

namespace trellis::whistle_lab {
namespace {

constexpr double usualShift = 3;

Analysis analyse(const Recording& recording, const Job& job) {
    Analysis analysis{spectrogramOf(recording, job)};
    if (job.stop.stop_requested())
        analysis.spectrogram.decibels.setZero();
    const FloatMatrix& decibels = analysis.spectrogram.decibels;
    std::vector<float> sample;
    for (int k = 0; k < decibels.size(); k += 1 + decibels.size() / 20'000)
        sample.push_back(decibels.data()[k]);
    std::ranges::sort(sample);
    const double background = sample[sample.size() * 3 / 10];
    analysis.decibels = {background, std::max<double>(background + 45, sample[sample.size() * 999 / 1000])};
    analysis.tones = tonesOf(analysis.spectrogram, job);
    if (!job.stop.stop_requested())
        analysis.found = findWhistles(analysis.tones);
    return analysis;
}

Whistle whistleOf(TimeSpan span, Series contour) {
    Series deltas = deltasOf(contour);
    return {span, std::make_shared<const Series>(std::move(contour)),
            std::make_shared<const Series>(std::move(deltas))};
}

/// Over both lengths, so that short whistles are not near everything.
double whistleDistance(const SeriesRef& x, const SeriesRef& y) {
    return distanceOf(CostTable({x, y}).total(), Cost::squared, x->frames() + y->frames());
}

} // namespace

WhistleRun::WhistleRun(WhistleSetup setup, const WhistleRun* previous, const Job& job) : setup_(std::move(setup)) {
    const Stopwatch stopwatch;
    if (previous != nullptr && previous->setup_.recording != setup_.recording)
        previous = nullptr;
    analysis_ = previous != nullptr ? previous->analysis_ : std::make_shared<Analysis>(analyse(*setup_.recording, job));
    const auto marked = spans();
    if (!marked)
        status_ = fail(marked.error());
    const std::vector<Whistle> none;
    const std::vector<Whistle>& traced = previous != nullptr ? previous->whistles_ : none;
    for (const TimeSpan span : marked.value_or(std::vector<TimeSpan>())) {
        const auto known = std::ranges::find(traced, span, &Whistle::span);
        whistles_.push_back(
            known != traced.end() ? *known : whistleOf(span, seriesOf(traceContour(analysis_->tones, span), "kHz")));
    }
    if (status_ && std::ranges::any_of(setup_.selected, [&](int w) { return w < 0 || w >= sizeOf(whistles_); }))
        status_ = fail("the selection", "there {} only {}", whistles_.size() == 1 ? "is" : "are",
                       counted(sizeOf(whistles_), "whistle"));
    selected_ = setup_.selected.empty() || !status_ ? 0 : setup_.selected.front();
    compare(previous, job);
    seconds_ = stopwatch.seconds();

    timeline_.add({"spectrogram", 0, "Recording", "Spectrogram"});
    if (!whistles_.empty()) {
        transpose();
        timeline_.add({"contour", 0, "Contour", "Trace"});
        timeline_.add({"deltas", 0, "Contour", "Delta frequency", whistles_[selected_].deltas->frames()});
        timeline_.add({"ranking", 0, "Ranking", "Ranking", ranking_.empty() ? 0 : 1});
    }
    timeline_.markSolved();
    timeline_.add({"pitch", 0, "Pitch", "Pitch", whistles_.empty() ? 0 : 1});
}

Result<std::vector<TimeSpan>> WhistleRun::spans() const {
    std::vector<TimeSpan> spans;
    if (setup_.spans.empty()) {
        // A steady hum can pass for a whistle as long as the recording.
        std::ranges::copy_if(analysis_->found, std::back_inserter(spans),
                             [](TimeSpan s) { return s.end - s.start <= limits::whistleSeconds; });
        if (sizeOf(spans) > limits::whistles)
            return fail("", "{} whistles were found, past the limit of {}; open a part of the recording", spans.size(),
                        limits::whistles);
    }
    if (setup_.spans.size() % 2 != 0)
        return fail("the whistles", "each needs a start and an end, but there are {} times", setup_.spans.size());
    for (int k = 0; k < sizeOf(setup_.spans); k += 2) {
        const TimeSpan span{setup_.spans[k], setup_.spans[k + 1]};
        if (span.start >= span.end || span.end > setup_.recording->seconds() + 0.01 ||
            span.end - span.start > limits::whistleSeconds)
            return fail(fmt::format("whistle {}", k / 2 + 1),
                        "{} to {} s is not a stretch of at most {} s within the recording's {:.2f} s", span.start,
                        span.end, limits::whistleSeconds, setup_.recording->seconds());
        spans.push_back(span);
    }
    return spans;
}

const SeriesRef& WhistleRun::featuresOf(int whistle) const {
    return setup_.compared == Compared::deltas ? whistles_[whistle].deltas : whistles_[whistle].contour;
}

void WhistleRun::compare(const WhistleRun* previous, const Job& job) {
    const int count = sizeOf(whistles_);
    const auto isUnchanged = [&](int w) {
        return previous != nullptr && w < sizeOf(previous->whistles_) && previous->featuresOf(w) == featuresOf(w);
    };
    distances_ = Matrix::Zero(count, count);
    parallelFor(count, job.threads, [&](int a) {
        for (int b = a + 1; b < count && !job.stop.stop_requested(); ++b)
            distances_(a, b) = distances_(b, a) = isUnchanged(a) && isUnchanged(b)
                                                      ? previous->distance(a, b)
                                                      : whistleDistance(featuresOf(a), featuresOf(b));
    });
    for (int other = 0; other < count; ++other)
        if (other != selected_)
            ranking_.push_back(other);
    std::ranges::stable_sort(ranking_, {}, [&](int other) { return distance(selected_, other); });
}

void WhistleRun::transpose() {
    const Whistle& original = whistles_[selected_];
    Transposition& t = transposition_;
    t.kilohertz = setup_.shift.empty() ? usualShift : setup_.shift.front();
    t.copy = whistleOf(original.span, {original.contour->values.array() + t.kilohertz});
    t.frequencyDistance = whistleDistance(original.contour, t.copy.contour);
    t.deltaDistance = whistleDistance(original.deltas, t.copy.deltas);
    double least = t.frequencyDistance;
    for (const int other : ranking_) {
        if (const double found = whistleDistance(original.contour, whistles_[other].contour); found < least) {
            least = found;
            t.nearerByFrequency = other;
        }
    }
}

int WhistleRun::rival() const {
    return status_ && setup_.selected.size() > 1 && setup_.selected[1] != selected_ ? setup_.selected[1]
                                                                                    : ranking_.front();
}

std::pair<int, int> WhistleRun::closestPair() const {
    std::pair closest{0, 1};
    for (int a = 0; a < distances_.rows(); ++a)
        for (int b = a + 1; b < distances_.cols(); ++b)
            if (distance(a, b) < distance(closest.first, closest.second))
                closest = {a, b};
    return closest;
}

std::string describe(const Recording& recording) {
    return fmt::format("{}: {:.2f} s at {:g} kHz", recording.name, recording.seconds(), recording.rate / 1000);
}

} // namespace trellis::whistle_lab
