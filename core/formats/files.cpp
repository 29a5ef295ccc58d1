#include "core/formats/files.h"

#include "core/formats/npy.h"
#include "core/limits.h"

#include <QDir>
#include <QSaveFile>
#include <QTextStream>

namespace trellis {

Result<std::string> readBytes(const std::string& path, std::int64_t limit) {
    QFile file(QString::fromStdString(path));
    if (isFolder(path))
        return fail(path, "this is a folder, and a file is needed");
    if (!file.open(QIODevice::ReadOnly))
        return fail(path, "cannot be read: {}", file.errorString().toStdString());
    // A pipe has no size until it is read.
    const QByteArray bytes =
        file.size() <= limit ? file.read(file.isSequential() ? limit + 1 : file.size()) : QByteArray();
    if (std::max<std::int64_t>(file.size(), bytes.size()) > limit)
        return fail(path, "is larger than the limit of {} MB", limit / 1'000'000);
    return bytes.toStdString();
}

Result<std::string> readText(const std::string& path) {
    const auto bytes = readBytes(path, limits::fileBytes);
    TRELLIS_CHECK(bytes);
    if (isNpy(*bytes))
        return within(path, npyAsText(*bytes));
    const QString text = QTextStream(QByteArray::fromRawData(bytes->data(), std::ssize(*bytes))).readAll();
    if (text.contains(QChar::Null))
        return fail(path, "is not a text file; save it as CSV or as UTF-8 text");
    return text.toStdString();
}

std::string openingOf(const std::string& path) {
    constexpr int bytes = 4000;
    QFile file(QString::fromStdString(path));
    return isFile(path) && file.open(QIODevice::ReadOnly) ? QTextStream(file.read(bytes)).readAll().toStdString() : "";
}

Status writeFile(const std::string& path, const std::function<void(const Sink&)>& produce) {
    QSaveFile file(QString::fromStdString(path));
    if (file.open(QIODevice::WriteOnly)) {
        produce([&](std::string_view bytes) {
            if (file.error() == QFile::NoError)
                file.write(bytes.data(), static_cast<qint64>(bytes.size()));
        });
        // commit() itself would overlook a full disk while flushing, and put the short file in the old one's place.
        if (file.error() == QFile::NoError && file.flush() && file.commit())
            return {};
    }
    return fail(path, "cannot be written: {}", file.errorString().toStdString());
}

Status writeFile(const std::string& path, std::string_view bytes) {
    return writeFile(path, [&](const Sink& write) { write(bytes); });
}

std::string stemOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString();
}

std::string endingOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
}

std::string folderOf(const std::string& path) {
    return path.empty() ? "" : QFileInfo(QString::fromStdString(path)).absolutePath().toStdString();
}

bool isFile(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).isFile();
}

bool isFolder(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).isDir();
}

std::vector<std::string> filesIn(const std::string& folder) {
    std::vector<std::string> paths;
    for (const QFileInfo& file : QDir(QString::fromStdString(folder)).entryInfoList(QDir::Files, QDir::Name))
        paths.push_back(file.filePath().toStdString());
    return paths;
}

std::string lowerCase(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toLower().toStdString();
}

std::string upperCase(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toUpper().toStdString();
}

std::string_view trimmed(std::string_view text) {
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

} // namespace trellis
