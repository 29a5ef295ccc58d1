#pragma once

#include "app/commands.h"

namespace trellis {

/// `trellislab check …`
Exit runCheck(const std::vector<std::string>& arguments);

} // namespace trellis
