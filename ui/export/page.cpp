#include "ui/export/page.h"

#include "ui/lesson/cover.h"

namespace trellis {

const std::vector<PageSize>& pageSizes() {
    constexpr double pointsPerMillimetre = 72 / 25.4;
    static const std::vector<PageSize> sizes{
        {"slide", "For a 16:9 slide", slideSize, 0.75},
        {"page", "A page, 160 mm", {860, 600}, 160 * pointsPerMillimetre / 820},
        {"column", "A paper's column, 85 mm", {500, 0}, 85 * pointsPerMillimetre / 464}};
    return sizes;
}

Result<std::vector<Shot>> shotsOf(const RunRef& run, View view, Step first, Step last) {
    if (last - first >= mostExportedSteps)
        return fail("", "there are {} steps, and at most {} can be exported at once; choose a range",
                    grouped(last - first + 1), grouped(mostExportedSteps));
    view.selection = {};
    view.covered = false;
    std::vector<Shot> shots;
    for (Step step = first; step <= last; ++step) {
        view.cursor = run->timeline().cursorAt(step);
        shots.push_back({run, view});
    }
    return shots;
}

std::vector<Shot> highlightsOf(const RunRef& run, View view) {
    const Timeline& timeline = run->timeline();
    Timeline::Chapter chapter = timeline.chapterAt(timeline.stepOf(view.cursor));
    if (chapter.end - chapter.first < 2)
        chapter = std::ranges::max(timeline.chapters(), {}, [](const auto& each) { return each.end - each.first; });
    // Where the whole figure moves, steps cost more, and the first of them hold most of the motion.
    const bool settles = run->show({timeline.cursorAt(chapter.first)}).movesSlowly;
    const Step count = chapter.end - chapter.first;
    const Step most = settles && timeline.phases()[timeline.phaseAt(chapter.first + 1)].cellAt ? 20 : 60;
    const Step inFull = count <= most ? count : settles ? most / 2 + 1 : 1;
    std::set<Step> steps;
    for (Step k = 0; k < std::min(count, most); ++k) {
        const double along =
            static_cast<double>(k + 1 - inFull) / static_cast<double>(std::max<Step>(1, most - inFull));
        const auto later = static_cast<Step>(static_cast<double>(count - inFull) * (settles ? along * along : along));
        steps.insert(k < inFull
                         ? chapter.first + k
                         : std::min(chapter.end - 1, timeline.columnFrom(chapter.first + inFull + later - 2, true)));
    }

    view.selection = {};
    view.covered = false;
    std::vector<Shot> shots;
    // Where each step is an example of its own, with a new title and picture, a few stand for all.
    constexpr std::size_t mostExamples = 6;
    std::set<std::string> titles;
    for (const Step step : steps) {
        view.cursor = timeline.cursorAt(step);
        if (!timeline.phases()[timeline.phaseAt(step)].cellAt && !settles)
            titles.insert(run->show(view).title.plain());
        if (titles.size() > mostExamples)
            break;
        shots.push_back({run, view});
    }
    return shots;
}

Text withoutInstructions(Text sentence) {
    for (auto span = sentence.spans.begin(); span != sentence.spans.end(); ++span) {
        for (const char* verb : {"Click ", "Drag ", "Double-click ", "Pick "}) {
            const std::size_t at = span->text.find(fmt::format(" {}", verb));
            const Text before =
                at == 0 && span != sentence.spans.begin() ? std::prev(span)->text : span->text.substr(0, at);
            if (at != std::string::npos && before.plain().ends_with('.')) {
                span->text.resize(at);
                sentence.spans.erase(at == 0 ? span : span + 1, sentence.spans.end());
                return sentence;
            }
        }
    }
    return sentence;
}

Page pageOf(const Shot& shot, const ExportOptions& options) {
    const Run& run = *shot.run;
    const View& view = shot.view;
    Frame whole = frameOf(run, view);
    whole.sentence = withoutInstructions(whole.sentence);
    // Only a playlist's shots name their chapters, and a talk keeps its ending.
    if (!shot.chapter.empty() && whole.resultIsAhead)
        whole.result = {};
    Frame frame = withPanels(whole, options.panels);
    QSizeF size = options.size->layout;
    const bool narrow = size.height() == 0;
    if (narrow)
        size.setHeight((frame.title.empty() ? 20 : 90) + (frame.formula.empty() ? 0 : 95) + 30 +
                       175 * std::max(2, stackPanels(frame.figure)));
    Page page{draw(frame, size, *options.theme, {.viewport = view.viewport, .scale = narrow ? 0.92 : 1}),
              shot.chapter.empty() ? run.timeline().chapterAt(run.timeline().stepOf(view.cursor)).title : shot.chapter,
              describe(whole), whole.formula.plain() + ". " + whole.sentence.plain(), whole.movesSlowly};
    page.drawing.hotspots.clear();
    if (options.transparent)
        page.drawing.paper = QColor();
    return page;
}

QRectF cropOf(const std::vector<Page>& pages) {
    constexpr int margin = 8;
    QRectF all;
    for (const Page& page : pages)
        all |= page.drawing.bounds();
    QRect crop = all.toAlignedRect().adjusted(-margin, -margin, margin, margin);
    // PDF pages are whole points, and four pixels of a slide are three.
    crop.setSize({(crop.width() + 3) / 4 * 4, (crop.height() + 3) / 4 * 4});
    return crop;
}

double smallestPoints(const Page& page, const ExportOptions& options) {
    double least = infinity;
    for (const Item& item : page.drawing.items)
        if (const auto* glyphs = std::get_if<Glyphs>(&item.shape))
            least = std::min(least, glyphs->label->pixels * options.size->pointsPerPixel);
    return least;
}

std::string typeWarning(const std::vector<Page>& pages, const ExportOptions& options) {
    double least = infinity;
    for (const Page& page : pages)
        least = std::min(least, smallestPoints(page, options));
    if (least >= leastLegiblePoints - 0.05)
        return "";
    return fmt::format(
        "The smallest type is {:.1f} pt, under {} pt. Leave out a panel, zoom in, or choose a larger size.", least,
        leastLegiblePoints);
}

} // namespace trellis
