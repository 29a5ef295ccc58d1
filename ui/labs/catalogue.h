#pragma once

#include "ui/lesson/lab.h"

namespace trellis {

/// Every lab, in the order in which they are offered a dropped file: the most particular first.
const Labs& catalogue();

} // namespace trellis
