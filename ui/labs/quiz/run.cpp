#include "ui/labs/quiz/run.h"

#include "ui/labs/catalogue.h"
#include "ui/lesson/lesson_json.h"
#include "ui/lesson/stopwatch.h"

#include <QString>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace trellis::quiz_lab {

namespace {

/// Rows with slashes between.
std::string inOneLine(const Matrix& values) {
    std::vector<std::string> rows;
    rows.reserve(values.rows());
    for (const auto& row : values.rowwise())
        rows.push_back(fmt::format("{:g}", fmt::join(row.begin(), row.end(), " ")));
    return fmt::format("{}", fmt::join(rows, " / "));
}

std::string givensOf(const Handover& source) {
    std::string text;
    const auto add = [&](const std::string& name, const Matrix& values) {
        text += fmt::format("     {:<13} {}\n", name, inOneLine(values));
    };
    for (const auto& given : source.values) {
        std::visit(
            Overloaded{[&](const Models& models) {
                           for (const HmmRef& each : models) {
                               const Hmm& model = *each;
                               if (models.size() > 1)
                                   text += fmt::format("     {}\n", model.name);
                               add("start", model.start.transpose());
                               add("transitions", model.transitions);
                               if (model.hasExits())
                                   add("exit", model.exit.transpose());
                               if (const auto& lookup = std::get<LookupOutputs>(model.outputs); lookup.isDistribution)
                                   add("outputs", lookup.values);
                           }
                       },
                       [&](const PassageRef& passage) {
                           text += fmt::format(
                               "     {:<13} {}\n", given.first,
                               QString::fromStdString(passage->text).trimmed().replace(u'\n', " / ").toStdString());
                       },
                       [&](const SeriesRef& series) { add(given.first, series->values.transpose()); },
                       [&](const ExamplesRef& examples) {
                           for (const Example& example : *examples)
                               add(example.name, example.series->values.transpose());
                       },
                       [&](const Numbers& numbers) {
                           if (!numbers.empty())
                               add(given.first, Eigen::Map<const Matrix>(numbers.data(), 1, sizeOf(numbers)));
                       },
                       [](const auto&) {}},
            given.second);
    }
    return text;
}

} // namespace

QuizRun::QuizRun(QuizSetup setup, const QuizRun* previous) : setup_(std::move(setup)) {
    const Stopwatch stopwatch;
    for (int k = 0; k < setup_.questions(); ++k) {
        const int round = setup_.keptCount(k, "round");
        Item& item = items_.emplace_back(Item{setup_.keyOf(k, std::to_string(round))});
        if (previous != nullptr && k < sizeOf(previous->items_) && previous->items_[k].variant == item.variant)
            item.question = previous->items_[k].question;
        else
            item.question = std::make_shared<const Question>(
                setup_.topic == Topic::lecture
                    ? lectureQuiz(k)
                    : practiceQuestion(setup_.topic, k,
                                       setup_.seed.empty() ? 0 : static_cast<std::uint64_t>(setup_.seed.front()),
                                       round));
        std::vector<std::string> entries;
        std::vector<std::string> keys;
        for (const Blank& blank : item.question->blanks) {
            entries.push_back(setup_.kept(k, std::to_string(entries.size() + 1)));
            keys.push_back(blank.key);
        }
        item.empty = attemptAt(*item.question, std::vector<std::string>(keys.size()), false);
        item.key = attemptAt(*item.question, keys, false);
        item.own = attemptAt(*item.question, entries, setup_.keptCount(k, "checked") > 0);
        item.own.hints = std::min(mostHints, setup_.keptCount(k, "hints"));
        item.own.wasMissed = setup_.keptCount(k, "missed") > 0;
    }
    timeline_.add({"question", 0, "Questions", "Questions", sizeOf(items_)});
    timeline_.add({"score", 0, "Score", "Score"});
    timeline_.markSolved();
    seconds_ = stopwatch.seconds();
}

std::optional<int> QuizRun::indexAt(const View& view) const {
    const Step step = timeline_.stepOf(view.cursor);
    return step < sizeOf(items_) ? std::optional(static_cast<int>(step)) : std::nullopt;
}

std::vector<SheetQuestion> QuizRun::questions() const {
    std::vector<SheetQuestion> all;
    for (const Item& item : items_) {
        const Question& question = *item.question;
        const Cursor cursor{"question", 0, sizeOf(all)};
        all.push_back({question.title,
                       question.task.plain(),
                       question.blanks.back().name.plain(),
                       {.cursor = cursor, .blank = true},
                       {.cursor = cursor, .options = {{"answers", "key"}}},
                       question.answer,
                       question.hints.back().plain(),
                       question.wrong});
    }
    return all;
}

std::string QuizRun::summary() const {
    std::string text;
    for (int k = 0; k < sizeOf(items_); ++k) {
        const Question& question = *items_[k].question;
        text += fmt::format("{:>3}  {}. {}\n", k + 1, question.title, question.task.plain());
        if (question.isJudged)
            text += givensOf(question.source);
        text += fmt::format("     Answer: {}\n", question.hints.back().plain());
    }
    return text;
}

Json QuizRun::report() const {
    Json list = Json::array();
    for (const Item& item : items_) {
        const Question& question = *item.question;
        Json json{{"title", question.title},
                  {"task", question.task.plain()},
                  {"key", item.key.entries},
                  {"working", question.hints.back().plain()}};
        if (question.isJudged) {
            json.update({{"lab", question.source.lab},
                         {"setup", setupJson(*setupOf(question.source, catalogue()))},
                         {"about", question.about},
                         {"answer", question.answer},
                         {"wrong_answers", Json::array()}});
            for (const WrongAnswer& wrong : question.wrong)
                json["wrong_answers"].push_back({{"id", wrong.id}, {"answer", wrong.value}});
        }
        list.push_back(std::move(json));
    }
    return {{"topic", topicNames()[static_cast<int>(setup_.topic)].key},
            {"questions", list},
            {"compute_seconds", seconds_}};
}

std::vector<DataTable> QuizRun::tables() const {
    return {{"", "answers", {"question", "answer"}, sizeOf(items_), [this](int row) {
                 return std::vector{row + 1.0, items_[row].question->answer};
             }}};
}

} // namespace trellis::quiz_lab
