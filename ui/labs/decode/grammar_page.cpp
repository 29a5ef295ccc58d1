#include "ui/labs/decode/run.h"

#include "core/formats/grammar_file.h"
#include "core/formats/number.h"
#include "core/hmm/editing.h"
#include "ui/lesson/parts/layout.h"

namespace trellis::decode_lab {
namespace {

/// Vertex 0 is the start, then come the words, and the last is the end.
GraphFigure pairsGraph(const Matrix& pairs, const std::vector<std::string>& words) {
    const int end = sizeOf(words) + 1;
    std::vector depth(end + 1, -1);
    depth[0] = 0;
    std::vector order{0};
    for (std::size_t k = 0; k < order.size(); ++k) {
        for (int word = 0; word < sizeOf(words); ++word) {
            if (pairs(order[k], word) > 0 && depth[word + 1] < 0) {
                depth[word + 1] = depth[order[k]] + 1;
                order.push_back(word + 1);
            }
        }
    }
    const int deepest = std::ranges::max(depth);
    std::ranges::replace(depth, -1, deepest);
    depth[end] = deepest + 1;
    GraphFigure graph{deepest + 2};
    for (int column = 0; column < graph.columns; ++column)
        graph.rows = std::max(graph.rows, static_cast<int>(std::ranges::count(depth, column)));
    for (int vertex = 0; vertex <= end; ++vertex) {
        const auto inColumn = static_cast<int>(std::ranges::count(depth, depth[vertex]));
        const auto above = static_cast<int>(std::count(depth.begin(), depth.begin() + vertex, depth[vertex]));
        const bool isWord = vertex > 0 && vertex < end;
        graph.vertices.push_back({depth[vertex],
                                  inColumn == 1 ? (graph.rows - 1) / 2 : above * (graph.rows - 1) / (inColumn - 1),
                                  isWord ? Text(words[vertex - 1]) : quiet(vertex == 0 ? "start" : "end"),
                                  {},
                                  {"vertex", vertex},
                                  isWord});
    }
    for (int from = 0; from < end; ++from)
        for (int to = 0; to < end; ++to)
            if (const double share = pairs(from, to) / pairs.row(from).sum(); share > 0)
                graph.links.push_back({from, to + 1, number(share, 2), {"pair", from, to}, share});
    return graph;
}

GraphFigure loopGraph(const std::vector<std::string>& words) {
    const int across = (sizeOf(words) + 1) / 2;
    GraphFigure graph{std::max(3, across), 3, {{(std::max(3, across) - 1) / 2, 1, quiet("any")}}};
    for (int word = 0; word < sizeOf(words); ++word) {
        graph.vertices.push_back({word % across, 2 * (word / across), words[word], {}, {}, true});
        graph.links.insert(graph.links.end(), {{0, word + 1, {}, {}, 0.3}, {word + 1, 0, {}, {}, 0, Ink::muted}});
    }
    return graph;
}

/// How many sentences there are; infinite if a word can lead back to itself.
double sentencesOf(const Matrix& pairs) {
    const int words = pairs.rows() - 1;
    const Matrix allowed = (pairs.array() > 0).cast<double>();
    Vector ways = allowed.row(0).head(words).transpose();
    double count = 0;
    for (int length = 1; length <= 2 * words + 1; ++length) {
        const double ending = ways.dot(allowed.col(words).tail(words));
        count += ending > 0 && length > words ? infinity : ending;
        ways = allowed.bottomLeftCorner(words, words).transpose() * ways;
    }
    return count;
}

} // namespace

Frame grammarPage(const DecodeRun& run) {
    const Matrix& pairs = run.study().bench->pairs;
    const std::string size = fmt::format("{} of {} in all", counted(sizeOf(run.words()), "word"),
                                         counted(sizeOf(run.study().network().states), "state"));
    if (pairs.size() == 0)
        return {.title = "A free word loop",
                .figure = {loopGraph(run.words())},
                .formula =
                    size + ";  each follows any with " +
                    equation(fmt::format("1 / {}", run.words().size()), number(1.0 / sizeOf(run.words())).bold()),
                .sentence = "With no grammar, only the word penalty holds back a string of short words.",
                .offers = {{"Write a grammar", {"spell out"}}}};
    const double sentences = sentencesOf(pairs);
    return {.title = "Which words may follow which?",
            .result = std::isinf(sentences) ? "endless phrases" : counted(std::llround(sentences), "phrase"),
            .figure = {pairsGraph(pairs, run.words())},
            .formula = size,
            .sentence = "Drag a number, or drag from word to word for a new arc. Right-click an arc to delete it.",
            .offers = {{"A free loop", {"loop"}}}};
}

std::optional<Affordance> grammarAffordance(const DecodeRun& run, const Tag& tag) {
    const Matrix& pairs = run.study().bench->pairs;
    if (tag.kind == "vertex")
        return Affordance{tag.a < pairs.rows() ? Affordance::Grip::link : Affordance::Grip::none,
                          "Drag to a word that may follow."};
    if (tag.kind != "pair")
        return std::nullopt;
    return Affordance{Affordance::Grip::vertical, "Drag it up or down.",
                      fmt::format("{:.3g}", pairs(tag.a, tag.b) / pairs.row(tag.a).sum()), "Delete this arc"};
}

Result<Change> editGrammar(const DecodeRun& run, const Gesture& gesture) {
    using Kind = Gesture::Kind;
    const Tag& tag = gesture.tag;
    const int words = sizeOf(run.words());
    if (tag.kind == "loop")
        return Change{withValue(run.setup(), "grammar", PassageRef()), "use a free loop"};
    Matrix pairs = run.study().bench->pairs;
    if (tag.kind == "spell out") {
        pairs.setZero(words + 1, words + 1);
        pairs.row(0).head(words).setOnes();
        pairs.col(words).tail(words).setOnes();
    } else if (gesture.kind == Kind::link && gesture.target.kind == "vertex" && gesture.target.a > 0) {
        if (pairs(tag.a, gesture.target.a - 1) > 0)
            return Change();
        const auto arcs = (pairs.row(tag.a).array() > 0).count();
        pairs(tag.a, gesture.target.a - 1) = arcs == 0 ? 1 : pairs.row(tag.a).sum() / arcs;
    } else if (tag.kind == "pair" && gesture.kind != Kind::click) {
        const Vector shares = pairs.row(tag.a).transpose() / pairs.row(tag.a).sum();
        const auto share = gesture.kind == Kind::type ? readNumber(gesture.text)
                           : gesture.kind == Kind::drag
                               ? std::clamp(snapped(shares[tag.b] + gesture.moved.y, 0.01), 0.01, 0.99)
                               : 0;
        TRELLIS_CHECK(share);
        if (*share < 0 || *share > 1)
            return fail("", "a probability lies from 0 to 1");
        if (*share == 0)
            pairs(tag.a, tag.b) = 0;
        else if (shares[tag.b] < 1)
            pairs.row(tag.a) = withShare(shares, tag.b, *share, words).transpose();
    } else {
        return Change();
    }
    const std::string text = wordPairsText(pairs, run.words());
    TRELLIS_CHECK(within("the grammar", parseWordPairs(text, run.words())));
    return Change{withValue(run.setup(), "grammar", passageOf(text)), "edit the grammar"};
}

} // namespace trellis::decode_lab
