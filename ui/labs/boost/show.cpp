#include "ui/labs/boost/run.h"

#include "ui/lesson/parts/layout.h"
#include "ui/lesson/working.h"

#include <numeric>

namespace trellis::boost_lab {
namespace {

/// The share of some frames in each of `bins` equal parts of a range, as an outline.
Chart::Curve histogram(const Vector& values, const std::function<bool(int)>& counts, Range range, Ink ink) {
    constexpr int bins = 24;
    Vector shares = Vector::Zero(bins);
    for (int t = 0; t < values.size(); ++t)
        shares[std::clamp(static_cast<int>((values[t] - range.low) / range.size() * bins), 0, bins - 1)] +=
            counts(t) ? 1 : 0;
    shares *= 100 / std::max(1.0, shares.sum());
    Chart::Curve curve{.points = {{range.low, 0}}, .ink = ink, .dashed = ink == Ink::muted, .enclosed = true};
    for (int bin = 0; bin < bins; ++bin)
        for (const int edge : {bin, bin + 1})
            curve.points.push_back({range.low + range.size() * edge / bins, shares[bin]});
    curve.points.push_back({range.high, 0});
    return curve;
}

/// The first row of a window of `count` rows that holds `row`.
int pageStart(int row, int count) {
    return row / count * count;
}

} // namespace

Frame BoostRun::scorePage(bool boosted, bool blank) const {
    TableFigure table{{"models", "errors", "share"}};
    const auto add = [&](const Text& name, int errors) {
        table.rows.push_back({{name, outOf(errors, total_), percent(1.0 * errors / total_)},
                              {},
                              1.0 * errors / std::max({1, plainErrors_, boostedErrors_}),
                              Ink::warning});
    };
    add("plain", plainErrors_);
    if (boosted && !blank)
        add(marked("boosted"), boostedErrors_);
    const Series& example = *train_.front().series;
    Chart chart{.x = {.range = {0.5, example.frames() + 0.5}, .label = "frame", .wholeNumbers = true},
                .y = {{-3.5, 3.5}}};
    const Eigen::RowVectorXd mean = corpus_.frames->values.colwise().mean();
    constexpr int mostCurves = 70;
    for (int feature = std::min(mostCurves, example.dimension()) - 1; feature >= 0; --feature) {
        const bool isNoise = feature >= data_->dimension();
        Chart::Curve& curve =
            chart.curves.emplace_back(Chart::Curve{.ink = isNoise ? Ink::muted : Ink::output, .thin = isNoise});
        for (int t = 0; t < example.frames(); ++t)
            curve.points.push_back({t + 1.0, (example.values(t, feature) - mean[feature]) / corpus_.scale[feature]});
    }
    return {.title = boosted ? "Does boosting help?" : "What does noise do to a model?",
            .result = boosted ? fmt::format("{} errors, from {}", boostedErrors_, plainErrors_)
                              : counted(plainErrors_, "error"),
            .figure = beside({{std::move(chart), 1.2,
                               quiet("z-scores of one " + inQuotes(train_.front().label) +
                                     (noise_ > 0 ? ", with the noise in grey" : ""))},
                              above({{std::move(table)}, slidersOf(dials(), 1.4)})}),
            .formula = equation(boosted ? "errors after boosting" : "errors of the plain models",
                                percent(1.0 * (boosted ? boostedErrors_ : plainErrors_) / total_).bold()),
            .sentence = boosted ? "The same kind of model, trained again on the states' votes. Where every feature is "
                                  "of use there is little to gain."
                                : "A Gaussian weighs every feature, also those that say nothing, and with few examples "
                                  "it fits their accidents."};
}

Frame BoostRun::alignPage(const View& view) const {
    constexpr int mostStrips = 7;
    const Ensemble& own = boosting_.ensembles[chosen(view)];
    const int first = chosen(view) - own.state;
    StripsFigure strips;
    std::vector<int> ensembles;
    for (int k = 0; k < sizeOf(train_) && sizeOf(strips.strips) < mostStrips; ++k) {
        if (train_[k].label != plain_.words[own.model])
            continue;
        strips.strips.push_back({std::to_string(strips.strips.size() + 1), sizeOf(ensembles), corpus_.length(k)});
        std::copy_n(&boosting_.ensembleOfFrame[corpus_.starts[k]], corpus_.length(k), std::back_inserter(ensembles));
    }
    strips.shares =
        Matrix::NullaryExpr(sizeOf(ensembles), plain_.models[own.model].model->states(), [&](int cell, int state) {
            return ensembles[cell] - first == state && !view.blank ? 1.0 : 0.0;
        });
    strips.label = [ensembles, first, blank = view.blank](int cell) {
        return blank ? Text() : Text(std::to_string(ensembles[cell] - first + 1));
    };
    strips.height = [](int) { return 0.5; };
    strips.tag = [ensembles](int cell) { return Tag{"ensemble", ensembles[cell]}; };
    return {.title = "Which frames belong to which state of " + inQuotes(plain_.words[own.model]) + "?",
            .figure = {std::move(strips)},
            .formula = fmt::format("{} frames, among {} states of {} words", corpus_.starts.back(),
                                   boosting_.ensembles.size(), plain_.words.size()),
            .sentence = "Viterbi aligns each example to its own word's plain model. Every frame now has a label, as a "
                        "classifier needs."};
}

Frame BoostRun::roundPage(const View& view) const {
    const int index = chosen(view);
    const Ensemble& ensemble = boosting_.ensembles[index];
    const int round = view.cursor.column;
    Frame frame{.title = "What tells " + nameOf(index) + " from every other state?"};
    if (round >= sizeOf(ensemble.stumps)) {
        setWorking(frame, {"There is nothing to tell apart", "The state has no frames, or all of them."});
        return frame;
    }
    const Stump& stump = ensemble.stumps[round];
    const std::vector<std::string>& names = corpus_.frames->columns;
    const Vector values = corpus_.frames->values.col(stump.feature);
    const Range range = roomy({values.minCoeff(), values.maxCoeff()});
    const auto isOwn = [&](int t) { return boosting_.ensembleOfFrame[t] == index; };
    Chart chart{.x = {range, names[stump.feature]},
                .curves = {histogram(values, std::not_fn(isOwn), range, Ink::muted),
                           histogram(values, isOwn, range, Ink::output)},
                .legend = {Text(nameOf(index)).in(Ink::output), quiet("all other states")}};
    Extent height{{0, 1}};
    for (const Chart::Curve& curve : chart.curves)
        height.add(std::ranges::max(curve.points, {}, &Point::y).y);
    chart.y.range = height.roomy();
    chart.markers = {{.at = {stump.threshold, 0.95 * chart.y.range.high},
                      .ink = Ink::best,
                      .label = number(stump.threshold),
                      .stem = true}};
    TableFigure table{.header = {"round", "feature", "gain"}, .textColumns = 2, .focus = round};
    for (int k = 0; k <= round; ++k)
        table.rows.push_back({{std::to_string(k + 1),
                               Text(names[ensemble.stumps[k].feature])
                                   .in(ensemble.stumps[k].feature < data_->dimension() ? Ink::text : Ink::warning),
                               percent(ensemble.stumps[k].gain)},
                              {"round", k}});
    frame.figure = beside({{std::move(chart), 1.5, quiet("share of the frames, %")}, {std::move(table)}});
    setWorking(
        frame,
        {"vote " + number(stump.above) + " if " + names[stump.feature] + " > " + number(stump.threshold) + ", else " +
             number(stump.below) + ";  " + equation("weight misjudged", percent(stump.error).bold()),
         "The best single cut, with the frames weighted. Those that it gets wrong weigh more in the next round."});
    return frame;
}

Frame BoostRun::choicesPage(const View& view) const {
    constexpr int mostRows = 15;
    constexpr int mostColumns = 12;
    const int first = pageStart(chosen(view), mostRows);
    const int real = data_->dimension();
    std::vector<int> features(real);
    std::iota(features.begin(), features.end(), 0);
    std::ranges::stable_sort(features, std::greater(), [&](int feature) { return gains_.col(feature).sum(); });
    features.resize(std::min(mostColumns, real));
    const int rows = std::min(mostRows, gains_.rows() - first);
    Matrix shown(rows, sizeOf(features) + 1);
    shown << gains_(Eigen::seqN(first, rows), features), gains_.block(first, real, rows, noise_).rowwise().sum();
    MatrixFigure matrix{.heat = [shown](int row, int column) { return std::sqrt(shown(row, column)); },
                        .label =
                            [shown](int row, int column) {
                                return shown(row, column) < 0.005 ? Text() : fixed(100 * shown(row, column), 0);
                            },
                        .tag = [first](int row, int) { return Tag{"ensemble", first + row}; },
                        .ink = Ink::output};
    TableFigure key{{"", "feature", "over all states"}, {}, 2};
    for (int k = 0; k <= sizeOf(features); ++k) {
        const bool isNoise = k == sizeOf(features);
        const double share = (isNoise ? gains_.rightCols(noise_).sum() : gains_.col(features[k]).sum()) / gains_.rows();
        matrix.columnLabels.emplace_back(1, static_cast<char>('a' + k));
        key.rows.push_back(
            {{matrix.columnLabels.back(),
              isNoise ? Text("all the noise").in(Ink::warning) : Text(corpus_.frames->columns[features[k]]),
              fixed(100 * share, 0) + "%"}});
    }
    for (int row = 0; row < rows; ++row)
        matrix.rowLabels.push_back(nameOf(first + row));
    if (first + rows < gains_.rows() || first > 0)
        key.rows.push_back({{"", Text("more states").in(Ink::transition)},
                            {"states from", first + rows < gains_.rows() ? first + rows : 0}});
    return {.title = "Which features did each state choose?",
            .figure = beside({{std::move(matrix), 1.4}, {std::move(key)}}),
            .formula = equation(fmt::format("the share of the {} noise features in all the gain", noise_),
                                percent(gains_.rightCols(noise_).sum() / gains_.rows()).bold()),
            .sentence = "Each row divides a state's gain among the features, in percent. Click one to see its rounds."};
}

Frame BoostRun::mapPage(const View& view) const {
    constexpr int mostRows = 15;
    const int first = pageStart(chosen(view), mostRows);
    const Example& example =
        *std::ranges::find(train_, plain_.words[boosting_.ensembles[chosen(view)].model], &Example::label);
    const Matrix votes = boosting_.votes(example.series->values);
    MatrixFigure matrix{.heat = [votes, first](int row, int t) { return votes(t, first + row); },
                        .label =
                            [votes, first](int row, int t) {
                                return votes(t, first + row) < 0.5 ? Text() : fixed(votes(t, first + row), 1);
                            },
                        .tag = [first](int row, int) { return Tag{"ensemble", first + row}; },
                        .ink = Ink::output};
    for (int row = first; row < std::min(first + mostRows, votes.cols()); ++row)
        matrix.rowLabels.push_back(nameOf(row));
    for (int t = 0; t < votes.rows(); ++t)
        matrix.columnLabels.push_back(std::to_string(t + 1));
    return {.title = "An example of " + inQuotes(example.label) + " in the new features",
            .figure = {std::move(matrix)},
            .formula = fmt::format("{} features → {} votes → {} principal axes", example.series->dimension(),
                                   votes.cols(), boosting_.projection.cols()),
            .sentence = "Each frame becomes the states' votes on it, from 0 to 1. Its own word's states answer most, "
                        "and the noise is left behind."};
}

Frame BoostRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    return phase == "align"     ? alignPage(view)
           : phase == "round"   ? roundPage(view)
           : phase == "choices" ? choicesPage(view)
           : phase == "map"     ? mapPage(view)
                                : scorePage(phase == "result", view.blank);
}

} // namespace trellis::boost_lab
