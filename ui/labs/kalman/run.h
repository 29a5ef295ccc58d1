#pragma once

#include "core/kalman/particles.h"
#include "ui/lesson/paged_run.h"
#include "ui/lesson/parts/dials.h"

/// The lab's tags are {"seen" or "gap", frame} and {"dial", 0 or 1 for the noises, or 2 for the particles}.
namespace trellis::kalman_lab {

struct KalmanSetup : Copyable<KalmanSetup> {
    PassageRef model;
    SeriesRef observations;
    Numbers processScale;
    Numbers observationScale;
    Numbers particles;
    Numbers seed;

    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

/// The particle filter on the case with two peaks.
struct PeaksStudy {
    static constexpr int frames = 26;
    static constexpr double reach = 9;

    PeaksStudy(int count, std::uint64_t seed);

    Random random;
    TwoPeaks world;
    Vector places;
    Matrix exact; ///< a row per frame
    std::vector<Vector> particles;
    std::vector<Vector> weights;
};

inline constexpr std::array particleCounts{10, 30, 100, 300, 1000, 3000};

class KalmanRun : public PagedRun {
public:
    KalmanRun(KalmanSetup setup, const KalmanRun* previous, const Job& job);

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;

    Status filter(const Job& job);
    void measureParticles();
    [[nodiscard]] const Matrix& observed() const { return setup_.observations->values; }
    [[nodiscard]] bool isPlane() const { return observed().cols() > 1; }
    [[nodiscard]] Dials dials() const;
    /// The frames about this one that are drawn: the first, and one past the last.
    [[nodiscard]] std::pair<int, int> windowOf(int frame) const;
    /// The observations up to `seenUpTo`, and the filter's beliefs before `believedUpTo`.
    [[nodiscard]] Chart trackChart(int frame, int seenUpTo, int believedUpTo) const;
    void addBeliefs(Chart& chart, const Beliefs& beliefs, int first, int end, Ink ink) const;
    [[nodiscard]] Figure densityChart(int frame, int stage) const;
    [[nodiscard]] Frame filterPage(const View& view) const;
    [[nodiscard]] Frame smoothPage(const View& view) const;
    [[nodiscard]] Frame blankPage(const View& view) const;
    [[nodiscard]] Frame convergencePage(const View& view) const;
    [[nodiscard]] Frame peaksPage(const View& view) const;

    KalmanSetup setup_;
    KalmanModel model_;
    Filtered filtered_;
    Beliefs smoothed_;
    std::vector<double> particleErrors_; ///< for each of particleCounts, in the filter's own widths
    std::shared_ptr<const PeaksStudy> peaks_;
    double seconds_ = 0;
};

const Lab& lab();

} // namespace trellis::kalman_lab
