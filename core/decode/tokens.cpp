#include "core/decode/tokens.h"

#include <algorithm>

namespace trellis {
namespace {

class TokenPasser {
public:
    TokenPasser(const Network& network, const LanguageWeights& weights, const Pruning& pruning)
        : network_(network), weights_(weights), pruning_(pruning), random_(pruning.seed),
          placeOf_(network.states.size(), -1), atNode_(network.ways.size()), entering_(network.copies.size(), logZero),
          source_(network.copies.size()) {
        atNode_[0].logScore = 0;
        reached_.push_back(0);
    }

    /// Moves every token on by a frame whose outputs these are, and returns how many live.
    int advance(const double* logOutputs, const TokenWatcher& watch) {
        next_.clear();
        for (const Token& token : tokens_)
            for (const Network::Step& step : network_.stepsOf(network_.states[token.state]))
                offer({.state = step.to,
                       .from = token.state,
                       .link = token.link,
                       .logScore = token.logScore + step.logWeight});
        enterWords();
        for (Token& token : next_) {
            placeOf_[token.state] = -1;
            token.logScore += logOutputs[network_.states[token.state].density];
        }
        std::erase_if(next_, [](const Token& token) { return token.logScore == logZero; });
        prune();
        if (watch)
            watch(next_);
        std::erase_if(next_, [](const Token& token) { return token.pruned; });
        tokens_.swap(next_);
        ++frames_;
        if (sizeOf(links_) > linksToSweepAt_)
            sweepLinks();
        leaveWords();
        return sizeOf(tokens_);
    }

    void finish(Decoded& result) const {
        int last = -1;
        for (const int node : reached_) {
            if (const double score = atNode_[node].logScore + weights_.scaled(network_.logEnd[node]);
                score > result.logScore) {
                result.logScore = score;
                result.logLanguage = network_.logEnd[node];
                last = atNode_[node].link;
            }
        }
        result.mostLinks = mostLinks_;
        for (; last >= 0; last = links_[last].previous) {
            const Link& link = links_[last];
            const bool isFirst = link.previous < 0;
            const int first = isFirst ? 0 : links_[link.previous].endFrame;
            const double logLanguage =
                network_.logWay(isFirst ? 0 : network_.copies[links_[link.previous].copy].node, link.copy);
            result.words.push_back({link.copy, first, link.endFrame - first, logLanguage, link.logScore});
            result.logLanguage += logLanguage;
        }
        std::ranges::reverse(result.words);
    }

private:
    struct Link {
        int previous;
        int copy;
        int endFrame;
        double logScore;
    };

    void offer(const Token& token) {
        int& place = placeOf_[token.state];
        if (place < 0) {
            place = sizeOf(next_);
            next_.push_back(token);
        } else if (token.logScore > next_[place].logScore) {
            next_[place] = token;
        }
    }

    void enterWords() {
        for (const int node : reached_) {
            const double logScore = atNode_[node].logScore;
            for (const Network::Way& way : network_.ways[node]) {
                if (const double score = logScore + weights_.scale * way.logProbability; score > entering_[way.copy]) {
                    if (std::exchange(entering_[way.copy], score) == logZero)
                        entered_.push_back(way.copy);
                    source_[way.copy] = node;
                }
            }
        }
        for (const int copy : entered_) {
            const Token& from = atNode_[source_[copy]];
            const double score =
                std::exchange(entering_[copy], logZero) + (network_.isRest(copy) ? 0 : weights_.penalty);
            for (const Network::Step& entry : network_.copies[copy].entries)
                offer({.state = entry.to,
                       .from = from.from,
                       .link = from.link,
                       .entered = true,
                       .logScore = score + entry.logWeight});
        }
        entered_.clear();
    }

    void leaveWords() {
        for (const int node : reached_)
            atNode_[node] = {};
        reached_.clear();
        for (const Token& token : tokens_) {
            const Network::State& state = network_.states[token.state];
            const int node = network_.copies[state.copy].node;
            if (const double score = token.logScore + state.logExit; score > atNode_[node].logScore) {
                if (atNode_[node].logScore == logZero)
                    reached_.push_back(node);
                atNode_[node] = {.from = token.state, .link = token.link, .logScore = score};
            }
        }
        for (const int node : reached_) {
            Token& token = atNode_[node];
            links_.push_back({token.link, network_.states[token.from].copy, frames_, token.logScore});
            token.link = sizeOf(links_) - 1;
        }
        mostLinks_ = std::max(mostLinks_, sizeOf(links_));
    }

    void prune() {
        if (pruning_.width == infinity || next_.empty())
            return;
        if (pruning_.kind == Pruning::Kind::threshold) {
            const double least = std::ranges::max(next_, {}, &Token::logScore).logScore - pruning_.width;
            for (Token& token : next_)
                token.pruned = token.logScore < least;
            return;
        }
        const auto kept = static_cast<int>(std::clamp<double>(pruning_.width, 1, sizeOf(next_)));
        // Taking the best after adding Gumbel noise draws without replacement, in proportion to e^score.
        ranks_.clear();
        for (int k = 0; k < sizeOf(next_); ++k)
            ranks_.emplace_back(pruning_.kind == Pruning::Kind::stochastic
                                    ? std::log(-std::log(random_.uniform())) - next_[k].logScore
                                    : -next_[k].logScore,
                                k);
        std::ranges::nth_element(ranks_, ranks_.begin() + kept);
        for (const auto& [rank, k] : std::span(ranks_).subspan(kept))
            next_[k].pruned = true;
    }

    /// Drops the links that are in no live token's history.
    void sweepLinks() {
        std::vector<int> moved(links_.size(), -1);
        for (const Token& token : tokens_)
            for (int link = token.link; link >= 0 && moved[link] < 0; link = links_[link].previous)
                moved[link] = 0;
        const auto placeOf = [&](int link) { return link < 0 ? link : moved[link]; };
        int kept = 0;
        for (int link = 0; link < sizeOf(links_); ++link) {
            if (moved[link] < 0)
                continue;
            moved[link] = kept;
            links_[kept] = links_[link];
            links_[kept].previous = placeOf(links_[kept].previous);
            ++kept;
        }
        links_.resize(kept);
        for (Token& token : tokens_)
            token.link = placeOf(token.link);
        linksToSweepAt_ = 2 * kept + sizeOf(tokens_) + fewLinks;
    }

    static constexpr int fewLinks = 1000;

    const Network& network_;
    LanguageWeights weights_;
    Pruning pruning_;
    Random random_;
    std::vector<Token> tokens_;
    std::vector<Token> next_;
    std::vector<int> placeOf_;  ///< of each state's token in next_
    std::vector<Token> atNode_; ///< the best that has just left a word, for each node of the grammar
    std::vector<int> reached_;
    std::vector<double> entering_; ///< each copy's best way in, from the node in source_
    std::vector<int> source_;
    std::vector<int> entered_;
    std::vector<std::pair<double, int>> ranks_;
    std::vector<Link> links_;
    int frames_ = 0;
    int linksToSweepAt_ = fewLinks;
    int mostLinks_ = 0;
};

} // namespace

Sentence Decoded::sentence(const Network& network) const {
    Sentence said;
    for (const Word& word : words)
        if (!network.isRest(word.copy))
            said.push_back(network.modelOf(word.copy).name);
    return said;
}

Matrix logsSideBySide(const std::vector<FrameScores>& scores, int firstFrame, int count) {
    int densities = 0;
    for (const FrameScores& source : scores)
        densities += source.states();
    Matrix logs(count, densities);
    Matrix part;
    for (int column = 0; const FrameScores& source : scores) {
        part.resize(count, source.states());
        source.fill(firstFrame, count, part.data());
        logs.middleCols(column, part.cols()) = part;
        column += part.cols();
    }
    return logs;
}

Decoded passTokens(const Network& network, const std::vector<FrameScores>& scores, const LanguageWeights& weights,
                   const Pruning& pruning, const Job& job, const TokenWatcher& watch) {
    constexpr int block = 32;
    const int frames = scores.front().frames();
    TokenPasser passer(network, weights, pruning);
    Decoded result;
    for (int first = 0; first < frames; first += block) {
        if (!job.proceed(1.0 * first / frames))
            return result;
        const int count = std::min(block, frames - first);
        const Matrix logs = logsSideBySide(scores, first, count);
        for (int k = 0; k < count; ++k) {
            const int live = passer.advance(logs.row(k).data(), watch);
            result.tokens += live;
            if (live == 0) {
                result.deadFrame = first + k;
                return result;
            }
        }
    }
    passer.finish(result);
    result.deadFrame = result.words.empty() ? frames : -1;
    return result;
}

} // namespace trellis
