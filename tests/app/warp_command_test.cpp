#include "core/formats/files.h"
#include "tests/support/commands.h"

#include <sndfile.hh>

#include <numbers>

namespace trellis::test {

/// The dtw, band and whistle commands.
class WarpCommandTest : public QObject {
    Q_OBJECT

    static double distance(const char* x, const char* y, std::vector<std::string> options) {
        options.insert(options.begin(), {"dtw", "--x", x, "--y", y});
        return jsonOf(options)["distance"].get<double>();
    }

    static double risingPitch(double seconds) { return 3000 + 4000 * (seconds - 0.3) + 600 * std::sin(12 * seconds); }

    /// A sweep from 0.3 s to 1.1 s whose second harmonic is its loudest, among clicks, in stereo.
    static void writeSweep(const std::string& path, int format, int rate) {
        std::mt19937 random(1);
        std::normal_distribution<double> noise(0, 0.003);
        std::vector<double> frames;
        double phase = 0;
        for (int k = 0; k < rate * 3 / 2; ++k) {
            const double time = 1.0 * k / rate;
            phase += 2 * std::numbers::pi * risingPitch(time) / rate;
            const double tone = time > 0.3 && time < 1.1
                                    ? 0.04 * std::sin(phase) + 0.1 * std::sin(2 * phase) + 0.03 * std::sin(3 * phase)
                                    : 0;
            frames.insert(frames.end(), {tone + noise(random), k % (rate / 13) == 0 ? 0.9 : noise(random)});
        }
        SndfileHandle(path, SFM_WRITE, format | SF_FORMAT_PCM_16, 2, rate).write(frames.data(), sizeOf(frames));
    }

private Q_SLOTS:
    static void publishedDistances() {
        QCOMPARE(distance("1 3 9 2 1", "2 0 0 8 7 2", {"--cost", "absolute"}), 9.0);
        for (const auto& [library, expected] :
             {std::pair{"tslearn", 2.6458}, {"dtaidistance", 2.6458}, {"librosa", 7.0}, {"dtw-python", 10.0}})
            CHECK_NEAR(distance("0 2 4 1", "1 1 5 3 0 0 2", {"--like", library}), expected, 1e-4);
        const char* x = "4 3 3 0 0 1 7";
        const char* y = "3 7 0 5 5 0";
        QCOMPARE(distance(x, y, {"--cost", "absolute"}), 17.0);
        CHECK_NEAR(distance(x, y, {}), std::sqrt(75.0), 1e-12);
        QCOMPARE(distance(x, y, {"--cost", "absolute", "--steps", "symmetric2"}), 19.0);
        CHECK_NEAR(distance(x, y, {"--cost", "absolute", "--normalise", "n+m"}), 17.0 / 13, 1e-12);
        QCOMPARE(distance("a,b\n1,2\n3,5", "B,A\n2,1\n5,3", {}), 0.0);
        const Json like = jsonOf({"run", "like-whistles"});
        QVERIFY(like["cost"] == 26 && like["path"].front() == (Json{1, 1}) && like["path"].back() == (Json{21, 12}));
        CHECK_NEAR(like["padded_distance"].get<double>(), std::sqrt(170.0), 1e-12);
    }

    static void noPathAndBadInput() {
        const Json narrow = jsonOf({"run", "like-whistles", "--band", "0"});
        QVERIFY(narrow["distance"].is_null() && narrow["least_radius"] == 1 && narrow["path"].empty());
        CHECK_SAYS(trellislab({"dtw", "--x", "1 2 3", "--y", "1 2 3", "--band", "0"}).out, "|i − j| ≤ 0");
        for (const auto& [arguments, status, message] :
             {std::tuple{std::vector<std::string>{"dtw", "--x", "1 nan 3", "--y", "1"}, 1, "line 1, column 2"},
              {{"dtw", "--x", "[[1, 2], [3, 4]]", "--y", "1"}, 1, "same number of features"},
              {{"dtw", "--x", "1", "--y", "1", "--band", "-1"}, 2, "whole number"},
              {{"dtw", "--x", "1", "--y", "1", "--like", "matlab"}, 2, "not one of"},
              {{"whistle", "--recording", exampleFile("models/i.json")}, 1, "i.json: cannot be read as WAV or FLAC"},
              {{"run", "whistles", "--select", "9"}, 1, "only 5 whistles"},
              {{"band"}, 2, "--train"}}) {
            const Finished run = trellislab(arguments);
            CHECK_SAYS(run.error, message);
            QCOMPARE(run.status, status);
        }
    }

    static void tablesHoldTheMatrix() {
        const Scratch scratch;
        jsonOf({"dtw", "--x", "1 3 4", "--y", "1 2 4", "--band", "1", "--tables", scratch.path("")});
        QCOMPARE(must(readText(scratch.path("accumulated.csv"))), "y1,y2,y3\n0,1,inf\n4,1,2\ninf,5,1\n");
    }

    static void dtwPythonsOwnPair() {
        const auto folder = realData("dtw");
        if (!folder)
            QSKIP("the real data is absent");
        const Json report =
            jsonOf({"dtw", "--x", *folder + "/query.csv", "--y", *folder + "/reference.csv", "--like", "dtw-python"});
        // These are its normalizedDistance and its distance.
        CHECK_NEAR(report["normalised_distance"].get<double>(), 0.12921461, 1e-7);
        CHECK_NEAR(report["distance"].get<double>(), 25.842922, 1e-7);
    }

    static void publishedErrorRates() {
        const auto folder = realData("ucr");
        if (!folder)
            QSKIP("the real data is absent");
        const auto band = [&](const std::string& set, const std::vector<std::string>& options) {
            const std::string ending = set == "GunPoint" ? ".txt" : ".tsv";
            std::vector<std::string> arguments{"band", "--train", fmt::format("{}/{}_TRAIN{}", *folder, set, ending),
                                               "--test", fmt::format("{}/{}_TEST{}", *folder, set, ending)};
            arguments.insert(arguments.end(), options.begin(), options.end());
            return jsonOf(arguments);
        };
        for (const auto& [set, radius, error] : {std::tuple{"GunPoint", "0", 0.0867},
                                                 {"GunPoint", "150", 0.0933},
                                                 {"CBF", "0", 0.1478},
                                                 {"CBF", "15", 0.0044},
                                                 {"CBF", "128", 0.0033},
                                                 {"Trace", "0", 0.24},
                                                 {"Trace", "9", 0.01},
                                                 {"Trace", "275", 0.0}})
            QCOMPARE(std::round(band(set, {"--band", radius})["test_error"].get<double>() * 1e4) / 1e4, error);
        const Json chosen = band("CBF", {"--max-band", "127"});
        QVERIFY(chosen["radius"] == 14);
        CHECK_NEAR(chosen["test_error"].get<double>(), 5.0 / 900, 1e-12);
        QVERIFY(band("GunPoint", {})["radius"] == 0);
    }

    static void aMiddlingBandWinsAtAnyNumberOfThreads() {
        const Json report = jsonOf({"run", "choose-band", "--threads", "1"});
        const Json& errors = report["leave_one_out_errors"];
        QVERIFY(report["leave_one_out_error"] < errors.front() && report["leave_one_out_error"] < errors.back());
        QVERIFY(jsonOf({"run", "choose-band"})["leave_one_out_errors"] == errors);
    }

    static void labelledSeriesInAnyDress() {
        const Scratch scratch;
        for (const char* text : {"a,1,2.5,3\na,1,2,3\nb,9,9,9\nb,8,9,9",
                                 "My set\n\nlabel;1;2;3\nup;1;2,5;3\nup;1;2;3\nflat;9;9;9\nflat;8;9;9\n",
                                 "1.0\t1\t2.5\t3\tNaN\n1\t1\t2\t3\tNaN\n2\t9\t9\t9\tNaN\n2\t8\t9\t9\tNaN",
                                 ",0,1,2,3\n0,1,1,2.5,3\n1,1,1,2,3\n2,2,9,9,9\n3,2,8,9,9"}) {
            const Json report = jsonOf({"band", "--train", scratch.write("set.csv", text)});
            QCOMPARE(report["train"].get<std::string>(), "4 series of 3 samples, in 2 classes");
            QVERIFY(report["leave_one_out_error"] == 0 && report["test_error"].is_null());
        }
        CHECK_SAYS(trellislab({"band", "--train", scratch.write("set.csv", "a,1,2,3\nb,1,,3")}).error,
                   "set.csv, line 2, column 3: a value is missing");
        CHECK_SAYS(trellislab({"band", "--train", scratch.write("set.csv", "a,1,2\nb,1,3\nTotal,2,5")}).error,
                   "line 3: “Total”");
        scratch.write("one.json", R"({"time": [0, 1], "frequency": [5, 6]})");
        scratch.write("two.csv", "time,Hz\n0,5\n1,6\n2,6");
        scratch.write("labels.csv", "Class;File\nrise;one.json\nfall;TWO\n");
        QCOMPARE(jsonOf({"band", "--train", scratch.path("")})["train"].get<std::string>(),
                 "2 series of 2 to 3 samples, in 2 classes");
        scratch.write("labels.csv", "file,label\none.json,a\nthree.csv,b\n");
        CHECK_SAYS(trellislab({"band", "--train", scratch.path("")}).error,
                   "labels.csv, line 3: there is no file “three.csv”");
    }

    static void aKnownSweepIsTracedAtItsFundamental() {
        const Scratch scratch;
        for (const auto& [name, format, rate] :
             {std::tuple{"a.wav", SF_FORMAT_WAV, 44'100}, {"b.flac", SF_FORMAT_FLAC, 96'000}}) {
            writeSweep(scratch.path(name), format, rate);
            const Json report = jsonOf({"whistle", "--recording", scratch.path(name)});
            QCOMPARE(report["whistles"].size(), 1U);
            const Json& whistle = report["whistles"][0];
            QVERIFY(std::abs(whistle["start"].get<double>() - 0.3) < 0.03 &&
                    std::abs(whistle["end"].get<double>() - 1.1) < 0.03);
            for (int k = 1; k + 1 < sizeOf(whistle["contour"]); ++k)
                CHECK_NEAR(whistle["contour"][k].get<double>(),
                           risingPitch(whistle["start"].get<double>() + 0.02 * k + 0.0075) / 1000, 0.02);
            QVERIFY(report["shifted"]["frequency_distance"] > 1 && report["shifted"]["delta_distance"] < 1e-12);
        }
    }

    static void aShiftInPitchMisleadsOnlyRawMatching() {
        QVERIFY(jsonOf({"run", "whistles"})["ranking"][0]["whistle"] == 4);
        QVERIFY(jsonOf({"run", "whistles", "--features", "raw"})["ranking"][0]["whistle"] != 4);
    }

    static void realDolphins() {
        const auto folder = realData("whistles");
        if (!folder)
            QSKIP("the real data is absent");
        for (const char* features : {"delta", "raw"}) {
            const Json report = jsonOf({"whistle", "--recording", *folder + "/FB272_3_04.wav", "--features", features});
            QCOMPARE(report["whistles"].size(), 3U);
            QVERIFY(report["closest_pair"] == (Json{1, 3}));
            // The fundamental peaks near 15 kHz; its harmonic lies at twice that.
            for (const Json& whistle : report["whistles"])
                CHECK_NEAR(std::ranges::max(whistle["contour"].get<std::vector<double>>()), 15.3, 0.1);
        }
        CHECK_SAYS(jsonOf({"band", "--train", *folder, "--band", "3"})["train"].get<std::string>(),
                   "239 series of 26 to 220 samples, in 12 classes");
    }
};

TRELLIS_SUITE(WarpCommandTest)

} // namespace trellis::test

#include "warp_command_test.moc"
