#pragma once

#include "core/job.h"
#include "core/recognize/collection.h"

#include <map>
#include <span>

namespace trellis {

/// The first five are the course's. All but `values`, `delta`, `velocity`, `acceleration` and `sweep` are of signs
/// alone.
enum class FeatureSet {
    ground,       ///< hand − nose
    norm,         ///< each hand's z-score among its signer's frames, by the sample deviation
    polar,        ///< the radius and atan2(x, y) of ground
    delta,        ///< each frame less the one before
    normDelta,    ///< the same, of norm
    velocity,     ///< the slope about the frame
    acceleration, ///< the slope of that
    sweep,        ///< the slopes over 7 and 11 frames
    hands,        ///< the distance between them
    reach,        ///< the log of each hand's distance from the nose, which tells places on the face apart
    pace,         ///< the signed root of velocity, which tells slow movements apart
    values,       ///< the hands' pixels, a sound's cepstra or a table's columns
};
using FeatureSets = std::vector<FeatureSet>;

const char* nameOf(FeatureSet set);
/// How many features a set makes of so many values.
int widthOf(FeatureSet set, int values);
FeatureSets usualFeatures(Collection::Kind kind);

/// Turns takes into features, in one way for training and for testing.
class FeatureMaker {
public:
    /// `takes` are all that it will be given. Fails where they differ in kind, or a set is not for their kind.
    static Result<FeatureMaker> make(Collection::Kind kind, FeatureSets sets, const std::vector<const Take*>& takes);

    struct Made {
        SeriesRef whole;
        int firstActive = 0; ///< a sound's silent ends lie outside the active frames
        int activeFrames = 0;
    };
    [[nodiscard]] Made operator()(const Take& take) const;
    /// Of the same takes, two that are equal give the same features.
    bool operator==(const FeatureMaker& other) const { return sets_ == other.sets_ && topHertz_ == other.topHertz_; }

private:
    struct Spread {
        Eigen::RowVectorXd mean;
        Eigen::RowVectorXd deviation;
    };
    [[nodiscard]] Matrix part(FeatureSet set, const Take& take, const Matrix& values) const;

    Collection::Kind kind_ = Collection::Kind::tables;
    FeatureSets sets_;
    std::map<std::string, Spread> ofSigner_;
    double topHertz_ = 0;
};

/// Takes as features, whole and cut into their words.
struct Featured {
    std::vector<const Take*> takes;
    std::vector<SeriesRef> whole;
    Examples words;
    std::vector<int> takeOfWord;
    std::vector<int> firstFrames; ///< of each word within its take

    [[nodiscard]] std::vector<std::string> sentence(int take) const;
    /// The takes for which `keeps` holds.
    [[nodiscard]] Featured only(const std::function<bool(int take)>& keeps) const;
};

/// The silence at either end of a sound is not part of its word.
Featured featured(std::span<const Take> takes, const FeatureMaker& maker, const Job& job = {});

} // namespace trellis
