#pragma once

#include "core/recognize/evaluation.h"
#include "ui/lesson/paged_run.h"

namespace trellis {

/// The inputs of every lab that learns words from folders of recordings.
struct RecordedSetup : Setup {
    CollectionRef train;
    CollectionRef test; ///< may be null
    Choices features;
    HoldOut holdOut = HoldOut::test;

    std::vector<Field> fields() override;
    [[nodiscard]] virtual FeatureSets featureSets() const;
};

/// Takes as features, divided for training and judging.
struct Recordings {
    CollectionRef train;
    CollectionRef test;
    CollectionRef held; ///< the test takes, with their columns in the training set's order
    FeatureSets sets;
    HoldOut holdOut = HoldOut::test;
    FeatureMaker maker;
    Featured all; ///< of the training set
    std::vector<Fold> folds;

    [[nodiscard]] int dimension() const { return all.whole.front()->dimension(); }
    [[nodiscard]] int heldOutWords() const;
    /// "the test set", "5 folds of the training set".
    [[nodiscard]] std::string judgedOn() const;
    /// "710 training words under 112 labels; 39 features: ground, norm".
    [[nodiscard]] std::string description() const;
};
using RecordingsRef = std::shared_ptr<const Recordings>;

/// `previous` is returned if it fits. `extra` is a take that the features must suit as well, or null.
Result<RecordingsRef> recordingsOf(const RecordedSetup& setup, const FeatureSets& sets, const RecordingsRef& previous,
                                   const Job& job, const Take* extra = nullptr);

Lab::Option signFolderOption();
Status readSignOption(Setup& setup, Arguments& arguments);
std::string misuseOfRecordings(const Arguments& arguments, bool fresh);

/// The sign project's folder, a folder with `train` and `test` in it, those two, or one of labelled recordings. They go
/// into the open lesson if it is of this lab.
std::optional<Result<Opened>> openRecordings(const std::vector<std::string>& paths, const Setup* current,
                                             const Lab& lab);

enum class LanguageSource { none, training, file };

/// Which words may follow which, for the labs that hear sentences.
struct Language {
    LanguageSource source = LanguageSource::none;
    PassageRef file;

    [[nodiscard]] bool isUsed() const {
        return source == LanguageSource::training || (source == LanguageSource::file && !textOf(file).empty());
    }
    std::vector<Field> fields();
    static bool lacksFile(const Arguments& arguments);
    /// Giving a file chooses it.
    void readOptions(const Arguments& arguments);
    /// One grammar for each fold's vocabulary; with none in use, any word may follow any.
    [[nodiscard]] Result<std::vector<SpelledOut>> grammars(const std::vector<const Featured*>& training,
                                                           const std::vector<const Vocabulary*>& vocabularies) const;
    [[nodiscard]] std::string description() const;
    bool operator==(const Language&) const = default;
};

bool isLanguageModelPath(const std::string& path);

/// A line on the words that a language model lacks, or nothing.
std::string unknownWordsNote(const std::vector<std::string>& unknown);

} // namespace trellis
