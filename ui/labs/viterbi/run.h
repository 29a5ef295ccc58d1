#pragma once

#include "ui/labs/viterbi/decoding.h"
#include "ui/labs/viterbi/setup.h"

/// Besides those of trellises, models and series, the lab's one tag is {"evidence", frame}.
namespace trellis::viterbi_lab {

/// A model's steps in the lecture's order. They index `stageKeys`, which name them in cursors.
enum class Stage { reachable, possible, transitions, outputs, scores, exit, backtrace, result, paths };
constexpr std::array<std::string_view, 9> stageKeys{"reachable", "possible",  "transitions", "outputs", "scores",
                                                    "exit",      "backtrace", "result",      "paths"};

std::optional<Stage> stageOf(const Cursor& cursor);

class ViterbiRun : public Run {
public:
    ViterbiRun(ViterbiSetup setup, const ViterbiRun* previous, const Job& job);

    [[nodiscard]] const ViterbiSetup& setup() const { return setup_; }
    [[nodiscard]] const Series& observations() const { return *setup_.observations; }
    [[nodiscard]] int models() const { return sizeOf(decodings_); }
    [[nodiscard]] const Decoding& decoding(int model) const { return *decodings_[model]; }
    [[nodiscard]] const std::string& name(int model) const { return setup_.models[model]->name; }

    /// The models from the most probable down; of two that tie, the first listed.
    [[nodiscard]] const std::vector<int>& ranking() const { return ranking_; }
    /// The two most probable models, in the order listed.
    [[nodiscard]] std::pair<int, int> finalists() const { return std::minmax(ranking_[0], ranking_[1]); }
    /// For the first finalist against the second; empty unless both have a path.
    [[nodiscard]] const Evidence& evidence() const { return evidence_; }
    [[nodiscard]] bool isDraw() const;
    /// The student's path, without the states and frames that a model lacks.
    [[nodiscard]] const Indices& ownPath(int model) const { return ownPaths_[model]; }
    /// The score of that path as far as it is unbroken.
    [[nodiscard]] PathScore ownScore(int model) const;
    /// Whether two small models share the page of diagrams.
    [[nodiscard]] bool showsModelsTogether() const;

    [[nodiscard]] const Timeline& timeline() const override { return timeline_; }
    [[nodiscard]] Frame show(const View& view) const override;
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] Status status() const override;
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    void rank();
    void planSteps();

    ViterbiSetup setup_;
    std::vector<std::shared_ptr<const Decoding>> decodings_;
    std::vector<Indices> ownPaths_;
    std::vector<int> ranking_;
    Evidence evidence_;
    Timeline timeline_;
};

} // namespace trellis::viterbi_lab
