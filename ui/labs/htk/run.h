#pragma once

#include "ui/lesson/lab.h"

namespace trellis::htk_lab {

/// Looks through a file of HTK models. Its tags are {"choose", model}, {"decode"} and those of the model's figure.
const Lab& lab();

} // namespace trellis::htk_lab
