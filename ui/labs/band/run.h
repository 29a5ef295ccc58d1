#pragma once

#include "ui/labs/band/setup.h"

/// The lab's tags are {"radius", radius}, {"mistake", place among the mistakes} and {"hand over", the same}.
namespace trellis::band_lab {

/// What has been found so far.
struct Study {
    Status status;
    ExamplesRef train; ///< as they are compared
    ExamplesRef test;
    int widest = 0;
    std::map<int, std::shared_ptr<const Classification>> leftOut; ///< by radius
    bool searched = false;                                        ///< every radius to be tried has been
    int radius = 0;                                               ///< the one chosen or given
    std::optional<Classification> tested;
    std::vector<std::pair<int, double>> otherTestErrors; ///< with no warping, and with no band if that is affordable
    double seconds = 0;
};

class BandRun : public Run {
public:
    BandRun(BandSetup setup, Study study);

    [[nodiscard]] const BandSetup& setup() const { return setup_; }
    [[nodiscard]] const Study& study() const { return study_; }
    /// The test set's classification, or with no test set the training set's by leave-one-out; null until known.
    [[nodiscard]] const Classification* verdicts() const;
    [[nodiscard]] const Examples& judged() const { return study_.test ? *study_.test : *study_.train; }
    /// The places in judged() of those that were misclassified.
    [[nodiscard]] const std::vector<int>& mistakes() const { return mistakes_; }
    /// "30 series of 128 samples, in 3 classes".
    [[nodiscard]] static std::string describe(const Examples& examples);

    [[nodiscard]] const Timeline& timeline() const override { return timeline_; }
    [[nodiscard]] Frame show(const View& view) const override;
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] Status status() const override { return study_.status; }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;

private:
    BandSetup setup_;
    Study study_;
    std::vector<int> mistakes_;
    Timeline timeline_;
};

/// Searches the radii and scores the test set, publishing a run as each radius is done.
Study study(const BandSetup& setup, const BandRun* previous, const Job& job, const Publish& publish);

} // namespace trellis::band_lab
