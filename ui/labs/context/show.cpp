#include "ui/labs/context/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/series_figure.h"
#include "ui/lesson/parts/word_figure.h"
#include "ui/lesson/working.h"

#include <fmt/ranges.h>
#include <numeric>

namespace trellis::context_lab {
namespace {

Text unitText(const Unit& unit) {
    return (unit.left.empty() ? Text() : Text(unit.left + "-").in(Ink::transition)) + Text(unit.phone).bold() +
           (unit.right.empty() ? Text() : Text("+" + unit.right).in(Ink::output));
}

SegmentTrack partsTrack(const char* name, const std::vector<AlignedPart>& parts, const Phones& phones) {
    SegmentTrack track{name};
    for (const AlignedPart& part : parts) {
        const auto place = static_cast<int>(std::ranges::find(phones, part.name) - phones.begin());
        track.segments.push_back({part.firstFrame, part.frames, part.name,
                                  part.name == silencePhone ? Ink::muted
                                  : phones.empty()          ? Ink::best
                                                            : inkOfState(place)});
    }
    return track;
}

GraphFigure phoneChain(const std::string& phone, const PhoneModels& models) {
    GraphFigure graph{statesOfPhone, 1, {}, {{GraphFigure::outside, 0}}};
    for (int state = 0; state < statesOfPhone; ++state) {
        const double stay = models.stays[models.statesOf({phone}).at(state)];
        graph.vertices.push_back({state, 0, phone.size() > 5 ? Text(std::to_string(state + 1)) : Text(phone),
                                  phone.size() > 5 ? "" : std::to_string(state + 1)});
        graph.links.insert(graph.links.end(),
                           {{state, state, number(stay, 2), {}, stay},
                            {state, state + 1 < statesOfPhone ? state + 1 : GraphFigure::outside, {}, {}, 1 - stay}});
    }
    return graph;
}

Chart lineChart(const std::vector<double>& values, int shown, const char* along, double first) {
    Chart chart{{.range = {first - 0.5, first + sizeOf(values) - 0.5}, .label = along, .wholeNumbers = true},
                {},
                {{.ink = Ink::transition}}};
    Extent extent;
    for (int k = 0; k < sizeOf(values); ++k) {
        extent.add(values[k]);
        if (k <= shown)
            chart.curves[0].points.push_back({first + k, values[k]});
    }
    chart.y.range = extent.roomy();
    if (shown >= 0)
        chart.markers = {{.at = chart.curves[0].points.back(), .ink = Ink::best, .large = true}};
    return chart;
}

} // namespace

Frame ContextRun::lexiconPage(const View& view) const {
    const int word = view.cursor.column;
    const std::vector<Phones>& ways = lexicon().pronunciations[word];
    TableFigure table{.header = {"word", "ways"}, .focus = word};
    for (int k = 0; k < sizeOf(lexicon().words); ++k)
        table.rows.push_back({{lexicon().words[k], std::to_string(lexicon().pronunciations[k].size())}, {"word", k}});
    constexpr int mostWays = 3;
    const Phones phones = lexicon().phones();
    const bool hasPhones = ways.front() != Phones{lexicon().words[word]};
    const char* unit = hasPhones ? "phone" : "unit";
    TimeFigure chains{statesOfPhone * sizeOf(std::ranges::max(ways, {}, &Phones::size))};
    for (const Phones& way : std::span(ways).first(std::min(mostWays, sizeOf(ways)))) {
        std::vector<AlignedPart> parts;
        for (const std::string& phone : way)
            parts.push_back({phone, statesOfPhone * sizeOf(parts), statesOfPhone});
        chains.tracks.emplace_back(partsTrack(hasPhones ? "phones" : "unit", parts, phones));
    }
    chains.name = "state";
    const Text title = Text(inQuotes(lexicon().words[word])).bold();
    return {.title = hasPhones ? "From words to chains of phones" : "A model for each word",
            .figure = beside({{std::move(table), 0.3},
                              above({{std::move(chains), 0.3 + 0.2 * std::min(mostWays, sizeOf(ways)), title},
                                     {phoneChain(ways.front().front(), trained().monophones), 1,
                                      quiet(fmt::format("the model of its first {}, wherever that occurs", unit))}})}),
            .formula = equation(fmt::format("states = {} × 3", counted(sizeOf(ways.front()), unit)),
                                Text(std::to_string(statesOfPhone * ways.front().size())).bold()),
            .sentence = !hasPhones ? "Each word is one unit here, so each needs recordings of its own. A lexicon would "
                                     "let words share phones."
                        : ways.size() > 1 ? "Its pronunciations are parallel chains, and the frames choose among them."
                                          : fmt::format("All words draw on the same {} models, so a new word needs a "
                                                        "line in the lexicon and no recordings.",
                                                        phones.size())};
}

Frame ContextRun::alignPage(const View& view) const {
    constexpr int mostFeatures = 2;
    const int updates = view.cursor.column;
    const Utterance& utterance = trained().train[trained().shown];
    const Phones phones = lexicon().phones();
    TimeFigure time{utterance.frames->frames()};
    for (int feature = 0; feature < std::min(mostFeatures, utterance.frames->dimension()); ++feature) {
        SignalTrack track = signalTrack(*utterance.frames, 0, feature);
        track.name = italic("o") + sub(std::to_string(feature + 1));
        track.label = [](int) { return Text(); };
        time.tracks.emplace_back(std::move(track));
    }
    if (!view.blank) {
        time.tracks.emplace_back(partsTrack("words", trained().alignments[updates].words, {}));
        if (lexicon().pronunciations.front().front() != Phones{lexicon().words.front()})
            time.tracks.emplace_back(partsTrack("phones", trained().alignments[updates].phones, phones));
    }
    if (trained().singing)
        time.tracks.emplace_back(partsTrack("truth", trained().singing->truth[trained().shown].phones, phones));
    return {.title = updates == 0 ? "A flat start" : "Forced alignment after " + counted(updates, "update"),
            .figure = beside({{std::move(time), 3.4, quiet("transcript: " + sentenceText(utterance.said))},
                              {lineChart(trained().logLikelihoods, updates, "updates", 0), 1, quiet("ln L a frame")}}),
            .formula =
                equation("ln " + italic("L") + " a frame, over " + counted(sizeOf(trained().train), "transcript"),
                         logNumber(trained().logLikelihoods[updates]).bold()),
            .sentence = updates == 0 ? "Every state has the mean and spread of all the frames, so this alignment knows "
                                       "only the order of the words."
                                     : "Each transcript is one long model. Baum-Welch shares its frames out, and each "
                                       "phone pools its shares from every word.",
            .movesSlowly = true};
}

Frame ContextRun::contextPage(const View& view) const {
    const int kind = view.cursor.column;
    std::vector<Text> words;
    const auto spelled =
        unitsOfSentence(lexicon(), study_.say, view.blank ? Context::none : static_cast<Context>(kind));
    for (int k = 0; k < std::min(sizeOf(spelled), 6); ++k) {
        std::vector<Text> units(spelled[k].size());
        std::ranges::transform(spelled[k], units.begin(), unitText);
        words.push_back(quiet(lexicon().words[study_.say[k]] + ":  ") + joined(units, "  "));
    }
    Frame frame{.title = capitalised(contextNames.at(kind)),
                .figure = {joined(words, "      "), 0.6},
                .formula = equation(fmt::format("different {} in these words", contextNames.at(kind)),
                                    Text(std::to_string(distinctUnits(static_cast<Context>(kind)))).bold())};
    if (view.blank) {
        frame.sentence = "They are said without a pause, and with silence before and after.";
        return frame;
    }
    TableFigure table{.header = {"", "possible", "occur", "median uses"}, .focus = kind};
    for (int k = 0; k <= kind; ++k) {
        const Coverage& own = trained().coverage[k];
        table.rows.push_back({{contextNames.at(k), grouped(std::llround(own.possible)),
                               grouped(sizeOf(own.occurrences)), grouped(own.occurrences[own.occurrences.size() / 2])},
                              {"kind", k}});
    }
    const std::vector<int>& uses = trained().coverage[kind].occurrences;
    Chart chart{{.range = {0, 1.0 * sizeOf(trained().coverage.back().occurrences) + 1},
                 .label = "models, the commonest first",
                 .wholeNumbers = true},
                {roomy({0, 1.0 * trained().coverage.front().occurrences.front()})}};
    for (int k = 0; k < sizeOf(uses); ++k)
        chart.bricks.push_back({{1.0 * k, k + 1.0}, {0, 1.0 * uses[k]}, inkOfState(0), {"uses", k}});
    constexpr std::array remarks{
        "One model a phone gets plenty of data, but must cover the phone among all its neighbours.",
        "a-b is b after a.", "b+c is b before c.",
        "a-b+c is b between a and c. At a word's edge it falls back on a biphone, so each word is one fixed chain.",
        "The neighbours may lie in other words. That is the most exact, and most of the possible models never occur."};
    frame.figure = above(
        {frame.figure,
         beside({{std::move(table), 1.2}, {std::move(chart), 1, quiet("uses in the training transcripts")}}, 1.5)});
    frame.sentence = remarks.at(kind);
    return frame;
}

Frame ContextRun::tiesPage() const {
    constexpr int mostUnits = 8;
    const Phones phones = lexicon().phones();
    std::vector<int> shown(phones.size());
    std::iota(shown.begin(), shown.end(), 0);
    std::ranges::stable_partition(shown, [&](int phone) {
        return tieOf({phones[phone], 0}) + tieOf({phones[phone], 1}) + tieOf({phones[phone], 2}) > -statesOfPhone;
    });
    shown.resize(std::min(mostUnits, sizeOf(shown)));
    const int rows = (sizeOf(shown) + 1) / 2;
    GraphFigure graph{2 * statesOfPhone, rows};
    for (int k = 0; k < sizeOf(shown); ++k) {
        for (int state = 0; state < statesOfPhone; ++state) {
            const int tie = tieOf({phones[shown[k]], state});
            if (state > 0)
                graph.links.push_back({sizeOf(graph.vertices) - 1, sizeOf(graph.vertices), {}, {}, 0.2});
            graph.vertices.push_back({k / rows * statesOfPhone + state,
                                      k % rows,
                                      phones[shown[k]].substr(0, 6),
                                      std::to_string(state + 1),
                                      {"phone state", shown[k], state},
                                      false,
                                      tie < 0 ? Ink::text : inkOfState(tie)});
        }
    }
    return {.title = "Tie states by hand",
            .figure = {std::move(graph)},
            .formula = fmt::format("{} states share {} densities", statesOfPhone * phones.size(),
                                   trained().monophones.densitiesInUse().size()),
            .sentence = "States of one colour are tied: they pool their frames in training. Drag from one state to "
                        "another to tie them."};
}

Frame ContextRun::mergePage(const View& view) const {
    const std::vector<Merge>& merges = trained().merges;
    const int step = view.cursor.column;
    const Merge& merge = merges[step];
    const PhoneModels& models = trained().inContext;
    std::vector<int> clusterOf(models.seen.size());
    std::iota(clusterOf.begin(), clusterOf.end(), 0);
    for (const Merge& earlier : std::span(merges).first(step))
        std::ranges::replace(clusterOf, earlier.gone, earlier.kept);
    const auto owner = std::ranges::find_if(
        models.units, [&](const auto& entry) { return std::ranges::count(entry.second, merge.kept) > 0; });
    const auto state = static_cast<int>(std::ranges::find(owner->second, merge.kept) - owner->second.begin());
    const int second = std::min(1, trained().data->dimension() - 1);
    const auto meanOf = [&](int density) {
        return Point{models.seen[density].mean[0], models.seen[density].mean[second]};
    };

    Chart chart;
    Extent across;
    Extent up;
    std::array<Text, 2> sides;
    std::array<int, 2> sizes{};
    for (const auto& [unit, states] : models.units) {
        const int density = states.at(state);
        if (unit.phone != owner->first.phone || unit == Unit{unit.phone} || models.seen[density].weight == 0)
            continue;
        const int side = clusterOf[density] == merge.kept ? 0 : clusterOf[density] == merge.gone ? 1 : -1;
        across.add(meanOf(density).x);
        up.add(meanOf(density).y);
        chart.markers.push_back({meanOf(density), side < 0 ? Ink::muted : Ink::best, unit.name()});
        if (clusterOf[density] != density)
            chart.curves.push_back({.points = {meanOf(density), meanOf(clusterOf[density])},
                                    .ink = side < 0 ? Ink::muted : Ink::best,
                                    .thin = true});
        if (side >= 0 && sizes.at(side)++ == 0)
            sides.at(side) = unitText(unit);
    }
    chart.curves.push_back({.points = {meanOf(merge.kept), meanOf(merge.gone)}, .ink = Ink::best, .dashed = true});
    chart.x.range = across.roomy();
    chart.y.range = up.roomy();
    std::vector<double> losses(merges.size());
    std::ranges::transform(merges, losses.begin(), &Merge::loss);
    const auto side = [&](int k) {
        return sides.at(k) + (sizes.at(k) > 1 ? fmt::format(" and {} more", sizes.at(k) - 1) : "");
    };
    return {.title = fmt::format("Merge {} of {}", step + 1, merges.size()),
            .result = step < study_.merges ? "made" : "not made",
            .figure = beside({{std::move(chart), 1.4,
                               quiet(fmt::format("state {} of {} in each context: its mean in the first two features",
                                                 state + 1, owner->first.phone))},
                              above({{lineChart(losses, view.blank ? -1 : step, "merges", 1), 1, quiet("loss in ln L")},
                                     slidersOf({mergeDial()}, 0.2)})}),
            .formula = equation("tying " + side(0) + " to " + side(1) + " loses", number(merge.loss).bold()),
            .sentence = "The pair that loses least by sharing one Gaussian goes first. Rare contexts cost little, and "
                        "gain the data of their neighbours.",
            .offers = {{"Stop here", {"stop", step + 1}}}};
}

Frame ContextRun::tablePage(const View& view) const {
    const int shown = view.cursor.column;
    const double worst = std::max(
        1e-9, std::ranges::max(study_.rows, {}, [](const Measured& row) { return row.errors.rate(); }).errors.rate());
    TableFigure table{{"models", "states", "parameters", "word error", "the lecture expects"}};
    for (const Measured& row : std::span(study_.rows).first(shown + 1))
        table.rows.push_back({{Text(row.name).bold(), grouped(row.states), grouped(row.parameters),
                               view.blank ? Text() : percent(row.errors.rate()).bold(), quiet(row.ruleOfThumb)},
                              {},
                              view.blank ? 0 : row.errors.rate() / worst,
                              Ink::warning});
    const WordErrors& own = study_.rows[shown].errors;
    const int before = shown > 0 ? study_.rows[shown - 1].errors.errors() : 0;
    const bool isStarved = shown + 1 == sizeOf(trained().rows) && setup_.context != Context::none &&
                           own.errors() >= before && before > 0 && !view.blank;
    const std::vector<int>& uses = trained().coverage[static_cast<int>(setup_.context)].occurrences;
    return {.title = "What does each step gain?",
            .figure = large(std::move(table)),
            .formula = errorRateText(own),
            .sentence = (before == 0 || view.blank ? Text()
                         : before == own.errors()  ? Text("That is as many errors as in the row above. ")
                                                   : "That is " + number(1.0 * own.errors() / before, 2) +
                                                        " times the errors of the row above. ") +
                        (isStarved      ? fmt::format("Context needs data, and half of these models have {} or fewer.",
                                                      counted(uses[uses.size() / 2], "example"))
                         : setup_.train ? "Small counts are noisy."
                                        : "The corpus is synthetic, with its coarticulation built in.")};
}

} // namespace trellis::context_lab
