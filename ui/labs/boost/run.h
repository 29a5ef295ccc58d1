#pragma once

#include "core/recognize/boosting.h"
#include "ui/lesson/parts/dials.h"
#include "ui/lesson/parts/recordings.h"

/// The lab's tags are {"ensemble" or "states from", its place}, {"round", its place} and {"dial", 0 for noise or 1 for
/// rounds}.
namespace trellis::boost_lab {

struct BoostSetup : Copyable<BoostSetup, RecordedSetup> {
    Numbers noise;
    Numbers rounds;
    Numbers states;
    Numbers seed;

    [[nodiscard]] FeatureSets featureSets() const override;
    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

class BoostRun : public PagedRun {
public:
    BoostRun(BoostSetup setup, const BoostRun* previous, const Job& job);

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;

    Status boostFolds(const Job& job);
    [[nodiscard]] Dials dials() const;
    [[nodiscard]] std::string nameOf(int ensemble) const;
    [[nodiscard]] int chosen(const View& view) const;
    [[nodiscard]] Frame scorePage(bool boosted, bool blank) const;
    [[nodiscard]] Frame alignPage(const View& view) const;
    [[nodiscard]] Frame roundPage(const View& view) const;
    [[nodiscard]] Frame choicesPage(const View& view) const;
    [[nodiscard]] Frame mapPage(const View& view) const;

    BoostSetup setup_;
    RecordingsRef data_;
    int rounds_;
    int noise_;
    int total_ = 0;
    int plainErrors_ = 0;
    int boostedErrors_ = 0;
    double seconds_ = 0;
    /// The pages show the first fold.
    Examples train_;
    Corpus corpus_;
    Vocabulary plain_;
    Boosting boosting_;
    Matrix gains_; ///< a row per ensemble, a column per feature; each row sums to 1, or is zero
};

const Lab& lab();

} // namespace trellis::boost_lab
