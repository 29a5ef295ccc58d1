#include "core/recognize/features.h"

#include "core/parallel.h"
#include "core/signal/mfcc.h"

namespace trellis {
namespace {

constexpr int handColumns = 4;
constexpr double fingerPixels = 10;

Matrix differences(const Matrix& values) {
    Matrix result = Matrix::Zero(values.rows(), values.cols());
    result.bottomRows(values.rows() - 1) = values.bottomRows(values.rows() - 1) - values.topRows(values.rows() - 1);
    return result;
}

Matrix polarOf(const Matrix& hands) {
    return Matrix::NullaryExpr(hands.rows(), handColumns, [&](int t, int k) {
        return k % 2 == 0 ? std::hypot(hands(t, k), hands(t, k + 1)) : std::atan2(hands(t, k - 1), hands(t, k));
    });
}

bool isOfSignsAlone(FeatureSet set) {
    using enum FeatureSet;
    return set != values && set != delta && set != velocity && set != acceleration && set != sweep;
}

std::vector<std::string> columnNames(FeatureSet set, const Series& raw, bool ofSigns) {
    if (set == FeatureSet::hands)
        return {"hands apart"};
    if (set == FeatureSet::reach)
        return {"right reach", "left reach"};
    if (set == FeatureSet::polar)
        return {"right radius", "right angle", "left radius", "left angle"};
    const int columns = ofSigns ? handColumns : raw.dimension();
    std::vector<std::string> names(widthOf(set, columns));
    for (int k = 0; k < sizeOf(names); ++k)
        names[k] = (raw.columns.empty() ? fmt::format("x{}", k % columns + 1) : raw.columns[k % columns]) +
                   (k < columns ? "" : " long") + (set == FeatureSet::values ? "" : std::string(" ") + nameOf(set));
    return names;
}

} // namespace

const char* nameOf(FeatureSet set) {
    constexpr std::array names{"ground",       "norm",  "polar", "delta", "norm-delta", "velocity",
                               "acceleration", "sweep", "hands", "reach", "pace",       "values"};
    return names.at(static_cast<int>(set));
}

int widthOf(FeatureSet set, int values) {
    return set == FeatureSet::hands ? 1 : set == FeatureSet::reach ? 2 : set == FeatureSet::sweep ? 2 * values : values;
}

FeatureSets usualFeatures(Collection::Kind kind) {
    using enum FeatureSet;
    if (kind == Collection::Kind::signs)
        return {ground, norm, polar, velocity, acceleration, sweep, hands, reach, pace};
    return kind == Collection::Kind::sounds ? FeatureSets{values, velocity, acceleration}
                                            : FeatureSets{values, velocity};
}

Result<FeatureMaker> FeatureMaker::make(Collection::Kind kind, FeatureSets sets,
                                        const std::vector<const Take*>& takes) {
    constexpr double speechHertz = 7600;
    FeatureMaker maker;
    maker.kind_ = kind;
    maker.sets_ = std::move(sets);
    maker.topHertz_ = speechHertz;
    if (const auto set = std::ranges::find_if(maker.sets_, isOfSignsAlone);
        set != maker.sets_.end() && kind != Collection::Kind::signs)
        return fail("features", "“{}” is for signs; these take values, delta, velocity, acceleration and sweep",
                    nameOf(*set));
    std::map<std::string, std::vector<double>> hands;
    for (const Take* take : takes) {
        const Take& first = *takes.front();
        if ((take->sound == nullptr) != (first.sound == nullptr))
            return fail(take->name, "is {}, but {} is not", take->sound ? "a sound" : "a table", first.name);
        if (take->sound)
            // Resampling dulls the very top of the band.
            maker.topHertz_ = std::min(maker.topHertz_, 0.475 * take->sound->rate);
        else if (take->series->dimension() != first.series->dimension())
            return fail(take->name, "has {}, but {} has {}", counted(take->series->dimension(), "column"), first.name,
                        first.series->dimension());
        if (kind == Collection::Kind::signs)
            std::ranges::copy(take->series->values.leftCols(handColumns).reshaped<Eigen::RowMajor>(),
                              std::back_inserter(hands[take->speaker]));
    }
    for (const auto& [signer, values] : hands) {
        const Eigen::Map<const Matrix> all(values.data(), sizeOf(values) / handColumns, handColumns);
        const Eigen::RowVectorXd mean = all.colwise().mean();
        const Eigen::RowVectorXd deviation =
            (all.rowwise() - mean).colwise().norm() / std::sqrt(std::max(1, all.rows() - 1));
        maker.ofSigner_[signer] = {mean, (deviation.array() > 0).select(deviation, 1)};
    }
    return maker;
}

Matrix FeatureMaker::part(FeatureSet set, const Take& take, const Matrix& values) const {
    const int reach = kind_ == Collection::Kind::sounds ? 3 : 1;
    switch (set) {
    case FeatureSet::ground: return values - take.series->values.rightCols(2).replicate(1, 2);
    case FeatureSet::norm:
        return (values.rowwise() - ofSigner_.at(take.speaker).mean).array().rowwise() /
               ofSigner_.at(take.speaker).deviation.array();
    case FeatureSet::polar: return polarOf(part(FeatureSet::ground, take, values));
    case FeatureSet::delta: return differences(values);
    case FeatureSet::normDelta: return differences(part(FeatureSet::norm, take, values));
    case FeatureSet::velocity: return slopesOf(values, reach);
    case FeatureSet::acceleration: return slopesOf(slopesOf(values, reach), reach);
    case FeatureSet::sweep:
        return (Matrix(values.rows(), 2 * values.cols()) << slopesOf(values, 3), slopesOf(values, 5)).finished();
    case FeatureSet::hands: return (values.leftCols(2) - values.rightCols(2)).rowwise().norm();
    case FeatureSet::reach:
        return (part(FeatureSet::polar, take, values)(Eigen::all, {0, 2}).array() + fingerPixels).log();
    case FeatureSet::pace:
        return slopesOf(values, reach).unaryExpr([](double v) { return std::copysign(std::sqrt(std::abs(v)), v); });
    default:
        // Loudness itself says more of the speaker and the microphone than of the word. Its slopes are kept.
        return values.rightCols(values.cols() - (take.sound ? 1 : 0));
    }
}

FeatureMaker::Made FeatureMaker::operator()(const Take& take) const {
    const bool ofSigns = kind_ == Collection::Kind::signs;
    const Series raw = take.sound ? mfccOf(*take.sound, topHertz_) : *take.series;
    const Matrix values = raw.values.leftCols(ofSigns ? handColumns : raw.dimension());
    Series result{Matrix(values.rows(), 0)};
    for (const FeatureSet set : sets_) {
        const Matrix more = part(set, take, values);
        result.values.conservativeResize(Eigen::NoChange, result.dimension() + more.cols());
        result.values.rightCols(more.cols()) = more;
        const std::vector<std::string> names = columnNames(set, raw, ofSigns);
        result.columns.insert(result.columns.end(), names.end() - more.cols(), names.end());
    }
    const auto [first, count] = take.sound ? spokenFrames(raw) : std::pair{0, raw.frames()};
    return {std::make_shared<const Series>(std::move(result)), first, count};
}

std::vector<std::string> Featured::sentence(int take) const {
    std::vector<std::string> labels;
    for (const Take::Word& word : takes[take]->words)
        labels.push_back(word.label);
    return labels;
}

Featured Featured::only(const std::function<bool(int)>& keeps) const {
    Featured kept;
    for (int take = 0, word = 0; take < sizeOf(takes); ++take) {
        for (; word < sizeOf(words) && takeOfWord[word] == take; ++word) {
            if (!keeps(take))
                continue;
            kept.words.push_back(words[word]);
            kept.takeOfWord.push_back(sizeOf(kept.takes));
            kept.firstFrames.push_back(firstFrames[word]);
        }
        if (keeps(take)) {
            kept.takes.push_back(takes[take]);
            kept.whole.push_back(whole[take]);
        }
    }
    return kept;
}

Featured featured(std::span<const Take> takes, const FeatureMaker& maker, const Job& job) {
    Featured result;
    std::vector<FeatureMaker::Made> made(takes.size());
    parallelFor(sizeOf(takes), job.threads, [&](int k) { made[k] = maker(takes[k]); });
    for (int k = 0; k < sizeOf(takes); ++k) {
        const Take& take = takes[k];
        const Series& whole = *result.whole.emplace_back(made[k].whole);
        result.takes.push_back(&take);
        for (const Take::Word& word : take.words) {
            const auto [first, frames] = word.frames > 0 ? std::pair{word.firstFrame, word.frames}
                                                         : std::pair{made[k].firstActive, made[k].activeFrames};
            result.words.push_back(
                {take.name, word.label,
                 std::make_shared<const Series>(Series{whole.values.middleRows(first, frames), whole.columns})});
            result.takeOfWord.push_back(k);
            result.firstFrames.push_back(first);
        }
    }
    return result;
}

} // namespace trellis
