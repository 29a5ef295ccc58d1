#pragma once

#include "ui/export/page.h"

namespace trellis {

/// The steps whose working is listed: all of them or, past `most`, the first and last of each phase.
std::vector<Step> stepsToList(const Timeline& timeline, Step most);

/// The complete worked solution on A4 pages: each stretch of steps as its last figure, then every formula and sentence.
class Handout {
public:
    Handout(RunRef run, View view, const std::string& title);

    /// Lays out one more step, on the window's thread, and says whether any are left.
    bool addStep();
    [[nodiscard]] double progress() const {
        return 1.0 * static_cast<double>(next_) / static_cast<double>(steps_.size());
    }
    [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }
    static QRectF paper();
    /// On any thread.
    [[nodiscard]] Status write(const std::string& path) const;

private:
    void addFigure(Step step);
    void addText(const Text& text, int pixels, const Text& number = {});
    /// Begins a page unless this much is left of the present one.
    void makeRoom(double height);

    RunRef run_;
    View view_;
    std::string title_;
    std::vector<Step> steps_;
    std::size_t next_ = 0;
    Step sectionEnd_ = 0;
    bool titlesVary_ = false;
    Text lastTitle_;
    Text lastSentence_;
    std::vector<Page> pages_;
    double top_ = 0;
};

} // namespace trellis
