#include "ui/export/sheets.h"

#include "core/formats/files.h"
#include "ui/export/handout.h"
#include "ui/export/moodle.h"
#include "ui/export/painted.h"
#include "ui/export/tikz.h"

namespace trellis {
namespace {

const PageSize& sheetSize() {
    static const PageSize size{"sheet", "", {1160, 820}, 0.45};
    return size;
}

QByteArray twoToAPage(const std::vector<Page>& questions) {
    const QRectF paper = Handout::paper();
    const QSizeF size = sheetSize().layout;
    const double gap = (paper.height() - 2 * size.height()) / 3;
    std::vector<Page> pages;
    for (int k = 0; k < sizeOf(questions); ++k) {
        if (k % 2 == 0)
            pages.push_back(
                {.drawing = {.size = paper.size(), .paper = lightTheme().paper}, .description = {"Questions"}});
        pages.back().drawing.place(questions[k].drawing,
                                   {(paper.width() - size.width()) / 2, gap + (k % 2) * (gap + size.height())});
    }
    return pdfBytes(pages, paper, sheetSize().pointsPerPixel);
}

} // namespace

bool Sheets::canWrite(const std::string& path) {
    const std::string ending = endingOf(path);
    return ending == "pdf" || ending == "tex" || ending == "xml";
}

Sheets::Sheets(RunRef run, std::string path)
    : run_(std::move(run)), path_(std::move(path)), questions_(run_->questions()) {}

double Sheets::addQuestion() {
    const SheetQuestion& question = questions_[blanks_.size()];
    if (endingOf(path_) == "xml") {
        static const PageSize onScreen{"screen", "", {860, 480}, 0.75};
        blanks_.push_back(
            pageOf({run_, question.blank}, {.size = &onScreen, .panels = {.without = {"title", "formula"}}}));
    } else {
        blanks_.push_back(pageOf({run_, question.blank}, {.size = &sheetSize()}));
        keys_.push_back(pageOf({run_, question.key}, {.size = &sheetSize()}));
    }
    return 1.0 * sizeOf(blanks_) / sizeOf(questions_);
}

Status Sheets::write() const {
    if (!canWrite(path_))
        return fail(path_, "question sheets end in .pdf, .tex or, for Moodle, .xml");
    if (endingOf(path_) == "xml")
        return moodleBytes(questions_, blanks_).and_then([&](const QByteArray& bytes) {
            return writeFile(path_, bytes.toStdString());
        });
    const auto bytesOf = [&](const std::vector<Page>& pages) {
        return (endingOf(path_) == "pdf" ? twoToAPage(pages)
                                         : tikzBytes(pages, cropOf(pages), {.size = &sheetSize(), .asSheets = true}))
            .toStdString();
    };
    TRELLIS_CHECK(writeFile(std::string(path_).insert(path_.rfind('.'), "-key"), bytesOf(keys_)));
    return writeFile(path_, bytesOf(blanks_));
}

} // namespace trellis
