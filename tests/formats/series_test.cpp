#include "core/formats/number.h"
#include "core/formats/series_file.h"
#include "tests/support/fixtures.h"

namespace trellis::test {

class SeriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void numbersAsPeopleTypeThem() {
        for (const auto& [text, value] : {std::pair{".5", 0.5},
                                          {"0,5", 0.5},
                                          {"−3", -3},
                                          {"+3", 3},
                                          {"1/4", 0.25},
                                          {"20%", 0.2},
                                          {"1.42 x 10^-5", 1.42e-5},
                                          {"10^-4", 1e-4},
                                          {"1,234.5", 1234.5},
                                          {"1.234,5", 1234.5}})
            CHECK_NEAR(must(readNumber(text)), value, 1e-15);
        for (const char* text : {"", "nan", "inf", "1/0", "3..5", "4O", "1e999", "1e200", "--3", "0x10"})
            QVERIFY2(!readNumber(text), text);
    }

    static void oneSequenceInAnyDress() {
        for (const char* text : {"3 7.5 -4",
                                 "3\n7.5\n-4\n",
                                 "3,7.5,-4",
                                 "3, 7.5, -4,",
                                 "3;7,5;-4",
                                 "3\t7.5\t-4",
                                 "3 7,5 −4",
                                 "3\r\n\r\n7,5\r\n-4\r\n",
                                 "3\r7.5\r-4",
                                 "dy\n3\n7,5\n-4",
                                 "My recording, take 2\n\ndy\n3\n7.5\n-4",
                                 "t,dy\n1,3\n2,7.5\n3,-4",
                                 "Time (s);DY\n0,1;3\n0,2;7,5\n0,3;-4",
                                 ",0\n0,3.0\n1,7.5\n2,-4.0",
                                 "0\n3.0\n7.5\n-4.0",
                                 ",dy\n0,3\n1,7.5\n2,-4",
                                 "\"\",\"x\"\n\"1\",3\n\"2\",7.5\n\"3\",-4",
                                 "0 3\n1 7.5\n2 -4",
                                 "[3, 7.5, -4]",
                                 "array([ 3. ,  7.5,\n -4. ])",
                                 "o = [[3], [15/2], [-4]]",
                                 "[np.float64(3.0), np.float64(7.5), np.float64(-4.0)]",
                                 "# t dy\n1 3\n2 7.5\n# pause\n3 -4",
                                 "dy,3,7.5,-4",
                                 "t 1 2 3\ndy 3 7.5 -4",
                                 "sep=;\nframe;dy;\n1;3;\n;;\n2;7,5;\n3;-4;",
                                 ",,\n,dy,\n,3,\n,7.5,\n,-4,",
                                 "\"3\"\n\"7,5\"\n\"-4\"",
                                 "t,dy,note\ns,mm,-\n1,3,ok\n2,7.5,\n3,-4,ok",
                                 "```\n3 7.5 -4\n```",
                                 "time,dy\n12:00:01,3\n12:00:02,7.5\n12:00:03,-4"}) {
            const auto series = parseSeries(text, {.dimension = 1});
            QVERIFY2(series && series->frames() == 3 && series->values == matrixOf({{3}, {7.5}, {-4}}),
                     (text + (": " + problemOf(series))).c_str());
        }
        QCOMPARE(must(parseSeries("t,dy\n1,3\n2,7")).description(), "2 frames × 1, header dy, column t skipped");
        QCOMPARE(must(parseSeries("0\n0\n2\n3")).frames(), 4);
    }

    static void rowsAreFramesUnlessTheModelSaysOtherwise() {
        const Matrix frames = matrixOf({{5, 2}, {3, 4}, {5, 6}});
        for (const char* text : {"5 2\n3 4\n5 6", "5 3 5\n2 4 6", "0,1\n5,2\n3,4\n5,6", "[[5 2]\n [3 4]\n [5 6]]",
                                 "[5 2; 3 4; 5 6]", "5,2\n3,4\n5,6"})
            QVERIFY2(must(parseSeries(text, {.dimension = 2})).values == frames, text);
        QVERIFY(must(parseSeries("id,Y,x\na,2,5\nb,4,3\nc,6,5", {.columns = {"x", "y"}})).values == frames);
        QVERIFY(must(parseSeries(seriesText({matrixOf({{0, 1}, {5, 3}})}))).values == matrixOf({{0, 1}, {5, 3}}));
    }

    static void wordsAreTheModelsSymbols() {
        for (const char* text :
             {"yes yes no", "Umbrella\nYES\nyes\nNo", "day,seen\n1,yes\n2,yes\n3,no", "['yes', 'yes', 'no']"})
            QVERIFY2(must(parseSeries(text, {.dimension = 1, .words = {"yes", "no"}})).values ==
                         matrixOf({{0}, {0}, {1}}),
                     text);
        QVERIFY(must(parseSeries("HHT", {.dimension = 1, .words = {"H", "T"}})).values == matrixOf({{0}, {0}, {1}}));
        CHECK_SAYS(problemOf(parseSeries("yes maybe no", {.dimension = 1, .words = {"yes", "no"}})),
                   "column 2: “maybe”");
        CHECK_SAYS(problemOf(parseSeries("yse\nyes\nno", {.dimension = 1, .words = {"yes", "no"}})), "line 1");
    }

    static void refusalsNameThePlaceAndTheCause() {
        for (const auto& [text, message] : {std::pair{"3,5", "decimal comma"},
                                            {"3\nNaN\n4", "line 2, column 1: “NaN” marks a missing value"},
                                            {"NaN\n3\n4", "line 1, column 1"},
                                            {"dy\n3\n\"\"\n4", "line 3, column 1: a value is missing"},
                                            {"t,dy\n1,3\n2,\n3,4", "line 3, column 2: a value is missing"},
                                            {"t,dy\n1,\n2,3\n3,4", "line 2, column 2: a value is missing"},
                                            {"t,dy\n1,\n2,", "line 2, column 2: a value is missing"},
                                            {"t\n1\n2", "no feature"},
                                            {"dy,t\n#DIV/0!,1\n2,2", "line 2, column 1"},
                                            {"dy\n#VALUE!\n3\n4", "line 2, column 1"},
                                            {"dy\nabout 3.1\n3\n4", "line 2 has 2"},
                                            {"3,,4", "line 1, column 2: a value is missing"},
                                            {"3 7 oops 4", "line 1, column 3: “oops” is not a number"},
                                            {"3\n7\noops", "line 3, column 1"},
                                            {"4O\n7\n3", "line 1, column 1: “4O”"},
                                            {"0\n0.5\n0.25", "pandas"},
                                            {"[1 2 ... 8 9]", "left out in printing"},
                                            {"[1, 2, 3", "brackets"},
                                            {"1 2 3\n4 5", "line 2: has 2 values but line 1 has 3"},
                                            {"x,y\n1,2\n3,4", "--columns"},
                                            {" \n", "no values"}})
            CHECK_SAYS(problemOf(parseSeries(text, {.dimension = 1})), message);
    }

    static void arraysOfNumPy() {
        const Scratch scratch;
        for (const auto& [type, bytes] :
             {std::pair{"<f2", std::string("\x00\x42\x00\xC4", 4)}, {">i2", std::string("\x00\x03\xFF\xFC", 4)}}) {
            const std::string file =
                std::string("\x93NUMPY\x01\x00\x76\x00", 10) +
                fmt::format("{:<117}\n",
                            fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': (2,), }}", type)) +
                bytes;
            QVERIFY(must(readSeriesFile(scratch.write("a.npy", file))).values == matrixOf({{3}, {-4}}));
        }
    }

    static void filesInWindowsEncodings() {
        const Scratch scratch;
        const Matrix expected = matrixOf({{3}, {-4}});
        QVERIFY(must(readSeriesFile(scratch.write("bom.csv", "\xEF\xBB\xBF"
                                                             "3\r\n-4\r\n")))
                    .values == expected);
        QVERIFY(must(readSeriesFile(scratch.write("wide.txt", {"\xFF\xFE"
                                                               "3\0\n\0-\0"
                                                               "4\0",
                                                               10})))
                    .values == expected);
        CHECK_SAYS(problemOf(readSeriesFile(scratch.write("sheet.xlsx", {"PK\3\4\0\0", 6}))), "not a text file");
        CHECK_SAYS(problemOf(readSeriesArgument("absent.csv")), "absent.csv: cannot be read");
    }

    static void noTextCrashesTheReader() {
        std::mt19937 random(7);
        const std::array pieces{"1", "0", "2.5", ",", ";", " ", "\n", "\n", "\t", "\"",
                                "[", "]", "t",   "x", "-", "#", "/",  "−",  ":"};
        for (int trial = 0; trial < 20'000; ++trial) {
            std::string text;
            for (auto length = random() % 14; length > 0; --length)
                text += pieces.at(random() % pieces.size());
            const int dimension = trial % 3;
            const auto series = parseSeries(text, {.dimension = dimension});
            QVERIFY2(series ? series->frames() > 0 && series->values.allFinite() &&
                                  (dimension == 0 || series->dimension() == dimension)
                            : !series.error().cause.empty(),
                     text.c_str());
        }
    }
};

TRELLIS_SUITE(SeriesTest)

} // namespace trellis::test

#include "series_test.moc"
