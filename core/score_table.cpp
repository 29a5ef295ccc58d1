#include "core/score_table.h"

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace trellis {

ScoreTable::ScoreTable(int frames, int states) : frames_(frames), states_(states) {
    constexpr std::size_t hugePage = std::size_t{2} << 20U;
    constexpr std::size_t cacheLine = 64;
    const std::size_t bytes = static_cast<std::size_t>(offset(frames)) * sizeof(double);
    const std::size_t alignment = bytes >= hugePage ? hugePage : cacheLine;
    cells_ = {static_cast<double*>(::operator new(bytes, std::align_val_t{alignment})), Release{alignment}};
#ifdef __linux__
    // Faulting a large table in 4 KB at a time costs more than computing it.
    if (alignment == hugePage)
        madvise(cells_.get(), bytes, MADV_HUGEPAGE);
#endif
}

ScoreTable::ScoreTable(int frames, int states, double value) : ScoreTable(frames, states) {
    std::fill(data(0), data(frames), value);
}

void ScoreTable::Release::operator()(double* cells) const {
    ::operator delete(cells, std::align_val_t{alignment});
}

} // namespace trellis
