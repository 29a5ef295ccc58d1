#include "core/formats/files.h"
#include "tests/support/commands.h"
#include "ui/labs/quiz/topics.h"

#include <QImage>
#include <QXmlStreamReader>

namespace trellis::test {

class StudyCommandTest : public QObject {
    Q_OBJECT

    static std::string pdfText(const std::string& path) { return runProgram("pdftotext", {path, "-"}).out; }

private Q_SLOTS:
    static void checkGivesAVerdictAndAPlace() {
        const Json greedy = jsonOf({"check", "greedy", "--answer", "3.75e-14", "--path", "1 1 1 2 3 3 3"});
        QVERIFY(greedy["verdict"] == "mistake" && greedy["matches"][0] == "greedy" &&
                greedy["first_difference"]["frame"] == 2);
        QVERIFY(jsonOf({"check", "greedy", "--path", "[0, 1, 1, 2, 2, 2, 2]"})["verdict"] == "right");
        QVERIFY(jsonOf({"check", "--model", exampleFile("models/we.json"), "--observations", "3 7 4 0 -5 -5 -3",
                        "--answer", "2.43 x 10^-8"})["verdict"] == "right");
        QVERIFY(jsonOf({"check", "--topic", "dtw", "--x", "1 3 9 2 1", "--y", "2 0 0 8 7 2", "--cost", "absolute",
                        "--answer", "9"})["verdict"] == "right");
        QVERIFY(jsonOf({"check", "umbrella-belief", "--about", "gamma 1 1", "--answer", "0,818"})["matches"][0] ==
                "filtered-for-smoothed");
        QVERIFY(jsonOf({"check", "train-by-hand", "--about", "std 1", "--answer", "2.92"})["verdict"] == "right");
        QVERIFY(jsonOf({"check", "--topic", "ngram", "--text", "a b", "--order", "1", "--smoothing", "none",
                        "--sentences", "b a", "--answer", "3"})["verdict"] == "right");
        QCOMPARE(trellislab({"check", "greedy"}).status, 2);
        QCOMPARE(trellislab({"check", "greedy", "--answer", "lots"}).status, 1);
    }

    static void checkReadsTablesAsTheyAreSaved() {
        const Scratch scratch;
        const auto verdictOn = [&](const char* name, const std::string& bytes) {
            return jsonOf({"check", "umbrella-belief", "--mine", scratch.write(name, bytes)});
        };
        QVERIFY(verdictOn(
                    "a.csv",
                    "My table\n\nrain;dry\n0,8673;0,1327\n0,8204;0,1796\n0,3075;0,6925\n0,8204;0,1796\n0,8673;0,1327\n")
                    ["verdict"] == "right");
        const Json slip = verdictOn(
            "b.csv", ",0,1\r\n0,.8673,.1327\r\n1,.8204,.1796\r\n2,.3750,.6925\r\n3,.8204,.1796\r\n4,.8673,.1327\r\n");
        QVERIFY(slip["verdict"] == "unknown" && slip["first_difference"]["frame"] == 3 &&
                slip["first_difference"]["state"] == 1);
        QVERIFY(
            verdictOn("gamma.csv",
                      "-0.1423,-2.02\n-0.1979,-1.717\n-1.179,-0.3674\n-0.1979,-1.717\n-0.1423,-2.02\n")["verdict"] ==
            "right");
        QVERIFY(verdictOn("gamma.txt",
                          ".8673 .1327\n.8204 .1796\nnan nan\nnan nan\nnan nan\n")["first_difference"]["frame"] == 3);
        const std::array<float, 10> gamma{0.8673389F, 0.8204191F, 0.3074836F,     0.8204191F, 0.8673389F,
                                          0.1326611F, 0.1795809F, 1 - 0.3074836F, 0.1795809F, 0.1326611F};
        std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 5), }";
        header.resize(117, ' ');
        header += '\n';
        const std::string npy = std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header +
                                std::string(reinterpret_cast<const char*>(gamma.data()), sizeof gamma);
        QVERIFY(verdictOn("c.npy", npy)["verdict"] == "right");
        QCOMPARE(
            trellislab({"check", "umbrella-belief", "--mine", scratch.write("cut.npy", npy.substr(0, 140))}).status, 1);
        CHECK_SAYS(trellislab({"check", "umbrella-belief", "--mine", scratch.write("d.csv", ".5,.5\n.5,.5\n")}).error,
                   "2 × 2");
    }

    static void everyKeyGradesRightAndEveryDistractorWrong() {
        using namespace quiz_lab; // NOLINT(google-build-using-namespace)
        const int seeds = std::max(100, qEnvironmentVariableIntValue("TRELLIS_SEEDS"));
        for (const Topic topic :
             {Topic::viterbi, Topic::forward, Topic::backward, Topic::filtering, Topic::dtw, Topic::band, Topic::train,
              Topic::decode, Topic::ngram, Topic::context, Topic::mixture, Topic::kalman, Topic::generate}) {
            for (int seed = 0; seed < seeds; ++seed) {
                const Question question = practiceQuestion(topic, seed % 2, seed, 0);
                std::vector<std::string> entries;
                std::ranges::transform(question.blanks, std::back_inserter(entries), &Blank::key);
                const auto isRight = [&](double value) {
                    entries.back() = fmt::format("{:.3g}", value);
                    return attemptAt(question, entries, true).isRight;
                };
                QVERIFY2(isRight(question.answer) && question.wrong.size() >= 2 &&
                             std::ranges::none_of(question.wrong, isRight, &WrongAnswer::value),
                         fmt::format("{}, seed {}", question.title, seed).c_str());
            }
        }
    }

    static void equalSeedsGiveEqualQuestions() {
        const auto questions = [](const char* seed) {
            return jsonOf({"quiz", "--topic", "posterior", "--count", "3", "--seed", seed})["questions"];
        };
        QCOMPARE(questions("7").size(), 3U);
        QVERIFY(questions("7") == questions("7") && questions("7") != questions("8"));
    }

    static void sheetsAreBlankAndKeysAreNot() {
        const Scratch scratch;
        for (const char* file : {"a.pdf", "b.tex"})
            QCOMPARE(trellislab({"quiz", "--count", "3", "--export", scratch.path(file)}).status, 0);
        for (const char* file : {"b.tex", "b-key.tex"})
            QCOMPARE(runProgram("pdflatex",
                                {"-interaction=nonstopmode", "-output-directory", scratch.path(""), scratch.path(file)})
                         .status,
                     0);
        for (const std::string name : {"a", "b"}) {
            CHECK_SAYS(pdfText(scratch.path(name + ".pdf")), "3. The best path");
            QCOMPARE(pdfText(scratch.path(name + ".pdf")).find("likely wrong"), std::string::npos);
            CHECK_SAYS(pdfText(scratch.path(name + "-key.pdf")), "taking the best next step");
        }
    }

    /// The elements that Moodle's documentation gives for a numerical question.
    static void moodleQuestionsHaveAFigureAndFeedback() {
        const Scratch scratch;
        QCOMPARE(trellislab({"quiz", "--count", "4", "--export", scratch.path("q.xml")}).status, 0);
        QXmlStreamReader xml(QByteArray::fromStdString(must(readText(scratch.path("q.xml")))));
        QStringList open;
        QMap<QString, int> counts;
        while (!xml.atEnd()) {
            xml.readNext();
            if (xml.isStartElement()) {
                open << xml.name().toString() + xml.attributes().value("type").toString() +
                            xml.attributes().value("fraction").toString();
                ++counts[open.join(u'/').remove("quiz/questionnumerical/")];
            } else if (xml.isEndElement()) {
                open.removeLast();
            } else if (xml.isCharacters() && open.last() == "file") {
                QVERIFY(!QImage::fromData(QByteArray::fromBase64(xml.text().toLatin1())).isNull());
            } else if (xml.isCharacters() && open.join(u'/').endsWith("answer100/text")) {
                QCOMPARE_GE(xml.text().toDouble(), 0.01);
            }
        }
        QVERIFY(!xml.hasError());
        for (const char* element :
             {"name/text", "questiontext/text", "questiontext/file", "answer100/text", "answer100/tolerance"})
            QCOMPARE(counts[element], 4);
        QCOMPARE_GE(counts["answer0/feedback/text"], 4 * 4);
    }
};

TRELLIS_SUITE(StudyCommandTest)

} // namespace trellis::test

#include "study_command_test.moc"
