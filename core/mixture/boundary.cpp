#include "core/mixture/boundary.h"

#include <Eigen/LU>
#include <map>

namespace trellis {
namespace {

/// The edge of a grid between two corners, the lower-numbered first.
using GridEdge = std::pair<int, int>;

/// Joins edges that share a triangle into lines, the open ones from their ends.
std::vector<std::vector<GridEdge>> linesThrough(std::map<GridEdge, std::vector<GridEdge>> neighbours) {
    std::vector<std::vector<GridEdge>> lines;
    for (const bool ends : {true, false}) {
        for (auto& [first, own] : neighbours) {
            if (own.size() != (ends ? 1 : 2))
                continue;
            std::vector<GridEdge>& line = lines.emplace_back(1, first);
            while (!neighbours[line.back()].empty()) {
                const GridEdge next = neighbours[line.back()].back();
                neighbours[line.back()].pop_back();
                std::erase(neighbours[next], line.back());
                line.push_back(next);
            }
        }
    }
    return lines;
}

} // namespace

LogOdds::LogOdds(const std::array<Gaussian, 2>& classes) {
    for (double sign = -1; const Gaussian& each : classes) {
        const Eigen::Matrix2d covariance = each.covariance;
        const Eigen::Matrix2d precision = covariance.inverse();
        quadratic -= sign * precision / 2;
        w += sign * precision * each.mean;
        b += sign * (std::log(each.weight) - std::log(covariance.determinant()) / 2 -
                     each.mean.dot(precision * each.mean) / 2);
        sign = 1;
    }
}

std::vector<std::vector<Plane>> LogOdds::boundary(double k, const Plane& low, const Plane& high) const {
    constexpr int across = 130;
    const double level = std::log(k);
    const auto corner = [&](int index) -> Plane {
        return low + (high - low).cwiseProduct(Plane(index % across, static_cast<int>(index / across))) / (across - 1);
    };
    const auto isAbove = [&](const Plane& x) { return (*this)(x) > level; };
    std::vector<char> above(across * across);
    for (int index = 0; index < sizeOf(above); ++index)
        above[index] = isAbove(corner(index)) ? 1 : 0;
    // Each cell is two triangles. One whose corners differ is crossed on exactly two sides.
    std::map<GridEdge, std::vector<GridEdge>> neighbours;
    for (int cell = 0; cell < across * (across - 1); ++cell) {
        for (const int middle : {cell + 1, cell + across}) {
            const int last = cell + across + 1;
            if (cell % across == across - 1 || (above[cell] == above[middle] && above[cell] == above[last]))
                continue;
            std::vector<GridEdge> sides{{cell, middle}, {middle, last}, {cell, last}};
            std::erase_if(sides, [&](const GridEdge& side) { return above[side.first] == above[side.second]; });
            neighbours[sides[0]].push_back(sides[1]);
            neighbours[sides[1]].push_back(sides[0]);
        }
    }
    const auto crossing = [&](const GridEdge& edge) {
        std::array ends{corner(edge.first), corner(edge.second)};
        for (int halving = 0; halving < 45; ++halving) {
            const Plane middle = (ends[0] + ends[1]) / 2;
            ends.at(isAbove(middle) == (above[edge.first] != 0) ? 0 : 1) = middle;
        }
        return ends[0];
    };
    std::vector<std::vector<Plane>> lines;
    for (const std::vector<GridEdge>& edges : linesThrough(std::move(neighbours)))
        std::ranges::transform(edges, std::back_inserter(lines.emplace_back()), crossing);
    return lines;
}

} // namespace trellis
