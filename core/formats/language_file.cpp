#include "core/formats/language_file.h"

#include "core/formats/files.h"
#include "core/formats/number.h"
#include "core/limits.h"

#include <QRegularExpression>
#include <fmt/ranges.h>
#include <numbers>
#include <set>

namespace trellis {
namespace {

constexpr double arpaZero = -99;

Result<double> arpaLog(std::string_view text) {
    return text == "-inf"
               ? logZero
               : readNumber(text).map([](double log) { return log <= arpaZero ? logZero : log * std::numbers::ln10; });
}

class ArpaReader {
public:
    Status take(const std::vector<std::string_view>& words) {
        const std::string head = words.front().starts_with('\\') || order_ <= 0 ? lowerCase(words.front()) : "";
        if (head == "\\data\\")
            order_ = 0;
        else if (order_ < 0 || ended_)
            return {};
        else if (head.starts_with('\\'))
            return beginSection(head);
        else
            return order_ == 0 ? readCount(words) : readGram(words);
        return {};
    }

    Result<NgramModel> finish() && {
        if (order_ < 0)
            return fail("", "there is no \\data\\ line, with which an ARPA model begins");
        if (!ended_)
            return fail("", "it stops among the {}-grams, with no \\end\\; it may have been cut short", order_);
        if (model_.words().empty())
            return fail("", "there are no words");
        return std::move(model_);
    }

private:
    Status beginSection(const std::string& head) {
        if (order_ > 0 && listed_ != promised_[order_ - 1])
            return fail("", "the header promises {} of the {}-grams, but there are {}", promised_[order_ - 1], order_,
                        listed_);
        const std::string expected = order_ < sizeOf(promised_) ? fmt::format("\\{}-grams:", order_ + 1) : "\\end\\";
        if (head != expected)
            return fail("", "expected {}, not {}", expected, excerpt(head));
        ended_ = order_++ == sizeOf(promised_);
        listed_ = 0;
        return {};
    }

    Status readCount(const std::vector<std::string_view>& words) {
        const std::string line = lowerCase(fmt::format("{}", fmt::join(words, "")));
        const std::string start = fmt::format("ngram{}=", promised_.size() + 1);
        const auto count = line.starts_with(start) ? parseNumber(line.substr(start.size())) : std::nullopt;
        if (!count)
            return fail("", "expected “ngram {}=” and a count", promised_.size() + 1);
        if (sizeOf(promised_) == limits::ngramOrder)
            return fail("", "the order is past the limit of {}", limits::ngramOrder);
        promised_.push_back(*count);
        return {};
    }

    Status readGram(const std::vector<std::string_view>& words) {
        if (sizeOf(words) != order_ + 1 && sizeOf(words) != order_ + 2)
            return fail("", "expected a log, {} and perhaps a back-off weight", counted(order_, "word"));
        const auto logProbability = arpaLog(words.front());
        const auto logBackoff = sizeOf(words) == order_ + 2 ? arpaLog(words.back()) : 0;
        TRELLIS_CHECK(logProbability);
        TRELLIS_CHECK(logBackoff);
        if (*logProbability > 1e-4)
            return fail("", "{} is above 0, so it is not the log of a probability", words.front());
        int gram = 0;
        for (int k = 1; k <= order_; ++k) {
            const std::string name(words[k]);
            const int word = order_ == 1 ? model_.addWord(name) : model_.wordNamed(name);
            if (word < 0)
                return fail("", "“{}” is not among the 1-grams", excerpt(name));
            // Pruning may have removed a history; it then has the probability that backing off gives it.
            const double implied = k < order_ ? model_.factor(gram, word).logProbability : *logProbability;
            gram = model_.addGram(gram, word);
            model_.gram(gram).logProbability = implied;
        }
        model_.gram(gram).logBackoff = *logBackoff;
        ++listed_;
        return {};
    }

    NgramModel model_;
    std::vector<double> promised_;
    int order_ = -1; ///< of the section, which is 0 in the header
    int listed_ = 0;
    bool ended_ = false;
};

} // namespace

bool isArpa(std::string_view text) {
    constexpr int opening = 4000;
    const std::string start = lowerCase(text.substr(0, opening));
    return start.find("\\data\\") != std::string::npos || start.find("-grams:") != std::string::npos;
}

std::vector<std::string_view> wordsIn(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(space); at != std::string::npos;
         at = text.find_first_not_of(space, at + words.back().size()))
        words.push_back(text.substr(at, text.find_first_of(space, at) - at));
    return words;
}

Status forEachLine(std::string_view text, const std::function<Status(const std::vector<std::string_view>&)>& take) {
    for (int line = 1; !text.empty(); ++line) {
        std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
        end += text.substr(end).starts_with("\r\n") ? 2 : 1;
        if (const auto words = wordsIn(text.substr(0, end)); !words.empty() && !words.front().starts_with('#'))
            if (const Status taken = take(words); !taken)
                return fail(taken.error().within(fmt::format("line {}", line)));
        text.remove_prefix(end);
    }
    return {};
}

Result<NgramModel> parseArpa(std::string_view text) {
    ArpaReader reader;
    TRELLIS_CHECK(forEachLine(text, [&](const auto& words) { return reader.take(words); }));
    return std::move(reader).finish();
}

std::string arpaText(const NgramModel& model) {
    const auto log10 = [](double log) { return std::max(arpaZero, log / std::numbers::ln10); };
    std::string text = "\\data\\\n";
    for (int order = 1; order <= model.order(); ++order)
        text += fmt::format("ngram {}={}\n", order, std::ranges::count(model.grams(), order, &NgramModel::Gram::order));
    for (int order = 1; order <= model.order(); ++order) {
        text += fmt::format("\n\\{}-grams:\n", order);
        for (int k = 0; k < sizeOf(model.grams()); ++k) {
            const NgramModel::Gram& gram = model.grams()[k];
            if (gram.order != order)
                continue;
            text += fmt::format("{:.8g}", log10(gram.logProbability));
            for (char gap = '\t'; const int word : model.wordsOf(k))
                text += std::exchange(gap, ' ') + model.words()[word];
            text += gram.logBackoff != 0 ? fmt::format("\t{:.8g}\n", log10(gram.logBackoff)) : "\n";
        }
    }
    return text + "\n\\end\\\n";
}

std::vector<Sentence> sentencesIn(std::string_view text) {
    static const QRegularExpression piece(R"((?:MRS?|MS|DR|PROF|ST)\.|</?S>|<UNK>|\w+(?:['\-.]\w+)*|[.!?\n])",
                                          QRegularExpression::UseUnicodePropertiesOption);
    const QString capitals =
        QString::fromUtf8(QByteArrayView(text)).normalized(QString::NormalizationForm_C).toUpper().replace(u'’', u'\'');
    std::vector<Sentence> sentences(1);
    for (const QRegularExpressionMatch& match : piece.globalMatch(capitals)) {
        std::string word = match.captured().toStdString();
        if (word == "<S>" || word == "</S>" || word.find_first_of(".!?\n") == 0) {
            if (!sentences.back().empty())
                sentences.emplace_back();
            continue;
        }
        if (word.ends_with('.'))
            word.pop_back();
        sentences.back().push_back(word == "<UNK>" ? unknownWord : std::move(word));
    }
    if (sentences.back().empty())
        sentences.pop_back();
    return sentences;
}

bool isProse(const std::string& path) {
    constexpr int fewWords = 15;
    const std::string opening = openingOf(path);
    const std::vector<std::string_view> words = wordsIn(opening);
    return isArpa(opening) ||
           (std::ranges::count_if(opening, [](char letter) { return letter >= '0' && letter <= '9'; }) <
                sizeOf(words) / 8 &&
            sizeOf(std::set(words.begin(), words.end())) > fewWords);
}

Result<NgramModel> parseLanguageModel(std::string_view text) {
    if (isArpa(text))
        return parseArpa(text);
    const std::vector<Sentence> sentences = sentencesIn(text);
    if (sentences.empty())
        return fail("", "there is neither an ARPA model nor a sentence here");
    return estimateNgrams(sentences, 3, Smoothing::wittenBell);
}

} // namespace trellis
