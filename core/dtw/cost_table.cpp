#include "core/dtw/cost_table.h"

#include <algorithm>
#include <utility>

namespace trellis {
namespace {

/// No move reaches farther back in i.
constexpr int margin = 8;

Matrix featureRows(const Matrix& frames) {
    Matrix rows = Matrix::Zero(frames.cols(), margin + frames.rows() + dtwSlack);
    rows.middleCols(margin, frames.rows()) = frames.transpose();
    return rows;
}

/// Cells with many features are dear to redo, so more of them are kept, while that takes little memory.
int checkpointInterval(const Region& region, int dimension) {
    return dimension >= 4 && region.cells() < 20'000'000 ? 16 : 64;
}

} // namespace

/// The last few anti-diagonals over a range of i, with ∞ wherever nothing has been computed.
class CostTable::Sweep {
public:
    Sweep(const CostTable& table, Extent range)
        : table_(table), moves_(table.problem_.pattern->moves), origin_(range.first - margin),
          slots_(table.problem_.pattern->depth() + 1), layers_(table.problem_.pattern->passesCells() ? 2 : 1),
          values_(Matrix::Constant(slots_ * layers_, range.size() + margin + dtwSlack, infinity)), written_(slots_),
          local_(Matrix::Zero(table.x_.rows() > 1 ? diagonalsAtOnce : 0, values_.cols())),
          work_{.squared = table.problem_.cost == Cost::squared, .wayCount = sizeOf(moves_)} {
        for (int k = 0; k < sizeOf(moves_); ++k) {
            Diagonal::Way& way = work_.ways.at(k);
            way.passed = sizeOf(moves_[k].terms) - 1;
            way.weight = moves_[k].terms.back().weight;
            for (int term = 0; term < way.passed; ++term)
                way.weights.at(term) = moves_[k].terms[term].weight;
        }
    }

    [[nodiscard]] int layers() const { return layers_; }
    /// Layer 0 has the accumulated costs, and layer 1 the local ones. `back` counts diagonals before the current one.
    [[nodiscard]] const double* at(int back, int i, int layer = 0) const {
        return &values_(rowOf(back, layer), i - origin_);
    }

    /// Makes the next diagonal the current one, and computes these of its cells.
    void advance(int diagonal, Extent cells) {
        open(cells);
        if (cells.size() <= 0)
            return;
        work_.cells = cells.size();
        work_.x = &table_.x_(0, margin + cells.first);
        work_.y = &table_.y_(0, margin + table_.region_.m() - 1 - diagonal + cells.first);
        work_.local = local_.rows() > 0 ? localCosts(diagonal, cells) : nullptr;
        work_.accumulated = current(cells.first, 0);
        work_.costs = layers_ > 1 ? current(cells.first, 1) : nullptr;
        for (int k = 0; k < work_.wayCount; ++k) {
            const Move& move = moves_[k];
            Diagonal::Way& way = work_.ways[k];
            way.accumulated = at(move.from.i + move.from.j, cells.first - move.from.i);
            for (int term = 0; term < way.passed; ++term) {
                const Pair back = move.terms[term].back;
                way.costs[term] = at(back.i + back.j, cells.first - back.i, 1);
            }
        }
        advanceDiagonal(work_);
        if (diagonal == 0)
            *work_.accumulated = table_.problem_.localCost({0, 0});
    }

    /// Goes to a checkpoint's diagonal, with those of its kept cells that lie in a range.
    void restore(int checkpoint, Extent range) {
        for (int k = 0; k + 1 < slots_; ++k) {
            const Kept& kept = table_.kept_[checkpoint * (slots_ - 1) + k];
            const Extent cells{std::max(range.first, kept.extent.first), std::min(range.last, kept.extent.last)};
            open(cells);
            for (int layer = 0; layer < layers_ && cells.size() > 0; ++layer)
                std::copy_n(
                    &table_.keptValues_[kept.offset + layer * kept.extent.size() + cells.first - kept.extent.first],
                    cells.size(), current(cells.first, layer));
        }
    }

private:
    [[nodiscard]] int rowOf(int back, int layer) const {
        return (slot_ - back + (back > slot_ ? slots_ : 0)) * layers_ + layer;
    }
    double* current(int i, int layer) { return &values_(rowOf(0, layer), i - origin_); }

    /// Works out the next few diagonals too, whose cells start no earlier and end a cell later at most.
    const double* localCosts(int diagonal, Extent cells) {
        if (diagonal >= localDiagonal_ + diagonalsAtOnce || cells.first < localCells_.first ||
            cells.last > localCells_.last) {
            localDiagonal_ = diagonal;
            localCells_ = {cells.first, cells.last + diagonalsAtOnce - 1};
            diagonalCosts(table_.problem_.cost, table_.x_.rows(), localCells_.size(), {work_.x, table_.x_.cols()},
                          {work_.y, table_.y_.cols()}, {local_.data(), local_.cols()});
        }
        return &local_(diagonal - localDiagonal_, cells.first - localCells_.first);
    }

    /// Takes the oldest slot, and wipes whatever the new cells will not overwrite.
    void open(Extent cells) {
        slot_ = slot_ + 1 == slots_ ? 0 : slot_ + 1;
        const Extent old = std::exchange(written_[slot_], cells);
        for (int layer = 0; layer < layers_; ++layer) {
            for (int i = old.first; i <= old.last && i < cells.first; ++i)
                *current(i, layer) = infinity;
            for (int i = old.last; i >= old.first && i > cells.last; --i)
                *current(i, layer) = infinity;
        }
    }

    const CostTable& table_;
    const std::vector<Move>& moves_;
    int origin_;
    int slots_;
    int layers_;
    int slot_ = 0;
    Matrix values_;
    std::vector<Extent> written_;
    Matrix local_;
    int localDiagonal_ = 0;
    Extent localCells_;
    Diagonal work_;
};

double WarpProblem::localCost(Pair cell) const {
    const auto gap = x->values.row(cell.i) - y->values.row(cell.j);
    if (cost == Cost::squared)
        return gap.squaredNorm();
    return cost == Cost::absolute ? gap.cwiseAbs().sum() : gap.norm();
}

CostTable::CostTable(WarpProblem problem, const Job& job)
    : problem_(std::move(problem)), region_(problem_.band, problem_.x->frames(), problem_.y->frames()),
      x_(featureRows(problem_.x->values)), y_(featureRows(problem_.y->values.colwise().reverse())),
      interval_(checkpointInterval(region_, x_.rows())) {
    findExtents();
    Sweep sweep(*this, {0, region_.n() - 1});
    keptValues_.reserve((region_.cells() / interval_ + region_.n()) * problem_.pattern->depth() * sweep.layers());
    for (int diagonal = 0; diagonal < sizeOf(extents_); ++diagonal) {
        sweep.advance(diagonal, extents_[diagonal]);
        if (diagonal % interval_ != 0)
            continue;
        keep(sweep, diagonal);
        if (!job.proceed(1.0 * diagonal / sizeOf(extents_)))
            return;
    }
    total_ = *sweep.at(0, region_.n() - 1);
}

void CostTable::findExtents() {
    extents_.resize(region_.n() + region_.m() - 1);
    Extent extent;
    for (int diagonal = 0; diagonal < sizeOf(extents_); ++diagonal) {
        while (extent.first < region_.n() && extent.first + region_.high(extent.first) < diagonal)
            ++extent.first;
        while (extent.last + 1 < region_.n() && extent.last + 1 + region_.low(extent.last + 1) <= diagonal)
            ++extent.last;
        extents_[diagonal] = extent;
    }
}

void CostTable::keep(const Sweep& sweep, int diagonal) {
    for (int back = problem_.pattern->depth() - 1; back >= 0; --back) {
        const Extent extent = back <= diagonal ? extents_[diagonal - back] : Extent();
        kept_.push_back({extent, keptValues_.size()});
        for (int layer = 0; layer < sweep.layers() && extent.size() > 0; ++layer)
            keptValues_.insert(keptValues_.end(), sweep.at(back, extent.first, layer),
                               sweep.at(back, extent.last, layer) + 1);
    }
}

Matrix CostTable::block(Pair first, Pair last, int stride) const {
    Matrix values = Matrix::Constant((last.i - first.i) / stride + 1, (last.j - first.j) / stride + 1, infinity);
    // No move crosses more cells sideways than diagonals, so what is wrong at the edge of the sweep spreads no farther
    // than this before the next checkpoint puts it right.
    const int reach = interval_ + margin;
    const Extent range{std::max(0, first.i - reach), last.i};
    const int start = first.i + first.j;
    Sweep sweep(*this, range);
    for (int diagonal = start / interval_ * interval_; diagonal <= last.i + last.j; ++diagonal) {
        const Extent all = extents_[diagonal];
        if (diagonal % interval_ == 0)
            sweep.restore(diagonal / interval_, range);
        else
            sweep.advance(diagonal, {std::max({all.first, range.first, diagonal - last.j}),
                                     std::min({all.last, last.i, diagonal - first.j + reach})});
        if (diagonal < start || (diagonal - start) % stride != 0)
            continue;
        const int sum = (diagonal - start) / stride;
        const double* cells = sweep.at(0, first.i);
        for (int row = std::max(0, sum - values.cols() + 1); row <= std::min(sum, values.rows() - 1); ++row)
            values(row, sum - row) = cells[row * stride];
    }
    return values;
}

Matrix CostTable::roughBlock(Pair first, Pair last, int stride) const {
    const int depth = problem_.pattern->depth();
    return Matrix::NullaryExpr(
        (last.i - first.i) / stride + 1, (last.j - first.j) / stride + 1, [&](int row, int column) {
            const Pair cell{first.i + row * stride, first.j + column * stride};
            const int diagonal = cell.i + cell.j;
            const Kept& kept = kept_[(diagonal / interval_ + 1) * depth - 1];
            if (!region_.contains(cell) || kept.extent.size() <= 0)
                return infinity;
            return keptValues_[kept.offset +
                               std::clamp(cell.i - diagonal % interval_ / 2, kept.extent.first, kept.extent.last) -
                               kept.extent.first];
        });
}

} // namespace trellis
