#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "ui/draw/blend.h"
#include "ui/export/figure_export.h"
#include "ui/export/painted.h"
#include "ui/labs/catalogue.h"
#include "ui/lesson/cover.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <set>

namespace trellis::test {

/// What must hold for every lab, checked on every bundled lesson.
class ConformanceTest : public QObject {
    Q_OBJECT

    /// The ends and the middle of each phase.
    static std::vector<Step> sampleSteps(const Timeline& timeline) {
        std::vector<Step> steps;
        for (int k = 0; k < sizeOf(timeline.phases()); ++k)
            for (const Step within : std::set{Step{0}, timeline.phases()[k].steps / 2, timeline.phases()[k].steps - 1})
                steps.push_back(timeline.firstStep(k) + within);
        return steps;
    }

    static std::string flawIn(const Drawing& drawing) {
        std::vector<const Glyphs*> texts;
        for (const Item& item : drawing.items) {
            const QRectF bounds = item.bounds();
            if (!std::isfinite(bounds.left() + bounds.top() + bounds.width() + bounds.height()))
                return "a shape is not finite";
            const auto* glyphs = std::get_if<Glyphs>(&item.shape);
            if (glyphs == nullptr)
                continue;
            const QRectF box = glyphs->bounds().adjusted(1, 1, -1, -1);
            if (glyphs->text.contains(QRegularExpression(R"(\b(nan|inf)\b|\w…$)")))
                return "the text is " + glyphs->text.toStdString();
            if (!QRectF({0, 0}, drawing.size).contains(box) || (!item.clip.isNull() && !item.clip.contains(box)))
                return glyphs->text.toStdString() + " is clipped";
            for (const Glyphs* other : texts)
                if (other->bounds().intersects(box))
                    return (glyphs->text + " overlaps " + other->text).toStdString();
            texts.push_back(glyphs);
        }
        return "";
    }

    static Json answerOf(const Setup& setup) {
        Json report = setup.solve(nullptr, {})->report();
        report.erase("compute_seconds");
        return report;
    }

    static Lesson current() {
        QFETCH_GLOBAL(QString, name); // NOLINT(misc-const-correctness): the macro declares it
        return example(name.toStdString());
    }

    /// Does all that a tag affords, and checks that each outcome can be solved, drawn and saved.
    static void tryGestures(const Run& run, const View& view, const Tag& tag) {
        using Kind = Gesture::Kind;
        const Affordance can = run.affordance(view, tag);
        std::vector<Gesture> gestures{{Kind::click, tag}};
        if (can.grip != Affordance::Grip::none)
            gestures.insert(gestures.end(),
                            {{.kind = Kind::drag, .tag = tag, .moved = {0.7, -1.3}, .trail = {{0.5, 1}, {2.2, 3}}},
                             {.kind = Kind::drag, .tag = tag, .moved = {-1e3, 1e3}, .trail = {{5, 0}, {-1e3, 1e3}}}});
        if (can.typed)
            gestures.insert(gestures.end(), {{.kind = Kind::type, .tag = tag, .text = "1/4"},
                                             {.kind = Kind::type, .tag = tag, .text = "-7"}});
        if (!can.removal.empty())
            gestures.push_back({Kind::remove, tag});
        for (const Offer& offer : can.offers)
            gestures.push_back({Kind::click, offer.tag});
        for (const Gesture& gesture : gestures) {
            const Change change = run.edit(view, gesture).value_or(Change());
            const RunRef edited = change.setup ? change.setup->solve(nullptr, {}) : nullptr;
            View after = view;
            after.selection = change.selection.value_or(Tag());
            after.cursor = change.cursor.value_or(view.cursor);
            QVERIFY(drawingOf(edited ? *edited : run, after).bounds().isValid());
            if (change.setup)
                QCOMPARE(problemOf(parseLesson(lessonText({.setup = change.setup}), catalogue())), "no problem");
        }
    }

private Q_SLOTS:
    static void initTestCase_data() { // NOLINT(readability-identifier-naming): Qt Test's name
        QTest::addColumn<QString>("name");
        for (const std::string& name : exampleNames())
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

    static void savesAndReopens() {
        const Lesson lesson = current();
        QVERIFY(!lesson.title.empty() && !lesson.summary.empty() && !lesson.notes.empty());
        const Lesson reopened = must(parseLesson(lessonText(lesson), catalogue()));
        QCOMPARE(lessonText(reopened), lessonText(lesson));
        QVERIFY(reopened.view == lesson.view);
        QVERIFY(answerOf(*reopened.setup) == answerOf(*lesson.setup));
    }

    static void everyStepHasOnePlace() {
        const RunRef run = current().setup->solve(nullptr, {});
        must(run->status());
        const Timeline& timeline = run->timeline();
        for (Step step = 0; step < timeline.steps(); step += 1 + timeline.steps() / 3000) {
            QCOMPARE(timeline.stepOf(timeline.cursorAt(step)), step);
            QVERIFY(step + 1 == timeline.steps() || timeline.columnFrom(step, true) > step);
            QVERIFY(step == 0 || timeline.columnFrom(step, false) < step);
        }
    }

    static void textNeverOverlapsOrIsClipped() {
        const Lesson lesson = current();
        const RunRef run = lesson.setup->solve(nullptr, {});
        std::vector<View> views{{}, {.blank = true}, {.covered = true}};
        for (const Lab::ViewOption& option : lesson.setup->lab().viewOptions)
            for (const Alternative& alternative : std::span(option.alternatives).subspan(1))
                views.push_back({.options = {{option.key, alternative.key}}});
        // A slide; a projector; a 1280 × 720 window's canvas, without and with the editors; and a 1920 × 1080 one's.
        const DrawOptions plain{.offers = true};
        const DrawOptions presented{
            .magnification = presentMagnification, .position = "Slide 10 / 10   ·   step 100 / 100", .offers = true};
        for (const auto& [size, options] : {std::pair{slideSize, plain},
                                            {slideSize, presented},
                                            {{1280, 612}, plain},
                                            {{860, 606}, plain},
                                            {{1920, 972}, plain}}) {
            for (View view : views) {
                for (const Step step : sampleSteps(run->timeline())) {
                    view.cursor = run->timeline().cursorAt(step);
                    const Frame frame = frameOf(*run, view);
                    const std::string flaw = flawIn(draw(frame, size, lightTheme(), options));
                    QVERIFY2(
                        flaw.empty(),
                        fmt::format("step {} at {} × {}: {}", step + 1, size.width(), size.height(), flaw).c_str());
                    QVERIFY(!frame.title.empty() && !frame.formula.empty() && !frame.sentence.empty());
                }
            }
        }
    }

    /// A number that the step works out may show only if the step before showed it too, or as one of its own terms.
    static void aCoverLeaksNothing() {
        const RunRef run = current().setup->solve(nullptr, {});
        int covered = 0;
        for (const Step step : sampleSteps(run->timeline())) {
            const View view{.cursor = run->timeline().cursorAt(step), .covered = true};
            if (!canCover(*run, view))
                continue;
            ++covered;
            const Frame hidden = frameOf(*run, view);
            QVERIFY(!hidden.formula.hasResult() && hidden.formula.plain().find('?') != std::string::npos);
            Text result;
            std::ranges::copy_if(run->show(view).formula.spans, std::back_inserter(result.spans), &Span::isResult);
            const QString value = QString::fromStdString(result.plain());
            const auto count = [&](const View& of) {
                return labelsOf(draw(withPanels(frameOf(*run, of), {.without = {"formula"}}), slideSize, lightTheme()))
                    .count(value);
            };
            QVERIFY2(value.size() < 4 ||
                         count(view) < std::max(count({view.cursor}), count({run->timeline().cursorAt(step - 1)}) + 1),
                     fmt::format("step {}", step + 1).c_str());
        }
        QVERIFY(covered > 0 || !run->questions().empty());
    }

    static void motionEndsOnTheNextStep() {
        const Lesson lesson = current();
        const RunRef run = lesson.setup->solve(nullptr, {});
        const auto at = [&](Step step) { return drawingOf(*run, {run->timeline().cursorAt(step)}); };
        const Step step = run->timeline().stepOf(lesson.view.cursor);
        const Drawing to = at(step);
        const Drawing end = blend(at(step == 0 ? 1 : step - 1), to, 1);
        QVERIFY(renderImage(end, to.bounds(), 0.5) == renderImage(to, to.bounds(), 0.5));
    }

    static void everythingTaggedCanBeUsed() {
        const RunRef run = current().setup->solve(nullptr, {});
        std::set<std::pair<std::string, std::string>> tried;
        for (const Step step : sampleSteps(run->timeline())) {
            const View view{run->timeline().cursorAt(step)};
            const Drawing drawing = draw(run->show(view), slideSize, lightTheme(), {.offers = true});
            for (const Hotspot& spot : drawing.hotspots)
                if (const Tag tag = spot.tagAt ? spot.tagAt(spot.rect.center()) : spot.tag;
                    tag && tried.emplace(view.cursor.phase, tag.kind).second)
                    tryGestures(*run, view, tag);
        }
        QVERIFY(tried.size() > 3);
    }

    static void aStoppedJobReturns() {
        const std::stop_source stop;
        stop.request_stop();
        const Lesson lesson = current();
        QVERIFY(lesson.setup->solve(nullptr, {stop.get_token()}) != nullptr);
    }
};

TRELLIS_SUITE(ConformanceTest)

} // namespace trellis::test

#include "conformance_test.moc"
