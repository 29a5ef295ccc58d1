#include "ui/lesson/parts/hmm_checking.h"

#include "core/formats/files.h"
#include "core/hmm/forward_backward.h"
#include "ui/lesson/parts/model_figure.h"

#include <sstream>

namespace trellis {
namespace {

struct TableWords {
    const char* key;
    const char* alias;
    const char* phase;
};

constexpr std::array<TableWords, 5> tableWords{{{"delta", "viterbi", "scores"},
                                                {"alpha", "forward", "forward"},
                                                {"beta", "backward", "backward"},
                                                {"filtered", "filter", "belief"},
                                                {"gamma", "smooth", "gamma"}}};

/// One table or none, from among those of Viterbi or those of the sums.
std::vector<HmmTable> tableNamedIn(const std::string& words, bool ofViterbi) {
    for (int k = sizeOf(tableWords) - 1; k >= 0; --k)
        if ((k == 0) == ofViterbi && (words.find(tableWords.at(k).key) != std::string::npos ||
                                      words.find(tableWords.at(k).alias) != std::string::npos))
            return {static_cast<HmmTable>(k)};
    return {};
}

std::string subjectOf(const HmmQuestion& question, bool isTable) {
    const char* answer = question.table == HmmTable::delta ? "the best path" : "the sum over all paths";
    return fmt::format("{} of {}",
                       isTable || question.at ? tableWords.at(static_cast<int>(question.table)).key : answer,
                       inQuotes(question.model->name));
}

View viewOfCell(const HmmQuestion& question, int model, const Answers& answers, Cell cell) {
    const bool isEnd = question.table == HmmTable::delta && cell.frame + 1 == answers.rows && !question.at;
    return {.cursor = {isEnd ? "exit" : tableWords.at(static_cast<int>(question.table)).phase, model, cell.frame,
                       question.table == HmmTable::filtered ? 2 : cell.state},
            .selection = {"node", model, cell.frame, cell.state}};
}

} // namespace

Ask askOfCell(const HmmTrellis& trellis, HmmTable table, int model, Cell cell,
              const std::function<double(Cell)>& logAt) {
    const auto tagOf = [=](Cell at) { return Tag{"node", model, at.frame, at.state, static_cast<int>(table)}; };
    Ask ask{.value = logAt(cell), .isLog = true, .cell = tagOf(cell), .termsAreOnFigure = table == HmmTable::delta};
    const bool backwards = table == HmmTable::beta;
    const int before = cell.frame + (backwards ? 1 : -1);
    if (before < 0 || before >= trellis.frames())
        return ask;
    ask.after = [=, &trellis](const Ask::Earlier& earlier) {
        const Vector outputs = trellis.scores.column(backwards ? before : cell.frame);
        const Vector ways = Vector::NullaryExpr(trellis.states(), [&](int other) {
            return earlier(tagOf({before, other}), logAt({before, other})) +
                   (backwards ? trellis.graph.logArc(cell.state, other) + outputs[other]
                              : trellis.graph.logArc(other, cell.state) + outputs[cell.state]);
        });
        return table == HmmTable::delta ? ways.maxCoeff() : logSum(ways);
    };
    return ask;
}

Status forEachHmmSubject(const HmmSetup& setup, const Claim& claim, const std::vector<HmmTable>& usual,
                         const SubjectVisitor& visit) {
    if (claim.model)
        return fail("", "a model can be checked only against training");
    std::istringstream about(lowerCase(claim.about));
    std::string name;
    Cell cell;
    about >> name >> cell.frame >> cell.state;
    std::vector<HmmTable> tables = tableNamedIn(name.empty() ? claim.fileName : name, usual.front() == HmmTable::delta);
    const bool hasCell = cell.frame != 0 || cell.state != 0;
    if (!name.empty() && (tables.empty() ||
                          (hasCell && (cell.frame < 1 || cell.frame > setup.observations->frames() || cell.state < 1))))
        return fail("", "“{}” is not a table with perhaps a frame and a state, such as “{} 2 1”", claim.about,
                    tableWords.at(static_cast<int>(usual.front())).key);
    if (tables.empty())
        tables = claim.table ? usual : std::vector{usual.front()};
    for (int model = 0; model < sizeOf(setup.models); ++model) {
        const HmmRef& own = setup.models[model];
        for (const HmmTable table : cell.state <= own->states() ? tables : std::vector<HmmTable>()) {
            const HmmQuestion question{own, setup.observations, setup.endRule(*own), table,
                                       hasCell ? std::optional(Cell{cell.frame - 1, cell.state - 1}) : std::nullopt};
            Subject subject{answersTo(question), own->stateNames};
            subject.answers.subject = subjectOf(question, claim.table != nullptr);
            subject.nameOf = [](Cell at) {
                return fmt::format("frame {}, {}", grouped(at.frame + 1), stateLabel(at.state));
            };
            subject.viewOf = [&](Cell at) { return viewOfCell(question, model, subject.answers, at); };
            if (!visit(subject))
                return {};
        }
    }
    return {};
}

} // namespace trellis
