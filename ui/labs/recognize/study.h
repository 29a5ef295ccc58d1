#pragma once

#include "ui/labs/recognize/setup.h"

namespace trellis::recognize_lab {

/// One held-out word.
struct Hearing {
    int fold = 0;
    int row = 0; ///< among the fold's
    const Example* example = nullptr;
    std::string alone; ///< the best word by its frames alone
    std::string heard; ///< and with the language model, if there is one
    double logLanguage = 0;
    double margin = 0; ///< ln P under the word said, less the best other's; −∞ where it has no model or no path
    bool isNewSentence = false;

    [[nodiscard]] bool isRight() const { return heard == example->label; }
};

inline constexpr std::array shapesCompared{Topology::leftToRight, Topology::skips, Topology::loop};
inline constexpr std::array mixturesCompared{1, 2, 4, 8};

/// The choices open to one word.
struct WordStudy {
    std::string word;
    std::vector<Trial> trials;
    Matrix trained; ///< ln L a frame: a row per shape, a column per size of mixture
    Matrix heldOut;
};

inline constexpr std::array courseSelectors{Selector::constant, Selector::cv, Selector::bic, Selector::dic};

/// What has been found so far.
struct Study {
    Status status;
    RecordingsRef data;
    Method method;
    std::string word;
    std::shared_ptr<const std::vector<Recognition>> folds;
    std::vector<Hearing> hearings;
    std::vector<std::string> unknownWords; ///< to the language model
    std::shared_ptr<const WordStudy> ofWord;
    std::vector<FeatureSets> tableRows;
    std::vector<int> table; ///< the words right in each cell so far, row by row
    double seconds = 0;

    [[nodiscard]] int correct() const { return static_cast<int>(std::ranges::count_if(hearings, &Hearing::isRight)); }
};

/// Publishes a run as each stage is done, and keeps the stages of `previous` whose inputs are unchanged.
Study study(const RecognizeSetup& setup, const Study* previous, const Job& job,
            const std::function<void(const Study&)>& publish);

} // namespace trellis::recognize_lab
