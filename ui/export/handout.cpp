#include "ui/export/handout.h"

#include "core/formats/files.h"
#include "ui/draw/sketch.h"
#include "ui/draw/type.h"
#include "ui/export/painted.h"

namespace trellis {
namespace {

constexpr double handoutPointsPerPixel = 0.45;
constexpr double sideMargin = 110;
constexpr double endMargin = 100;
constexpr double numberColumn = 64;

} // namespace

std::vector<Step> stepsToList(const Timeline& timeline, Step most) {
    std::vector<Step> steps;
    for (int k = 0; k < sizeOf(timeline.phases()); ++k) {
        const Step last = timeline.phases()[k].steps - 1;
        for (Step within = 0; within <= last; within += timeline.steps() > most ? std::max<Step>(1, last) : 1)
            steps.push_back(timeline.firstStep(k) + within);
    }
    return steps;
}

QRectF Handout::paper() {
    return {0, 0, 595 / handoutPointsPerPixel, 842 / handoutPointsPerPixel};
}

Handout::Handout(RunRef run, View view, const std::string& title)
    : run_(std::move(run)), view_{.options = std::move(view.options)}, title_(title),
      steps_(stepsToList(run_->timeline(), mostExportedSteps)) {
    makeRoom(infinity);
    addText(Text(title).bold(), 40);
    addText(joined(run_->show(view_).conventions, "  ·  ").in(Ink::muted), 20);
    if (sizeOf(steps_) < run_->timeline().steps())
        addText(
            Text("Of " + grouped(run_->timeline().steps()) + " steps, these are the first and the last of each kind.")
                .in(Ink::muted),
            20);
}

void Handout::makeRoom(double height) {
    if (top_ + height <= paper().height() - endMargin)
        return;
    Sketch foot(paper().size(), 1, lightTheme(), {}, {});
    foot.label({paper().center().x(), paper().height() - endMargin / 2},
               Text(std::to_string(pages_.size() + 1)).in(Ink::muted), 20);
    pages_.push_back({.drawing = std::move(foot).finish(), .description = {title_}});
    top_ = endMargin;
}

void Handout::addText(const Text& text, int pixels, const Text& number) {
    const double left = sideMargin + (pixels > 22 || next_ == 0 ? 0 : numberColumn);
    const std::vector<Text> lines = wrapped(text, paper().width() - sideMargin - left, pixels);
    makeRoom(1.4 * pixels * (sizeOf(lines) + (number.empty() ? 0 : 1)));
    Sketch sketch(paper().size(), 1, lightTheme(), {}, {});
    sketch.label({left - 14, top_ + 0.7 * pixels}, number, 18, Align::right);
    for (const Text& line : lines) {
        sketch.label({left, top_ + 0.7 * pixels}, line, pixels, Align::left);
        top_ += 1.4 * pixels;
    }
    pages_.back().drawing.place(std::move(sketch).finish(), {});
}

void Handout::addFigure(Step step) {
    // A section is a chapter's run of steps that end on one figure: a phase of many steps, with any single ones after
    // it.
    const Timeline& timeline = run_->timeline();
    const Timeline::Chapter chapter = timeline.chapterAt(step);
    int phase = timeline.phaseAt(step);
    const auto titleAt = [&](Step at) { return run_->show({timeline.cursorAt(at), view_.options}).title; };
    while (timeline.firstStep(phase + 1) < chapter.end && titleAt(timeline.firstStep(phase + 1)) == titleAt(step) &&
           timeline.phases()[phase + 1].part == timeline.phases()[phase].part)
        ++phase;
    sectionEnd_ = timeline.firstStep(phase + 1);
    const Frame frame = withPanels(run_->show({timeline.cursorAt(sectionEnd_ - 1), view_.options}),
                                   {.without = {"formula", "conventions"}});
    titlesVary_ = frame.title != titleAt(step);
    const Drawing figure = draw(frame, {paper().width() - 2 * sideMargin + 56, 500}, lightTheme(), {.scale = 1});
    top_ += 30;
    makeRoom(figure.bounds().bottom() + 120);
    pages_.back().drawing.place(figure, {sideMargin - 28, top_});
    top_ += figure.bounds().bottom() + 20;
}

bool Handout::addStep() {
    const Step step = steps_[next_++];
    if (step >= sectionEnd_)
        addFigure(step);
    const Frame frame = run_->show({run_->timeline().cursorAt(step), view_.options});
    // Where the figure above stands for several steps with titles of their own, each says which it is.
    const bool isOwn = std::exchange(lastTitle_, frame.title) != frame.title && titlesVary_;
    addText((isOwn ? frame.title.bold() + ".   " : Text()) + frame.formula, 22, Text(grouped(step + 1)).in(Ink::muted));
    if (std::exchange(lastSentence_, frame.sentence) != frame.sentence)
        addText(withoutInstructions(frame.sentence).in(Ink::muted), 19);
    top_ += 6;
    return next_ < steps_.size();
}

Status Handout::write(const std::string& path) const {
    return writeFile(path, pdfBytes(pages_, paper(), handoutPointsPerPixel).toStdString());
}

} // namespace trellis
