#pragma once

#include "core/recognize/strokes.h"
#include "ui/lesson/paged_run.h"

/// The lab's tags are {"pad"}, {"teach", word}, {"recognise"}, {"keep", word}, {"forget", word}, {"afresh"}, {"phrase"}
/// and
/// {"examples", how many}.
namespace trellis::pad_lab {

struct PadSetup : Copyable<PadSetup> {
    PassageRef words;
    ExamplesRef strokes; ///< may be null
    SeriesRef stroke;    ///< the one to recognise, or null
    StrokeFeatures features = StrokeFeatures::dy;
    Numbers states;
    Indices teaching;       ///< the word that a new stroke is an example of
    bool isDrawing = false; ///< the pen is still down

    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override {
        return solveInStages(previous, job, {});
    }
    [[nodiscard]] RunRef solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const override;
};

inline constexpr std::array examplesTried{1, 2, 3, 5, 8, 12};

class PadRun : public PagedRun {
public:
    PadRun(PadSetup setup, const PadRun* previous, const Job& job, bool withGrowth);

    [[nodiscard]] bool hasGrowth() const { return growth_.size() > 0; }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;

    Status readStrokes();
    [[nodiscard]] int taught() const;
    [[nodiscard]] int winner() const;
    [[nodiscard]] Change drawn(const Gesture& gesture) const;
    /// `row` is of race_.
    [[nodiscard]] Frame padPage(int row, bool blank) const;
    [[nodiscard]] Figure padFigure(int row) const;
    [[nodiscard]] Figure wordTable(int row, bool blank) const;
    [[nodiscard]] Figure raceChart(int row) const;
    [[nodiscard]] Frame modelsPage() const;
    [[nodiscard]] Frame growthPage(int row, bool blank) const;

    PadSetup setup_;
    std::vector<std::string> words_; ///< those typed, then any others that have strokes
    Examples strokes_;               ///< in steps
    Series steps_;
    SeriesRef frames_;
    Vocabulary vocabulary_;
    Matrix race_;   ///< a column for each word of the vocabulary
    Matrix growth_; ///< a row for each of examplesTried and a column for each kind of feature; empty until known
    double seconds_ = 0;
};

const Lab& lab();

} // namespace trellis::pad_lab
