#pragma once

#include "core/job.h"
#include "core/series.h"

/// Nearest-neighbour classification under DTW with squared cost, unit steps and the slanted band.
namespace trellis {

struct Neighbour {
    int index = -1; ///< of equally near examples, the first; −1 if the band allows no path to any
    double cost = infinity;
};

/// Each query's nearest example, and how many of those have another label.
struct Classification {
    std::vector<Neighbour> nearest;
    int errors = 0;

    [[nodiscard]] double errorRate() const { return static_cast<double>(errors) / sizeOf(nearest); }
};

Classification classify(const Examples& queries, const Examples& examples, int radius, const Job& job = {});

/// Classifies each example by the others, at every radius from `widest` down to `narrowest`, and hands over each
/// result as it comes. A pair's cost under a wider band bounds its cost under a narrower, so most are never redone.
void leaveOneOut(const Examples& examples, int narrowest, int widest, const Job& job,
                 const std::function<void(int radius, Classification)>& take);

int longestOf(const Examples& examples);
/// About how many cells it takes to compare each query with each example.
double cellsToCompare(const Examples& queries, const Examples& examples, int radius);

} // namespace trellis
