#pragma once

#include "core/hmm/viterbi.h"
#include "tests/support/check.h"
#include "ui/lesson/lesson.h"

#include <QTemporaryDir>

#include <random>

namespace trellis::test {

Matrix matrixOf(std::initializer_list<std::initializer_list<double>> rows);
Vector vectorOf(std::initializer_list<double> values);
SeriesRef shared(Series series);

/// Three states from left to right, with means 5, 0 and −5 and an exit of 0.2.
Hmm signModel(double middleStay, double middleWidth);
Hmm discreteModel(const Vector& start, const Matrix& transitions, const Matrix& outputs);
/// Eisner's first guess, and his diary.
std::pair<Hmm, SeriesRef> iceCream();
Viterbi decode(const Hmm& model, const std::vector<double>& samples, std::optional<EndRule> rule = {});

/// A small model with zeros in it, of the given kind of outputs, and a few frames for it.
std::pair<Hmm, SeriesRef> randomProblem(std::mt19937& random, OutputKind kind);

struct BandedProblem {
    Matrix transitions;
    Matrix outputs;
    std::vector<double> samples;
};

/// Arcs to the states within `reach` of each, four symbols, and 150 frames of them.
BandedProblem randomBanded(std::mt19937& random, int states, int reach);

Lesson example(const std::string& name);

/// A folder of real data, or nothing where it is absent.
std::optional<std::string> realData(const std::string& folder);

/// A folder that goes away with the test.
class Scratch {
public:
    [[nodiscard]] std::string path(const std::string& name) const;
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const; // NOLINT(modernize-use-nodiscard)

private:
    QTemporaryDir folder_;
};

struct Finished {
    int status = 0;
    std::string out;
    std::string error;
};

/// Runs a program with no display, and waits for it.
Finished runProgram(const std::string& program, const std::vector<std::string>& arguments);

} // namespace trellis::test
