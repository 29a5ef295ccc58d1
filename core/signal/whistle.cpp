#include "core/signal/whistle.h"

#include "core/parallel.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace trellis {
namespace {

constexpr double lowestHertz = 1500;
constexpr int neighbourBins = 12;       ///< to each side, for the median that a tone stands above
constexpr float noiseDecibels = 6;      ///< noise alone often stands out this much
constexpr float mostDecibels = 20;      ///< beyond this a louder tone is no surer
constexpr float toneDecibels = 12.5;    ///< the mean along a track that counts as a tone
constexpr int toneFrames = 7;           ///< the length of that track
constexpr float drowningDecibels = 10;  ///< a frame this much louder than a quiet one may hide a tone
constexpr double longestSilence = 0.08; ///< within one whistle, in seconds
constexpr double longestDrowning = 0.4;
constexpr double shortestWhistle = 0.12;
constexpr double steepestSweep = 240e3; ///< Hz a second
constexpr double usualSweep = 40e3;     ///< costs as much as a decibel in each frame

float quantileOf(std::span<float> values, double share) {
    const auto place = values.begin() + static_cast<int>(share * sizeOf(values));
    std::ranges::nth_element(values, place);
    return *place;
}

int steepestJump(const Spectrogram& spectrogram) {
    return std::max(1, static_cast<int>(std::ceil(steepestSweep * spectrogram.frameSeconds / spectrogram.binHertz)));
}

/// One frame of the best tracks: next(f) = max over jumps of [scores(f − jump) − penalty · jump²].
Eigen::ArrayXf afterBestJumps(const Eigen::ArrayXf& scores, const Spectrogram& spectrogram) {
    const auto unit = static_cast<float>(spectrogram.binHertz / (usualSweep * spectrogram.frameSeconds));
    Eigen::ArrayXf next = scores;
    for (int jump = 1; jump <= std::min(steepestJump(spectrogram), scores.size() - 1); ++jump) {
        const int kept = scores.size() - jump;
        const float penalty = std::pow(unit * static_cast<float>(jump), 2.0F);
        next.tail(kept) = next.tail(kept).max(scores.head(kept) - penalty);
        next.head(kept) = next.head(kept).max(scores.tail(kept) - penalty);
    }
    return next;
}

/// Whether each frame lies on a short track that stands out all along.
std::vector<bool> tonalFrames(const Tones& tones) {
    const Spectrogram& prominence = tones.prominence;
    const auto row = [&](int frame) -> Eigen::ArrayXf {
        return prominence.decibels.row(frame)
            .tail(prominence.bins() - tones.lowestBin)
            .transpose()
            .array()
            .min(mostDecibels);
    };
    std::vector<bool> tonal(prominence.frames());
    for (int first = 0; first + toneFrames <= prominence.frames(); first += 2) {
        Eigen::ArrayXf scores = row(first);
        for (int k = 1; k < toneFrames; ++k)
            scores = afterBestJumps(scores, prominence) + row(first + k);
        if (scores.maxCoeff() > toneDecibels * toneFrames)
            std::fill_n(tonal.begin() + first + 2, toneFrames - 4, true);
    }
    return tonal;
}

/// How well each frequency does as a frame's fundamental. Harmonics count for less than the fundamental itself, so
/// that neither twice nor half the true pitch does as well.
Eigen::ArrayXf salienceOf(const Tones& tones, int frame) {
    const int bins = tones.prominence.bins();
    const Eigen::ArrayXf strength =
        (tones.prominence.decibels.row(frame).transpose().array().min(mostDecibels) - noiseDecibels).max(0);
    Eigen::ArrayXf salience = strength;
    for (const int harmonic : {2, 3})
        for (int bin = 1; harmonic * bin + 1 < bins; ++bin)
            salience[bin] += 0.8F / static_cast<float>(harmonic) * strength.segment<3>(harmonic * bin - 1).maxCoeff();
    return salience.tail(bins - tones.lowestBin);
}

/// The peak between bins, from the parabola through a bin and its neighbours.
double refinedBin(const Spectrogram& prominence, int frame, int bin) {
    if (bin + 1 >= prominence.bins())
        return bin;
    const auto three = prominence.decibels.row(frame).segment<3>(bin - 1);
    const double curvature = three[0] - 2 * three[1] + three[2];
    return curvature < 0 && three[1] > noiseDecibels
               ? bin + std::clamp((three[0] - three[2]) / (2 * curvature), -0.5, 0.5)
               : bin;
}

} // namespace

Tones tonesOf(const Spectrogram& spectrogram, const Job& job) {
    const int bins = spectrogram.bins();
    Tones tones{spectrogram, std::vector<float>(spectrogram.frames()),
                std::clamp(static_cast<int>(lowestHertz / spectrogram.binHertz), 1, bins / 8)};
    parallelFor(spectrogram.frames(), job.threads, [&](int frame) {
        constexpr int stride = 4; // the median changes slowly
        const float* row = spectrogram.decibels.row(frame).data();
        std::vector<float> near;
        const int end = job.proceed(1.0 * frame / spectrogram.frames()) ? bins : 0;
        for (int bin = 0; bin < end; bin += stride) {
            near.assign(row + std::max(0, bin - neighbourBins), row + std::min(bins, bin + stride + neighbourBins));
            tones.prominence.decibels.row(frame).segment(bin, std::min(stride, bins - bin)).array() -=
                quantileOf(near, 0.5);
        }
        near.assign(row, row + bins);
        tones.level[frame] = quantileOf(near, 0.5);
    });
    std::vector<float> levels = tones.level;
    const float quiet = quantileOf(levels, 0.1);
    for (float& level : tones.level)
        level -= quiet;
    return tones;
}

std::vector<TimeSpan> findWhistles(const Tones& tones) {
    const double step = tones.prominence.frameSeconds;
    const std::vector<bool> tonal = tonalFrames(tones);
    std::vector<TimeSpan> whistles;
    double silence = infinity;
    for (int frame = 0; frame < sizeOf(tonal); ++frame) {
        const double time = frame * step;
        if (!tonal[frame]) {
            silence += tones.level[frame] < drowningDecibels ? step : 0;
            continue;
        }
        if (silence > longestSilence || time - whistles.back().end > longestDrowning)
            whistles.push_back({time, time});
        whistles.back().end = time;
        silence = 0;
    }
    std::erase_if(whistles, [](TimeSpan span) { return span.end - span.start < shortestWhistle; });
    return whistles;
}

std::vector<double> traceContour(const Tones& tones, TimeSpan span) {
    const Spectrogram& prominence = tones.prominence;
    const auto frameAt = [&](double time) {
        return static_cast<int>(std::clamp(std::round(time / prominence.frameSeconds), 0.0, prominence.frames() - 1.0));
    };
    const int first = frameAt(span.start);
    const int frames = std::max(first, frameAt(span.end)) - first + 1;
    std::vector<Eigen::ArrayXf> scores{salienceOf(tones, first)};
    for (int k = 1; k < frames; ++k)
        scores.emplace_back(afterBestJumps(scores.back(), prominence) + salienceOf(tones, first + k));

    std::vector<double> track(frames);
    int bin = 0;
    scores.back().maxCoeff(&bin);
    for (int k = frames - 1; k >= 0; --k) {
        track[k] = refinedBin(prominence, first + k, tones.lowestBin + bin) * prominence.binHertz / 1000;
        if (k == 0)
            break;
        // Jumping from one bin alone gives the penalty of reaching it from each.
        Eigen::ArrayXf from = Eigen::ArrayXf::Constant(scores[k].size(), -std::numeric_limits<float>::infinity());
        from[bin] = 0;
        (scores[k - 1] + afterBestJumps(from, prominence)).maxCoeff(&bin);
    }

    const int group = std::max(1, static_cast<int>(std::lround(contourSeconds / prominence.frameSeconds)));
    std::vector<double> contour;
    for (int k = 0; k == 0 || k + group <= frames; k += group) {
        const int count = std::min(group, frames);
        contour.push_back(std::reduce(track.begin() + k, track.begin() + k + count) / count);
    }
    return contour;
}

} // namespace trellis
