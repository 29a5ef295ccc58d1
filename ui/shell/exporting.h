#pragma once

#include "ui/export/figure_export.h"
#include "ui/export/tables.h"
#include "ui/lesson/lesson.h"

class QWidget;

/// Exports as the window makes them: with a progress bar and a way out if they take long, and never holding its thread.
namespace trellis {

Status exportShots(QWidget* parent, const std::vector<Shot>& shots, const std::string& path,
                   const ExportOptions& options);
Status exportHandout(QWidget* parent, const Shot& shot, const std::string& title, const std::string& path);
Status exportTables(QWidget* parent, const RunRef& run, const std::string& folder, TableFormat format);
Status exportSheets(QWidget* parent, const RunRef& run, const std::string& path);
Status exportPlaylist(QWidget* parent, const Playlist& playlist, const std::string& path);

} // namespace trellis
