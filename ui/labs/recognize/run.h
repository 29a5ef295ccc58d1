#pragma once

#include "ui/labs/recognize/study.h"

/// The lab's tags are {"word", place in the vocabulary}, {"hearing", place among the hearings}, {"sort by", order},
/// {"trial", selector, place}, {"use", selector}, {"shape", row, column}, {"cell", row, column}, {"run table"} and
/// {"hand over", hearing}.
namespace trellis::recognize_lab {

class RecognizeRun : public PagedRun {
public:
    RecognizeRun(RecognizeSetup setup, Study study);

    [[nodiscard]] const RecognizeSetup& setup() const { return setup_; }
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const WordExamples& sorted() const { return *sorted_; }
    /// The places among the training words of the studied word's first few examples.
    [[nodiscard]] const std::vector<int>& played() const { return played_; }
    /// The first hearing of each sentence, and then their end.
    [[nodiscard]] const std::vector<int>& sentenceStarts() const { return sentenceStarts_; }
    [[nodiscard]] std::vector<int> hearingsInOrder(const View& view) const;
    /// The model that gives a hearing's frames the most under a word; null for a word that has none.
    [[nodiscard]] HmmRef modelFor(const Hearing& hearing, const std::string& word) const;
    /// The word heard or, if that is right, the runner-up.
    [[nodiscard]] std::string rivalOf(const Hearing& hearing) const;

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;
    [[nodiscard]] Change changedSetup(const Tag& tag) const;

    RecognizeSetup setup_;
    Study study_;
    std::shared_ptr<const WordExamples> sorted_;
    std::vector<int> played_;
    std::vector<int> sentenceStarts_;
};

inline constexpr std::array selectorNames{"length", "constant", "CV", "BIC", "DIC"};

Frame wordsPage(const RecognizeRun& run);
Frame playPage(const RecognizeRun& run, const View& view);
Frame selectorPage(const RecognizeRun& run, const View& view);
Frame shapesPage(const RecognizeRun& run, const View& view);
Frame scorePage(const RecognizeRun& run, const View& view);
Frame confusionPage(const RecognizeRun& run);
Frame hearingPage(const RecognizeRun& run, const View& view);
Frame sentencePage(const RecognizeRun& run, const View& view);
Frame tablePage(const RecognizeRun& run);

} // namespace trellis::recognize_lab
