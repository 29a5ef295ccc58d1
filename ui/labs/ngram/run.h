#pragma once

#include "core/language/ngram.h"
#include "ui/lesson/paged_run.h"

/// The lab's tags are {"gram", order, place in its list}, {"factor", sentence, word}, {"use", order, smoothing},
/// {"again"} and {"save"}.
namespace trellis::ngram_lab {

struct NgramSetup : Copyable<NgramSetup> {
    PassageRef text; ///< prose, or an ARPA model
    Numbers order;
    Smoothing smoothing = Smoothing::wittenBell;
    PassageRef sentences;
    PassageRef homophones;
    Numbers seed;

    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

/// All that depends on the text, the order and the smoothing alone.
struct Learned {
    NgramModel model;
    std::vector<Sentence> corpus; ///< none where the model was read
    std::vector<std::vector<int>>
        listed; ///< for each order from 1, its commonest grams, with those of one history together
};

struct Spelling {
    Sentence words;
    double logProbability = 0;
};

constexpr int ordersCompared = 3;
inline constexpr std::array smoothingNames{"Witten-Bell", "discount 0.75", "unsmoothed"};

class NgramRun : public PagedRun {
public:
    NgramRun(NgramSetup setup, const NgramRun* previous, const Job& job);

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] std::string learnedText() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;

    Status learn(const NgramRun* previous);
    void spellOut(const WordFinder& finder);
    void compare(const Job& job);
    [[nodiscard]] const NgramModel& model() const { return learned_->model; }
    [[nodiscard]] std::string wordsOf(int gram) const;
    [[nodiscard]] Text conditional(int history, const std::string& word) const;
    [[nodiscard]] Text factorText(const SentenceScore::Term& term) const;
    [[nodiscard]] Figure corpusFigure(int gram) const;
    [[nodiscard]] Frame countPage(const View& view) const;
    [[nodiscard]] TableFigure factorTable(const View& view, int shown) const;
    [[nodiscard]] Frame scorePage(const View& view) const;
    [[nodiscard]] Frame perplexityPage(const View& view) const;
    [[nodiscard]] Frame generatePage(const View& view) const;
    [[nodiscard]] Frame homophonePage(const View& view) const;

    NgramSetup setup_;
    std::shared_ptr<const Learned> learned_;
    std::vector<Sentence> sentences_;
    std::vector<SentenceScore> scores_;
    std::vector<Sentence> generated_;
    SentenceScore firstGenerated_;
    std::vector<Spelling> spellings_; ///< of the first sentence that has a homophone, the likeliest first
    Matrix perplexities_;             ///< a row per order and a column per smoothing
    double seconds_ = 0;
};

const Lab& lab();

} // namespace trellis::ngram_lab
