#pragma once

#include "core/check/hmm_answers.h"
#include "ui/lesson/checker.h"
#include "ui/lesson/parts/hmm_trellis.h"

namespace trellis {

/// A subject for each model and each of the tables that a claim may be about: the one that it names, or else `usual`.
Status forEachHmmSubject(const HmmSetup& setup, const Claim& claim, const std::vector<HmmTable>& usual,
                         const SubjectVisitor& visit);

/// Asks for a cell of δ, α or β, whose right logs `logAt` gives. The trellis must outlive it.
Ask askOfCell(const HmmTrellis& trellis, HmmTable table, int model, Cell cell,
              const std::function<double(Cell)>& logAt);

} // namespace trellis
