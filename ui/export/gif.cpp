#include "ui/export/gif.h"

#ifdef TRELLIS_HAS_GIF
#include "ui/draw/blend.h"
#include "ui/export/painted.h"

#include <cgif.h>
#include <libimagequant.h>

#include <numeric>
#include <unordered_map>

namespace trellis {
namespace {

constexpr double gifWidth = 880;
/// Fewer colours make longer runs, and so a smaller file; these still smooth the edges of type.
constexpr int gifColours = 40;
constexpr int centisecondsPerPicture = 7;
/// In-between pictures are shared out until they have changed about this many pixels in all.
constexpr double motionBudget = 5.5e6;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// One palette for every picture, so that each need hold only what has changed.
class Palette {
public:
    Palette(const std::vector<QImage>& samples, const Theme& theme) {
        const Owned<liq_attr> settings(liq_attr_create(), liq_attr_destroy);
        const Owned<liq_histogram> histogram(liq_histogram_create(settings.get()), liq_histogram_destroy);
        liq_set_max_colors(settings.get(), gifColours);
        for (const QImage& sample : samples) {
            const QImage rgba = sample.convertToFormat(QImage::Format_RGBA8888);
            const Owned<liq_image> image(
                liq_image_create_rgba(settings.get(), rgba.constBits(), rgba.width(), rgba.height(), 0),
                liq_image_destroy);
            liq_histogram_add_image(histogram.get(), settings.get(), image.get());
        }
        colours_ = {theme.paper.rgb(), theme.panel.rgb()};
        liq_result* result = nullptr;
        if (liq_histogram_quantize(histogram.get(), settings.get(), &result) != LIQ_OK)
            return;
        const liq_palette* found = liq_get_palette(result);
        for (const liq_color& colour : std::span(found->entries).first(found->count))
            colours_.push_back(qRgb(colour.r, colour.g, colour.b));
        liq_result_destroy(result);
    }

    [[nodiscard]] std::vector<std::uint8_t> bytes() const {
        std::vector<std::uint8_t> all;
        for (const QRgb colour : colours_)
            for (const int channel : {qRed(colour), qGreen(colour), qBlue(colour)})
                all.push_back(static_cast<std::uint8_t>(channel));
        return all;
    }

    /// The nearest colour of each pixel. Dithering would make every pixel of a moving area new.
    std::vector<std::uint8_t> indicesOf(const QImage& image) {
        const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb));
        std::vector<std::uint8_t> indices(pixels.size());
        for (std::size_t k = 0; k < pixels.size(); ++k)
            indices[k] = k > 0 && pixels[k] == pixels[k - 1] ? indices[k - 1] : nearest(pixels[k]);
        return indices;
    }

private:
    std::uint8_t nearest(QRgb pixel) {
        const auto [entry, isNew] = known_.try_emplace(pixel);
        const auto distance = [&](QRgb colour) {
            return std::hypot(1.0 * qRed(colour) - qRed(pixel), 1.4 * (qGreen(colour) - qGreen(pixel)),
                              0.8 * (qBlue(colour) - qBlue(pixel)));
        };
        if (isNew)
            entry->second =
                static_cast<std::uint8_t>(std::ranges::min_element(colours_, {}, distance) - colours_.begin());
        return entry->second;
    }

    std::vector<QRgb> colours_;
    std::unordered_map<QRgb, std::uint8_t> known_;
};

/// How far the farthest thing goes from one page to the next, in pixels. What flies in counts only by how much its
/// source has changed: a flight of the same bricks says nothing new.
double travelOf(const Drawing& from, const Drawing& to) {
    std::unordered_map<std::size_t, const Item*> earlier;
    for (const Item& item : from.items)
        earlier.emplace(item.key, &item);
    double farthest = 0;
    for (const Item& item : to.items) {
        const auto match = earlier.find(item.key);
        if (match == earlier.end()) {
            farthest = std::max(farthest, item.grows ? item.bounds().width() : 0);
        } else if (!std::holds_alternative<Glyphs>(item.shape) && item.part.kind != "strip focus") {
            const QRectF old = match->second->bounds();
            const double moved = (old.topLeft() - item.bounds().topLeft()).manhattanLength() +
                                 (old.bottomRight() - item.bounds().bottomRight()).manhattanLength();
            farthest = std::max(farthest, item.part.kind == "share" ? 6 * moved : moved);
        }
    }
    return farthest;
}

struct Transition {
    Motion motion;
    int pictures = 0; ///< in between
};

/// The motions that go farthest come first, for as long as the file can afford them.
std::vector<Transition> transitionsOf(const std::vector<Page>& pages, double pixels, double budget) {
    constexpr double leastTravel = 6;
    std::vector<Transition> transitions(pages.size());
    std::vector<std::pair<double, int>> byTravel;
    for (int k = 1; k < sizeOf(pages); ++k) {
        transitions[k].motion = motionOf(pages[k].movesSlowly && pages[k - 1].movesSlowly);
        if (pages[k].chapter == pages[k - 1].chapter)
            byTravel.emplace_back(-travelOf(pages[k - 1].drawing, pages[k].drawing), k);
    }
    std::ranges::sort(byTravel);
    double spent = 0;
    for (const auto& [negativeTravel, k] : byTravel) {
        const int pictures =
            transitions[k].motion.milliseconds / 10 / centisecondsPerPicture * (pages[k].movesSlowly ? 2 : 3) / 3;
        spent += pictures * pixels * (pages[k].movesSlowly ? 0.16 : 0.03);
        transitions[k].pictures = -negativeTravel > leastTravel && spent < budget ? pictures : 0;
    }
    return transitions;
}

/// `share` of the usual area and motion.
QByteArray encoded(const std::vector<Page>& pages, const QRectF& crop, const Theme& theme, double share,
                   const Job& job) {
    const auto render = [&](Drawing drawing) {
        drawing.paper = theme.paper;
        return renderImage(drawing, crop, std::min(1.0, gifWidth * std::sqrt(share) / crop.width()));
    };
    constexpr int mostSamples = 5;
    std::vector<QImage> samples;
    for (int k = sizeOf(pages) - 1; k >= 0; k -= sizeOf(pages) / mostSamples + 1)
        samples.push_back(render(pages[k].drawing));
    Palette palette(samples, theme);

    QByteArray bytes;
    std::vector<std::uint8_t> colours = palette.bytes();
    CGIF_Config settings{.pGlobalPalette = colours.data(),
                         .attrFlags = pages.size() > 1 ? static_cast<std::uint32_t>(CGIF_ATTR_IS_ANIMATED) : 0U,
                         .width = static_cast<std::uint16_t>(samples.front().width()),
                         .height = static_cast<std::uint16_t>(samples.front().height()),
                         .numGlobalPaletteEntries = static_cast<std::uint16_t>(colours.size() / 3),
                         .pWriteFn =
                             [](void* into, const std::uint8_t* data, std::size_t count) {
                                 static_cast<QByteArray*>(into)->append(reinterpret_cast<const char*>(data),
                                                                        static_cast<qsizetype>(count));
                                 return 0;
                             },
                         .pContext = &bytes};
    CGIF* gif = cgif_newgif(&settings);
    if (gif == nullptr)
        return {};
    const auto add = [&](const Drawing& drawing, int centiseconds) {
        std::vector<std::uint8_t> indices = palette.indicesOf(render(drawing));
        CGIF_FrameConfig picture{.pImageData = indices.data(),
                                 .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                                 .delay = static_cast<std::uint16_t>(centiseconds)};
        cgif_addframe(gif, &picture);
    };
    const std::vector<Transition> transitions =
        transitionsOf(pages, 1.0 * settings.width * settings.height, motionBudget * share * share);
    for (int k = 0; k < sizeOf(pages) && job.proceed(1.0 * k / sizeOf(pages)); ++k) {
        const auto& [motion, pictures] = transitions[k];
        for (int picture = 1; picture <= pictures; ++picture)
            add(blend(pages[k - 1].drawing, pages[k].drawing,
                      motion.easing.valueForProgress(picture / (pictures + 1.0)), Fade::cut),
                centisecondsPerPicture);
        add(pages[k].drawing, k + 1 == sizeOf(pages) ? 300 : 80);
    }
    return cgif_close(gif) == CGIF_OK ? bytes : QByteArray();
}

} // namespace

QByteArray gifBytes(const std::vector<Page>& pages, const QRectF& crop, const Theme& theme, const Job& job) {
    constexpr double wantedBytes = 1e6;
    QByteArray bytes = encoded(pages, crop, theme, 1, job);
    // A little over a megabyte is brought under it; far over, only an illegible picture would be.
    const double share = 0.92 * wantedBytes / static_cast<double>(bytes.size());
    if (share >= 0.5 && share <= 0.92)
        bytes = encoded(pages, crop, theme, std::pow(share, 1.4), job);
    return bytes;
}

#else
QByteArray trellis::gifBytes(const std::vector<Page>&, const QRectF&, const Theme&, const Job&) {
    return {};
}
#endif

} // namespace trellis
