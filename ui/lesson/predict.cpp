#include "ui/lesson/predict.h"

#include "core/formats/files.h"
#include "core/formats/given_number.h"
#include "ui/lesson/cover.h"

#include <QRegularExpression>

namespace trellis {
namespace {

/// The step's question: the lab's own, or else the one result of its formula as it is shown.
std::optional<Ask> askOf(const Run& run, View view) {
    view.selection = {};
    if (!canCover(run, view))
        return std::nullopt;
    const Frame frame = run.show(view);
    if (frame.ask)
        return frame.ask;
    const auto first = std::ranges::find_if(frame.formula.spans, &Span::isResult);
    const auto end = std::find_if_not(first, frame.formula.spans.end(), std::mem_fn(&Span::isResult));
    Text result;
    result.spans.assign(first, end);
    const auto shown = parseGivenNumber(result.plain());
    // A formula with no working, such as a value looked up, asks nothing.
    const bool isWorked = std::any_of(frame.formula.spans.begin(), first, [](const Span& span) {
        return QString::fromStdString(span.text).contains(QRegularExpression("[×+/]| − "));
    });
    if (!shown || !isWorked || std::any_of(end, frame.formula.spans.end(), std::mem_fn(&Span::isResult)))
        return std::nullopt;
    // A sum that leaves terms out can only be judged by eye.
    const bool isAbridged = frame.formula.plain().find("…") != std::string::npos;
    const double rounding = frame.formula.rounded ? shown->precision : 0;
    return Ask{.prompt = isAbridged ? "An estimate, within a tenth" : "",
               .value = shown->value > 0 || (shown->value == 0 && shown->logMagnitude > logZero) ? shown->logMagnitude
                                                                                                 : shown->value,
               .isLog = shown->value >= 0 && shown->logMagnitude > logZero,
               .precision = isAbridged ? 0.1 : rounding};
}

QString lettersAndDigits(const std::string& text) {
    return QString::fromStdString(text).toLower().replace(QRegularExpression("[^\\w]+"), " ").trimmed();
}

} // namespace

bool canPredict(const Run& run, const View& view) {
    return askOf(run, view).has_value();
}

std::string promptOf(const Run& run, const View& view) {
    const auto ask = askOf(run, view);
    return !ask ? "" : ask->prompt.empty() ? "The value, or its factors" : ask->prompt;
}

Result<Guess> judgeGuess(const Run& run, const View& view, const std::string& typed, OwnValues& own) {
    const auto ask = askOf(run, view);
    if (!ask)
        return fail("", "this step asks nothing");
    if (trimmed(typed).empty())
        return fail("", "type your prediction, or press → on the figure to give up");
    if (!ask->words.empty())
        return std::ranges::count(ask->words, lettersAndDigits(typed), lettersAndDigits) > 0 ? Guess::right
                                                                                             : Guess::wrong;
    auto given = parseGivenNumber(typed);
    TRELLIS_CHECK(given);
    // Working by hand starts from the three digits on show, so the third digit of its result may be off.
    const double stated = given->precision;
    given->precision = std::min(stated, 0.05) + ask->precision + (given->isProduct || stated < 0.006 ? 0.012 : 0);
    if (ask->cell) {
        const bool asLog = ask->isLog && given->value >= 0;
        own[{ask->cell.a, ask->cell.b, ask->cell.c, ask->cell.d}] = asLog ? given->logMagnitude : given->value;
    }
    if (agrees(*given, ask->value, ask->isLog))
        return Guess::right;
    const auto earlier = [&](const Tag& cell, double right) {
        const auto found = own.find({cell.a, cell.b, cell.c, cell.d});
        return found == own.end() ? right : found->second;
    };
    return ask->after && agrees(*given, ask->after(earlier), ask->isLog) ? Guess::followsOn : Guess::wrong;
}

} // namespace trellis
