#include "core/formats/files.h"
#include "tests/support/check.h"
#include "tests/support/commands.h"
#include "tests/support/pictures.h"
#include "ui/export/figure_export.h"
#include "ui/export/handout.h"
#include "ui/export/tables.h"
#include "ui/export/tex.h"

#include <QImageReader>
#include <QXmlStreamReader>

namespace trellis::test {

class ExportTest : public QObject {
    Q_OBJECT

    static QImage image(const std::string& path) { return QImage(QString::fromStdString(path)); }

    static void compile(const Scratch& scratch, const std::string& name) {
        const Finished run = runProgram("pdflatex", {"-interaction=nonstopmode", "-halt-on-error", "-output-directory",
                                                     scratch.path(""), scratch.path(name + ".tex")});
        if (run.status != 0)
            throw std::runtime_error(run.out.substr(run.out.size() - std::min<std::size_t>(run.out.size(), 700)));
    }

    static QImage pdfPage(const Scratch& scratch, const std::string& name, int page = 1) {
        runProgram("pdftoppm", {"-png", "-r", "96", "-f", std::to_string(page), "-singlefile",
                                scratch.path(name + ".pdf"), scratch.path("page")});
        return image(scratch.path("page.png"));
    }

    static std::string pdfText(const Scratch& scratch, const std::string& name) {
        return runProgram("pdftotext", {scratch.path(name + ".pdf"), "-"}).out;
    }

    static std::vector<Page> pagesOf(const std::vector<Shot>& shots) {
        std::vector<Page> pages;
        std::ranges::transform(shots, std::back_inserter(pages), [](const Shot& shot) { return pageOf(shot, {}); });
        return pages;
    }

private Q_SLOTS:
    static void everyLessonInEveryFormat_data() { // NOLINT(readability-identifier-naming): Qt Test's name
        QTest::addColumn<QString>("name");
        for (const std::string& name : exampleNames())
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

    static void everyLessonInEveryFormat() {
        QFETCH(QString, name); // NOLINT(misc-const-correctness): the macro declares it
        const Scratch scratch;
        const Lesson lesson = example(name.toStdString());
        const RunRef run = lesson.setup->solve(nullptr, {});
        const std::vector pages{pageOf({run, lesson.view}, {})};
        for (const char* file : {"f.pdf", "f.svg", "f.png", "t.tex"})
            must(writeFigures(pages, scratch.path(file), {.scale = 1}));
        // Other programs' renderings of the vector files must look like the PNG; TeX's has other fonts.
        const QImage expected = image(scratch.path("f.png"));
        QCOMPARE(runProgram("rsvg-convert", {"-o", scratch.path("svg.png"), scratch.path("f.svg")}).status, 0);
        QCOMPARE(image(scratch.path("svg.png")).size(), expected.size());
        QCOMPARE_LT(distantDifference(image(scratch.path("svg.png")), expected), 32);
        QCOMPARE_LT(distantDifference(pdfPage(scratch, "f"), expected), 32);
        compile(scratch, "t");
        QCOMPARE_LT(distantDifference(pdfPage(scratch, "t"), expected), 110);

        const std::vector<Page> steps = pagesOf(highlightsOf(run, lesson.view));
        must(writeFigures(steps, scratch.path("f.gif"), {}));
        QCOMPARE_LT(must(readBytes(scratch.path("f.gif"), 9'000'000)).size(), 1'000'000U);
        QCOMPARE_GE(QImageReader(QString::fromStdString(scratch.path("f.gif"))).imageCount(), 2);
        must(writeFigures(steps, scratch.path("f.html"), {}));
        CHECK_SAYS(must(readText(scratch.path("f.html"))), steps.back().chapter);

        Handout handout(run, lesson.view, lesson.title);
        while (handout.addStep()) {
        }
        must(handout.write(scratch.path("h.pdf")));
        CHECK_SAYS(pdfText(scratch, "h"), lesson.title);
        const Status latex = writeTables(run->tables(), scratch.path("tables"), TableFormat::latex);
        QVERIFY(latex || problemOf(latex).find("past the limit") != std::string::npos);
    }

    static void formulasAreMathematicsAndWordsAreNot() {
        QCOMPARE(texOf("δ" + sub("4") + "(S2) = " + equation("max( 0.5 × 2 )", number(1.25e-7))),
                 R"($\delta_{4}(\mathrm{S2}) = \max ( 0.5 \times 2) = 1.25{\times}10^{-7}$)");
        QCOMPARE(texOf("At " + italic("t") + " = 3, S1 wins."), "At $t = 3$, S1 wins.");
        QCOMPARE(texOf("50% & a_b <x>"), R"(50\% \& a\_b \textless{}x\textgreater{})");
    }

    static void namesComeOutAsTyped() {
        const Scratch scratch;
        const std::string name = R"(50% & a_b <x>)";
        Json model = Json::parse(must(readText(exampleFile("models/i.json"))));
        model["name"] = name;
        model["states"] = {"#1 {$}", "\\it~^\"--x", "é手ж"};
        const std::string file = scratch.write("m.json", model.dump());
        for (const char* figure : {"f.pdf", "f.svg", "t.tex", "f.html"})
            QCOMPARE(trellislab({"viterbi", "--model", file, "--observations", "3 7 4 0 -5 -5 -3", "--export",
                                 scratch.path(figure), "--handout", scratch.path("h.pdf"), "--latex-tables",
                                 scratch.path("")})
                         .status,
                     0);
        compile(scratch, "t");
        compile(scratch, "delta");
        for (const char* pdf : {"f", "t", "h"})
            CHECK_SAYS(pdfText(scratch, pdf), name);
        CHECK_SAYS(pdfText(scratch, "delta"), "#1 {$}");
        CHECK_SAYS(pdfText(scratch, "delta"), "\\it~^\"--x");
        QXmlStreamReader svg(QByteArray::fromStdString(must(readText(scratch.path("f.svg")))));
        QVERIFY(svg.readNextStartElement());
        CHECK_SAYS(svg.readElementText(QXmlStreamReader::IncludeChildElements).toStdString(),
                   "Viterbi trellis for “" + name + "”");
        QVERIFY(!svg.hasError());
        const std::string html = must(readText(scratch.path("f.html")));
        CHECK_SAYS(html, "50% &amp; a_b &lt;x&gt;");
        QCOMPARE(html.find("<x>"), std::string::npos);
    }

    static void aBeamerFrameKeepsStillAndCanBeInput() {
        const Scratch scratch;
        QCOMPARE(trellislab({"run", "i-or-we", "--step", "28-31", "--export", scratch.path("frame.tex")}).status, 0);
        QCOMPARE(trellislab({"run", "greedy", "--size", "column", "--panels", "trellis", "--export",
                             scratch.path("still.tex")})
                     .status,
                 0);
        compile(scratch, "frame");
        CHECK_SAYS(runProgram("pdfinfo", {scratch.path("frame.pdf")}).out, "Pages:           4\n");
        const QImage first = pdfPage(scratch, "frame", 1);
        const QImage last = pdfPage(scratch, "frame", 4);
        const QRect corner(0, 0, first.width() / 5, first.height() / 2);
        QVERIFY(first != last && first.copy(corner) == last.copy(corner));
        scratch.write(
            "talk.tex",
            fmt::format(
                R"(\documentclass{{beamer}}\usepackage{{tikz}}\begin{{document}}\input{{{}}}\begin{{frame}}\input{{{}}} After.\end{{frame}}\end{{document}})",
                scratch.path("frame.tex"), scratch.path("still.tex")));
        compile(scratch, "talk");
        CHECK_SAYS(pdfText(scratch, "talk"), "After.");
    }

    static void chaptersAndLongRunsBecomeFramesOfTheirOwn() {
        const Scratch scratch;
        for (const auto& [lesson, steps, pages] : {std::tuple{"i-or-we", "1-3", "3"}, {"learn-i", "1-9", "9"}}) {
            QCOMPARE(trellislab({"run", lesson, "--step", steps, "--export", scratch.path("frames.tex")}).status, 0);
            QCOMPARE_GT(QString::fromStdString(must(readText(scratch.path("frames.tex")))).count("\\begin{frame}"), 1);
            compile(scratch, "frames");
            CHECK_SAYS(runProgram("pdfinfo", {scratch.path("frames.pdf")}).out,
                       fmt::format("Pages:           {}\n", pages));
        }
    }

    static void aBlankTrellisComesWithItsGivens() {
        const Scratch scratch;
        QCOMPARE(trellislab({"run", "umbrella", "--blank", "--export", scratch.path("b.pdf")}).status, 0);
        for (const char* given : {"start", "to S2", "0.7", "0.9"})
            CHECK_SAYS(pdfText(scratch, "b"), given);
    }

    static void sizesPanelsAndBackgrounds() {
        const Scratch scratch;
        const Finished column =
            trellislab({"run", "i-or-we", "--step", "45", "--size", "column", "--export", scratch.path("c.pdf")});
        CHECK_SAYS(column.error, "under 8 pt");
        QVERIFY(std::abs(pdfPage(scratch, "c").width() / 96.0 * 25.4 - 85) < 3);
        const Json report = jsonOf({"run", "i-or-we", "--step", "45", "--panels", "trellis", "--transparent",
                                    "--export", scratch.path("t.png")});
        QCOMPARE(qAlpha(image(scratch.path("t.png")).pixel(0, 0)), 0);
        CHECK_SAYS(report["figure"]["alt_text"].get<std::string>(), "a trellis of 3 states by 7 frames");
        QCOMPARE(
            trellislab({"run", "i-or-we", "--step", "45", "--panels", "trellis", "--export", scratch.path("t.pdf")})
                .status,
            0);
        QCOMPARE(pdfText(scratch, "t").find("Viterbi"), std::string::npos);
        CHECK_SAYS(trellislab({"run", "i-or-we", "--panels", "trelis", "--export", scratch.path("t.pdf")}).error,
                   "no “trelis”");
    }

    static void aFailedExportLeavesTheOldFile() {
        const Scratch scratch;
        const std::string path = scratch.write("f.pdf", "precious");
        QCOMPARE(trellislab({"run", "hidden-message", "--step", "all", "--export", path}).status, 1);
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY(
            !writeFigures({pageOf({example("greedy").setup->solve(nullptr, {})}, {})}, path, {}, {stop.get_token()}));
        QCOMPARE(must(readText(path)), "precious");
    }

    /// WCAG's contrast ratios, and for the states' areas a step in grey that survives a photocopier.
    static void everyThemeIsLegible() {
        const auto luminance = [](const QColor& colour) {
            const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF()) +
                   0.05;
        };
        const auto contrast = [&](const QColor& a, const QColor& b) {
            return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
        };
        for (const Theme& theme : themes()) {
            for (int ink = 0; ink < sizeOf(theme.inks); ++ink)
                QCOMPARE_GE(contrast(theme.inks.at(ink), theme.paper),
                            ink < static_cast<int>(Ink::firstState) ? 4.5 : 3);
            for (int state = 1; state < stateInks; ++state) {
                QCOMPARE_GE(contrast(theme[Ink::text], theme.fill(inkOfState(state))), 4.5);
                QCOMPARE_GE(std::abs(qGray(theme.fill(inkOfState(state)).rgb()) -
                                     qGray(theme.fill(inkOfState(state - 1)).rgb())),
                            20);
            }
        }
    }
};

TRELLIS_SUITE(ExportTest)

} // namespace trellis::test

#include "export_test.moc"
