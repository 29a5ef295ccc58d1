#include "core/formats/collection_file.h"

#include "core/formats/audio_file.h"
#include "core/formats/files.h"
#include "core/formats/model_file.h"
#include "core/formats/series_file.h"
#include "core/limits.h"

#include <QDir>
#include <QRegularExpression>
#include <map>
#include <set>

namespace trellis {
namespace {

bool isTakePath(const std::string& path) {
    constexpr std::array tables{"csv", "tsv", "txt", "dat", "npy"};
    static const QRegularExpression notes("^(readme|license|licence|notes|copying|metadata|labels)\\b",
                                          QRegularExpression::CaseInsensitiveOption);
    return isAudioPath(path) || (std::ranges::count(tables, endingOf(path)) > 0 &&
                                 !notes.match(QString::fromStdString(stemOf(path))).hasMatch());
}

std::vector<std::string> takesIn(const std::string& folder) {
    std::vector<std::string> paths = filesIn(folder);
    // Tables beside sounds are notes on them.
    const bool hasSounds = std::ranges::any_of(paths, isAudioPath);
    std::erase_if(paths, [&](const std::string& path) { return hasSounds ? !isAudioPath(path) : !isTakePath(path); });
    return paths;
}

QFileInfoList subfoldersOf(const std::string& folder) {
    return QDir(QString::fromStdString(folder)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
}

/// Each path with its label.
std::vector<std::pair<std::string, std::string>> labelledFiles(const std::string& folder) {
    std::vector<std::pair<std::string, std::string>> files;
    for (const std::string& path : takesIn(folder))
        files.emplace_back(path, stemOf(path).substr(0, stemOf(path).find('_', 1)));
    if (!files.empty())
        return files;
    for (const QFileInfo& inner : subfoldersOf(folder))
        for (const std::string& path : takesIn(inner.filePath().toStdString()))
            files.emplace_back(path, inner.fileName().toStdString());
    return files;
}

Result<Take> readTake(const std::string& path, const std::vector<std::string>& columns) {
    Take take{.name = stemOf(path)};
    if (!isAudioPath(path))
        return readSeriesFile(path, {.columns = columns}).map([&](Series series) {
            take.series = std::make_shared<const Series>(std::move(series));
            return take;
        });
    return readAudioFile(path).map([&](Recording sound) {
        sound.file = {};
        take.sound = std::make_shared<const Recording>(std::move(sound));
        return take;
    });
}

} // namespace

std::optional<std::string> subfolderNamed(const std::string& folder, std::string_view name) {
    for (const QFileInfo& inner : subfoldersOf(folder))
        if (inner.fileName().toLower().toStdString() == name)
            return inner.filePath().toStdString();
    return std::nullopt;
}

bool looksLabelled(const std::string& folder) {
    const auto files = labelledFiles(folder);
    std::set<std::string> labels;
    for (const auto& [path, label] : files)
        labels.insert(label);
    return labels.size() > 1 && labels.size() < files.size();
}

Result<Collection> readCollection(const std::string& folder, const std::vector<std::string>& columns) {
    if (!isFolder(folder))
        return fail(folder, "{}",
                    isFile(folder) ? "this is a file, and a folder is needed" : "there is no such folder");
    const auto files = labelledFiles(folder);
    if (!columns.empty() && (isSignFolder(folder) || (!files.empty() && isAudioPath(files.front().first))))
        return fail(folder, "--columns chooses among the columns of tables; here, choose with --features");
    if (isSignFolder(folder))
        return readSignFolder(folder);
    if (files.empty())
        return fail(folder,
                    "there are no recordings here: WAV or CSV files, each named as its label, then _ and anything");
    if (sizeOf(files) > limits::recordings)
        return fail(folder, "there are {} recordings, past the limit of {}", files.size(), limits::recordings);
    Collection collection{folder,
                          isAudioPath(files.front().first) ? Collection::Kind::sounds : Collection::Kind::tables};
    collection.columns = columns;
    std::vector<std::string> labels;
    for (const auto& [path, label] : files) {
        auto take = readTake(path, columns);
        TRELLIS_CHECK(take);
        // Names such as 7_jackson_12 give the speaker too.
        const QStringList parts = QString::fromStdString(take->name).split(u'_');
        take->speaker = parts.size() > 2 ? parts[1].toStdString() : "";
        take->words = {{spelledAsIn(labels, label)}};
        if (take->series && !collection.takes.empty() && collection.takes.front().series) {
            const Series& first = *collection.takes.front().series;
            if (take->series->dimension() != first.dimension())
                return fail(path, "has {}, but {} has {}", counted(take->series->dimension(), "column"),
                            files.front().first, first.dimension());
            take->series = inColumnOrderOf(first, take->series, collection.takes.front().name);
        }
        collection.takes.push_back(std::move(*take));
    }
    return collection;
}

} // namespace trellis
