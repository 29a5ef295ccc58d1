#pragma once

#include "ui/export/figure_export.h"

namespace trellis {

/// A lab's command line, checked as far as it can be without reading a file.
struct Request {
    std::string help; ///< if it is not empty, only this is wanted
    Arguments inputs; ///< the lab's own options
    std::map<std::string, std::string> viewOptions;
    std::vector<std::string> positional;
    int threads = 0;

    bool json = false;
    bool explain = false;
    bool open = false;
    bool copy = false;
    bool blank = false;
    bool present = false;
    std::optional<Step> step;
    std::optional<Step> lastStep; ///< of a range; for all steps, more than there can be
    std::string exportPath;
    std::string handoutPath;
    std::string tablesFolder;
    std::string latexFolder;
    std::string savePath;
    std::string modelPath;
    ExportOptions figure;
};

/// A problem is a wrong call. `usage` heads the help.
Result<Request> parseRequest(const Labs& labs, const std::string& usage, const std::vector<std::string>& arguments);

} // namespace trellis
