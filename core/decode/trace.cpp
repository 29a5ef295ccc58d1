#include "core/decode/trace.h"

#include "core/hmm/viterbi.h"

#include <algorithm>

namespace trellis {

Trace::Trace(const Network& network, const std::vector<FrameScores>& scores, const LanguageWeights& weights,
             const Pruning& pruning, const Job& job)
    : network_(network), weights_(weights),
      decoded_(passTokens(network, scores, weights, pruning, job, [this](std::span<const Token> tokens) {
          std::ranges::sort(frames_.emplace_back(tokens.begin(), tokens.end()), {}, &Token::state);
      })) {
    if (decoded_.words.empty())
        return;
    path_.resize(frames_.size());
    path_.back() =
        std::ranges::max(frames_.back(), {}, [&](const Token& token) {
            const Network::State& state = network.states[token.state];
            return token.pruned || state.copy != decoded_.words.back().copy ? logZero : token.logScore + state.logExit;
        }).state;
    for (int frame = frames() - 1; frame > 0; --frame)
        path_[frame - 1] = at(frame, path_[frame])->from;
}

const Token* Trace::at(int frame, int state) const {
    if (frame >= frames())
        return nullptr;
    const auto found = std::ranges::lower_bound(frames_[frame], state, {}, &Token::state);
    return found != frames_[frame].end() && found->state == state ? &*found : nullptr;
}

const Token* Trace::best(int frame) const {
    return frame >= frames() || frames_[frame].empty()
               ? nullptr
               : &*std::ranges::max_element(frames_[frame], {}, &Token::logScore);
}

Sentence Trace::historyOf(int frame, int state) const {
    Sentence words;
    for (; frame >= 0; state = at(frame--, state)->from)
        if (const int copy = network_.states[state].copy; at(frame, state)->entered && !network_.isRest(copy))
            words.push_back(network_.modelOf(copy).name);
    std::ranges::reverse(words);
    return words;
}

std::vector<Trace::Way> Trace::waysInto(int frame, int state) const {
    const int copy = network_.states[state].copy;
    const auto& entries = network_.copies[copy].entries;
    const auto entry = std::ranges::find(entries, state, &Network::Step::to);
    std::vector<Way> ways;
    const auto enter = [&](int from, int node, double logScore, double logExit) {
        if (const double language =
                entry == entries.end() || logExit == logZero ? logZero : network_.logWay(node, copy);
            language > logZero)
            ways.push_back({from, logScore, logExit + entry->logWeight, language, !network_.isRest(copy)});
    };
    if (frame == 0)
        enter(-1, 0, 0, 0);
    for (const Token& token : frame == 0 ? std::span<const Token>() : frames_[frame - 1]) {
        if (token.pruned)
            continue;
        const Network::State& from = network_.states[token.state];
        for (const Network::Step& step : network_.stepsOf(from))
            if (step.to == state)
                ways.push_back({token.state, token.logScore, step.logWeight});
        enter(token.state, network_.copies[from.copy].node, token.logScore, from.logExit);
    }
    for (Way& way : ways)
        way.logTotal =
            way.logScore + way.logArc + (way.entersWord ? weights_.scaled(way.logLanguage) + weights_.penalty : 0);
    std::ranges::stable_sort(ways, std::greater(), &Way::logTotal);
    return ways;
}

int Trace::frameThatLost(const Trace& other) const {
    for (int frame = 0; frame < sizeOf(other.path_); ++frame)
        if (const Token* own = at(frame, other.path_[frame]);
            own == nullptr || own->pruned || !tiesWith(own->logScore, other.at(frame, other.path_[frame])->logScore))
            return frame;
    return -1;
}

} // namespace trellis
