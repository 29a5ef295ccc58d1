#pragma once

#include "core/generate/generation.h"
#include "ui/lesson/paged_run.h"
#include "ui/lesson/parts/dials.h"

/// The lab's tags are {"knot", its place}, {"size", states}, {"dial"}, {"again"}, {"train"}, and those of a given
/// model's figure.
namespace trellis::generate_lab {

/// Samples come from the model if there is one, and otherwise from the signal's boxcar.
struct GenerateSetup : Copyable<GenerateSetup> {
    Numbers times;
    Numbers levels;
    Models model;
    Numbers count;
    Numbers frames;
    Numbers states;
    Numbers seed;

    [[nodiscard]] const Lab& lab() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
};

inline constexpr std::array sizesTried{2, 4, 8, 12, 16, 24, 32, 40};

/// Chains of Gaussians, trained on a few performances of the signal.
struct Imitation {
    struct Size {
        int states = 0;
        double trained = 0; ///< ln L a frame
        double heldOut = 0;
        Series sample;
    };
    Examples performances;
    std::vector<Size> sizes;
    std::vector<Gaussian> frames; ///< over the value and its change, along the typical path of the chosen size
    Vector smooth;
};

class GenerateRun : public PagedRun {
public:
    GenerateRun(GenerateSetup setup, const Job& job);

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] HmmRef learned() const override { return model_; }
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;

    void imitate(const Job& job);
    [[nodiscard]] bool hasSignal() const { return setup_.model.empty(); }
    [[nodiscard]] Dial dial() const;
    [[nodiscard]] Handover toTraining() const;
    [[nodiscard]] Chart signalChart(double frames) const;
    [[nodiscard]] Frame boxcarPage(const View& view) const;
    [[nodiscard]] Frame drawPage(const View& view) const;
    [[nodiscard]] Frame samplesPage() const;
    [[nodiscard]] Frame durationPage(const View& view) const;
    [[nodiscard]] Frame sizesPage(const View& view) const;
    [[nodiscard]] Frame smoothPage(const View& view) const;

    GenerateSetup setup_;
    Knots knots_;
    HmmRef model_;
    std::vector<Sample> samples_;
    std::vector<std::vector<int>> durations_;
    Imitation imitation_;
    double seconds_ = 0;
};

const Lab& lab();

} // namespace trellis::generate_lab
