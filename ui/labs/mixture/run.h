#pragma once

#include "core/mixture/boundary.h"
#include "core/mixture/fit.h"
#include "ui/labs/mixture/setup.h"
#include "ui/lesson/parts/dials.h"

namespace trellis::mixture_lab {

/// How far a run goes: to the first update, to the fit, or to the held-out scores as well.
enum class Depth { start, fit, heldOut };

/// The fit of the points. Its tags are {"plane"}, {"point", its place}, {"start", component}, {"size", components},
/// {"clear", dimension}, {"anew"} and {"two classes"}.
class FitChapter {
public:
    /// The held-out scores are those of `previous` if they fit, and otherwise wait for `validate`.
    FitChapter(const MixtureSetup& setup, const FitChapter* previous, const Job& job, Depth depth);
    void validate(const Job& job);

    [[nodiscard]] bool isValidated() const { return scores_ != nullptr; }
    [[nodiscard]] int updates() const { return sizeOf(fit_->mixtures) - 1; }
    [[nodiscard]] int sizesTried() const;
    [[nodiscard]] Frame emPage(const View& view) const;
    [[nodiscard]] Frame heldOutPage(const View& view) const;
    [[nodiscard]] Affordance afford(const Tag& tag) const;
    [[nodiscard]] Result<Change> change(const Gesture& gesture) const;
    [[nodiscard]] std::string summary() const;
    [[nodiscard]] Json report() const;
    [[nodiscard]] DataTable table() const;

private:
    using Scores = std::vector<std::pair<double, double>>;

    [[nodiscard]] int dimension() const {
        return setup_.points ? setup_.points->dimension() : setup_.space == Space::line ? 1 : 2;
    }
    [[nodiscard]] int components() const;
    [[nodiscard]] Dial dial() const;
    [[nodiscard]] Figure plot(const Mixture& mixture, const Matrix& shares, bool isStart) const;
    [[nodiscard]] Change withPoints(const Gesture& gesture) const;

    MixtureSetup setup_;
    std::shared_ptr<const MixtureFit> fit_;
    bool isFitted_ = false;
    std::shared_ptr<const Scores> scores_;
    std::array<Range, 2> ranges_{Range{-8, 8}, Range{-5, 5}};
};

/// Two classes in the plane. Its tags are {"centre", y}, {"rim", y, axis}, {"probe"}, {"dial", 0 or 1} and {"share"}.
class BoundaryChapter {
public:
    BoundaryChapter(const MixtureSetup& setup, const std::array<Gaussian, 2>& classes);

    [[nodiscard]] Frame page(const View& view) const;
    [[nodiscard]] Affordance afford(const Tag& tag) const;
    [[nodiscard]] Result<Change> change(const Gesture& gesture) const;
    [[nodiscard]] std::string summary() const;
    [[nodiscard]] Json report() const;
    [[nodiscard]] Subject subject() const;

private:
    [[nodiscard]] bool isLinear() const { return classes_[0].covariance == classes_[1].covariance; }
    [[nodiscard]] Dials dials() const;
    [[nodiscard]] Figure map(int step, bool blank) const;

    MixtureSetup setup_;
    std::array<Gaussian, 2> classes_;
    LogOdds odds_;
    Plane probe_;
    Plane low_;
    Plane high_;
};

/// One distribution of an HMM. Its tags are {"ask", distribution} and {"guess", components}.
class PartsChapter {
public:
    static Result<PartsChapter> make(const MixtureSetup& setup);

    [[nodiscard]] int steps() const;
    [[nodiscard]] Frame page(const View& view) const;
    [[nodiscard]] Change change(const Tag& tag) const;
    [[nodiscard]] std::string summary() const;
    [[nodiscard]] Json report() const;

private:
    [[nodiscard]] Text nameOf(Distribution distribution) const;
    [[nodiscard]] Figure guesses() const;
    [[nodiscard]] Figure built(int count) const;

    MixtureSetup setup_;
    std::vector<Component> components_;
    std::vector<int> path_;
};

class MixtureRun : public PagedRun {
public:
    MixtureRun(MixtureSetup setup, const MixtureRun* previous, const Job& job, Depth depth);

    /// Whether the other setup only moves the starting means, among points that take a while to fit.
    [[nodiscard]] bool isRestartedBy(const MixtureSetup& other) const;

    [[nodiscard]] bool isWhole() const { return !fit_ || fit_->isValidated(); }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;
    Status makeChapters(const MixtureRun* previous, const Job& job, Depth depth);

    MixtureSetup setup_;
    std::unique_ptr<FitChapter> fit_;
    std::unique_ptr<BoundaryChapter> boundary_;
    std::unique_ptr<PartsChapter> parts_;
    double seconds_ = 0;
};

} // namespace trellis::mixture_lab
