#include "tests/support/fixtures.h"

#include "core/formats/files.h"
#include "ui/labs/catalogue.h"

#include <QDir>
#include <QProcess>

namespace trellis::test {
namespace {

double uniform(std::mt19937& random, double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
}

Vector randomDistribution(std::mt19937& random, int size) {
    Vector weights = Vector::NullaryExpr(size, [&] { return random() % 4 == 0 ? 0 : uniform(random, 0.1, 1); });
    weights[static_cast<int>(random() % size)] += 0.5;
    return weights / weights.sum();
}

Matrix randomMatrix(std::mt19937& random, int rows, int columns, double low, double high) {
    return Matrix::NullaryExpr(rows, columns, [&] { return uniform(random, low, high); });
}

Outputs randomOutputs(std::mt19937& random, OutputKind kind, int states, int dimension) {
    if (kind == OutputKind::uniform)
        return UniformOutputs{randomMatrix(random, states, dimension, -3, -1),
                              randomMatrix(random, states, dimension, 1, 3)};
    if (kind == OutputKind::table || kind == OutputKind::discrete) {
        LookupOutputs lookup{{"0", "1", "2"}, Matrix(states, 3), kind == OutputKind::discrete};
        for (auto row : lookup.values.rowwise())
            row = randomDistribution(random, 3).transpose() * (lookup.isDistribution ? 1 : 3);
        return lookup;
    }
    GaussianOutputs outputs{.fullCovariance = random() % 2 == 0};
    for (int state = 0; state < states; ++state) {
        auto& mixture = outputs.mixtures.emplace_back();
        for (const double weight : randomDistribution(random, kind == OutputKind::mixture ? 3 : 1)) {
            const Matrix root = randomMatrix(random, dimension, dimension, -1, 1);
            const Matrix covariance = root * root.transpose() + 0.2 * Matrix::Identity(dimension, dimension);
            mixture.push_back({randomMatrix(random, dimension, 1, -2, 2),
                               outputs.fullCovariance ? covariance : Matrix(covariance.diagonal().asDiagonal()),
                               weight});
        }
    }
    return outputs;
}

} // namespace

Matrix matrixOf(std::initializer_list<std::initializer_list<double>> rows) {
    return Matrix(rows);
}

Vector vectorOf(std::initializer_list<double> values) {
    return Eigen::Map<const Vector>(values.begin(), sizeOf(values));
}

SeriesRef shared(Series series) {
    return std::make_shared<const Series>(std::move(series));
}

Hmm signModel(double middleStay, double middleWidth) {
    return {"sign",
            {"rise", "hold", "fall"},
            vectorOf({1, 0, 0}),
            matrixOf({{0.8, 0.2, 0}, {0, middleStay, 1 - middleStay}, {0, 0, 0.8}}),
            vectorOf({0, 0, 0.2}),
            GaussianOutputs{{{gaussian1d(5, 2)}, {gaussian1d(0, middleWidth)}, {gaussian1d(-5, 2)}}}};
}

Hmm discreteModel(const Vector& start, const Matrix& transitions, const Matrix& outputs) {
    LookupOutputs lookup{.values = outputs};
    for (int symbol = 1; symbol <= outputs.cols(); ++symbol)
        lookup.symbols.push_back(std::to_string(symbol));
    return {"discrete", std::vector<std::string>(start.size()), start, transitions, Vector::Zero(start.size()), lookup};
}

std::pair<Hmm, SeriesRef> iceCream() {
    Hmm model = discreteModel(vectorOf({0.5, 0.5}), matrixOf({{0.8, 0.1}, {0.1, 0.8}}),
                              matrixOf({{0.7, 0.2, 0.1}, {0.1, 0.2, 0.7}}));
    model.exit = vectorOf({0.1, 0.1});
    return {model, shared(seriesOf({2, 3, 3, 2, 3, 2, 3, 2, 2, 3, 1, 3, 3, 1, 1, 1, 2,
                                    1, 1, 1, 3, 1, 2, 1, 1, 1, 2, 3, 3, 2, 3, 2, 2}))};
}

Viterbi decode(const Hmm& model, const std::vector<double>& samples, std::optional<EndRule> rule) {
    return viterbi(must(stateGraph(model, rule.value_or(defaultEndRule(model)))),
                   must(FrameScores::make(model.outputs, shared(seriesOf(samples)))));
}

std::pair<Hmm, SeriesRef> randomProblem(std::mt19937& random, OutputKind kind) {
    const bool isLookup = kind == OutputKind::table || kind == OutputKind::discrete;
    const int states = 1 + static_cast<int>(random() % 4);
    const int frames = 1 + static_cast<int>(random() % 5);
    const int dimension = isLookup ? 1 : 1 + static_cast<int>(random() % 3);
    Hmm model{"random",
              std::vector<std::string>(states),
              randomDistribution(random, states),
              Matrix(states, states),
              Vector(states),
              randomOutputs(random, kind, states, dimension)};
    const bool exits = random() % 2 == 0;
    for (int state = 0; state < states; ++state) {
        Vector row = Vector::Zero(states + 1);
        row.head(states + (exits ? 1 : 0)) = randomDistribution(random, states + (exits ? 1 : 0));
        model.setLeaving(state, row);
    }
    return {model, shared({isLookup ? Matrix(randomMatrix(random, frames, 1, 0, 3).array().floor())
                                    : randomMatrix(random, frames, dimension, -2, 2)})};
}

BandedProblem randomBanded(std::mt19937& random, int states, int reach) {
    const auto upTo = [&](unsigned most) { return static_cast<double>(random() % most + 1); };
    BandedProblem problem{
        Matrix::NullaryExpr(states, states,
                            [&](int i, int j) { return std::abs(i - j) <= reach ? upTo(100) / 1000 : 0; }),
        Matrix::NullaryExpr(states, 4, [&] { return upTo(9) / 10; }), std::vector<double>(150)};
    std::ranges::generate(problem.samples, [&] { return upTo(4); });
    return problem;
}

Lesson example(const std::string& name) {
    return must(readLessonFile(examplePath(name), catalogue()));
}

std::optional<std::string> realData(const std::string& folder) {
    const std::string path =
        qEnvironmentVariable("TRELLIS_DATA", TRELLIS_SOURCE_DIR "/../shared/data").toStdString() + '/' + folder;
    return isFolder(path) ? std::optional(path) : std::nullopt;
}

std::string Scratch::path(const std::string& name) const {
    return folder_.filePath(QString::fromStdString(name)).toStdString();
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
    QDir().mkpath(QString::fromStdString(folderOf(path(name))));
    must(writeFile(path(name), bytes));
    return path(name);
}

Finished runProgram(const std::string& program, const std::vector<std::string>& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    QStringList words;
    for (const std::string& argument : arguments)
        words.append(QString::fromStdString(argument));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QString::fromStdString(program), words);
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace trellis::test
