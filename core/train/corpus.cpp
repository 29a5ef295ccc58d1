#include "core/train/corpus.h"

#include <algorithm>
#include <numeric>

namespace trellis {
namespace {

Status checkAlike(const Series& series, const Series& first) {
    if (series.dimension() != first.dimension())
        return fail("", "has {} a frame, but the first example has {}", counted(series.dimension(), "feature"),
                    first.dimension());
    if (series.words.empty() != first.words.empty())
        return fail("", "has {}, but the first example does not", series.words.empty() ? "numbers" : "words");
    return {};
}

/// The series' values as places in `words`, which grows as it must.
Matrix inVocabulary(const Series& series, std::vector<std::string>& words) {
    std::vector<double> places;
    for (const std::string& word : series.words) {
        places.push_back(static_cast<double>(std::ranges::find(words, word) - words.begin()));
        if (places.back() == sizeOf(words))
            words.push_back(word);
    }
    return series.values.unaryExpr([&](double index) { return places[static_cast<int>(index)]; });
}

Vector scaleOf(const Matrix& values) {
    return Vector::NullaryExpr(values.cols(), [&](int feature) {
        const auto moved = values.col(feature).array() - values(0, feature);
        const double deviation = std::sqrt((moved - moved.mean()).square().mean());
        return deviation > 0 ? deviation : values(0, feature) != 0 ? std::abs(values(0, feature)) : 1;
    });
}

} // namespace

int Corpus::shortest() const {
    return std::transform_reduce(starts.begin() + 1, starts.end(), starts.begin(), starts.back(), std::ranges::min,
                                 std::minus());
}

int Corpus::longest() const {
    return std::transform_reduce(starts.begin() + 1, starts.end(), starts.begin(), 0, std::ranges::max, std::minus());
}

int Corpus::exampleOf(int frame) const {
    return static_cast<int>(std::ranges::upper_bound(starts, frame) - starts.begin()) - 1;
}

std::string Corpus::place(int example) const {
    return fmt::format("example {}{}", example + 1, names[example].empty() ? "" : fmt::format(" ({})", names[example]));
}

std::string Corpus::description() const {
    if (examples() == 1)
        return "1 sequence of " + frames->description();

    return fmt::format("{} sequences of {}{} × {}{}{}", examples(),
                       shortest() < longest() ? fmt::format("{} to ", shortest()) : "", counted(longest(), "frame"),
                       frames->dimension(), frames->reading.empty() ? "" : ", ", frames->reading);
}

Result<Corpus> corpusOf(const Examples& examples) {
    const Series& first = *examples.front().series;
    Corpus corpus{.starts = {0}};
    for (const Example& example : examples) {
        corpus.names.push_back(example.name);
        corpus.starts.push_back(corpus.starts.back() + example.series->frames());
        if (const Status alike = checkAlike(*example.series, first); !alike)
            return fail(alike.error().within(corpus.place(corpus.examples() - 1)));
    }
    Series all{Matrix(corpus.starts.back(), first.dimension()), first.columns, {}, first.reading};
    for (int k = 0; k < corpus.examples(); ++k) {
        const Series& series = *examples[k].series;
        auto rows = all.values.middleRows(corpus.starts[k], series.frames());
        if (series.words.empty())
            rows = series.values;
        else
            rows = inVocabulary(series, all.words);
    }
    corpus.scale = scaleOf(all.values);
    corpus.frames = std::make_shared<const Series>(std::move(all));
    return corpus;
}

} // namespace trellis
