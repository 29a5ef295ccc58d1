#include "core/formats/kalman_file.h"

#include "core/formats/files.h"
#include "core/formats/json.h"
#include "core/limits.h"

namespace trellis {
namespace {

Matrix gridOf(const JsonNode& node) {
    Matrix values = node.isList() ? node.matrix() : Matrix::Constant(1, 1, node.number());
    if (values.size() == 0 || values.rows() > limits::dimensions || values.cols() > limits::dimensions)
        node.refuse(fmt::format("it may have 1 to {} rows and columns", limits::dimensions));
    return values;
}

Matrix spreadOf(const JsonNode& node) {
    const Matrix values = gridOf(node);
    return values.cols() == 1 ? Matrix(values.col(0).asDiagonal()) : values;
}

} // namespace

Result<KalmanModel> parseKalmanModel(std::string_view text) {
    return parseJson(text, [](const JsonNode& root) {
        KalmanModel model{gridOf(root["transition"]),
                          spreadOf(root["process_noise"]),
                          gridOf(root["observation"]),
                          spreadOf(root["observation_noise"]),
                          {gridOf(root["initial_mean"]).reshaped(), spreadOf(root["initial_covariance"])}};
        // A plain list is the one row.
        if (model.observation.cols() == 1 && model.size() > 1)
            model.observation.transposeInPlace();
        root.require(validate(model));
        return model;
    });
}

bool isKalmanFile(const std::string& path) {
    const std::string opening = lowerCase(openingOf(path));
    return endingOf(path) == "json" &&
           (opening.find("process_noise") != std::string::npos || opening.find("initial_mean") != std::string::npos ||
            opening.find("\"transition\"") != std::string::npos);
}

} // namespace trellis
