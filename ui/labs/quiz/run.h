#pragma once

#include "ui/labs/quiz/setup.h"

namespace trellis::quiz_lab {

const std::vector<Alternative>& topicNames();

/// The tags are {"blank", k}, {"pick", k, option}, {"link", k} to be dragged to an {"option", k}, {"question", k}, the
/// names of offers, and on a path the nodes and cells of the figure's own lab.
class QuizRun : public Run {
public:
    QuizRun(QuizSetup setup, const QuizRun* previous);

    [[nodiscard]] const Timeline& timeline() const override { return timeline_; }
    [[nodiscard]] Frame show(const View& view) const override;
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] Status status() const override { return {}; }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] std::vector<SheetQuestion> questions() const override;

private:
    struct Item {
        std::string variant; ///< what the question was made from
        QuestionRef question;
        Attempt own;
        Attempt empty;
        Attempt key;
    };

    /// Nothing on the page of the score.
    [[nodiscard]] std::optional<int> indexAt(const View& view) const;
    [[nodiscard]] Frame scorePage() const;
    [[nodiscard]] Frame keyPage(int index) const;
    [[nodiscard]] Result<Change> enter(int index, const Gesture& gesture) const;
    [[nodiscard]] Result<Change> takeOffer(int index, const std::string& offer) const;
    [[nodiscard]] Change nextRound() const;

    QuizSetup setup_;
    std::vector<Item> items_;
    Timeline timeline_;
    double seconds_ = 0;
};

} // namespace trellis::quiz_lab
