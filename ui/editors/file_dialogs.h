#pragma once

#include <QString>

#include <optional>
#include <vector>

class QWidget;

/// File dialogs that all start in the folder last used.
namespace trellis {

std::vector<std::string> askFilesToOpen(QWidget* parent, const QString& title, const QString& filter);
std::optional<std::string> askFolder(QWidget* parent, const QString& title);
/// Suggests a file named after `name`, and adds the ending to one typed without.
std::optional<std::string> askFileToSave(QWidget* parent, const QString& title, const std::string& name,
                                         const QString& ending, const QString& filter);

} // namespace trellis
