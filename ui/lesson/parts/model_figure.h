#pragma once

#include "ui/lesson/lab.h"

/// Models as every lab shows and edits them. Tags carry the model's place in its list:
/// {"state", m, s}, {"start", m, s}, {"arc", m, from, to}, {"entry", m, s, column},
/// {"mean" or "width", m, s, component, feature}, {"low" or "high", m, s, 0, feature}.
namespace trellis {

/// "S2".
std::string stateLabel(int state);
/// A state's name as it is drawn, with a lone space made visible.
std::string stateName(const Hmm& model, int state);

/// What all the models' distributions of one feature, and the observations, need of an axis.
Range featureRange(const Models& models, const Series& observations, int feature);

/// The state diagram, over each state's output distribution; or, for a large model, its matrices.
Figure modelFigure(const Models& models, int index, const Series& observations);

/// The state diagram alone; or, where that would be a tangle, the transition matrix.
Figure arcsFigure(const Hmm& model, int index);
/// Samples that follow each component, so that a narrow peak is smooth and a moving one glides.
std::vector<Point> densityCurve(const std::vector<Gaussian>& mixture, int feature);

/// Nothing if the tag is not one of a model's.
std::optional<Affordance> modelAffordance(const Models& models, const Tag& tag);

struct ModelEdit {
    Models models;
    std::string label;
};

/// Nothing if the gesture does not edit a model.
Result<std::optional<ModelEdit>> editModels(const Models& models, const Series& observations, const Gesture& gesture);

} // namespace trellis
