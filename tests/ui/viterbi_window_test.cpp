#include "tests/support/driver.h"
#include "tests/support/fixtures.h"
#include "ui/labs/viterbi/setup.h"

#include <QClipboard>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTableView>

namespace trellis::test {

class ViterbiWindowTest : public QObject {
    Q_OBJECT

    static const viterbi_lab::ViterbiSetup& setupOf(Driver& user) {
        return dynamic_cast<const viterbi_lab::ViterbiSetup&>(*user.settle().lesson().setup);
    }

    static void typeOver(Driver& user, const Tag& tag, const QString& text) {
        QTest::mouseDClick(&user.canvas, Qt::LeftButton, {}, user.at(tag));
        QTest::keyClicks(QApplication::focusWidget(), text);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    }

private Q_SLOTS:
    static void theLecturesAnswers() {
        Driver user;
        user.open("i-or-we");
        QCOMPARE(user.frame().formula.plain(), "δ₄(S2) = max( 0.096 × 0.2,  4×10⁻⁷ × 0.5 ) × 0.9 ≈ 0.0173");
        user.press(Qt::Key_End);
        QCOMPARE(user.frame().formula.plain(), "P*(I) / P*(we) = 3.54×10⁻⁴ / 1.65×10⁻⁴ ≈ 2.14");
        user.open("i-or-we-longer");
        QCOMPARE(user.frame().formula.plain(), "P*(we) / P*(I) = 2.91×10⁻⁵ / 1.42×10⁻⁵ ≈ 2.06");
        user.goTo({"possible"});
        QCOMPARE(user.frame().formula.plain(), "t = 9: S3;    t = 8: S2 or S3");
    }

    static void keysStepByCellAndByColumn() {
        Driver user;
        user.open("i-or-we");
        user.press(Qt::Key_Right);
        QVERIFY(user.document().view().cursor == (Cursor{"scores", 0, 3, 2}));
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(user.document().view().cursor == (Cursor{"scores", 0, 4, 2}));
        user.press(Qt::Key_PageUp);
        user.press(Qt::Key_L);
        CHECK_SAYS(user.frame().formula.plain(), "ln δ₅(S2) = max( −7.17 − 1.61,  −4.06 − 0.69 ) − 13.82");
        user.press(Qt::Key_Space);
        QVERIFY(user.window.stepper().isPlaying());
        user.press(Qt::Key_Home);
        QVERIFY(!user.window.stepper().isPlaying());
        QCOMPARE(user.window.stepper().step(), 0);
        QVERIFY(!user.document().isModified());
    }

    static void aDragFlipsTheWinnerAndIsOneUndo() {
        Driver user;
        user.open("i-or-we-gaussian");
        user.drag(user.at({"mean", 0, 1}), {14, 0});
        CHECK_SAYS(user.frame().result.plain(), "“we” wins");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.frame().result.plain(), "“I” wins, 3.33 times as likely");
        user.press(Qt::Key_End);
        user.drag(user.at({"sample", 0, 3}), {0, -18});
        CHECK_SAYS(user.frame().result.plain(), "“we” wins");
        QCOMPARE(user.document().history().count(), 1);
    }

    static void arcsAreDrawnAndTypedOnTheDiagram() {
        Driver user;
        user.open("i-or-we-gaussian");
        user.drag(user.at({"state", 1, 0}), user.at({"state", 1, 2}) - user.at({"state", 1, 0}));
        QVERIFY(setupOf(user).models[1]->leaving(0) == vectorOf({0.72, 0.18, 0.1, 0}));
        typeOver(user, {"arc", 0, 1, 1}, "3/4");
        QVERIFY(setupOf(user).models[0]->leaving(1) == vectorOf({0, 0.75, 0.25, 0}));
        typeOver(user, {"state", 0, 1}, "pause");
        QCOMPARE(setupOf(user).models[0]->stateNames[1], "pause");
    }

    static void tablesTakeTypingAndPaste() {
        Driver user;
        user.open("i-or-we");
        user.press(Qt::Key_F4);
        auto& table = user.find<QTableView>("Transitions");
        for (const auto& [column, text] : {std::pair{2, "0,2"}, {3, "3/10"}, {4, ".5"}})
            table.model()->setData(table.model()->index(0, column), text);
        QVERIFY(setupOf(user).models[0]->leaving(0) == vectorOf({0.2, 0.3, 0.5, 0}));
        const auto paste = [&](const QString& text) {
            table.setFocus();
            table.setCurrentIndex(table.model()->index(0, 2));
            QGuiApplication::clipboard()->setText(text);
            user.press(Qt::Key_V, Qt::ControlModifier);
        };
        paste("0.6\t0.4\t0\n0\t0.9\t0.1\n0\t0\t0.7\n");
        QVERIFY(setupOf(user).models[0]->transitions == matrixOf({{0.6, 0.4, 0}, {0, 0.9, 0.1}, {0, 0, 0.7}}));
        QCOMPARE(setupOf(user).models[0]->exit[2], 0.3);
        paste("0.6\t0.6\t0\n");
        QCOMPARE(setupOf(user).models[0]->transitions(0, 1), 0.4);
        // The cursor keeps its cell through an edit that renumbers the steps.
        user.find<QAbstractButton>("Add state").click();
        QCOMPARE(setupOf(user).models[0]->states(), 4);
        CHECK_SAYS(user.frame().formula.plain(), "δ₄(S2)");
    }

    static void aMissingTableValueOffersWaysOut() {
        Driver user;
        user.open("i-or-we");
        user.press(Qt::Key_F4);
        user.find<QPlainTextEdit>("Observations").setPlainText("3 7 4 2 -5 -5 -3");
        CHECK_SAYS(user.frame().formula.plain(), "(2) = ?");
        typeOver(user, {"output", 0, 3, 1}, "0.123");
        user.click({"fill table"});
        must(user.document().run()->status());
        const auto table = std::get<LookupOutputs>(setupOf(user).models[0]->outputs);
        QCOMPARE(table.values(1, must(table.column("2"))), 0.123);
        user.document().history().undo();
        user.click({"use gaussians"});
        must(user.document().run()->status());
        QCOMPARE(kindOf(setupOf(user).models[1]->outputs), OutputKind::gaussian);
    }

    static void aClickedPathIsScored() {
        Driver user;
        user.open("greedy");
        int frame = 0;
        for (const int state : {0, 0, 0, 1, 2, 2, 2})
            user.click({"node", 0, frame++, state});
        CHECK_SAYS(user.frame().formula.plain(), "≈ 3.75×10⁻¹⁴");
        user.click({"node", 0, 3, 2});
        CHECK_SAYS(user.frame().sentence.plain(), "no arc from S1 to S3 at t = 4");
    }

    static void aTieIsShown() {
        Hmm model = discreteModel(vectorOf({0.5, 0.5}), matrixOf({{0.5, 0.5}, {0.5, 0.5}}), matrixOf({{1}, {1}}));
        viterbi_lab::ViterbiSetup setup;
        setup.models = withModelAdded({}, std::move(model));
        setup.observations = shared(seriesOf({1, 1}));
        const RunRef run = setup.solve(nullptr, {});
        const Frame frame = run->show({{"scores", 0, 1, 1}});
        CHECK_SAYS(frame.sentence.plain(), "A tie");
        const auto edges =
            std::get<TrellisTrack>(std::get<TimeFigure>(frame.figure.content).tracks.back()).edgesInto(1, 1);
        QCOMPARE(std::ranges::count(edges, TrellisEdge::Kind::kept, &TrellisEdge::kind), 2);
    }

    static void zoomRunsFromTheMessageToOneCell() {
        Driver user;
        user.open("hidden-message");
        QCOMPARE(user.frame().formula.plain(), "“trace your path”");
        const QPoint where(500, 300);
        const Tag under = must(user.canvas.drawing().hotspotAt(where)).tag;
        for (int notch = 0; notch < 30; ++notch)
            user.wheel(where, 1);
        const Zone zone = user.canvas.drawing().zones.front();
        QCOMPARE(zone.columns.size(), 4.0);
        QVERIFY(zone.columns.low <= under.b + 1 && under.b <= zone.columns.high && zone.rows.low <= under.c + 1 &&
                under.c <= zone.rows.high);
        user.click(under);
        const Frame frame = user.frame();
        QCOMPARE(std::get<TableFigure>(std::get<Split>(frame.figure.content).parts.back().content).rows.size(), 27U);
    }

    static void droppedHomeworkSpellsItsMessage() {
        const auto letters = realData("letters");
        if (!letters)
            QSKIP("the real data is absent");
        Driver user;
        user.untilReplaced([&] { user.drop({*letters + "/75000"}); });
        QCOMPARE(user.frame().formula.plain(), "“theforceawakens”");
        user.untilReplaced([&] { user.drop({*letters + "/430000"}); });
        QCOMPARE(user.frame().formula.plain(), "“a house divided against itself canot stand”");
        CHECK_SAYS(user.frame().result.plain(), "−201696.63");
    }
};

TRELLIS_SUITE(ViterbiWindowTest)

} // namespace trellis::test

#include "viterbi_window_test.moc"
