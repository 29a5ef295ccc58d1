#include "core/formats/sequences_file.h"
#include "tests/support/check.h"
#include "tests/support/fixtures.h"

namespace trellis::test {

class SequencesTest : public QObject {
    Q_OBJECT

    static std::string read(std::string_view text, const SeriesHints& hints = {}) {
        const auto examples = parseSequences(text, hints);
        return examples ? sequencesText(*examples) : examples.error().message();
    }

private Q_SLOTS:
    static void everyUsualFormGivesTheSameSequences() {
        for (const char* text : {"1.5 3 -7\n2 10\n", "1.5,3,-7\r\n\r\n2,10,\r\n", "1,5;3;-7\n2;10;\n",
                                 "My signs\n1.5\t3\t−7\n2\t10\tNaN\n", "[[1.5, 3, -7], [2, 10]]", "1.5 3 -7,\n2 10,\n",
                                 "first: 1.5 3 -7\nsecond: 2 10", ",0,1,2\n0,1.5,3,-7.0\n1,2.0,10,\n",
                                 "0,1,2\n1.5,3.0,-7.0\n2.0,10.0,\n", "sequence,dy\n1,1.5\n1,3\n1,-7\n2,2\n2,10\n",
                                 "Signs by sequence\nt;dy;Sequence\n1;1,5;a\n1;2;b\n2;3;a\n2;10;b\n3;-7;a\n",
                                 ",sequence,frame,dy\n0,0,0,1.5\n1,0,1,3\n2,0,2,-7\n3,1,0,2\n4,1,1,10\n"})
            for (const int dimension : {0, 1})
                QCOMPARE(read(text, {dimension}), "1.5 3 -7\n2 10");
    }

    static void oneColumnOrANamedTableIsOneSequence() {
        QCOMPARE(read("dy\n1\n3\n7\n"), "1 3 7");
        QCOMPARE(read("t,dy\n1,5\n2,6\n3,7\n"), "5 6 7");
        QCOMPARE(read("x,y\n1,5\n2,6\n"), "sequence\tx\ty\n1\t1\t5\n1\t2\t6");
        QCOMPARE(read("4 5\n2 6\n9 1\n", {2}), "sequence\tx1\tx2\n1\t4\t5\n1\t2\t6\n1\t9\t1");
        const std::string table = "sequence\tx\ty\n1\t1\t5\n1\t2\t6\n2\t0\t3";
        QCOMPARE(read(table), table);
    }

    static void symbolsMayBeWords() {
        QCOMPARE(read("rain sun Rain\nsun sun"), "rain sun rain\nsun sun");
        QCOMPARE(read("HHTHH\nTHTTT"), "H H T H H\nT H T T T");
        QCOMPARE(read("HHT\nTH", {1, {"H", "T"}}), "H H T\nT H");
        QCOMPARE(read("sequence,sky\n1,rain\n1,sun\n2,sun\n"), "rain sun\nsun");
    }

    static void faultsAreNamed() {
        CHECK_SAYS(read("1 3 7\n2 1O 4\n"), "line 2, column 2");
        CHECK_SAYS(read("l 3 7\n2 10 4\n"), "line 1, column 1");
        CHECK_SAYS(read("\"3 7 4\"\n\"2 6 0\"\n"), "not a number");
        CHECK_SAYS(read("1,,7\n2,10,4\n"), "line 1, column 2");
        CHECK_SAYS(read("1 3 7\nsecond take\n2 10\n"), "line 2");
        CHECK_SAYS(read("sequence,dx,dy\n"), "not a number");
        CHECK_SAYS(read("3,5\n2,5\n"), "commas");
        CHECK_SAYS(read("sequence,dy\n1,2\n,3\n1,4\n"), "names no sequence");
    }

    static void aFolderHasAFileForEachInNaturalOrder() {
        const Scratch scratch;
        scratch.write("take10.csv", "y,x\n6,5\n");
        scratch.write("take2.csv", "x,y\n1,2\n3,4\n");
        scratch.write("README.txt", "Two takes.");
        QCOMPARE(sequencesText(must(readSequences(scratch.path("")))), "sequence\tx\ty\n1\t1\t2\n1\t3\t4\n2\t5\t6");
    }
};

TRELLIS_SUITE(SequencesTest)

} // namespace trellis::test

#include "sequences_test.moc"
