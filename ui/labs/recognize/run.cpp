#include "ui/labs/recognize/run.h"

#include "ui/lesson/parts/layout.h"

#include <fmt/ranges.h>
#include <numeric>

namespace trellis::recognize_lab {
namespace {

std::string namesOf(const FeatureSets& sets) {
    std::string names;
    for (const FeatureSet set : sets)
        names += (names.empty() ? "" : ",") + std::string(nameOf(set));
    return names;
}

std::string describe(const Method& method) {
    constexpr std::array shapes{"chains", "chains with skips", "loops", "fully connected"};
    const WordRecipe& recipe = method.recipe;
    return fmt::format("{}, {}, {} covariance", shapes.at(static_cast<int>(recipe.topology)),
                       counted(recipe.components, "Gaussian"), recipe.fullCovariance ? "full" : "diagonal");
}

std::pair<int, int> rightOfNewSentences(const Study& study) {
    const auto count = [&](auto test) { return static_cast<int>(std::ranges::count_if(study.hearings, test)); };
    return {count([](const Hearing& h) { return h.isNewSentence && h.isRight(); }), count(&Hearing::isNewSentence)};
}

} // namespace

RunRef RecognizeSetup::solveInStages(const RunRef& previous, const Job& job, const Publish& publish) const {
    const auto* before = dynamic_cast<const RecognizeRun*>(previous.get());
    return std::make_shared<RecognizeRun>(
        *this, study(*this, before != nullptr ? &before->study() : nullptr, job, [&](const Study& partial) {
            if (publish)
                publish(std::make_shared<RecognizeRun>(*this, partial));
        }));
}

RecognizeRun::RecognizeRun(RecognizeSetup setup, Study study) : setup_(std::move(setup)), study_(std::move(study)) {
    constexpr int mostPlayed = 3;
    if (!study_.status) {
        refuse(study_.status.error(), setup_);
        return;
    }
    const Examples& words = study_.data->all.words;
    sorted_ = std::make_shared<const WordExamples>(words);
    addPhase({"words", 0, "Data", "The words"});
    for (int k = 0; k < sizeOf(words) && sizeOf(played_) < mostPlayed; ++k) {
        if (words[k].label == study_.word) {
            addPhase({"play", sizeOf(played_), "Data", words[k].name, words[k].series->frames()});
            played_.push_back(k);
        }
    }
    for (const Selector selector : courseSelectors)
        addPhase({"select", static_cast<int>(selector), "Selection", selectorNames.at(static_cast<int>(selector)),
                  study_.ofWord ? sizeOf(study_.ofWord->trials) : 1});
    addPhase({"shapes", 0, "Selection", "Topologies and mixtures"});
    addPhase({"score", 0, "Results", "The score"});
    markSolved();
    addPhase({"confusion", 0, "Results", "All confusions", study_.folds ? 1 : 0});
    addPhase({"hearing", 0, "Results", "Each word", sizeOf(study_.hearings)});
    for (int k = 0; k < sizeOf(study_.hearings) && setup_.language.isUsed(); ++k)
        if (const Hearing& hearing = study_.hearings[k];
            hearing.row == 0 || hearing.example->name != study_.hearings[k - 1].example->name)
            sentenceStarts_.push_back(k);
    addPhase({"sentence", 0, "Sentences", "Rescoring", sizeOf(sentenceStarts_)});
    sentenceStarts_.push_back(sizeOf(study_.hearings));
    addPhase({"table", 0, "Table", "Features and selectors"});
}

std::vector<int> RecognizeRun::hearingsInOrder(const View& view) const {
    const auto order = static_cast<Order>(chosenIndex(view, orderOption()));
    std::vector<int> places(study_.hearings.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, {}, [&](int k) {
        const Hearing& h = study_.hearings[k];
        return std::pair{order == Order::errors   ? (h.isRight() ? 1.0 : 0.0)
                         : order == Order::margin ? h.margin
                                                  : 0.0,
                         std::string_view(order == Order::said ? h.example->label : h.heard)
                             .substr(0, order == Order::said || order == Order::heard ? std::string::npos : 0)};
    });
    return places;
}

HmmRef RecognizeRun::modelFor(const Hearing& hearing, const std::string& word) const {
    const Vocabulary& vocabulary = (*study_.folds)[hearing.fold].vocabulary;
    const auto variants =
        std::ranges::equal_range(vocabulary.models, vocabulary.find(word), {}, &Vocabulary::Entry::word);
    const Corpus frames = corpusOf({*hearing.example}).value();
    return variants.empty()
               ? nullptr
               : std::ranges::max(variants, {}, [&](const Vocabulary::Entry& entry) {
                     return entry.logShare + logLikelihoodsOf(*entry.model, defaultEndRule(*entry.model), frames)[0];
                 }).model;
}

std::string RecognizeRun::rivalOf(const Hearing& hearing) const {
    const Recognition& recognition = (*study_.folds)[hearing.fold];
    if (!hearing.isRight())
        return hearing.heard;
    Matrix others = recognition.scores.row(hearing.row);
    others(0, recognition.vocabulary.find(hearing.heard)) = logZero;
    return recognition.wordOf(bestWords(others).front());
}

Frame RecognizeRun::page(const View& view) const {
    const std::string& phase = view.cursor.phase;
    const bool isOfWord = phase == "select" || phase == "shapes";
    if ((isOfWord && !study_.ofWord) || (phase == "score" && !study_.folds))
        return {.title = isOfWord ? "How many states?" : "How many are recognised?",
                .figure = {quiet("Training…")},
                .formula = study_.data->description(),
                .sentence = "The other chapters can be looked at meanwhile."};
    if (isOfWord)
        return phase == "select" ? selectorPage(*this, view) : shapesPage(*this, view);
    if (phase == "words" || phase == "play")
        return phase == "words" ? wordsPage(*this) : playPage(*this, view);
    return phase == "score"       ? scorePage(*this, view)
           : phase == "confusion" ? confusionPage(*this)
           : phase == "hearing"   ? hearingPage(*this, view)
           : phase == "sentence"  ? sentencePage(*this, view)
                                  : tablePage(*this);
}

std::vector<Text> RecognizeRun::conventions(const View& /*view*/) const {
    return {
        Text(study_.data->judgedOn()).tagged({"hold_out"}), counted(study_.data->dimension(), "feature"),
        Text(describe(study_.method)).tagged({"topology"}),
        Text(std::string("states: ") + selectorNames.at(static_cast<int>(study_.method.selector))).tagged({"selector"}),
        Text(setup_.language.description()).tagged({"language"})};
}

Affordance RecognizeRun::afford(const View& /*view*/, const Tag& tag) const {
    if (tag.kind == "hearing") {
        const Hearing& hearing = study_.hearings[tag.a];
        return {.tip = fmt::format("{}: {} heard as {}. Click for the scores.", hearing.example->name,
                                   hearing.example->label, hearing.heard.empty() ? "nothing" : hearing.heard)};
    }
    return {.tip = tag.kind == "word"                          ? "Play its examples, and study its models."
                   : tag.kind == "sort by"                     ? "Sort by this column."
                   : tag.kind == "cell" || tag.kind == "shape" ? "Use these settings."
                                                               : ""};
}

Change RecognizeRun::changedSetup(const Tag& tag) const {
    const auto next = std::make_shared<RecognizeSetup>(setup_);
    if (tag.kind == "word") {
        next->word = passageOf(sorted_->words[tag.a]);
        return {next, "study another word", {}, Cursor{"play"}};
    }
    if (tag.kind == "run table") {
        next->table = Switch::on;
        return {next, "work out the table", {}, Cursor{"table"}};
    }
    if (tag.kind == "use") {
        next->selector = static_cast<Selector>(tag.a);
    } else if (tag.kind == "shape") {
        next->shape = static_cast<Shape>(tag.a + 1);
        next->mixtures = {1.0 * mixturesCompared.at(tag.b)};
    } else if (tag.kind == "cell") {
        next->like = Like::course;
        next->selector = courseSelectors.at(tag.b);
        next->shape = Shape::usual;
        next->states = next->mixtures = next->variants = {};
        next->features = {};
        for (const FeatureSet set : study_.tableRows[tag.a])
            next->features.indices.push_back(static_cast<int>(set));
    } else {
        return {};
    }
    return {next, "change the models", {}, Cursor{"score"}};
}

Result<Change> RecognizeRun::change(const View& view, const Gesture& gesture) const {
    const Tag& tag = gesture.tag;
    if (tag.kind == "sort by")
        return Change{.options = {{orderOption().key, orderOption().alternatives[tag.a].key}}};
    if (tag.kind == "trial")
        return Change{.cursor = Cursor{"select", tag.a, tag.b}};
    if (tag.kind == "hearing") {
        const std::vector<int> order = hearingsInOrder(view);
        return Change{.cursor =
                          Cursor{"hearing", 0, static_cast<int>(std::ranges::find(order, tag.a) - order.begin())}};
    }
    if (tag.kind != "hand over")
        return changedSetup(tag);
    const Hearing& hearing = study_.hearings[tag.a];
    Models models{modelFor(hearing, hearing.example->label), modelFor(hearing, rivalOf(hearing))};
    std::erase(models, nullptr);
    return Change{.errand = Handover{hearing.example->label + " in " + hearing.example->name,
                                     "viterbi",
                                     {{"models", models}, {"observations", hearing.example->series}},
                                     {.options = {{"nodes", "logs"}}}}};
}

std::string RecognizeRun::summary() const {
    constexpr int mostListed = 60;
    const int total = sizeOf(study_.hearings);
    std::string text =
        fmt::format("Read      {}\nModels    {}; states by {}\nLanguage  {}\n{}\n", study_.data->description(),
                    describe(study_.method), selectorNames.at(static_cast<int>(study_.method.selector)),
                    setup_.language.description(), unknownWordsNote(study_.unknownWords));
    for (int listed = 0; const Hearing& hearing : study_.hearings)
        if (!hearing.isRight() && listed++ < mostListed)
            text += fmt::format("{:<20} {:<16} heard as {}\n", hearing.example->name, hearing.example->label,
                                hearing.heard.empty() ? "nothing: it is too short for every model" : hearing.heard);
    if (total - study_.correct() > mostListed)
        text += fmt::format("and {} more\n", total - study_.correct() - mostListed);
    text += fmt::format("\nCorrect   {} ({:.1f}%), on {}\n", outOf(study_.correct(), total),
                        100.0 * study_.correct() / total, study_.data->judgedOn());
    if (const auto [right, all] = rightOfNewSentences(study_); study_.data->train->kind == Collection::Kind::signs)
        text += fmt::format("          {} in sentences that training lacks\n", outOf(right, all));
    for (int row = 0; row < sizeOf(study_.table) / sizeOf(courseSelectors); ++row)
        text += fmt::format(
            "{}{:<14}{:>9}\n",
            row > 0 ? "" : fmt::format("\n{:14}{:>9}\n", "", fmt::join(std::span(selectorNames).subspan(1), "")),
            namesOf(study_.tableRows[row]),
            fmt::join(std::span(study_.table).subspan(row * courseSelectors.size(), courseSelectors.size()), ""));
    return text;
}

Json RecognizeRun::report() const {
    const auto [right, all] = rightOfNewSentences(study_);
    Json json{{"correct", study_.correct()},
              {"total", study_.hearings.size()},
              {"judged_on", study_.data->judgedOn()},
              {"read", study_.data->description()},
              {"new_sentences", {{"correct", right}, {"total", all}}},
              {"unknown_to_language_model", study_.unknownWords},
              {"compute_seconds", study_.seconds}};
    for (const Hearing& hearing : study_.hearings)
        json["results"].push_back({{"name", hearing.example->name},
                                   {"label", hearing.example->label},
                                   {"guess", hearing.heard.empty() ? Json() : Json(hearing.heard)},
                                   {"margin", toJson(hearing.margin)}});
    for (const Vocabulary::Entry& entry : study_.folds->front().vocabulary.models)
        json["states"][entry.model->name] = entry.model->states();
    for (int cell = 0; cell < sizeOf(study_.table); ++cell)
        json["table"].push_back({{"features", namesOf(study_.tableRows[cell / courseSelectors.size()])},
                                 {"selector", selectorNames.at(cell % courseSelectors.size() + 1)},
                                 {"correct", study_.table[cell]}});
    return json;
}

std::vector<DataTable> RecognizeRun::tables() const {
    std::vector<DataTable> list;
    const auto add = [&](std::string folder, std::string name, std::vector<std::string> header, const Matrix& rows) {
        list.push_back({std::move(folder), std::move(name), std::move(header), rows.rows(),
                        [&rows](int row) { return std::vector(rows.row(row).begin(), rows.row(row).end()); }});
    };
    for (int k = 0; study_.folds && k < sizeOf(*study_.folds); ++k)
        add(study_.folds->size() > 1 ? study_.data->folds[k].name : "", "scores", (*study_.folds)[k].vocabulary.words,
            (*study_.folds)[k].scores);
    const Featured& all = study_.data->all;
    const Series& shown = *all.whole[all.takeOfWord[played_.front()]];
    add("", "features", shown.columns, shown.values);
    return list;
}

} // namespace trellis::recognize_lab
