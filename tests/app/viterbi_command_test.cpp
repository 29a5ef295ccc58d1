#include "core/formats/files.h"
#include "tests/support/commands.h"

#include <QImage>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace trellis::test {

class ViterbiCommandTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> bothSigns(const std::string& observations,
                                              const std::vector<std::string>& more = {}) {
        std::vector<std::string> arguments{
            "viterbi",        "--model",   exampleFile("models/i.json"), "--model", exampleFile("models/we.json"),
            "--observations", observations};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return arguments;
    }

    static double probability(const Json& report, int model) {
        return std::exp(report["results"][model]["log_probability"].get<double>());
    }

    static constexpr const char* first = "3 7 4 0 -5 -5 -3";
    static constexpr const char* second = "3 7 4 -1 0 1 -5 -5 -3";

private Q_SLOTS:
    static void theLecturesAnswers() {
        for (const auto& [arguments, i, we] :
             {std::tuple{std::vector<std::string>{"run", "i-or-we"}, 3.538944e-4, 1.6515072e-4},
              {{"run", "i-or-we-longer"}, 1.4155776e-5, 2.9132587e-5},
              {{"run", "i-or-we-gaussian"}, 8.107405e-8, 2.432222e-8},
              {bothSigns(first), 8.107405e-8, 2.432222e-8},
              {bothSigns(second), 2.363329e-10, 6.977902e-10}}) {
            const Json report = jsonOf(arguments);
            CHECK_NEAR(probability(report, 0), i, 1e-6);
            CHECK_NEAR(probability(report, 1), we, 1e-6);
            QVERIFY(report["best"] == (i > we ? "I" : "we"));
            QVERIFY(report["results"][1]["path"] ==
                    (i > we ? Json{1, 1, 1, 2, 3, 3, 3} : Json{1, 1, 1, 2, 2, 2, 3, 3, 3}));
            QVERIFY(report["compute_seconds"].is_number());
        }
        CHECK_NEAR(probability(jsonOf({"run", "i-or-we", "--end", "final"}), 0), 3.538944e-4 / 0.2, 1e-9);
        QVERIFY(jsonOf({"run", "umbrella"})["results"][0]["path"] == (Json{1, 1, 2, 1, 1}));
    }

    static void bothLettersSets() {
        const auto letters = realData("letters");
        if (!letters)
            QSKIP("the real data is absent");
        for (const auto& [set, logProbability, message] :
             {std::tuple{"/75000/", -37876.9188, "theforceawakens"},
              {"/430000/", -201696.6327, "a house divided against itself canot stand"}}) {
            const std::string folder = *letters + set;
            const Json result = jsonOf({"viterbi", "--start", folder + "initialStateDistribution.txt", "--transitions",
                                        folder + "transitionMatrix.txt", "--emissions", folder + "emissionMatrix.txt",
                                        "--observations", folder + "observations.txt"})["results"][0];
            CHECK_NEAR(result["log_probability"].get<double>(), logProbability, 2e-9);
            QCOMPARE(result["message"].get<std::string>(), message);
        }
    }

    static void noPathIsAResult() {
        const Json report = jsonOf(bothSigns("3 7"));
        QVERIFY(report["best"].is_null() && report["results"][0]["log_probability"].is_null());
        CHECK_SAYS(report["results"][0]["reason"].get<std::string>(), "frame 2");
    }

    static void statusTellsBadInputFromAWrongCall() {
        for (const auto& [arguments, status, message] :
             {std::tuple{bothSigns("3 x 4"), 1, "column 2: “x” is not a number"},
              {bothSigns("absent.csv"), 1, "absent.csv: cannot be read"},
              {{"run", "i-or-we", "--observations", "3 7 2 0 -5"}, 1, "frame 3: the table gives no output of S1 for 2"},
              {{"run", "umbrella", "--end", "exit"}, 1, "has no exits"},
              {{"run", "absent"}, 1, "no such"},
              {{}, 1, "no display"},
              {bothSigns(first, {"--end", "never"}), 2, "not one of"},
              {bothSigns(first, {"--export", "f.doc"}), 2, ".pdf, .svg, .png"},
              {bothSigns(first, {"--step", "9999"}), 2, "there are only"},
              {bothSigns(first, {"--fast"}), 2, "fast"},
              {{"viterbi", "--observations", first}, 2, "--model"},
              {{"vitterbi"}, 2, "no command"}}) {
            const Finished run = trellislab(arguments);
            CHECK_SAYS(run.error, message);
            QCOMPARE(run.status, status);
            QCOMPARE(run.out, "");
        }
    }

    static void examplesAreListed() {
        QVERIFY(jsonOf({"examples"})["examples"][0]["name"] == "i-or-we");
        const std::string usage = trellislab({"--help"}).out;
        const Json listed = jsonOf({"examples"});
        for (const Json& lesson : listed["examples"])
            QVERIFY2(usage.find("trellislab " + lesson["name"].get<std::string>() + ' ') == std::string::npos,
                     "a command hides this lesson");
        CHECK_SAYS(trellislab({"viterbi", "--help"}).out, "--observations");
        CHECK_SAYS(trellislab({"run", "i-or-we", "--explain"}).out, "δ₇(S3) = max( ");
    }

    static void tablesAndSavedLessons() {
        const Scratch scratch;
        const Json direct =
            jsonOf(bothSigns(first, {"--tables", scratch.path("t"), "--save", scratch.path("l.trellis")}));
        const QStringList lines =
            QString::fromStdString(must(readText(scratch.path("t/we/delta.csv")))).split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 8);
        QCOMPARE(lines[0], "rise,hold,fall");
        QVERIFY(lines[1].endsWith(",-inf,-inf"));
        CHECK_NEAR(std::exp(lines[7].section(u',', 2).toDouble()) * 0.2, 2.432222e-8, 1e-6);
        QVERIFY(jsonOf({"run", scratch.path("l.trellis")})["results"] == direct["results"]);
    }

    static void aFullDiskLeavesTheOldFile() {
        const Scratch scratch;
        const std::string path = scratch.write("mine.trellis", "the old work");
        for (const char* lesson : {"i-or-we", "hidden-message"}) {
            const auto saving = runProgram("sh", {"-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh", TRELLIS_PROGRAM,
                                                  "run", lesson, "--save", path});
            QCOMPARE(saving.status, 1);
            CHECK_SAYS(saving.error, "cannot be written: File too large");
            QCOMPARE(must(readText(path)), "the old work");
        }
    }

    static void figuresAreCroppedWithFontsEmbedded() {
        const Scratch scratch;
        jsonOf({"run", "greedy", "--step", "all", "--export", scratch.path("all.pdf")});
        const auto steps = example("greedy").setup->solve(nullptr, {})->timeline().steps();
        CHECK_SAYS(
            QString::fromStdString(runProgram("pdfinfo", {scratch.path("all.pdf")}).out).simplified().toStdString(),
            fmt::format("Pages: {} ", steps));
        const std::string fonts = runProgram("pdffonts", {scratch.path("all.pdf")}).out;
        QVERIFY2(QString::fromStdString(fonts).contains(QRegularExpression("Inter.* Identity-H +yes")), fonts.c_str());
        jsonOf({"run", "greedy", "--export", scratch.path("1.png"), "--scale", "1"});
        jsonOf({"run", "greedy", "--export", scratch.path("3.png"), "--scale", "3", "--no-caption"});
        const QImage whole(QString::fromStdString(scratch.path("1.png")));
        QVERIFY(whole.width() < 1280);
        QVERIFY(QImage(QString::fromStdString(scratch.path("3.png"))).width() > 3500);
    }

    static void usersNamesStayText() {
        const Scratch scratch;
        Json model = Json::parse(must(readText(exampleFile("models/i.json"))));
        model["name"] = "../50% & a_b <x>";
        model["states"] = {"=1+1", "a,\"b\"", "<b>"};
        jsonOf({"viterbi", "--model", scratch.write("odd.json", model.dump()), "--model", exampleFile("models/we.json"),
                "--observations", first, "--export", scratch.path("f.svg"), "--tables", scratch.path("t")});
        QXmlStreamReader svg(QByteArray::fromStdString(must(readText(scratch.path("f.svg")))));
        svg.readNextStartElement();
        CHECK_SAYS(svg.readElementText(QXmlStreamReader::IncludeChildElements).toStdString(),
                   "“../50% & a_b <x>” wins");
        QVERIFY(!svg.hasError());
        QVERIFY(
            must(readText(scratch.path("t/_._50% & a_b _x_/delta.csv"))).starts_with("'=1+1,\"a,\"\"b\"\"\",<b>\n"));
    }
};

TRELLIS_SUITE(ViterbiCommandTest)

} // namespace trellis::test

#include "viterbi_command_test.moc"
