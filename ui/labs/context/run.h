#pragma once

#include "ui/labs/context/study.h"
#include "ui/lesson/parts/dials.h"

/// The lab's tags are {"word", its place}, {"kind", of context}, {"phone state", phone, state}, {"stop", merges} and
/// {"dial"}.
namespace trellis::context_lab {

class ContextRun : public PagedRun {
public:
    ContextRun(ContextSetup setup, const ContextRun* previous, const Job& job);

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] Json report() const override;
    [[nodiscard]] std::vector<DataTable> tables() const override;
    [[nodiscard]] Status forEachSubject(const Claim& claim, const SubjectVisitor& visit) const override;

private:
    [[nodiscard]] Frame page(const View& view) const override;
    [[nodiscard]] Affordance afford(const View& view, const Tag& tag) const override;
    [[nodiscard]] Result<Change> change(const View& view, const Gesture& gesture) const override;
    [[nodiscard]] std::vector<Text> conventions(const View& view) const override;

    [[nodiscard]] const Trained& trained() const { return *study_.trained; }
    [[nodiscard]] const Lexicon& lexicon() const { return trained().trainer.lexicon(); }
    [[nodiscard]] int distinctUnits(Context context) const;
    [[nodiscard]] int tieOf(const PhoneState& state) const;
    [[nodiscard]] Dial mergeDial() const;
    [[nodiscard]] Change retied(const Gesture& gesture) const;
    [[nodiscard]] Frame lexiconPage(const View& view) const;
    [[nodiscard]] Frame alignPage(const View& view) const;
    [[nodiscard]] Frame contextPage(const View& view) const;
    [[nodiscard]] Frame tiesPage() const;
    [[nodiscard]] Frame mergePage(const View& view) const;
    [[nodiscard]] Frame tablePage(const View& view) const;

    ContextSetup setup_;
    Study study_;
};

} // namespace trellis::context_lab
