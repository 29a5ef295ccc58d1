#include "ui/export/playlist_shots.h"

namespace trellis {

Result<std::vector<Shot>> shotsOf(const Playlist& playlist, const Job& job) {
    std::map<SetupRef, RunRef> runs;
    std::vector<Shot> all;
    for (int k = 0; k < sizeOf(playlist.slides); ++k) {
        const auto& [lesson, until] = playlist.slides[k];
        RunRef& run = runs[lesson.setup];
        run = run ? run : lesson.setup->solve(nullptr, {.stop = job.stop, .threads = job.threads});
        if (!job.proceed(1.0 * k / sizeOf(playlist.slides)))
            return fail("", "the export was stopped");
        const Step first = run->timeline().stepOf(lesson.view.cursor);
        auto shots = within(fmt::format("slide {}", k + 1),
                            shotsOf(run, lesson.view, first,
                                    std::max(first, run->timeline().stepOf(until.value_or(lesson.view.cursor)))));
        TRELLIS_CHECK(shots);
        shots->front().view = lesson.view;
        for (const Shot& shot : *shots)
            all.push_back({shot.run, shot.view, lesson.title});
        if (sizeOf(all) > mostExportedSteps)
            return fail("", "the playlist has more than {} steps, the most that can be exported at once",
                        grouped(mostExportedSteps));
    }
    return all;
}

} // namespace trellis
