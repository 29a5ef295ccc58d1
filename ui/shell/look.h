#pragma once

#include <QIcon>

namespace trellis {

/// Gives the application its names, font, colours and style.
void applyLook();

enum class Icon { first, back, play, pause, forward, last, close };

/// Drawn here, since no font has the player symbols.
QIcon iconOf(Icon icon);

} // namespace trellis
