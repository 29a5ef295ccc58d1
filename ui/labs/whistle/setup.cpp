#include "ui/labs/whistle/setup.h"

#include "core/formats/audio_file.h"
#include "core/limits.h"
#include "ui/labs/whistle/run.h"

namespace trellis::whistle_lab {
namespace {

std::optional<Result<Opened>> openRecording(const std::vector<std::string>& paths, const Setup* /*current*/) {
    if (!isAudioPath(paths.front()))
        return std::nullopt;
    if (paths.size() > 1)
        return fail(paths[1], "open one recording at a time");
    auto recording = readAudioFile(paths.front());
    TRELLIS_CHECK(recording);
    auto setup = std::make_shared<WhistleSetup>();
    setup->recording = std::make_shared<const Recording>(std::move(*recording));
    return Opened{setup,
                  false,
                  "Click a whistle to select it, and drag its ends to trim it. Drag across an empty stretch to mark "
                  "one that was missed.",
                  {{"spectrogram"}}};
}

/// A lesson's own whistles belong to its own recording.
Status forgetSpans(Setup& base, Arguments& arguments) {
    if (auto& setup = dynamic_cast<WhistleSetup&>(base); arguments.contains("recording")) {
        setup.spans.clear();
        setup.selected.clear();
    }
    return {};
}

} // namespace

const Lab& WhistleSetup::lab() const {
    return whistle_lab::lab();
}

std::shared_ptr<Setup> WhistleSetup::copy() const {
    return std::make_shared<WhistleSetup>(*this);
}

std::vector<Field> WhistleSetup::fields() {
    return {Field{.key = "whistles",
                  .option = "whistles",
                  .label = "Whistles: start and end in seconds",
                  .help = "The start and end of each whistle in seconds. By default they are found.",
                  .numbers = {.low = 0, .high = 1e6, .most = 2 * limits::whistles, .ifNone = "found in the recording"}}
                .bound(spans),
            Field{.key = "select",
                  .option = "select",
                  .help = "The whistle to rank the others by, and perhaps one to compare it with."}
                .bound(selected),
            Field{.key = "features",
                  .option = "features",
                  .label = "Compare",
                  .help = "What of the contours is compared.",
                  .alternatives = {{"delta", "Changes in frequency"}, {"raw", "Frequencies"}}}
                .bound(compared),
            Field{.key = "shift",
                  .option = "shift",
                  .label = "Shift in pitch, kHz",
                  .help = "How far the selected whistle's copy is shifted, in kHz.",
                  .numbers = {.low = -100, .high = 100, .ifNone = "3"}}
                .bound(shift),
            Field{.key = "recording", .option = "recording", .help = "A WAV or FLAC file."}.bound(recording)};
}

RunRef WhistleSetup::solve(const RunRef& previous, const Job& job) const {
    return std::make_shared<WhistleRun>(*this, dynamic_cast<const WhistleRun*>(previous.get()), job);
}

const Lab& lab() {
    static const Lab whistle{.name = "whistle",
                             .summary = "Trace the whistles of a recording, and rank them by DTW distance",
                             .emptySetup = [] { return std::make_shared<WhistleSetup>(); },
                             .readOptions = forgetSpans,
                             .misuse =
                                 [](const Arguments& arguments, bool fresh) {
                                     return fresh && !arguments.contains("recording")
                                                ? "give --recording: a WAV or FLAC file"
                                                : "";
                                 },
                             .open = openRecording};
    return whistle;
}

} // namespace trellis::whistle_lab
