#include "ui/labs/mixture/setup.h"

#include "core/formats/files.h"
#include "core/limits.h"

namespace trellis::mixture_lab {
namespace {

constexpr int numbersOfClass = 5;

std::optional<Reading> asPoints(const std::string& path) {
    auto points = readSeriesFile(path);
    if (!points || points->dimension() > 2 || points->frames() < 6)
        return std::nullopt;
    const std::string meaning = fmt::format("{} to fit", counted(points->frames(), "point"));
    return Reading{meaning, withValue(MixtureSetup(), "points", std::make_shared<const Series>(std::move(*points)))};
}

std::optional<Result<Opened>> openPoints(const std::vector<std::string>& paths, const Setup* current) {
    if (dynamic_cast<const MixtureSetup*>(current) == nullptr || paths.size() > 1 || !isFile(paths.front()) ||
        endingOf(paths.front()) == "json")
        return std::nullopt;
    return readSeriesFile(paths.front()).map([&](Series points) {
        return Opened{withValue(*withValue(*current, "start", Numbers()), "points",
                                std::make_shared<const Series>(std::move(points))),
                      true};
    });
}

} // namespace

const Lab& MixtureSetup::lab() const {
    return mixture_lab::lab();
}

Numbers numbersOf(const std::array<Gaussian, 2>& classes) {
    Numbers numbers;
    for (const Gaussian& each : classes)
        numbers.insert(numbers.end(), {each.mean[0], each.mean[1], each.covariance(0, 0), each.covariance(1, 1),
                                       each.covariance(0, 1)});
    return numbers;
}

Result<std::array<Gaussian, 2>> MixtureSetup::twoClasses() const {
    if (sizeOf(classes) != 2 * numbersOfClass)
        return fail("the classes",
                    "give ten numbers: for each, its mean's x and y, its variances in x and y, and their covariance");
    std::array<Gaussian, 2> both;
    for (int y = 0; y < 2; ++y) {
        const auto spread =
            std::span(classes).subspan(covariances == Covariances::shared ? 0 : y * numbersOfClass).subspan(2, 3);
        if (spread[0] <= 0 || spread[0] * spread[1] <= (1 + 1e-9) * spread[2] * spread[2])
            return fail(fmt::format("class {}", y),
                        "its variances must be above 0, and their product above the square of its covariance");
        both.at(y) = {Eigen::Vector2d(classes[y * numbersOfClass], classes[y * numbersOfClass + 1]),
                      Matrix{{spread[0], spread[2]}, {spread[2], spread[1]}},
                      y == 1 ? numberOr(prior, 0.5) : 1 - numberOr(prior, 0.5)};
    }
    return both;
}

std::vector<Field> MixtureSetup::fields() {
    const bool hasClasses = !classes.empty();
    const bool hasModel = !model.empty() && observations;
    constexpr double far = 1e30;
    return {Field{.key = "points",
                  .option = "points",
                  .label = "Points",
                  .help = "Points in one or two dimensions, a row each.",
                  .optional = true,
                  .applies = points != nullptr}
                .bound(points),
            Field{.key = "space", .alternatives = {{"plane", ""}, {"line", ""}}}.bound(space),
            Field{.key = "components",
                  .option = "components",
                  .label = "Gaussians",
                  .help = "How many are fitted. The default is 2.",
                  .numbers = {.low = 1, .high = limits::components, .whole = true, .ifNone = "2"},
                  .applies = points != nullptr}
                .bound(components),
            Field{.key = "start",
                  .option = "means",
                  .help = "The starting means, one after another.",
                  .numbers = {.low = -limits::magnitude, .high = limits::magnitude, .most = 2 * limits::components}}
                .bound(start),
            Field{.key = "classes",
                  .option = "classes",
                  .label = "Classes: x, y, two variances, covariance",
                  .help = "Two Gaussians in the plane: for each, x, y, the variances in x and y, and the covariance.",
                  .numbers = {.low = -far, .high = far, .most = 2 * numbersOfClass},
                  .applies = hasClasses}
                .bound(classes),
            Field{.key = "prior",
                  .option = "prior",
                  .label = "Prior of class 1",
                  .help = "P(y = 1). The default is 0.5.",
                  .numbers = {.low = 1e-9, .high = 1 - 1e-9, .ifNone = "0.5"},
                  .applies = hasClasses}
                .bound(prior),
            Field{.key = "covariances",
                  .option = "covariances",
                  .label = "Covariances",
                  .help = "With “shared”, both classes have the first one's.",
                  .alternatives = {{"own", "Each class has its own"}, {"shared", "They share one"}},
                  .applies = hasClasses}
                .bound(covariances),
            Field{.key = "odds",
                  .option = "odds",
                  .label = "Odds k",
                  .help = "The boundary lies where class 1 is so many times as likely.",
                  .numbers = {.low = 1e-30, .high = far, .ifNone = "1"},
                  .applies = hasClasses}
                .bound(odds),
            Field{.key = "probe",
                  .option = "at",
                  .label = "The point x",
                  .help = "Where the posterior is worked out.",
                  .numbers = {.low = -far, .high = far, .most = 2, .ifNone = "the origin"},
                  .applies = hasClasses}
                .bound(probe),
            Field{.key = "model",
                  .option = "model",
                  .label = "HMM",
                  .help = "A model with one Gaussian in each state, to take distributions of.",
                  .observed = observations,
                  .optional = true,
                  .single = true,
                  .applies = hasModel}
                .bound(model),
            Field{.key = "observations",
                  .option = "observations",
                  .label = "Observations",
                  .help = "The values of X that are given; there are T of them.",
                  .hints = {.dimension = 1},
                  .optional = true,
                  .applies = hasModel}
                .bound(observations),
            Field{.key = "distribution",
                  .option = "distribution",
                  .label = "Distribution",
                  .help = "Which of the HMM's.",
                  .alternatives = {{"first", "The first X"},
                                   {"given-last-state", "X, given the state before"},
                                   {"pair-given-states", "Two Xs, given their states"},
                                   {"whole", "All the Xs"},
                                   {"given-past", "The last X, given those before"},
                                   {"last", "The last X"},
                                   {"given-all-states", "All the Xs, given all the states"}},
                  .applies = hasModel}
                .bound(distribution),
            seedField(seed)};
}

const Lab& lab() {
    static const Lab mixture{
        .name = "mixture",
        .summary = "Fit Gaussians by EM; draw a decision boundary; take an HMM's distributions apart",
        .emptySetup = [] { return std::make_shared<MixtureSetup>(); },
        .misuse =
            needsOneOf({"points", "classes", "model"}, "give --points FILE, --classes, or --model with --observations"),
        .open = openPoints,
        .alsoReads = asPoints};
    return mixture;
}

} // namespace trellis::mixture_lab
