#pragma once

#include "ui/export/page.h"

namespace trellis {

/// A run's questions for a class: blank sheets and their keys, two to an A4 page, or a file for Moodle.
class Sheets {
public:
    /// Whether the path ends in .pdf, .tex or .xml.
    static bool canWrite(const std::string& path);

    Sheets(RunRef run, std::string path);

    /// Lays out one more question, on the window's thread, and returns the fraction that is done.
    double addQuestion();
    /// On any thread. The keys go beside the sheets, as NAME-key.
    [[nodiscard]] Status write() const;

private:
    RunRef run_;
    std::string path_;
    std::vector<SheetQuestion> questions_;
    std::vector<Page> blanks_;
    std::vector<Page> keys_;
};

} // namespace trellis
