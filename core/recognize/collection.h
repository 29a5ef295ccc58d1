#pragma once

#include "core/problem.h"
#include "core/series.h"
#include "core/signal/spectrogram.h"

#include <optional>

namespace trellis {

/// One recording: a signed sentence, a spoken word or a table of features.
struct Take {
    struct Word {
        std::string label;
        int firstFrame = 0;
        int frames = 0; ///< 0 for the whole take
    };
    std::string name;
    std::string speaker;
    SeriesRef series;   ///< of signs: right hand, left hand and nose, each x and y, in pixels with y downwards
    RecordingRef sound; ///< in place of the series
    std::vector<Word> words;
};

/// A folder of labelled recordings. A lesson refers to it by its path.
struct Collection {
    enum class Kind { signs, sounds, tables };
    std::string folder;
    Kind kind = Kind::tables;
    std::vector<Take> takes;
    std::vector<Take> testTakes;      ///< where the folder itself sets some apart
    std::vector<Take> unlabelled;     ///< videos in neither set, which still count in a signer's z-scores
    std::vector<std::string> columns; ///< those that were chosen of the tables, or none for all
    Status status;                    ///< why a lesson's folder could not be read
};
using CollectionRef = std::shared_ptr<const Collection>;

} // namespace trellis
