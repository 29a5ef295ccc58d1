#include "ui/labs/mixture/run.h"

#include "ui/lesson/parts/gaussian_figure.h"
#include "ui/lesson/parts/hmm_words.h"
#include "ui/lesson/parts/layout.h"
#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/working.h"

#include <set>

namespace trellis::mixture_lab {
namespace {

constexpr int mostStepped = 64;
constexpr int distributions = 7;

std::string kindName(long long components) {
    return components == 1 ? "one Gaussian" : "a mixture of " + grouped(components);
}

} // namespace

Result<PartsChapter> PartsChapter::make(const MixtureSetup& setup) {
    if (!setup.observations)
        return fail("", "give the model some observations: they say how many frames there are");
    PartsChapter chapter;
    chapter.setup_ = setup;
    return componentsOf(*setup.model.front(), setup.distribution, setup.observations, chapter.path_)
        .map([&](std::vector<Component> components) {
            chapter.components_ = std::move(components);
            return chapter;
        });
}

int PartsChapter::steps() const {
    return 2 + std::min(mostStepped, sizeOf(components_));
}

Text PartsChapter::nameOf(Distribution distribution) const {
    const int frames = sizeOf(path_);
    const auto x = [](int t) { return italic("X") + sub(std::to_string(t)); };
    const auto s = [](int t) { return italic("S") + sub(std::to_string(t)); };
    const auto upTo = [](const auto& name, int last) {
        return last == 1 ? name(1) : name(1) + (last == 2 ? ", " : " … ") + name(last);
    };
    const std::array<Text, distributions> insides{x(1),
                                                  x(frames) + " | " + s(frames - 1),
                                                  x(frames - 1) + ", " + x(frames) + " | " + s(frames - 1) + ", " +
                                                      s(frames),
                                                  upTo(x, frames),
                                                  x(frames) + " | " + upTo(x, frames - 1),
                                                  x(frames),
                                                  upTo(x, frames) + " | " + upTo(s, frames)};
    return italic("P") + "(" + insides.at(static_cast<int>(distribution)) + ")";
}

Figure PartsChapter::guesses() const {
    const int states = setup_.model.front()->states();
    const double paths = std::min(1e9, std::pow(states, sizeOf(path_)));
    TableFigure table{{"your guess"}};
    for (const int count :
         std::set{1, states, states * states, states * sizeOf(path_), static_cast<int>(paths), sizeOf(components_)})
        table.rows.push_back({{Text(kindName(count)).in(Ink::transition)}, {"guess", count}});
    return beside({arcsFigure(*setup_.model.front(), 0), large(std::move(table), 0.7)}, 2.6);
}

Figure PartsChapter::built(int count) const {
    const Hmm& model = *setup_.model.front();
    const bool isLine = components_.front().states.size() == 1;
    Extent extent;
    for (const auto& mixture : std::get<GaussianOutputs>(model.outputs).mixtures)
        for (const double side : {-3, 3})
            extent.add(mixture.front().mean[0] + side * mixture.front().deviation(0));
    Chart chart{{extent.roomy()}, {extent.roomy()}};
    chart.square = !isLine;
    TableFigure table{.header = {"states", "weight"}, .focus = std::min(count, mostStepped) - 1};
    Mixture sum;
    for (int k = 0; k < std::min(mostStepped, sizeOf(components_)); ++k) {
        const Gaussian own = gaussianOf(model, components_[k]);
        sum.push_back(own);
        if (k >= count)
            continue;
        const Ink ink = isLine                                          ? inkOfState(components_[k].states.front())
                        : k + 1 == count && count < sizeOf(components_) ? Ink::best
                                                                        : Ink::output;
        chart.curves.push_back({.points = isLine ? densityCurve({own}, 0) : ellipseOf(own),
                                .ink = ink,
                                .dashed = isLine,
                                .part = {"component", k},
                                .enclosed = true});
        table.rows.push_back(
            {{Text(pathText(components_[k].states, 6)).in(ink), number(own.weight)}, {}, own.weight, ink});
    }
    if (isLine) {
        chart.y.range = {0, 1.1 * std::ranges::max(densityCurve(sum, 0), {}, &Point::y).y};
        sum.resize(std::min(count, sizeOf(sum)));
        chart.curves.push_back({.points = densityCurve(sum, 0), .part = {"sum"}});
    }
    return beside(
        {{std::move(chart), 1.6,
          quiet(isLine                                  ? "the density"
                : components_.front().states.size() > 2 ? "the first two of its dimensions, in which components overlap"
                                                        : "its two dimensions")},
         {std::move(table), 0.75}},
        2.6);
}

Frame PartsChapter::page(const View& view) const {
    constexpr std::array reasons{
        "The first state is hidden, so there is a term for each state that may come first.",
        "The state before is known, but this one is not: a term for each arc out of it.",
        "With both states known nothing is summed over, and the two Xs are independent.",
        "Every state is hidden, so there is a term for each path: n to the power T, if no arc is missing.",
        "The past changes only the weights, which are the filter's prediction. The terms are still one for each state.",
        "However many paths lead there, those that end in one state share its Gaussian, so their terms merge.",
        "With every state known it is a product of Gaussians: one Gaussian in T dimensions."};
    const int step = view.blank ? 0 : view.cursor.column;
    const int count = sizeOf(components_);
    TableFigure list{.focus = static_cast<int>(setup_.distribution), .large = true};
    for (int k = 0; k < distributions; ++k)
        list.rows.push_back({{nameOf(static_cast<Distribution>(k))}, {"ask", k}});
    const Text name = nameOf(setup_.distribution);
    const bool isWhole = step == steps() - 1;
    Frame frame{.title = "One Gaussian, or a mixture?",
                .figure = beside({{std::move(list), 0.85}, step == 0 ? guesses() : built(isWhole ? count : step)})};
    const auto guess = view.options.find("guess");
    const bool hasGuess = guess != view.options.end() && !guess->second.empty();
    if (hasGuess && step > 0)
        frame.result = guess->second == std::to_string(count) ? Text("your guess is right").in(Ink::output)
                                                              : Text("your guess is wrong").in(Ink::warning);
    if (step == 0)
        setWorking(
            frame,
            {name + " is …",
             "Choose a distribution on the left, and guess on the right. What is still hidden must be summed over."});
    else if (isWhole)
        setWorking(frame, {name + ":  components = " + Text(grouped(count)).bold().asResult() + ", so it is " +
                               Text(count == 1 ? "one Gaussian" : "a mixture").asResult(),
                           reasons.at(static_cast<int>(setup_.distribution))});
    else
        setWorking(frame,
                   {equation("the weight of " + pathText(components_[step - 1].states, 6),
                             number(components_[step - 1].weight).bold()),
                    "Each way that the hidden states could be adds its own Gaussian, weighted by its probability."});
    return frame;
}

Change PartsChapter::change(const Tag& tag) const {
    if (tag.kind == "ask")
        return {.setup = withValue(setup_, "distribution", Choice{tag.a}),
                .label = "choose a distribution",
                .cursor = Cursor{"parts"},
                .options = {{"guess", ""}}};
    return tag.kind == "guess" ? Change{.cursor = Cursor{"parts", 0, 1}, .options = {{"guess", std::to_string(tag.a)}}}
                               : Change();
}

std::string PartsChapter::summary() const {
    return fmt::format("{} is {}, in {}.\n", nameOf(setup_.distribution).plain(), kindName(sizeOf(components_)),
                       counted(sizeOf(components_.front().states), "dimension"));
}

Json PartsChapter::report() const {
    Json json{{"component_count", components_.size()}};
    for (const Component& each : components_)
        json["components"].push_back({{"states", fromOne(each.states)}, {"weight", each.weight}});
    return json;
}

} // namespace trellis::mixture_lab
