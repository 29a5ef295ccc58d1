#pragma once

#include "app/commands.h"
#include "ui/lesson/lesson.h"

namespace trellis {

/// The setup with a command's options in place of its own inputs.
Result<SetupRef> withInputs(const Setup& base, Arguments inputs);

/// `trellislab LAB …`
Exit runLab(const Lab& lab, const std::vector<std::string>& arguments);
/// `trellislab run FILE …`, where the lab's options replace the lesson's own inputs.
Exit runLesson(const std::vector<std::string>& arguments);

} // namespace trellis
