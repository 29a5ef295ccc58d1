#include "ui/labs/whistle/run.h"

#include "ui/lesson/parts/series_figure.h"
#include "ui/lesson/parts/warp_figure.h"
#include "ui/lesson/working.h"

#include <algorithm>

namespace trellis::whistle_lab {
namespace {

std::string whistleName(int whistle) {
    return fmt::format("whistle {}", whistle + 1);
}

Chart soundChart(const Spectrogram& spectrogram, Range decibels, Range seconds) {
    const double kilohertz = spectrogram.binHertz / 1000;
    return {.x = {seconds, "seconds"},
            .y = {{0, kilohertz * (spectrogram.bins() - 1)}, "kHz"},
            .heat = Chart::Heat{&spectrogram.decibels, {spectrogram.frameSeconds, kilohertz}, decibels}};
}

Chart::Curve trackOf(const Whistle& whistle, Ink ink) {
    Chart::Curve curve = curveOf(*whistle.contour, ink, 0.4);
    for (Point& point : curve.points)
        point.x = whistle.span.start + point.x * contourSeconds;
    return curve;
}

Chart recordingChart(const WhistleRun& run, bool traced, std::optional<int> rival) {
    Chart chart =
        soundChart(run.analysis().spectrogram, run.analysis().decibels, {0, run.setup().recording->seconds()});
    chart.zooms = true;
    chart.surface = {"sound"};
    for (int w = 0; w < sizeOf(run.whistles()); ++w) {
        const Whistle& whistle = run.whistles()[w];
        const Ink ink = w == run.selected() ? (rival ? inkOfX : Ink::best)
                        : w == rival        ? inkOfY
                        : rival             ? Ink::muted
                                            : Ink::transition;
        chart.stretches.push_back({{whistle.span.start, whistle.span.end},
                                   ink,
                                   Text(std::to_string(w + 1)).bold(),
                                   {"whistle", w},
                                   {Tag{"whistle edge", w, 0}, Tag{"whistle edge", w, 1}},
                                   w == run.selected()});
        if (traced)
            chart.curves.push_back(trackOf(whistle, ink));
    }
    return chart;
}

Frame recordingPage(const WhistleRun& run) {
    const int count = sizeOf(run.whistles());
    Frame frame{
        .title = "The recording", .result = counted(count, "whistle"), .figure = {recordingChart(run, false, {})}};
    if (count == 0) {
        setWorking(frame, {"No whistle stands out", "Darker is louder. If you see one, drag across it to mark it."});
        return frame;
    }
    const TimeSpan span = run.whistles()[run.selected()].span;
    setWorking(
        frame,
        {Text(whistleName(run.selected())).in(Ink::best).bold() +
             fmt::format(":  from {:.2f} s to {:.2f} s", span.start, span.end),
         "Darker is louder. A whistle is a line, its harmonics are copies above it, and clicks are upright bars."});
    return frame;
}

Frame contourPage(const WhistleRun& run, bool blank) {
    const Whistle& whistle = run.whistles()[run.selected()];
    const double margin = 0.08 * (whistle.span.end - whistle.span.start);
    const Range seconds{std::max(0.0, whistle.span.start - margin),
                        std::min(run.setup().recording->seconds(), whistle.span.end + margin)};
    Chart tones = soundChart(run.analysis().tones.prominence, {3, 26}, seconds);
    if (!blank)
        tones.curves = {trackOf(whistle, Ink::best)};
    return {.title = "Tracing " + whistleName(run.selected()),
            .figure = {Split{true,
                             {{soundChart(run.analysis().spectrogram, run.analysis().decibels, seconds), 1,
                               Text("as recorded").in(Ink::muted)},
                              {std::move(tones), 1, Text("tones alone, and the contour").in(Ink::muted)}}}},
            .formula = fmt::format("{} from ", counted(whistle.contour->frames(), "value")) +
                       number(whistle.contour->values.minCoeff()) + " to " +
                       number(whistle.contour->values.maxCoeff()) +
                       fmt::format(" kHz, one every {:g} ms", 1000 * contourSeconds),
            .sentence = "A click raises all frequencies alike, so it drops out. The contour is the smoothest track "
                        "that the harmonics agree on."};
}

Chart lineChart(const Series& series, const Text& label, Ink ink, double firstX, int length) {
    return {{.range = {0.5, length + 0.5}, .wholeNumbers = true},
            {valueRange(series, 0), label},
            {curveOf(series, ink, firstX)}};
}

Frame deltasPage(const WhistleRun& run, int step, bool blank) {
    const Whistle& whistle = run.whistles()[run.selected()];
    const int length = whistle.contour->frames();
    Chart contour = lineChart(*whistle.contour, italic("f"), inkOfX, 1, length);
    Chart deltas = lineChart(*whistle.deltas, "Δ" + italic("f"), inkOfY, 2, length);
    const int later = std::min(step + 1, length - 1);
    for (const int k : {step, later})
        contour.markers.push_back({.at = contour.curves[0].points[k], .ink = inkOfX, .large = true});
    deltas.x.label = "sample";
    deltas.curves[0].points.resize(blank ? 0 : step + 1);
    if (!blank)
        deltas.markers.push_back({.at = deltas.curves[0].points.back(), .ink = inkOfY, .stem = true, .large = true});
    const Text difference =
        (number(whistle.contour->values(later, 0), 4) + " − " + number(whistle.contour->values(step, 0), 4)).in(inkOfX);
    return {
        .title = "Delta frequency of " + whistleName(run.selected()),
        .figure = {Split{false, {{std::move(contour)}, {std::move(deltas), 1.1}}}},
        .formula =
            "Δ" + italic("f") + sub(std::to_string(later + 1)) + " = " +
            (blank ? difference
                   : equation(difference, number(whistle.deltas->values(step, 0), 2).in(inkOfY).bold()) + " kHz"),
        .sentence =
            "Each change is one value less the one before. It keeps the whistle's shape, and forgets how high it is."};
}

Frame rankingPage(const WhistleRun& run, bool blank) {
    const int selected = run.selected();
    const int rival = run.rival();
    std::vector<int> order = run.ranking();
    if (blank)
        std::ranges::sort(order);
    TableFigure table{{"from " + whistleName(selected), "distance"}};
    for (const int other : order) {
        const bool picked = other == rival && !blank;
        table.rows.push_back({{Text(whistleName(other)).in(picked ? inkOfY : Ink::text).bold(picked),
                               blank ? Text() : number(run.distance(selected, other)).bold(picked)},
                              {"rival", other}});
    }
    Frame frame{.title = "Which is most like " + whistleName(selected) + "?"};
    if (blank) {
        frame.figure = {Split{false, {{recordingChart(run, false, {})}, {std::move(table), 0.8}}}};
        setWorking(frame, {"distance = ?", "Rank the other whistles by how alike their shapes are."});
        return frame;
    }
    const Warp warp = dtw({run.featuresOf(selected), run.featuresOf(rival)});
    const Figure matches{matchChart(*run.featuresOf(selected), *run.featuresOf(rival), warp.path,
                                    {whistleName(selected), whistleName(rival)}),
                         2.2};
    frame.figure = {
        Split{false, {{recordingChart(run, true, rival)}, {Split{true, {matches, {std::move(table)}}}, 0.95}}}};
    frame.result = fmt::format("closest pair: {} and {}", run.closestPair().first + 1, run.closestPair().second + 1);
    setWorking(
        frame,
        {"distance = " + equation("√(" + number(warp.cost()) +
                                      fmt::format(" / ({} + {}))", warp.table.region().n(), warp.table.region().m()),
                                  number(run.distance(selected, rival)).bold()),
         "The DTW cost over both lengths, so that short whistles are not near everything. Click a whistle, or a row."});
    frame.offers = {{"Open in the DTW lab", {"hand over"}}};
    return frame;
}

Frame pitchPage(const WhistleRun& run, bool blank) {
    const Whistle& whistle = run.whistles()[run.selected()];
    const Transposition& shifted = run.transposition();
    const int length = whistle.contour->frames();
    const auto values = whistle.contour->values.array();
    Chart contours = lineChart(*whistle.contour, italic("f"), inkOfX, 1, length);
    contours.y.range = roomy({values.minCoeff() + std::min(0.0, shifted.kilohertz),
                              values.maxCoeff() + std::max(0.0, shifted.kilohertz) + 1});
    contours.curves.push_back(curveOf(*shifted.copy.contour, inkOfY));
    contours.markers.push_back(
        {.at = contours.curves[1].points[length / 2],
         .ink = inkOfY,
         .label = ((shifted.kilohertz >= 0 ? "+" : "") + number(shifted.kilohertz) + " kHz").bold(),
         .tag = {"shift"},
         .large = true});
    Chart deltas = lineChart(*whistle.deltas, "Δ" + italic("f"), inkOfX, 2, length);
    deltas.curves.push_back(curveOf(*shifted.copy.deltas, inkOfY, 2));
    deltas.curves[1].dashed = true;
    if (blank)
        deltas.curves.pop_back();
    const auto shown = [&](double distance) { return blank ? Text("?") : number(snapped(distance, 1e-9)).bold(); };
    return {.title = "The same whistle at another pitch",
            .figure = {Split{
                true, {{std::move(contours), 1, "frequency, kHz"}, {std::move(deltas), 1, "delta frequency, kHz"}}}},
            .formula = "distance by frequency " + shown(shifted.frequencyDistance) + ";   by delta frequency " +
                       shown(shifted.deltaDistance),
            .sentence =
                shifted.nearerByFrequency && !blank
                    ? fmt::format(
                          "By frequency, even {} is nearer than this exact copy. The deltas do not notice the shift.",
                          whistleName(*shifted.nearerByFrequency))
                    : "Warping moves samples in time, never in pitch. Drag the copy, and see which distance changes."};
}

} // namespace

Frame WhistleRun::show(const View& view) const {
    const Cursor cursor = timeline_.cursorAt(timeline_.stepOf(view.cursor));
    Frame frame = cursor.phase == "spectrogram" ? recordingPage(*this)
                  : cursor.phase == "contour"   ? contourPage(*this, view.blank)
                  : cursor.phase == "deltas"    ? deltasPage(*this, cursor.column, view.blank)
                  : cursor.phase == "ranking"   ? rankingPage(*this, view.blank)
                                                : pitchPage(*this, view.blank);
    if (!status_)
        setWorking(frame, {Text("The whistles cannot be traced").in(Ink::warning).bold(),
                           capitalised(status_.error().message()) + "."});
    frame.result = frame.result.in(Ink::best);
    frame.conventions = {
        describe(*setup_.recording),
        Text(setup_.compared == Compared::deltas ? "compared by delta frequency" : "compared by frequency")
            .tagged({"features"}),
        "squared cost, unit steps, no band, over n + m"};
    return frame;
}

} // namespace trellis::whistle_lab
