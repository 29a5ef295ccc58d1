#pragma once

#include "core/dtw/dtw.h"
#include "core/signal/whistle.h"
#include "ui/labs/whistle/setup.h"

/// The lab's tags are {"whistle" or "rival", w}, {"whistle edge", w, 0 or 1}, {"sound"} for the spectrogram itself,
/// {"shift"} and {"hand over"}.
namespace trellis::whistle_lab {

/// What depends on the recording alone.
struct Analysis {
    Spectrogram spectrogram;
    Range decibels; ///< from its background to its loud parts
    Tones tones;
    std::vector<TimeSpan> found;
};

struct Whistle {
    TimeSpan span;
    SeriesRef contour; ///< kHz
    SeriesRef deltas;
};

/// The selected whistle against a copy of itself at another pitch.
struct Transposition {
    double kilohertz = 0;
    Whistle copy;
    double frequencyDistance = 0;
    double deltaDistance = 0;
    std::optional<int> nearerByFrequency; ///< another whistle that raw matching prefers to the copy
};

class WhistleRun : public Run {
public:
    WhistleRun(WhistleSetup setup, const WhistleRun* previous, const Job& job);

    [[nodiscard]] const WhistleSetup& setup() const { return setup_; }
    [[nodiscard]] const Analysis& analysis() const { return *analysis_; }
    [[nodiscard]] const std::vector<Whistle>& whistles() const { return whistles_; }
    [[nodiscard]] const SeriesRef& featuresOf(int whistle) const;
    [[nodiscard]] int selected() const { return selected_; }
    /// The others, nearest to the selected one first.
    [[nodiscard]] const std::vector<int>& ranking() const { return ranking_; }
    /// The one that it is compared with; there must be two whistles.
    [[nodiscard]] int rival() const;
    [[nodiscard]] double distance(int a, int b) const { return distances_(a, b); }
    [[nodiscard]] std::pair<int, int> closestPair() const;
    [[nodiscard]] const Transposition& transposition() const { return transposition_; }

    [[nodiscard]] const Timeline& timeline() const override { return timeline_; }
    [[nodiscard]] Frame show(const View& view) const override;
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] Status status() const override { return status_; }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;

private:
    [[nodiscard]] Result<std::vector<TimeSpan>> spans() const;
    void compare(const WhistleRun* previous, const Job& job);
    void transpose();

    WhistleSetup setup_;
    Status status_;
    std::shared_ptr<const Analysis> analysis_;
    std::vector<Whistle> whistles_;
    Matrix distances_;
    int selected_ = 0;
    std::vector<int> ranking_;
    Transposition transposition_;
    double seconds_ = 0;
    Timeline timeline_;
};

/// "4.27 s at 96 kHz".
std::string describe(const Recording& recording);

} // namespace trellis::whistle_lab
