#pragma once

#include "ui/labs/viterbi/trellis_track.h"
#include "ui/lesson/parts/hmm_pages.h"

/// The lab's pages. Each makes a whole frame but for its conventions.
namespace trellis::viterbi_lab {

Frame unrolledPage(const ViterbiRun& run, const View& view, int model);
Frame trellisPage(const ViterbiRun& run, const View& view, const Cursor& cursor, Stage stage);
Frame pathsPage(const ViterbiRun& run, const View& view, int model);
Frame comparePage(const ViterbiRun& run, const View& view, const Cursor& cursor);

Domain domainOf(const View& view);
/// "best path 3.54×10⁻⁴".
Text bestPathResult(const Decoding& decoding, Domain domain);
/// Who wins and by how much; with one model, its result.
Text verdict(const ViterbiRun& run, Domain domain);

/// If something in this model's trellis is selected, puts the focus on it and explains it.
std::optional<Working> explainSelection(const ViterbiRun& run, const View& view, Progress& progress);

} // namespace trellis::viterbi_lab
