#pragma once

class QMenuBar;
class QWidget;

namespace trellis {

/// Lists every key: those of the menus, as they are now, and those of the figure's marker.
void showKeysSheet(const QMenuBar& menus, QWidget* parent);

} // namespace trellis
