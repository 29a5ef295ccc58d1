#include "core/formats/audio_file.h"
#include "core/formats/examples_file.h"
#include "core/formats/given_number.h"
#include "core/formats/grammar_file.h"
#include "core/formats/htk_file.h"
#include "core/formats/kalman_file.h"
#include "core/formats/language_file.h"
#include "core/formats/model_file.h"
#include "core/formats/npy.h"
#include "core/formats/sequences_file.h"
#include "ui/labs/catalogue.h"
#include "ui/lesson/lesson.h"

#include <QString>

namespace trellis::test {
namespace {

void readAsTable(const std::string& text) {
    static_cast<void>(parseSeries(text));
    static_cast<void>(parseSeries(text, {.dimension = 2, .allowsGaps = true}));
    static_cast<void>(parseSeries(text, {.dimension = 1, .words = {"H", "T"}}));
    static_cast<void>(parseSequences(text));
    static_cast<void>(parseExamples(text));
    static_cast<void>(parseGivenNumber(text));
    static_cast<void>(parseGivenPath(text, {"rise", "fall"}));
}

void readAsWords(const std::string& text) {
    static_cast<void>(parseHtk(text));
    static_cast<void>(parseWordPairs(text, {"I", "WE"}));
    static_cast<void>(parseLexicon(text));
    static_cast<void>(parseTies(text, {"I", "WE"}));
    if (const auto model = parseLanguageModel(text)) {
        static_cast<void>(grammarOf(*model, {"I", "WE"}));
        static_cast<void>(arpaText(*model));
    }
}

void readAsJson(const std::string& text) {
    static_cast<void>(parseModel(text));
    static_cast<void>(parseKalmanModel(text));
    // A lesson may name any folder, and the fuzzer is to read none.
    if (text.find("older") == std::string::npos && text.find("OLDER") == std::string::npos &&
        text.find("\\u") == std::string::npos)
        static_cast<void>(parseLesson(text, catalogue()).map([](const Lesson& lesson) { return lessonText(lesson); }));
}

} // namespace
} // namespace trellis::test

/// Every reader must give a value or a problem, whatever the bytes.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string bytes(data, size);
    const std::string text = QString::fromStdString(bytes).toStdString();
    if (trellis::isNpy(bytes)) {
        static_cast<void>(trellis::npyAsText(bytes));
    } else if (bytes.starts_with("RIFF")) {
        static_cast<void>(trellis::parseAudio(bytes, ""));
    } else if (bytes.starts_with('{')) {
        trellis::test::readAsJson(text);
    } else {
        trellis::test::readAsTable(text);
        trellis::test::readAsWords(text);
    }
    return 0;
}
