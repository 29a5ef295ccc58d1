#pragma once

#include "ui/labs/train/setup.h"

/// Tags on a model are those of model_figure.h, with `Whose` in place of the model's number; also {"centre", whose,
/// state, component}. The others are {"frame", cell}, {"boundary", example, boundary, iteration, tests done},
/// {"curve"},
/// {"start number", k} and the names of offers.
namespace trellis::train_lab {

enum Whose { editable, learnedNow, onlyShown };

/// Starts whose log-likelihoods end within this of each other, a frame, have found the same optimum.
constexpr double sameOptimum = 1e-4;

/// All the training that a setup asks for, or as much as has been done.
struct Study {
    Status status;
    std::shared_ptr<const Corpus> corpus;
    int frameStride = 1; ///< between watched frames
    Recipe recipe;
    HmmRef start;
    Boundaries split;             ///< that gave the start, if any did
    std::vector<Training> starts; ///< from the setup's own start, then each finished restart
    std::vector<Training> hardAndSoft;
    bool isComplete = false;
    double seconds = 0;
};

class TrainRun;
Study study(const TrainSetup& setup, const TrainRun* previous, const Job& job, const Publish& publish);

/// What a step shows of a training.
struct Moment {
    enum class Kind { start, expectation, update, split, arcs, outputs, test, result };
    Kind kind = Kind::start;
    const Training* training = nullptr;
    int index = 0; ///< of the iteration whose model is shown
    int tests = 0; ///< by hand: those of its pass that are done

    [[nodiscard]] const Iteration& iteration() const { return *training->iterations[index]; }
    [[nodiscard]] const Iteration* before() const {
        return index > 0 ? training->iterations[index - 1].get() : nullptr;
    }
};

class TrainRun : public Run {
public:
    TrainRun(TrainSetup setup, Study study);

    [[nodiscard]] const TrainSetup& setup() const { return setup_; }
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Corpus& corpus() const { return *study_.corpus; }
    /// The start that ends likeliest, the first of those that end alike.
    [[nodiscard]] int bestStart() const;
    /// On the side-by-side page, that of soft training.
    [[nodiscard]] Moment momentOf(const View& view) const;
    /// The boundaries on show; none where shares are.
    [[nodiscard]] Boundaries boundariesAt(const Moment& moment) const;
    /// The one or two features that the figure plots.
    [[nodiscard]] std::vector<int> plotted() const;

    [[nodiscard]] const Timeline& timeline() const override { return timeline_; }
    [[nodiscard]] Frame show(const View& view) const override;
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] Status status() const override { return study_.status; }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;
    [[nodiscard]] HmmRef learned() const override;

private:
    TrainSetup setup_;
    Study study_;
    Timeline timeline_;
};

} // namespace trellis::train_lab
