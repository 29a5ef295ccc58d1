#pragma once

#include "ui/labs/train/run.h"
#include "ui/lesson/working.h"

namespace trellis::train_lab {

/// The formulas and sentences of one moment.
class Narrator {
public:
    /// `shares` are those on show, a row per watched frame.
    Narrator(const TrainRun& run, const Moment& moment, const Matrix& shares)
        : run_(run), corpus_(run.corpus()), moment_(moment), shares_(shares) {}

    /// The step's own working, and the watched frame that it is about, if any.
    [[nodiscard]] std::pair<Working, std::optional<int>> step() const;
    /// Of a frame or a parameter; nothing if the tag names neither.
    [[nodiscard]] std::optional<Working> selected(const Tag& tag) const;
    /// The parameter that an update is explained by.
    [[nodiscard]] Tag mostMoved() const;

private:
    [[nodiscard]] const Hmm& model() const { return moment_.iteration().model; }
    [[nodiscard]] bool isSoft() const { return run_.setup().method == Method::baumWelch; }
    /// The counts that made the model on show, and the shares that made them.
    [[nodiscard]] const Expectation* source() const;
    [[nodiscard]] Text frameName(int cell) const;
    [[nodiscard]] Working start() const;
    [[nodiscard]] Working frame(int cell) const;
    [[nodiscard]] Working test(const BoundaryTest& test) const;
    [[nodiscard]] Working durations() const;
    [[nodiscard]] Working result() const;

    [[nodiscard]] std::optional<Text> mishap() const;
    [[nodiscard]] Text weightedSum(int state, const std::function<Text(double value)>& term, int feature) const;
    [[nodiscard]] Working arc(const Tag& tag) const;
    [[nodiscard]] Working entry(const Tag& tag) const;
    [[nodiscard]] Working gaussian(const Tag& tag) const;

    const TrainRun& run_;
    const Corpus& corpus_;
    Moment moment_;
    const Matrix& shares_;
};

/// "ln P(O)" over all paths, or "ln P*" along one.
Text likelihoodSymbol(Method method);
Text inItsInk(int state);
/// Why training ended, as a sentence.
std::string stopSentence(const Training& training, const Recipe& recipe);
/// What the last update could not do as usual, a sentence each.
std::vector<std::string> remarksOn(const Iteration& iteration);

} // namespace trellis::train_lab
