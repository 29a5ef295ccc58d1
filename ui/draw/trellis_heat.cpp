#include "core/hmm/paths.h"
#include "ui/draw/layouts.h"
#include "ui/draw/time_axis.h"
#include "ui/draw/type.h"

namespace trellis {
namespace {

/// More visits than this are painted into a picture rather than drawn one by one.
constexpr int mostDrawnVisits = 400;

/// The frames in view in groups of at least a pixel, on a fixed lattice so that nothing shimmers as the view pans.
struct Groups {
    int size;
    int first;
    int count;

    explicit Groups(const TimeAxis& time)
        : size(std::max(1, static_cast<int>(1 / time.columnWidth()))), first(time.firstFrame() / size),
          count((time.endFrame() + size - 1) / size - first) {}

    [[nodiscard]] QRectF rect(const TimeAxis& time, const StateAxis& states) const {
        return {QPointF(time.x(1.0 * first * size), states.y(0)),
                QPointF(time.x(1.0 * (first + count) * size), states.y(states.states))};
    }
};

QImage heatImage(const TrellisTrack& track, const TimeAxis& time, const Groups& groups, const Theme& theme) {
    const HeatColours colours(theme, Ink::transition);
    std::vector<double> heat(track.rows.size());
    QImage image(groups.count, sizeOf(heat), QImage::Format_RGB32);
    const std::span pixels = pixelsOf(image);
    for (int group = 0; group < groups.count; ++group) {
        track.heat(std::min(time.frames - 1, (groups.first + group) * groups.size + groups.size / 2), heat);
        for (int state = 0; state < sizeOf(heat); ++state)
            pixels[state * groups.count + group] = colours(heat[state]);
    }
    return image;
}

/// Marks every state that a group of frames visits, so that no visit is too short to see.
void paintVisits(const std::vector<Visit>& visits, const Groups& groups, const QColor& colour, QImage& image) {
    for (const Visit& visit : visits)
        for (int group = visit.firstFrame / groups.size;
             visit.state >= 0 && group <= (visit.firstFrame + visit.frames - 1) / groups.size; ++group)
            image.setPixel(group - groups.first, visit.state, colour.rgb());
}

std::vector<Visit> visitsInView(const Route& route, const TimeAxis& time) {
    const int first = std::max(route.firstShown, time.firstFrame());
    const int end = std::min(sizeOf(route.states), time.endFrame());
    std::vector<Visit> visits = first < end ? visitsOf(route.states.subspan(first, end - first)) : std::vector<Visit>();
    for (Visit& visit : visits)
        visit.firstFrame += first;
    return visits;
}

void drawVisits(const std::vector<Visit>& visits, const Style& style, const TimeAxis& time, const StateAxis& states,
                Sketch& sketch) {
    const double thin = std::max(1.0, style.width / 3);
    for (int k = 0; k < sizeOf(visits); ++k) {
        const Visit& visit = visits[k];
        if (visit.state < 0)
            continue;
        const double left = time.x(visit.firstFrame);
        const double y = states.centre(visit.state);
        if (k > 0 && visits[k - 1].state >= 0)
            sketch.add(
                Box{QRectF(QPointF(left - thin / 2, states.centre(visits[k - 1].state)), QPointF(left + thin / 2, y))
                        .normalized()},
                {.fill = style.stroke});
        const double width = std::max(visit.frames * time.columnWidth(), 3.0);
        sketch.add(Box{{left - thin / 2, y - style.width / 2, width + thin, style.width}}, {.fill = style.stroke});
    }
}

void nameVisits(const TrellisTrack& track, const std::vector<Visit>& visits, const TimeAxis& time,
                const StateAxis& states, const QRectF& area, Sketch& sketch) {
    const int pixels = sketch.type(22);
    Placer placer(area);
    for (const Visit& visit : visits) {
        const TrellisTrack::Row& row = track.rows[visit.state];
        const Text name = Text(row.name.empty() ? row.label : row.name).bold();
        const double left = std::max(time.left, time.x(visit.firstFrame));
        const double right = std::min(time.right, time.x(visit.firstFrame + visit.frames));
        if (right - left < 0.6 * widthOf(name, pixels))
            continue;
        const QPointF middle((left + right) / 2, states.centre(visit.state));
        placer.place(sketch, name, pixels, {middle - QPointF(0, 0.8 * pixels), middle + QPointF(0, 0.8 * pixels)});
    }
}

} // namespace

void layOutHeat(const TrellisTrack& track, int index, const TimeAxis& time, const StateAxis& states, const QRectF& area,
                Sketch& sketch) {
    const QRectF plot = time.under(area);
    const Groups groups(time);
    QImage image = heatImage(track, time, groups, sketch.theme());
    std::vector<std::vector<Visit>> visits;
    for (const Route& route : track.routes) {
        visits.push_back(visitsInView(route, time));
        if (sizeOf(visits.back()) > mostDrawnVisits)
            paintVisits(std::exchange(visits.back(), {}), groups, sketch.theme()[route.ink], image);
    }
    sketch.begin({"heat", index});
    sketch.add(Box{plot}, {sketch.theme().rule, 1});
    sketch.setClip(plot);
    sketch.add(Picture{groups.rect(time, states), image});
    const double width = limited(0.6 * states.rowHeight, 2.5, sketch.px(6));
    for (int k = 0; k < sizeOf(visits); ++k) {
        sketch.begin({"visits", index, k});
        drawVisits(visits[k], routeStyle(track.routes[k], width, sketch), time, states, sketch);
    }
    sketch.begin({"visit names", index});
    if (!visits.empty() && track.routes.front().ink == Ink::best && plot.height() > sketch.px(150))
        nameVisits(track, visits.front(), time, states, plot, sketch);
    if (track.focus) {
        QRectF ring(0, 0, std::max(time.columnWidth(), 12.0), limited(states.rowHeight, 12.0, sketch.px(30)));
        ring.moveCenter({time.centre(track.focus->first), states.centre(track.focus->second)});
        sketch.begin({"focus", index});
        sketch.add(Box{ring, 4}, {sketch.theme()[Ink::text], sketch.px(2)});
    }
    sketch.hotspot({.rect = plot, .tagAt = [tagAt = track.tagAt, time, states](QPointF pixel) {
                        return tagAt(time.frameAt(pixel.x()), states.stateAt(pixel.y()));
                    }});
}

} // namespace trellis
