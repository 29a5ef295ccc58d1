#include "core/decode/trace.h"
#include "core/formats/collection_file.h"
#include "core/formats/files.h"
#include "core/formats/grammar_file.h"
#include "core/formats/htk_file.h"
#include "core/formats/language_file.h"
#include "core/hmm/viterbi.h"
#include "core/language/word_errors.h"
#include "core/phones/singing.h"
#include "tests/support/check.h"
#include "tests/support/commands.h"
#include "tests/support/fixtures.h"

#include <fmt/ranges.h>
#include <numbers>

namespace trellis::test {

class DecodingTest : public QObject {
    Q_OBJECT

    static constexpr int densities = 5;

    static Network randomNetwork(Random& random) {
        const auto someLog = [&](double chance) {
            return random.uniform() < chance ? std::log(random.uniform()) : logZero;
        };
        const int words = 1 + random.below(3);
        std::vector<WordModel> models;
        for (int k = 0; k < words + 2; ++k) {
            const int states = 1 + random.below(3);
            WordModel model{fmt::format("w{}", k),
                            k < words ? k : random.below(words + 1) - 1,
                            {.into = std::vector<std::vector<Arc>>(states)}};
            for (int state = 0; state < states; ++state) {
                model.graph.logEntry.push_back(someLog(state == 0 ? 1 : 0.3));
                model.graph.logEnd.push_back(someLog(0.6));
                model.densities.push_back(random.below(densities));
                for (int from = 0; from < states; ++from)
                    if (const double log = someLog(0.6); log > logZero)
                        model.graph.into[state].push_back({from, log});
            }
            models.push_back(std::move(model));
        }
        Grammar grammar{std::vector<std::vector<Grammar::Arc>>(1 + random.below(4))};
        for (auto& arcs : grammar.arcs) {
            grammar.logEnd.push_back(someLog(0.6));
            for (int k = random.below(4); k >= 0; --k)
                arcs.push_back({random.below(words), random.below(grammar.nodes()), someLog(1)});
        }
        return {withRests(grammar), std::move(models)};
    }

    static Matrix randomLogs(int frames, Random& random) {
        return Matrix::NullaryExpr(frames, densities, [&](int, int) { return 3 * std::log(random.uniform()); });
    }

    static std::string spelled(const Lexicon& lexicon, const std::vector<int>& words, Context context) {
        std::string text;
        for (const auto& units : unitsOfSentence(lexicon, words, context))
            for (const Unit& unit : units)
                text += unit.name() + ' ';
        return text;
    }

private Q_SLOTS:
    static void unprunedTokensAreViterbiOnTheFlattenedNetwork() {
        Random random(1);
        int found = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            const Network network = randomNetwork(random);
            const LanguageWeights weights{3 * random.uniform(), 4 * random.uniform() - 3};
            const Matrix logs = randomLogs(1 + random.below(trial % 100 == 0 ? 2000 : 12), random);
            const Matrix ofStates = Matrix::NullaryExpr(logs.rows(), sizeOf(network.states), [&](int t, int state) {
                return logs(t, network.states[state].density);
            });
            const Viterbi flat = viterbi(flattened(network, weights), FrameScores::ofLogs(ofStates));
            const Trace trace(network, {FrameScores::ofLogs(logs)}, weights, {});
            CHECK_NEAR(trace.decoded().logScore, flat.logProbability, 1e-10);
            QVERIFY(flat.tied || trace.path() == flat.path);
            // The word links must tell the same story as the states.
            int frame = 0;
            for (const Decoded::Word& word : trace.decoded().words) {
                QCOMPARE(word.firstFrame, frame);
                for (; frame < word.firstFrame + word.frames; ++frame)
                    QCOMPARE(network.states[trace.path()[frame]].copy, word.copy);
            }
            QCOMPARE(frame, sizeOf(flat.path));
            found += flat.path.empty() ? 0 : 1;
        }
        QVERIFY(found > 500);
    }

    static void aBeamLosesOnlyWhatItSaysItLost() {
        Random random(2);
        int lost = 0;
        for (int trial = 0; trial < 900; ++trial) {
            const Network network = randomNetwork(random);
            const std::vector scores{FrameScores::ofLogs(randomLogs(8, random))};
            const Pruning pruning{static_cast<Pruning::Kind>(trial % 3), 1.0 + random.below(4), 7};
            const Trace all(network, scores, {}, {});
            const Trace some(network, scores, {}, pruning);
            QCOMPARE(some.frameThatLost(all) >= 0, some.decoded().logScore < all.decoded().logScore - 1e-9 ||
                                                       (some.path() != all.path() && some.frameThatLost(all) >= 0));
            QVERIFY(pruning.kind == Pruning::Kind::threshold ||
                    static_cast<double>(some.decoded().tokens) <= 8 * pruning.width);
            lost += some.frameThatLost(all) >= 0 ? 1 : 0;
        }
        QVERIFY(lost > 100);
    }

    static void theStochasticBeamDrawsByProbability() {
        const Network network(oneWordOf(2), {{"a", 0, {{0}, {{}}, {0}}, {0}}, {"b", 1, {{0}, {{}}, {0}}, {1}}});
        int second = 0;
        for (std::uint64_t seed = 0; seed < 4000; ++seed)
            second += passTokens(network, {FrameScores::ofLogs(matrixOf({{std::log(0.8), std::log(0.2)}}))}, {},
                                 {Pruning::Kind::stochastic, 1, seed})
                                  .sentence(network) == Sentence{"b"}
                          ? 1
                          : 0;
        CHECK_NEAR(second / 4000.0, 0.2, 0.1);
    }

    static void linksThatNoTokenHoldsAreLetGo() {
        Random random(3);
        const Network network(wordLoop(1), {{"long", 0, {{0}, {{{0, 0}}}, {-50}}, {0}}});
        const Decoded decoded = passTokens(network, {FrameScores::ofLogs(randomLogs(100'000, random))}, {});
        QVERIFY(decoded.words.size() == 1 && decoded.mostLinks < 1100);
    }

    static void wordErrorsAreTheFewestEdits() {
        const WordErrors errors = alignWords({"JOHN", "GIVE1", "A", "BOOK"}, {"IX", "JOHN", "GIVE", "CAR"});
        QCOMPARE(errors.errors(), 3);
        QCOMPARE(errors.count(WordErrors::Edit::insertion), 1);
        QCOMPARE(errors.rate(), 0.75);
    }

    static void ngramsSumToOneAndSurviveArpa() {
        const std::vector<Sentence> text =
            sentencesIn("I need a cat. We want a table!\nMr. Wright's cat? I want a cat");
        QCOMPARE(fmt::format("{}", fmt::join(text[2], " ")), "MR WRIGHT'S CAT");
        for (const Smoothing smoothing : {Smoothing::wittenBell, Smoothing::discount, Smoothing::none}) {
            const NgramModel model = estimateNgrams(text, 3, smoothing);
            const NgramModel reread = must(parseArpa(arpaText(model)));
            for (int history = 0; history < sizeOf(model.grams()); ++history) {
                double sum = 0;
                for (int word = 0; word < sizeOf(model.words()); ++word)
                    sum += std::exp(model.factor(history, word).logProbability);
                CHECK_NEAR(sum, 1, 1e-12);
            }
            const Sentence asked{"WE", "WANT", "A", "CAT"};
            CHECK_NEAR(scoreSentence(reread, WordFinder(reread), asked).logProbability,
                       scoreSentence(model, WordFinder(model), asked).logProbability, 1e-6);
        }
        const NgramModel bigrams = estimateNgrams(text, 2, Smoothing::none);
        CHECK_NEAR(std::exp(scoreSentence(bigrams, WordFinder(bigrams), {"I", "WANT", "A", "TABLE"}).logProbability),
                   2.0 / 4 * 1.0 / 2 * 1.0 / 3, 1e-12);
    }

    static void thePublishedPerplexitiesComeOut() {
        const auto folder = realData("asl");
        const auto arpa = realData("arpa");
        if (!folder || !arpa)
            QSKIP("the real data is absent");
        const Collection signs = must(readSignFolder(*folder));
        for (int order = 1; const double published : {36.14, 6.51, 4.52}) {
            const NgramModel model = must(parseFile(fmt::format("{}/ukn.{}.lm", *folder, order++), parseArpa));
            std::vector<SentenceScore> scores;
            for (const Take& take : signs.testTakes) {
                Sentence words(take.words.size());
                std::ranges::transform(take.words, words.begin(), &Take::Word::label);
                scores.push_back(scoreSentence(model, WordFinder(model), words));
            }
            CHECK_NEAR(perplexityOf(scores), published, 0.005 / published);
        }
        QCOMPARE(must(parseFile(*arpa + "/test.arpa", parseArpa)).order(), 5);
    }

    static void speechIsSpelledAsOnTheSlides() {
        const Lexicon lexicon = must(parseLexicon("speech S P IY CH\nRECOGNITION R EH K\n"));
        QCOMPARE(spelled(lexicon, {0}, Context::left), "SIL-S S-P P-IY IY-CH ");
        QCOMPARE(spelled(lexicon, {0}, Context::right), "S+P P+IY IY+CH CH+SIL ");
        QCOMPARE(spelled(lexicon, {0}, Context::crossWord), "SIL-S+P S-P+IY P-IY+CH IY-CH+SIL ");
        QCOMPARE(spelled(lexicon, {0}, Context::wordInternal), "S+P S-P+IY P-IY+CH IY-CH ");
        CHECK_SAYS(spelled(lexicon, {0, 1}, Context::crossWord), "IY-CH+R CH-R+EH");
    }

    static void aFlatStartFindsTheBoundaries() {
        const Lexicon lexicon = must(parseLexicon("WE W IY\nSEE S IY\nALL AO L\nDAY D EY\nSAY S EY\nLAW L AO\n"));
        const Singing singing = singingOf(lexicon, {}, 80, 1);
        std::vector<Utterance> utterances;
        utterances.reserve(singing.collection.takes.size());
        for (const Take& take : singing.collection.takes)
            utterances.push_back(
                {take.name, take.series, {take.words[0].label, take.words[1].label, take.words[2].label}});
        const EmbeddedTrainer trainer = must(EmbeddedTrainer::make(lexicon, utterances));
        PhoneModels models = trainer.flatStart({{{"W", 0}, {"S", 0}}});
        const double first = trainer.update(models, {});
        for (int k = 0; k < 10; ++k)
            QVERIFY(trainer.update(models, {}) > first);
        QCOMPARE(sizeOf(models.densitiesInUse()), statesOfPhone * sizeOf(lexicon.phones()) - 1);
        double off = 0;
        for (int k = 0; k < sizeOf(utterances); ++k) {
            std::vector<AlignedPart> words = trainer.align(models, utterances[k]).words;
            std::erase_if(words, [](const AlignedPart& word) { return word.name == silencePhone; });
            off += std::abs(words.at(1).firstFrame - singing.collection.takes[k].words[1].firstFrame);
        }
        QVERIFY2(off / sizeOf(utterances) < 3, fmt::format("{} frames in all", off).c_str());
    }

    static void contextTyingAndGrammarEachGain() {
        const Json rows = jsonOf({"run", "phones"})["results"];
        QVERIFY(rows[2]["errors"] < rows[1]["errors"] && rows[3]["parameters"] < rows[2]["parameters"] &&
                rows[4]["errors"] < rows[3]["errors"]);
    }

    static void aTypedTieIsNotBlamedOnAFile() {
        CHECK_SAYS(trellislab({"run", "phones", "--ties", "Q.1 N.1"}).error, "trellislab: the ties, line 1");
    }

    static void theLecturesPhraseIsHeard() {
        const Json heard = jsonOf({"run", "phrases"});
        QVERIFY(heard["words"] == Json({"I", "NEED", "CAT1"}));
        CHECK_SAYS(jsonOf({"run", "phrases", "--beam", "3"})["diagnosis"].get<std::string>(), "A search error");
        CHECK_SAYS(jsonOf({"run", "phrases", "--said", "we need cat"})["diagnosis"].get<std::string>(),
                   "A model error");
        CHECK_SAYS(jsonOf({"run", "phrases", "--observations", "3 7 4"})["reason"].get<std::string>(),
                   "No token survives");
        const double mixed =
            heard["log_score"].get<double>() + heard["log_language"].get<double>() * (1 / std::numbers::ln10 - 1);
        QVERIFY(jsonOf({"check", "phrases", "--answer", fmt::format("{:.4f}", mixed)})["matches"] ==
                Json({"lm-log-base"}));
    }

    static void realSpeechAndSignsAreDecoded() {
        const auto signs = realData("asl");
        const auto digits = realData("digits");
        if (!signs || !digits)
            QSKIP("the real data is absent");
        QVERIFY(jsonOf({"decode", "--asl", *signs, "--language-model", *signs + "/ukn.3.lm"})["word_error_rate"] < 0.3);
        QVERIFY(jsonOf({"decode", "--train", *digits + "/train", "--observations",
                        *digits + "/test/7_theo_0.wav"})["words"] == Json::array({"7"}));
        QVERIFY(jsonOf({"context", "--train", *digits + "/train", "--test", *digits + "/test", "--lexicon",
                        exampleFile("digits.dict"), "--context", "none"})["results"][1]["errors"] <= 6);
    }

    static void realHtkModelsShareTheirStates() {
        const auto folder = realData("htk");
        if (!folder)
            QSKIP("the HTK models are absent");
        const Json mono = jsonOf({"htk", "--file", *folder + "/monophones/hmmdefs", "--name", "AA0"});
        QVERIFY(mono["models"].size() == 70 && mono["distinct_states"] == 207 &&
                mono["model"]["emission"]["means"][0][0] == -1.345373);
        const Json tied = jsonOf({"htk", "--file", *folder + "/triphones/hmmdefs"});
        QVERIFY(tied["models"].size() == 806 && tied["states"] == 2416 && tied["distinct_states"] == 122);
    }

    static void brokenFilesGetTheirPlace() {
        CHECK_SAYS(problemOf(parseWordPairs("START I\nI DOG\n", {"I"})), "line 2: there is no model of “DOG”");
        CHECK_SAYS(problemOf(parseWordPairs("→", {"I"})), "line 1: expected a word");
        CHECK_SAYS(problemOf(parseWordPairs("# nothing\n", {"I"})), "it is empty");
        CHECK_SAYS(problemOf(parseWordPairs("START I\n", {"I"})), "no sentence leads");
        CHECK_SAYS(problemOf(parseArpa("\\data\\\nngram 1=2\n\\1-grams:\n-1 A\nx B\n\\end\\\n")), "line 5");
        CHECK_SAYS(problemOf(parseArpa("\\data\\\nngram 1=2\n\\1-grams:\n-1 A\n\\end\\\n")),
                   "line 5: the header promises 2");
        CHECK_SAYS(problemOf(parseArpa("\\data\\\nngram 1=2\n\\1-grams:\n-1 A\n")), "cut short");
        CHECK_SAYS(problemOf(parseHtk("~h \"a\"\n<BEGINHMM>\n<NUMSTATES> 3\n<STATE> 2\n<MEAN> 2\n1 <VARIANCE>")),
                   "line 6: expected a number");
        CHECK_SAYS(problemOf(parseHtk("~h \"a\"\n<BEGINHMM>\n<NUMSTATES> 3\n<STATE> 2\n~s \"gone\"")),
                   "line 5: the macro “gone”");
        CHECK_SAYS(problemOf(parseLexicon("WE W IY\nSEE\n")), "line 2");
        CHECK_SAYS(problemOf(parseLexicon(", #note")), "no phones");
        for (const char* text :
             {"WE 1.0 W IY", "WE [we] W IY\r", "we,W IY\r\n", ";;; a note\nWE(2)  W IY # another",
              "My words,\n,\nWord,Phones\n\"we\",\"W IY\",", "sep=;\nwe;W IY;", "we , W IY",
              "phones,note,word\nW\u00A0IY,checked,we", "# format: word, phones\nWE W IY", "word phones\nWE W IY"})
            QVERIFY2(must(parseLexicon(text)).pronunciations.at(0).at(0) == Phones({"W", "IY"}), text);
        for (const char* text : {"From,To,Weight\nSTART,I,0.5\nI,END,2", "START;I;0,5\rI;END;2\r",
                                 "My grammar,,\n,,\nfrom,to,weight,\n\"START\",\"I\",\"0,5\",\n,,\n I ,END,2,",
                                 "sep=,\nSTART, I, 0.5\nI → END 2", "weight;to;from\n0,5;I;START\n2;END;I",
                                 "from,to,p,note\nSTART,I,0.5,ok\nI,END,2,", "from to\nSTART I 0,5\nI END 2"})
            QVERIFY2(must(parseWordPairs(text, {"I"})) == must(parseWordPairs("START I 0,5\nI END 2", {"I"})), text);
        CHECK_SAYS(trellislab({"run", "phones", "--sentences", "we see dogs"}).error,
                   "sentence 1: the lexicon lacks “DOGS”");
    }
};

TRELLIS_SUITE(DecodingTest)

} // namespace trellis::test

#include "decoding_test.moc"
