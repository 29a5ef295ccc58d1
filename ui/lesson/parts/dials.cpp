#include "ui/lesson/parts/dials.h"

#include "core/formats/number.h"

namespace trellis {

Result<double> Dial::after(const Gesture& gesture) const {
    if (gesture.kind == Gesture::Kind::type)
        return readNumber(gesture.text);
    if (gesture.trail.empty())
        return value;
    const double position = std::clamp(gesture.trail.back().x, 0.0, 1.0);
    if (endIsNone && position > 0.98)
        return infinity;
    const double exact =
        logarithmic ? range.low * std::pow(range.high / range.low, position) : range.low + position * range.size();
    const double step = logarithmic ? std::pow(10, std::floor(std::log10(exact)) - 1) : dragStep(range);
    return std::clamp(snapped(exact, whole ? std::max(1.0, step) : step), range.low, range.high);
}

Figure slidersOf(const Dials& dials, double weight) {
    SlidersFigure figure;
    for (const Dial& dial : dials) {
        const double position = dial.logarithmic ? std::log(std::max(dial.value, dial.range.low) / dial.range.low) /
                                                       std::log(dial.range.high / dial.range.low)
                                                 : (dial.value - dial.range.low) / dial.range.size();
        figure.sliders.push_back(
            {dial.name + "  " + (std::isinf(dial.value) ? Text("none") : number(dial.value)).bold(),
             position,
             {"dial", sizeOf(figure.sliders)}});
    }
    return {std::move(figure), weight};
}

Affordance dialAffordance(const Dial& dial) {
    return {Affordance::Grip::horizontal, "Drag it, or double-click to type a value.",
            std::isinf(dial.value) ? "" : fmt::format("{:g}", dial.value)};
}

Result<Change> turned(const Setup& setup, const Dial& dial, const Gesture& gesture) {
    const auto value = dial.after(gesture);
    TRELLIS_CHECK(value);
    const std::shared_ptr<Setup> changed = setup.copy();
    const std::vector<Field> fields = changed->fields();
    TRELLIS_CHECK(readOption(*std::ranges::find(fields, dial.key, &Field::key),
                             {std::isinf(*value) ? "none" : fmt::format("{}", *value)}));
    return Change{changed, "change the " + dial.name.plain()};
}

} // namespace trellis
