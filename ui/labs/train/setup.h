#pragma once

#include "core/train/start.h"
#include "core/train/training.h"
#include "ui/lesson/parts/hmm_setup.h"

namespace trellis::train_lab {

enum class Init { byTopology, even, random, flat };

constexpr double defaultFloor = 1e-4;

struct TrainSetup : Setup {
    Method method = Method::baumWelch;
    Models model; ///< to start from; with none, the next five make one
    Numbers states{3};
    Topology topology = Topology::leftToRight;
    Family family = Family::diagonal;
    Init init = Init::byTopology;
    Indices boundaries; ///< the last frame of each state but the last, example by example
    ExamplesRef sequences;
    Ending ending = Ending::byModel;
    Numbers iterations;
    Numbers components;
    Numbers floor;
    Numbers restarts;
    Numbers seed;
    Numbers plotted;

    [[nodiscard]] bool byHand() const { return method == Method::boundaries; }

    [[nodiscard]] const Lab& lab() const override;
    [[nodiscard]] std::shared_ptr<Setup> copy() const override;
    std::vector<Field> fields() override;
    [[nodiscard]] RunRef solve(const RunRef& previous, const Job& job) const override;
    [[nodiscard]] RunRef solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const override;
};

const Lab& lab();

} // namespace trellis::train_lab
