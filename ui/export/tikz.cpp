#include "ui/export/tikz.h"

#include "ui/export/tex.h"
#include "ui/export/tikz_shapes.h"

#include <QSet>
#include <list>

namespace trellis {
namespace {

/// A statement, and the overlays on which it stands.
struct Shown {
    Statement statement;
    std::vector<int> overlays;
};

/// Every page's statements, each once, in an order that paints each page as it was.
std::list<Shown> merged(std::span<const std::vector<Statement>> pages) {
    std::list<Shown> all;
    for (int page = 0; page < sizeOf(pages); ++page) {
        QMultiHash<QString, std::pair<int, std::list<Shown>::iterator>> known;
        int rank = 0;
        for (auto each = all.begin(); each != all.end(); ++each)
            if (each->overlays.back() + 2 >= page)
                known.insert(each->statement.head + each->statement.body, {rank++, each});
        auto next = all.begin();
        rank = -1;
        for (const Statement& statement : pages[page]) {
            auto places = known.values(statement.head + statement.body);
            places.removeIf([&](const auto& place) { return place.first <= rank; });
            if (places.empty()) {
                all.insert(next, {statement, {page + 1}});
                continue;
            }
            std::tie(rank, next) = std::ranges::min(places, {}, [](const auto& place) { return place.first; });
            next++->overlays.push_back(page + 1);
        }
    }
    return all;
}

/// "1-4,7".
QString overlaySpec(const std::vector<int>& overlays) {
    QStringList ranges;
    for (int first = 0, last = 0; first < sizeOf(overlays); first = ++last) {
        while (last + 1 < sizeOf(overlays) && overlays[last + 1] == overlays[last] + 1)
            ++last;
        ranges.append(first == last ? QString::number(overlays[first])
                                    : QString("%1-%2").arg(overlays[first]).arg(overlays[last]));
    }
    return ranges.join(u',');
}

QString bodyOf(const std::list<Shown>& all, int pages) {
    QString text;
    for (auto first = all.begin(); first != all.end();) {
        const auto end =
            std::find_if(first, all.end(), [&](const Shown& other) { return other.overlays != first->overlays; });
        const bool always = sizeOf(first->overlays) == pages;
        const QString indent = always ? "  " : "    ";
        text += always ? "" : "  \\only<" + overlaySpec(first->overlays) + ">{\n";
        for (auto each = first; each != end; ++each) {
            const Statement& own = each->statement;
            const bool joins = each != first && own.isPath && std::prev(each)->statement.isPath &&
                               std::prev(each)->statement.head == own.head;
            if (joins)
                text.chop(2);
            text += (joins ? '\n' + indent + "  " : indent + own.head + ' ') + own.body +
                    (own.head.startsWith("\\begin") ? "\n" : ";\n");
        }
        text += always ? "" : "  }\n";
        first = end;
    }
    return text;
}

/// How many of these pages make one frame: those of one chapter, as far as TeX's memory holds them with ease.
int overlaysOfFirstFrame(std::span<const Page> pages, std::span<const std::vector<Statement>> statements) {
    constexpr qsizetype mostCharacters = 120'000;
    QSet<QString> seen;
    qsizetype characters = 0;
    for (int page = 0; page < sizeOf(pages); ++page) {
        for (const Statement& statement : statements[page]) {
            const QString text = statement.head + statement.body;
            characters += seen.contains(text) ? 0 : text.size();
            seen.insert(text);
        }
        if (page > 0 && (characters > mostCharacters || pages[page].chapter != pages.front().chapter))
            return page;
    }
    return sizeOf(pages);
}

} // namespace

QByteArray tikzBytes(const std::vector<Page>& pages, const QRectF& crop, const ExportOptions& options) {
    // A slide is set at a size at which type is usual, and then fitted to the line; a figure for paper keeps its own.
    const bool fitted = pages.size() > 1 || options.asSheets || options.size == pageSizes().data();
    const double unit = fitted ? 0.5 : options.size->pointsPerPixel;
    TikzShapes shapes(*options.theme, crop, unit);
    std::vector<std::vector<Statement>> statements;
    statements.reserve(pages.size());
    for (const Page& page : pages)
        statements.push_back(shapes.statementsOf(page.drawing));
    QString body = "\\usetikzlibrary{arrows.meta}%\n"
                   "\\def\\tlFit#1#2{\\resizebox{\\ifdim\\width>#1 #1\\else\\width\\fi}{!}{#2}}%\n" +
                   shapes.colours() +
                   QString("\\tikzset{trellis lab/.style={\n    x=%1bp, y=%1bp, line cap=round, line join=round, inner "
                           "sep=0pt, outer sep=0pt")
                       .arg(unit, 0, 'g', 4) +
                   shapes.styles() + "}}%\n";
    const auto picture = [&](int first, int count, const QString& width) {
        const QString frame = QString("(0,0) rectangle (%1,%2);\n").arg(crop.width()).arg(crop.height());
        return "\\noindent" + (fitted ? "\\resizebox{" + width + "}{!}{%\n" : "") +
               "\\begin{tikzpicture}[trellis lab]\n  \\useasboundingbox " + frame +
               (options.transparent ? "" : "  \\fill[tlPaper] " + frame) +
               bodyOf(merged(std::span(statements).subspan(first, count)), count) + "\\end{tikzpicture}" +
               (fitted ? "}" : "") + "%\n";
    };
    for (int page = 0; page < sizeOf(pages) && options.asSheets; ++page)
        body += picture(page, 1, "\\linewidth") + "\\par\\vspace{8mm}\n";
    if (options.asSheets)
        return texFile("Compile this with pdflatex, or \\input it in a document that loads tikz.",
                       "  \\documentclass{article}\n  \\usepackage[a4paper, margin=18mm]{geometry}\n", body);
    const Description& description = pages.back().description;
    const QString words = "\nCaption: " + QString::fromStdString(description.caption).simplified() +
                          "\nAlt text: " + QString::fromStdString(description.altText).simplified();
    if (pages.size() == 1 && !options.forBeamer)
        return texFile("Compile this with pdflatex, or \\input it in a document that loads tikz." + words,
                       QString("  \\documentclass{article}\n  \\usepackage[papersize={%1bp,%2bp}, "
                               "margin=0pt]{geometry}\n  \\pagestyle{empty}\\setlength{\\topskip}{0pt}\n")
                           .arg(crop.width() * unit + 0.1, 0, 'f', 1)
                           .arg(crop.height() * unit + 0.5, 0, 'f', 1),
                       body + picture(0, 1, "\\linewidth"));
    const QString width = QString(R"(\ifdim\linewidth<%1\paperheight\linewidth\else%1\paperheight\fi)")
                              .arg(0.95 * crop.width() / crop.height(), 0, 'f', 2);
    for (int first = 0, count = 0; first < sizeOf(pages); first += count) {
        count = overlaysOfFirstFrame(std::span(pages).subspan(first), std::span(statements).subspan(first));
        body += QString("\\begin{frame}<1-%1>[plain]\n\\centering\n").arg(count) + picture(first, count, width) +
                "\\end{frame}\n";
    }
    return texFile("Compile this with pdflatex, or \\input it between the frames of a Beamer talk that loads tikz." +
                       words,
                   "  \\documentclass[aspectratio=169]{beamer}\n  \\setbeamertemplate{navigation symbols}{}\n  "
                   "\\setbeamersize{text margin left=4mm, text margin right=4mm}\n" +
                       QString("  \\definecolor{tlCanvas}{HTML}{%1}\\setbeamercolor{background canvas}{bg=tlCanvas}\n")
                           .arg(options.theme->paper.name().mid(1).toUpper()),
                   body);
}

} // namespace trellis
