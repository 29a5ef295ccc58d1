#include "app/exports.h"

#include "ui/export/playlist_shots.h"
#include "ui/export/sheets.h"

#include <fmt/ranges.h>

namespace trellis {
namespace {

Result<Description> drawAndWrite(const std::vector<Shot>& shots, const Request& request) {
    std::vector<Page> pages;
    std::set<std::string> panels;
    for (const Shot& shot : shots) {
        pages.push_back(pageOf(shot, request.figure));
        for (const std::string& name :
             request.figure.panels.only.empty() ? std::vector<std::string>() : panelsOf(shot.run->show(shot.view)))
            panels.insert(name);
    }
    for (const std::string& name : request.figure.panels.only)
        if (!panels.contains(name))
            return fail("--panels", "this figure has no “{}”, only {}", name, fmt::join(panels, ", "));
    TRELLIS_CHECK(writeFigures(pages, request.exportPath, request.figure));
    if (const std::string warning = typeWarning(pages, request.figure);
        !warning.empty() && request.figure.size != pageSizes().data())
        fmt::print(stderr, "trellislab: {}\n", warning);
    return pages.back().description;
}

} // namespace

Result<Description> exportFigure(const Shot& shown, const View& opening, const Request& request) {
    if (!request.step && !request.lastStep && Sheets::canWrite(request.exportPath) && !shown.run->questions().empty()) {
        Sheets sheets(shown.run, request.exportPath);
        while (sheets.addQuestion() < 1) {
        }
        return sheets.write().map([] { return Description(); });
    }
    const Step last = shown.run->timeline().steps() - 1;
    const auto format = figureFormatOf(request.exportPath);
    TRELLIS_CHECK(format);
    const bool plays = (*format)->plays && !request.step && !request.lastStep && !request.blank;
    if (plays && ((*format)->ending == "gif" || last >= mostExportedSteps))
        return drawAndWrite(highlightsOf(shown.run, {opening.cursor, shown.view.options}), request);
    if (!plays && !request.lastStep)
        return drawAndWrite({shown}, request);
    return shotsOf(shown.run, shown.view, request.step.value_or(0), std::min(last, request.lastStep.value_or(last)))
        .and_then([&](const auto& shots) { return drawAndWrite(shots, request); });
}

Status exportPlaylist(const Playlist& playlist, const Request& request) {
    return shotsOf(playlist, {.threads = request.threads})
        .and_then([&](const auto& shots) { return drawAndWrite(shots, request); })
        .map([](const Description&) {});
}

} // namespace trellis
