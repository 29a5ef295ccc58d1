#pragma once

#include "ui/labs/decode/study.h"
#include "ui/lesson/parts/dials.h"

/// The lab's tags are {"token", frame, state of the network}, {"vertex", node} and {"pair", from, to} of the grammar,
/// {"loop"}, {"spell out"}, {"task", its place}, {"dial", 0 for beam, 1 for scale or 2 for penalty}, {"pad"}, and those
/// of the observations' samples.
namespace trellis::decode_lab {

class DecodeRun : public PagedRun {
public:
    DecodeRun(DecodeSetup setup, Study study);

    [[nodiscard]] const DecodeSetup& setup() const { return setup_; }
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Utterance& utterance() const { return study_.shown->utterance; }
    [[nodiscard]] const std::vector<std::string>& words() const { return study_.speakers->front().vocabulary.words; }
    [[nodiscard]] Sentence heard() const { return study_.decoded.sentence(study_.network()); }
    [[nodiscard]] bool prunes() const { return study_.search.pruning.width < infinity; }
    [[nodiscard]] Dials dials() const;
    /// Whether an error is the search's or the models', or why nothing was heard.
    [[nodiscard]] std::string diagnosis() const;
    /// "NEED 2".
    [[nodiscard]] std::string nameOf(int state) const;

    /// The trellis has a row for each state of some models, whichever copies of them the tokens are in.
    [[nodiscard]] const std::vector<TrellisTrack::Row>& rows() const { return rows_; }
    [[nodiscard]] int rowOf(int state) const { return rowOfState_[state]; }
    /// The best in a row; null where there is none.
    [[nodiscard]] const Token* tokenAt(int frame, int row) const;
    /// The winner's rows, and those of the winner with no pruning if that is another.
    [[nodiscard]] const std::vector<int>& route(bool unpruned) const { return routes_.at(unpruned ? 1 : 0); }

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;
    void chooseRows();

    DecodeSetup setup_;
    Study study_;
    std::vector<TrellisTrack::Row> rows_;
    std::vector<int> rowOfState_;
    std::vector<const Token*> cells_;
    std::array<std::vector<int>, 2> routes_;
};

Frame grammarPage(const DecodeRun& run);
std::optional<Affordance> grammarAffordance(const DecodeRun& run, const Tag& tag);
Result<Change> editGrammar(const DecodeRun& run, const Gesture& gesture);
Frame tokensPage(const DecodeRun& run, const View& view);
Frame backtracePage(const DecodeRun& run, const View& view);
Frame resultPage(const DecodeRun& run, const View& view);
Frame beamPage(const DecodeRun& run, const View& view);
Frame weightsPage(const DecodeRun& run, const View& view);
Frame tasksPage(const DecodeRun& run, const View& view);
Frame strokePage(const DecodeRun& run);
/// The acoustic, language and penalty totals.
Text totalsText(const DecodeRun& run);

} // namespace trellis::decode_lab
