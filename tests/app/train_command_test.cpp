#include "core/formats/files.h"
#include "tests/support/check.h"
#include "tests/support/commands.h"

namespace trellis::test {

class TrainCommandTest : public QObject {
    Q_OBJECT

    static void checkClose(const Json& actual, const Json& expected) {
        const Json flat = actual.flatten();
        const Json wanted = expected.flatten();
        for (const auto& [place, value] : wanted.items())
            if (value.is_number())
                QVERIFY2(std::abs(flat.at(place).get<double>() - value.get<double>()) <=
                             1e-7 * std::max(1.0, std::abs(value.get<double>())),
                         place.c_str());
    }

private Q_SLOTS:
    /// tests/peers/training_cases.py wrote the cases.
    static void updatesMatchHmmlearn() {
        const Json cases = Json::parse(must(readText(TRELLIS_SOURCE_DIR "/tests/peers/training_cases.json")));
        QVERIFY(cases.size() >= 5);
        for (const Json& each : cases) {
            const Scratch scratch;
            const Json report = jsonOf({"train", "--model", scratch.write("m.json", each["start"].dump()),
                                        "--sequences", scratch.write("s.csv", each["sequences"].get<std::string>()),
                                        "--iterations", std::to_string(each["log_likelihoods"].size() - 1)});
            QVERIFY(report["stop"] == "iterations");
            QCOMPARE(report["log_likelihoods"].size(), each["log_likelihoods"].size());
            checkClose(report["log_likelihoods"], each["log_likelihoods"]);
            checkClose(report["model"], each["trained"]);
        }
    }

    static void aTrainedModelIsAModelFile() {
        const Scratch scratch;
        const std::string data = scratch.write(
            "i.txt", "1 3 7 9 7 5 2 0 0 -1 -3 -5 -7 -9 -4 -2\n2 10 0 -7 -5\n1 3 7 8 7 3 0 -1 -3 -5 -9 -7 -3 -1\n");
        const Json report =
            jsonOf({"train", "--sequences", data, "--states", "3", "--method", "boundaries", "--save-model",
                    scratch.path("m.json"), "--save", scratch.path("l.trellis"), "--tables", scratch.path("t")});
        QVERIFY(report["boundaries"] == Json::parse("[[7, 10], [2, 3], [6, 8]]"));
        QVERIFY(jsonOf({"run", scratch.path("l.trellis")})["model"] == report["model"]);
        QVERIFY(jsonOf({"viterbi", "--model", scratch.path("m.json"), "--observations",
                        "3 7 4 0 -5 -5 -3"})["results"][0]["path"] == Json::parse("[1, 1, 1, 2, 3, 3, 3]"));
        CHECK_SAYS(must(readText(scratch.path("t/transitions.csv"))), "S1,S2,S3,exit\n0.8,0.2,0,0\n");
    }

    static void restartsFollowTheSeedAndKeepTheBest() {
        const Json report = jsonOf({"run", "restarts"});
        const auto ends = report["starts"].get<std::vector<double>>();
        QVERIFY(std::ranges::max(ends) - std::ranges::min(ends) > 5);
        QVERIFY(report["log_likelihoods"].back().get<double>() > std::ranges::max(ends) - 0.05);
        QVERIFY(jsonOf({"run", "restarts", "--threads", "1"})["starts"] == report["starts"]);
        QVERIFY(jsonOf({"run", "restarts", "--seed", "2"})["starts"] != report["starts"]);
    }

    static void wrongCallsAndBadInputAreTold() {
        const Scratch scratch;
        const std::string data = scratch.write("short.txt", "1 3 7 0\n2 10\n");
        QCOMPARE(trellislab({"train", "--sequences", data}).status, 2);
        QCOMPARE(
            trellislab({"train", "--sequences", data, "--states", "2", "--model", exampleFile("models/i.json")}).status,
            2);
        const Finished tooShort = trellislab({"train", "--sequences", data, "--states", "3"});
        QCOMPARE(tooShort.status, 1);
        CHECK_SAYS(tooShort.error, "short.txt, example 2 (line 2): no path");
        CHECK_SAYS(trellislab({"run", "collapse"}).out, "The floor holds the width of S2");
        CHECK_SAYS(trellislab({"run", "umbrella-twins"}).out, "can never come apart");
    }
};

TRELLIS_SUITE(TrainCommandTest)

} // namespace trellis::test

#include "train_command_test.moc"
