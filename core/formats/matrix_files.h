#pragma once

#include "core/formats/series_file.h"
#include "core/hmm/model.h"

namespace trellis {

/// A discrete model and its observations, as homework hands them out: a file for each matrix.
struct MatrixFiles {
    std::string start;
    std::string transitions;
    std::string emissions;
    std::string observations; ///< a file, or the values themselves

    /// Tells the files apart by their names. Any that it cannot find is left empty.
    static MatrixFiles among(const std::vector<std::string>& paths);
};

struct ModelWithData {
    Hmm model;
    Series observations;
};

/// Symbols are the emission matrix's column names if it has any; otherwise they count from 0, or from 1 where only that
/// fits the observations. 26 unnamed states are named a to z, and a 27th is the space.
Result<ModelWithData> readMatrixFiles(const MatrixFiles& files, const std::vector<std::string>& columns = {});

/// A block of numbers with any names around it, as pasted from a spreadsheet. Blank cells become NaN.
Result<Matrix> parseBlock(std::string_view text);

} // namespace trellis
