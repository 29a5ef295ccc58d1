#include "ui/labs/train/picture.h"

#include "ui/lesson/parts/model_figure.h"
#include "ui/lesson/parts/series_figure.h"

namespace trellis::train_lab {

using Kind = Moment::Kind;

Picture::Picture(const TrainRun& run, const Moment& moment, Whose whose, int number)
    : run_(run), corpus_(run.corpus()), moment_(moment), whose_(whose), number_(number),
      boundaries_(run.boundariesAt(moment)),
      shares_(Matrix::Zero(sizeOf(corpus_.watched), moment.iteration().model.states())) {
    const bool awaitsOutputs = moment.kind == Kind::arcs || (moment.kind == Kind::start && run.setup().byHand());
    outputsOf_ = moment.index - (awaitsOutputs ? 1 : 0);
    if (boundaries_.rows() > 0) {
        for (int cell = 0; cell < shares_.rows(); ++cell) {
            const int example = corpus_.exampleOf(corpus_.watched[cell]);
            shares_(
                cell,
                static_cast<int>(
                    (boundaries_.row(example).array() <= corpus_.watched[cell] - corpus_.starts[example]).count())) = 1;
        }
    } else if (moment.kind != Kind::start) {
        sharing_ = moment.index - (moment.kind == Kind::update || moment.kind == Kind::split ? 1 : 0);
        shares_ = moment.training->iterations[sharing_]->expectation.shares;
    }
}

Tag Picture::tagged(const char* kind, int state, int component, int feature) const {
    return whose_ == onlyShown || outputsOf_ != moment_.index ? Tag() : Tag{kind, whose_, state, component, feature};
}

Range Picture::rangeOf(int feature) const {
    Range range{infinity, -infinity};
    for (int cell = 0; cell < shares_.rows(); ++cell)
        range = {std::min(range.low, value(cell, feature)), std::max(range.high, value(cell, feature))};
    return range;
}

Figure Picture::arcs() const {
    Figure figure = arcsFigure(moment_.iteration().model, whose_);
    auto* graph = std::get_if<GraphFigure>(&figure.content);
    if (graph == nullptr)
        return figure;
    for (GraphFigure::Vertex& vertex : graph->vertices)
        vertex.ink = inkOfState(vertex.column);
    for (GraphFigure::Link& link : graph->links) {
        // An arc that training has all but emptied is still there, and its number would only clutter.
        if (link.weight < 5e-4)
            link.label = Text("≈0");
        if (moment_.kind == Kind::start && run_.setup().byHand())
            link = {link.from, link.to, link.from == GraphFigure::outside ? link.label : "?", {}, 0.3};
    }
    return figure;
}

Figure Picture::outputs(const Tag& chosen) const {
    const std::vector<int> features = run_.plotted();
    if (const auto* lookup = std::get_if<LookupOutputs>(&moment_.iteration().model.outputs))
        return {.content = symbols(*lookup), .panel = "outputs"};
    return {.content = features.size() == 2 ? scatter(features[0], features[1], chosen) : histogram(features[0]),
            .panel = "outputs"};
}

Figure Picture::strips(std::optional<int> focus) const {
    StripsFigure figure{.shares = shares_, .focus = focus, .number = number_};
    for (int cell = 0; cell < shares_.rows(); ++cell) {
        if (const int example = corpus_.exampleOf(corpus_.watched[cell]); example == sizeOf(figure.strips))
            figure.strips.push_back({std::to_string(example + 1), cell});
        ++figure.strips.back().cells;
    }
    const Corpus& corpus = corpus_;
    const int feature = run_.plotted().front();
    if (corpus.frames->dimension() == 1)
        figure.label = [&corpus](int cell) {
            return corpus.frames->words.empty()
                       ? numberAmid(corpus.frames->values(corpus.watched[cell], 0), corpus.scale[0])
                       : frameText(*corpus.frames, corpus.watched[cell]);
        };
    if (const Range range = rangeOf(feature);
        range.size() > 0 && !std::holds_alternative<LookupOutputs>(moment_.iteration().model.outputs))
        figure.height = [&corpus, feature, range](int cell) {
            return (corpus.frames->values(corpus.watched[cell], feature) - range.low) / range.size();
        };
    if (whose_ != onlyShown)
        figure.tag = [](int cell) { return Tag{"frame", cell}; };
    const int stride = run_.study().frameStride;
    for (int example = 0; example < std::min(sizeOf(figure.strips), boundaries_.rows()); ++example)
        for (int k = 0; k < boundaries_.cols(); ++k)
            figure.dividers.push_back(
                {example,
                 figure.strips[example].firstCell + (boundaries_(example, k) + stride - 1) / stride,
                 {"boundary", example, k, moment_.index, moment_.tests}});
    return {std::move(figure)};
}

Chart likelihoodChart(const Moment& moment) {
    Chart::Curve whole{.ink = Ink::muted, .thin = true};
    Chart::Curve done{.ink = Ink::best};
    for (int k = 0; k < sizeOf(moment.training->iterations); ++k) {
        const Iteration& iteration = *moment.training->iterations[k];
        whole.points.push_back({1.0 * iteration.updates, iteration.logLikelihood});
        // The points still to come wait at the current one, so that the line grows smoothly.
        done.points.push_back(k <= moment.index ? whole.points.back() : done.points.back());
    }
    const auto [low, high] = std::ranges::minmax(whole.points, {}, &Point::y);
    const double span = std::max(whole.points.back().x, 1.0);
    const double spare = std::max((high.y - low.y) / 10, 1e-3 + 1e-9 * std::abs(high.y));
    return {.x = {{-span / 25, span * 1.04}, "updates", true, true},
            .y = {{low.y - spare, high.y + spare}},
            .curves = {whole, done},
            .markers = {{.at = done.points.back(), .ink = Ink::best, .large = true}},
            .surface = {"curve"}};
}

} // namespace trellis::train_lab
