#include "core/formats/cells.h"
#include "core/formats/collection_file.h"
#include "core/formats/files.h"
#include "core/formats/number.h"

#include <fmt/ranges.h>
#include <map>

namespace trellis {
namespace {

/// "Left-X", "left_x" and "left x" are one name.
std::string bareName(std::string_view name) {
    std::string bare = lowerCase(name);
    std::erase_if(bare, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    return bare;
}

std::optional<std::string> signFile(const std::string& folder, std::string_view stem) {
    for (const std::string& place : {folder, subfolderNamed(folder, "data").value_or(folder)})
        for (const std::string& path : filesIn(place))
            if (bareName(stemOf(path)) == bareName(stem) &&
                (endingOf(path) == "csv" || endingOf(path) == "tsv" || endingOf(path) == "txt"))
                return path;
    return std::nullopt;
}

/// The cells of one row under the columns that were asked for.
class NamedRow {
public:
    NamedRow(Cells::Row cells, const std::vector<int>& columns, const std::vector<std::string>& names, int line)
        : cells_(cells), columns_(columns), names_(names), line_(line) {}

    [[nodiscard]] std::string place() const { return fmt::format("line {}", line_); }
    [[nodiscard]] std::string text(int k) const {
        return std::string(columns_[k] < sizeOf(cells_) ? cells_[columns_[k]] : "");
    }
    [[nodiscard]] Result<Vector> numbers(int first, int count, bool whole) const {
        Vector values(count);
        for (int k = first; k < first + count; ++k) {
            auto value = readNumber(text(k));
            if (value && whole && (*value != std::floor(*value) || std::abs(*value) > 1e9))
                value = fail("", "“{}” is not a whole number", text(k));
            if (!value)
                return fail(value.error().within(fmt::format("{}, column {}", place(), names_[k])));
            values[k - first] = *value;
        }
        return values;
    }

private:
    Cells::Row cells_;
    const std::vector<int>& columns_;
    const std::vector<std::string>& names_;
    int line_;
};

Status forEachRow(const std::string& path, const std::vector<std::string>& names,
                  const std::function<Status(const NamedRow&)>& take) {
    constexpr int mostTitleLines = 20;
    return parseFile(path, [&](const std::string& text) -> Status {
        const auto readings = cutIntoCells(text);
        TRELLIS_CHECK(readings);
        const Cells& cells = readings->front();
        std::vector<std::string> leastLacking = names;
        for (int header = 0; header < std::min(mostTitleLines, cells.rows()); ++header) {
            const Cells::Row row = cells.row(header);
            std::vector<int> columns;
            std::vector<std::string> lacking;
            for (const std::string& name : names) {
                columns.push_back(static_cast<int>(std::ranges::find(row, bareName(name), bareName) - row.begin()));
                if (columns.back() == sizeOf(row))
                    lacking.push_back(name);
            }
            for (int k = header + 1; k < cells.rows() && lacking.empty(); ++k)
                TRELLIS_CHECK(take({cells.row(k), columns, names, cells.line(k)}));
            if (lacking.empty())
                return {};
            if (lacking.size() < leastLacking.size())
                leastLacking = lacking;
        }
        return fail("", "there is no column “{}”", fmt::join(leastLacking, "”, “"));
    });
}

struct Video {
    int firstFrame = 0;
    Take take;
};
using Videos = std::map<int, Video>;

Result<Videos> readHands(const std::string& path) {
    const std::vector<std::string> points{"right x", "right y", "left x", "left y", "nose x", "nose y"};
    std::map<int, std::map<int, Vector>> frames;
    const Status read =
        forEachRow(path, {"video", "frame", "right-x", "right-y", "left-x", "left-y", "nose-x", "nose-y"},
                   [&](const NamedRow& row) -> Status {
                       const auto at = row.numbers(0, 2, true);
                       const auto values = row.numbers(2, sizeOf(points), false);
                       TRELLIS_CHECK(at);
                       TRELLIS_CHECK(values);
                       if (!frames[static_cast<int>((*at)[0])].emplace(static_cast<int>((*at)[1]), *values).second)
                           return fail(row.place(), "video {} already has a frame {}", (*at)[0], (*at)[1]);
                       return {};
                   });
    TRELLIS_CHECK(read);
    Videos videos;
    for (const auto& [video, rows] : frames) {
        Series series{Matrix(sizeOf(rows), sizeOf(points)), points};
        const int first = rows.begin()->first;
        for (int t = 0; const auto& [frame, values] : rows) {
            if (frame != first + t)
                return fail(path, "video {} lacks frame {}", video, first + t);
            series.values.row(t++) = values.transpose();
        }
        videos[video] = {
            first,
            {.name = fmt::format("video {}", video), .series = std::make_shared<const Series>(std::move(series))}};
    }
    return videos;
}

Result<std::vector<Take>> readWords(const std::string& path, const Videos& videos) {
    std::map<int, Take> takes;
    const Status read =
        forEachRow(path, {"video", "startframe", "endframe", "word"}, [&](const NamedRow& row) -> Status {
            const auto numbers = row.numbers(0, 3, true);
            TRELLIS_CHECK(numbers);
            const Eigen::VectorXi at = numbers->cast<int>();
            const auto video = videos.find(at[0]);
            if (video == videos.end())
                return fail(row.place(), "the table of hands has no video {}", at[0]);
            const auto& [first, take] = video->second;
            if (at[1] < first || at[2] < at[1] || at[2] >= first + take.series->frames())
                return fail(row.place(), "frames {} to {} are not within video {}, which has {} to {}", at[1], at[2],
                            at[0], first, first + take.series->frames() - 1);
            if (row.text(3).empty())
                return fail(row.place(), "there is no word");
            takes.try_emplace(at[0], take)
                .first->second.words.push_back({row.text(3), at[1] - first, at[2] - at[1] + 1});
            return {};
        });
    TRELLIS_CHECK(read);
    std::vector<Take> list;
    for (auto& [video, take] : takes) {
        std::ranges::stable_sort(take.words, {}, &Take::Word::firstFrame);
        list.push_back(std::move(take));
    }
    if (list.empty())
        return fail(path, "there are no words");
    return list;
}

Status readSigners(const std::string& path, Videos& videos) {
    return forEachRow(path, {"video", "speaker"}, [&](const NamedRow& row) {
        return row.numbers(0, 1, true).map([&](const Vector& number) {
            if (const auto video = videos.find(static_cast<int>(number[0])); video != videos.end())
                video->second.take.speaker = lowerCase(row.text(1));
        });
    });
}

} // namespace

bool isSignFolder(const std::string& folder) {
    return isFolder(folder) && (signFile(folder, "hands_condensed") || signFile(folder, "train_words"));
}

Result<Collection> readSignFolder(const std::string& folder) {
    if (!isFolder(folder))
        return fail(folder, "there is no such folder");
    const auto hands = signFile(folder, "hands_condensed");
    const auto train = signFile(folder, "train_words");
    const auto test = signFile(folder, "test_words");
    const auto signers = signFile(folder, "speaker");
    if (!hands || !train)
        return fail(folder, "there is no {}.csv here", hands ? "train_words" : "hands_condensed");
    auto videos = readHands(*hands);
    TRELLIS_CHECK(videos);
    // The tables of words name the signers too.
    for (const auto& path : signers ? std::vector{*signers} : std::vector{*train, test.value_or(*train)})
        TRELLIS_CHECK(readSigners(path, *videos));

    Collection collection{folder, Collection::Kind::signs};
    TRELLIS_CHECK(
        readWords(*train, *videos).map([&](std::vector<Take> takes) { collection.takes = std::move(takes); }));
    if (test)
        TRELLIS_CHECK(
            readWords(*test, *videos).map([&](std::vector<Take> takes) { collection.testTakes = std::move(takes); }));
    for (const auto& [number, video] : *videos)
        if (std::ranges::count(collection.takes, video.take.series, &Take::series) +
                std::ranges::count(collection.testTakes, video.take.series, &Take::series) ==
            0)
            collection.unlabelled.push_back(video.take);
    return collection;
}

} // namespace trellis
