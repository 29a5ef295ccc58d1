#pragma once

#include "ui/lesson/lab.h"

#include <nlohmann/json.hpp>

namespace trellis {

/// A run that makes each step's frame afresh, and that shows its problem, if it has one, in place of them all.
class PagedRun : public Run {
public:
    [[nodiscard]] const Timeline& timeline() const final { return timeline_; }
    /// A blank frame has its results masked; its page leaves them out of the figure.
    [[nodiscard]] Frame show(const View& view) const final;
    [[nodiscard]] Status status() const final { return status_; }
    [[nodiscard]] Affordance affordance(const View& view, const Tag& tag) const final;
    [[nodiscard]] Result<Change> edit(const View& view, const Gesture& gesture) const final;
    [[nodiscard]] std::vector<DataTable> tables() const override { return {}; }

protected:
    /// In all three, the view's cursor is that of a step which exists.
    [[nodiscard]] virtual Frame page(const View& view) const = 0;
    [[nodiscard]] virtual Affordance afford(const View& view, const Tag& tag) const = 0;
    [[nodiscard]] virtual Result<Change> change(const View& view, const Gesture& gesture) const = 0;
    [[nodiscard]] virtual std::vector<Text> conventions(const View& view) const = 0;

    /// Ends the making of a run that has no answer. It offers to find those of the setup's folders that have moved.
    void refuse(const Problem& problem, const Setup& setup);
    void addPhase(Phase phase) { timeline_.add(std::move(phase)); }
    void markSolved() { timeline_.markSolved(); }

private:
    [[nodiscard]] View atStep(View view) const;

    Timeline timeline_;
    Status status_;
    std::vector<std::string> movedFolders_;
};

template <class Self, class Base = Setup>
struct Copyable : Base { // NOLINT(bugprone-crtp-constructor-accessibility): each setup would have to be a friend
    [[nodiscard]] std::shared_ptr<Setup> copy() const final {
        return std::make_shared<Self>(static_cast<const Self&>(*this));
    }
};

/// The number of a field that takes one at most.
inline double numberOr(const Numbers& numbers, double usual) {
    return numbers.empty() ? usual : numbers.front();
}

inline int wholeOr(const Numbers& numbers, int usual) {
    return static_cast<int>(numberOr(numbers, usual));
}

Field seedField(Numbers& seed);
inline std::uint64_t seedOf(const Numbers& seed) {
    return static_cast<std::uint64_t>(numberOr(seed, 1));
}

/// A lab's `misuse`, for one that needs an option unless a lesson lies beneath.
std::function<std::string(const Arguments&, bool)> needsOneOf(std::vector<std::string> options, std::string message);

} // namespace trellis
