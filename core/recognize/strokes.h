#pragma once

#include "core/recognize/word_models.h"

/// Gestures drawn with a pointer: series of x and y, with y upwards, on a pad about 100 units high.
namespace trellis {

constexpr double strokeStep = 5;
constexpr int fewestStrokeSteps = 3;
constexpr int mostStrokeSteps = 200;

enum class StrokeFeatures { dy, dx, both };

/// A point each time that the pointer is a step from the last one. So neither its speed nor the rate at which it
/// reports matters, and the points so far stay as they are while it moves on.
Series inSteps(const Matrix& points);

Series strokeFeatures(const Series& steps, StrokeFeatures features);

/// Left-to-right models of these features.
Vocabulary strokeVocabulary(const Examples& strokes, StrokeFeatures features, int states, const Job& job = {});

/// ln P of the frames so far, wherever the path stands: a row per frame and a column per word. A last row is ln P of
/// the whole, through the exit.
Matrix raceOf(const Vocabulary& vocabulary, const SeriesRef& features);

/// The share of the other strokes that are recognised after training on so many of each word, over several draws. NaN
/// where a word has too few to leave one over.
double accuracyWith(const Examples& strokes, int each, StrokeFeatures features, int states, const Job& job = {});

} // namespace trellis
