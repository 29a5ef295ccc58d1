#include "ui/editors/file_dialogs.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace trellis {
namespace {

std::vector<std::string> chosenIn(QFileDialog& dialog) {
    std::vector<std::string> paths;
    if (dialog.exec() != QDialog::Accepted)
        return paths;
    QSettings().setValue("folder", dialog.directory().absolutePath());
    for (const QString& path : dialog.selectedFiles())
        paths.push_back(path.toStdString());
    return paths;
}

std::optional<std::string> firstOf(const std::vector<std::string>& paths) {
    return paths.empty() ? std::nullopt : std::optional(paths.front());
}

QString lastFolder() {
    return QSettings().value("folder", QDir::homePath()).toString();
}

} // namespace

std::vector<std::string> askFilesToOpen(QWidget* parent, const QString& title, const QString& filter) {
    QFileDialog dialog(parent, title, lastFolder(), filter + ";;All files (*)");
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return chosenIn(dialog);
}

std::optional<std::string> askFolder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setFileMode(QFileDialog::Directory);
    return firstOf(chosenIn(dialog));
}

std::optional<std::string> askFileToSave(QWidget* parent, const QString& title, const std::string& name,
                                         const QString& ending, const QString& filter) {
    const QRegularExpression notWord("[^\\w]+", QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = QString::fromStdString(name).split(notWord, Qt::SkipEmptyParts).join(u'-').left(60);
    QFileDialog dialog(parent, title, lastFolder(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    dialog.selectFile((stem.isEmpty() ? "untitled" : stem) + u'.' + ending);
    return firstOf(chosenIn(dialog));
}

} // namespace trellis
