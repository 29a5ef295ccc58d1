#include "core/dtw/dtw.h"
#include "core/dtw/neighbours.h"
#include "tests/support/fixtures.h"

#include <hwy/targets.h>

namespace trellis::test {
namespace {

SeriesRef randomSeries(std::mt19937& random, int frames, int dimension) {
    return shared({Matrix::NullaryExpr(frames, dimension, [&] { return static_cast<double>(random() % 1000) / 100; })});
}

/// The bands' definitions in whole numbers, sharing no code with Region.
bool plainlyAllowed(const WarpProblem& problem, int i, int j) {
    const int n = problem.x->frames();
    const int m = problem.y->frames();
    if (i < 0 || j < 0 || i >= n || j >= m)
        return false;
    if (problem.band.shape == BandShape::itakura)
        return j <= 2 * i && i <= 2 * j && m - 1 - j <= 2 * (n - 1 - i) && n - 1 - i <= 2 * (m - 1 - j);
    if (problem.band.radii.empty())
        return true;
    const auto r = static_cast<int>(problem.band.radii.front());
    if (problem.band.shape == BandShape::diagonal)
        return std::abs(i - j) <= r;
    if (problem.band.shape == BandShape::widened)
        return n <= m ? -r <= j - i && j - i <= r + m - n : -r <= i - j && i - j <= r + n - m;
    const int offset = std::abs(j * (n - 1) - i * (m - 1));
    if (problem.band.shape == BandShape::slanted || n == 1)
        return offset <= r * (std::max(n, m) - 1);
    const auto last = static_cast<int>(problem.band.radii.back());
    return offset * (n - 1) <= (r * (n - 1 - i) + last * i) * (std::max(n, m) - 1);
}

double plainCost(const WarpProblem& problem, int i, int j) {
    if (!plainlyAllowed(problem, i, j))
        return infinity;
    double sum = 0;
    for (int k = 0; k < problem.x->dimension(); ++k)
        sum += std::pow(std::abs(problem.x->values(i, k) - problem.y->values(j, k)),
                        problem.cost == Cost::absolute ? 1 : 2);
    return problem.cost == Cost::euclidean ? std::sqrt(sum) : sum;
}

/// The cheapest move into a cell, given a way to the cost of any earlier one.
template <class Earlier>
double cheapestInto(const WarpProblem& problem, int i, int j, const Earlier& earlier) {
    double least = i == 0 && j == 0 ? plainCost(problem, 0, 0) : infinity;
    for (const Move& move : problem.pattern->moves) {
        double total = plainlyAllowed(problem, i - move.from.i, j - move.from.j)
                           ? earlier(i - move.from.i, j - move.from.j)
                           : infinity;
        for (const auto& [back, weight] : move.terms)
            total += weight * plainCost(problem, i - back.i, j - back.j);
        least = std::min(least, total);
    }
    return least;
}

/// With nothing remembered, this walks every path.
double cheapestOfAllPaths(const WarpProblem& problem, int i, int j) {
    return cheapestInto(problem, i, j, [&](int a, int b) { return cheapestOfAllPaths(problem, a, b); });
}

Matrix plainTable(const WarpProblem& problem) {
    Matrix table(problem.x->frames(), problem.y->frames());
    for (int i = 0; i < table.rows(); ++i)
        for (int j = 0; j < table.cols(); ++j)
            table(i, j) = cheapestInto(problem, i, j, table);
    return table;
}

WarpProblem randomWarp(std::mt19937& random, int shortest, int longest, int widest) {
    const auto any = [&](int count) { return static_cast<int>(random() % count); };
    const int dimension = 1 + any(3);
    WarpProblem problem{randomSeries(random, shortest + any(longest - shortest + 1), dimension),
                        randomSeries(random, shortest + any(longest - shortest + 1), dimension),
                        static_cast<Cost>(any(3)),
                        &stepPatterns()[any(2) == 0 ? 0 : any(sizeOf(stepPatterns()))],
                        {static_cast<BandShape>(any(5))}};
    if (any(4) > 0)
        problem.band.radii = {1.0 * any(widest + 1), 1.0 * any(widest + 1)};
    return problem;
}

const std::vector<double> longWhistle{0, 0, 2, 3, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -1, 0, 1, 1, 1, 1, 1};
const std::vector<double> likeWhistle{0, 5, 5, 5, 2, 0, -3, -3, -3, 1, 1, 2};
const std::vector<double> unlikeWhistle{3, -2, -3, -1, -3, -2, -3, -3, -3, 5, 5, 5};

WarpProblem pairOf(const std::vector<double>& x, const std::vector<double>& y, std::vector<double> radii = {}) {
    return {.x = shared(seriesOf(x)), .y = shared(seriesOf(y)), .band = {.radii = std::move(radii)}};
}

} // namespace

class DtwTest : public QObject {
    Q_OBJECT

    static void checkPath(const Warp& warp) {
        QCOMPARE(warp.path.empty(), std::isinf(warp.cost()));
        if (!warp.path.empty()) {
            QVERIFY(warp.path.back() == (Pair{warp.table.region().n() - 1, warp.table.region().m() - 1}));
            CHECK_NEAR(pathCost(warp.table, warp.path), warp.cost(), 1e-12);
        }
    }

private Q_SLOTS:
    static void agreesWithEnumeratingEveryPath() {
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            std::mt19937 random(1);
            for (int trial = 0; trial < 600; ++trial) {
                const WarpProblem problem = randomWarp(random, 1, 6, 3);
                const Warp warp = dtw(problem);
                CHECK_NEAR(warp.cost(), cheapestOfAllPaths(problem, problem.x->frames() - 1, problem.y->frames() - 1),
                           1e-12);
                checkPath(warp);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    /// Long enough to cross several checkpoints.
    static void anyBlockOfALargeTableIsRedoneExactly() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 60; ++trial) {
            WarpProblem problem = randomWarp(random, 150, 260, 90);
            problem.band.radii.resize(problem.band.radii.empty() ? 0 : 1);
            const Warp warp = dtw(problem);
            const Matrix expected = plainTable(problem);
            CHECK_NEAR(warp.cost(), expected(expected.rows() - 1, expected.cols() - 1), 1e-12);
            checkPath(warp);
            const Pair first{static_cast<int>(random() % 140), static_cast<int>(random() % 140)};
            const int stride = 1 + trial % 3;
            const Matrix block =
                warp.table.block(first, {expected.rows() - 1 - trial % 7, expected.cols() - 1}, stride);
            for (int row = 0; row < block.rows(); ++row)
                for (int column = 0; column < block.cols(); ++column)
                    CHECK_NEAR(block(row, column), expected(first.i + row * stride, first.j + column * stride), 1e-12);
        }
    }

    static void stepPatternsAgreeWithDtwPython() {
        constexpr std::array expected{14.0, 19.0, 6.0, 25.0, 32.0, 48.0, 12.0, 17.5, 23.666666666666668};
        WarpProblem problem = pairOf({4, 3, 3, 0, 0, 1, 7, 2, 5}, {3, 7, 0, 5, 5, 0, 1, 6});
        problem.cost = Cost::euclidean;
        QCOMPARE(stepPatterns().size(), expected.size());
        for (int k = 0; k < sizeOf(expected); ++k) {
            problem.pattern = &stepPatterns()[k];
            CHECK_NEAR(dtw(problem).cost(), expected.at(k), 1e-12);
        }
    }

    static void theLecturesWhistles() {
        QVERIFY(deltasOf(seriesOf({5, 14, 10, 7, 10, 14})).values == matrixOf({{9}, {-4}, {-3}, {3}, {4}}));
        QCOMPARE(paddedCosts(pairOf(longWhistle, likeWhistle)).back(), 170.0);
        const Warp like = dtw(pairOf(longWhistle, likeWhistle));
        QCOMPARE(like.cost(), 26.0);
        QVERIFY(like.tied);
        std::vector<Pair> slide;
        for (const int j : {1, 1, 1, 2, 3, 4, 5, 5, 5, 6, 6, 7, 8, 9, 9, 10, 11, 11, 11, 11, 12})
            slide.push_back({sizeOf(slide), j - 1});
        QCOMPARE(pathCost(like.table, slide), 26.0);
        for (const auto& [radius, unlike] : {std::pair{1.0, 237.0}, {2, 206}, {3, 166}, {4, 128}, {5, 121}}) {
            QCOMPARE(dtw(pairOf(longWhistle, unlikeWhistle, {radius})).cost(), unlike);
            QCOMPARE(dtw(pairOf(unlikeWhistle, longWhistle, {radius})).cost(), unlike);
            QCOMPARE(dtw(pairOf(longWhistle, likeWhistle, {radius})).cost(), radius == 1 ? 31.0 : 26.0);
        }
        QCOMPARE(dtw(pairOf(longWhistle, unlikeWhistle)).cost(), 121.0);
    }

    static void aBandTooNarrowNamesTheLeastThatWorks() {
        WarpProblem problem = pairOf(longWhistle, likeWhistle, {0});
        QVERIFY(dtw(problem).path.empty());
        QCOMPARE(leastRadius(problem), 1);
        problem.band.shape = BandShape::diagonal;
        QCOMPARE(leastRadius(problem), 9);
        problem.y = shared(seriesOf({1, 2}));
        problem.pattern = &stepPatterns()[4];
        QVERIFY(!leastRadius(problem));
    }

    static void radiusZeroIsTheEuclideanDistance() {
        QCOMPARE(distanceOf(dtw(pairOf({1, 5, 1}, {4, 1, 1}, {0})).cost(), Cost::squared), 5.0);
    }

    /// The whole matrix would take 1.3 TB.
    static void aBandOnLongSeriesCostsOnlyTheBand() {
        std::mt19937 random(3);
        const SeriesRef x = randomSeries(random, 400'000, 1);
        const Warp warp = dtw({.x = x, .y = x, .band = {.radii = {3}}});
        QCOMPARE(warp.table.region().cells(), 400'000 * 7 - 12);
        QCOMPARE(warp.cost(), 0.0);
        QCOMPARE(warp.path.size(), 400'000U);
    }

    static void leaveOneOutEqualsComparingEveryPair() {
        std::mt19937 random(4);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (const int spread : {1, 5}) {
                Examples examples;
                for (int k = 0; k < 37; ++k)
                    examples.push_back({"", std::to_string(k % 3),
                                        k % 9 == 8 ? examples[1].series : randomSeries(random, 12 + k % spread, 1)});
                int radii = 0;
                leaveOneOut(examples, 0, 12, {.threads = spread}, [&](int radius, const Classification& result) {
                    ++radii;
                    for (int query = 0; query < sizeOf(examples); ++query) {
                        Neighbour nearest;
                        for (int other = 0; other < sizeOf(examples); ++other) {
                            const Matrix table = plainTable({.x = examples[query].series,
                                                             .y = examples[other].series,
                                                             .band = {.radii = {1.0 * radius}}});
                            if (const double cost = table(table.rows() - 1, table.cols() - 1);
                                other != query && cost < nearest.cost)
                                nearest = {other, cost};
                        }
                        QCOMPARE(result.nearest[query].index, nearest.index);
                    }
                });
                QCOMPARE(radii, 13);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }
};

TRELLIS_SUITE(DtwTest)

} // namespace trellis::test

#include "dtw_test.moc"
