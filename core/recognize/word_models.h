#pragma once

#include "core/hmm/editing.h"
#include "core/train/training.h"

namespace trellis {

/// A model for each word, from its examples alone.
struct WordRecipe {
    Topology topology = Topology::skips;
    double framesPerState = 2; ///< of the mean example, where no number of states is given
    int components = 1;
    bool fullCovariance = true;
    double pooling = 10; ///< each covariance leans towards the one of all words' states, by so many frames' worth
    double ridge = 0.05; ///< and gains this share of each feature's variance
    std::optional<int> updates = 5; ///< otherwise until an update gains less than 0.01
    int variants = 1;               ///< a word with enough examples is split into so many, each with a model
    double narrowing = 1; ///< scales the trained covariances, so that a broad word does not draw in the rare ones

    /// hmmlearn's defaults, as the course uses them: fully connected, diagonal, and started by k-means.
    static WordRecipe course();
    bool operator==(const WordRecipe&) const = default;
};

/// Labelled examples, sorted by word. Words are in alphabetical order.
struct WordExamples {
    std::vector<std::string> words;
    std::vector<Examples> examples;
    /// The names of those left out for having under a sixth of their word's usual frames. A chain has no more states
    /// than its shortest example has frames, so one slip of the recorder would ruin the word.
    std::vector<std::string> stubs;

    explicit WordExamples(const Examples& all);
};

/// Trains the words of one training set, whose pooled covariance it knows.
class WordTrainer {
public:
    /// The examples must be alike, and of numbers.
    WordTrainer(const Examples& all, const WordRecipe& recipe, std::uint64_t seed = 1);

    [[nodiscard]] const WordRecipe& recipe() const { return recipe_; }
    [[nodiscard]] const Prior& prior() const { return prior_; }
    [[nodiscard]] const Vector& floor() const { return floor_; }
    /// The same, with another shape of model.
    [[nodiscard]] WordTrainer with(Topology topology, int components) const;

    /// The most states that leave every example a path, and each state a frame.
    [[nodiscard]] int mostStates(const Corpus& corpus) const;
    [[nodiscard]] int statesByLength(const Corpus& corpus) const;
    /// With no more than mostStates().
    [[nodiscard]] Hmm trained(const Corpus& corpus, int states, const Job& job = {}) const;
    /// A word's examples in groups that look alike, one for each of its variants.
    [[nodiscard]] std::vector<Examples> variantsOf(const Examples& examples) const;

private:
    WordRecipe recipe_;
    std::uint64_t seed_;
    Vector floor_;
    Prior prior_;
};

/// The state of each frame when an example is cut into equal parts.
std::vector<int> evenPath(int frames, int states);

struct Vocabulary {
    struct Entry {
        int word = 0;
        HmmRef model;
        double logShare = 0; ///< of the word's examples, where it has variants
    };
    std::vector<std::string> words;
    std::vector<Entry> models; ///< by word

    /// −1 for a word that it lacks.
    [[nodiscard]] int find(const std::string& word) const;
    [[nodiscard]] const HmmRef& firstModel(int word) const;
};

/// ln P(example | word) over all paths and variants: a row per example, a column per word.
Matrix wordScores(const Vocabulary& vocabulary, const Corpus& examples, const Job& job = {});

/// The best word of each row, the first of equals; −1 where no word has a path.
std::vector<int> bestWords(const Matrix& scores);

} // namespace trellis
