#include "core/formats/audio_file.h"

#include "core/formats/files.h"
#include "core/limits.h"

#include <QBuffer>
#include <QFileInfo>
#include <sndfile.hh>

namespace trellis {
namespace {

QBuffer& bufferOf(void* data) {
    return *static_cast<QBuffer*>(data);
}

SF_VIRTUAL_IO bufferReader() {
    return {.get_filelen = [](void* data) -> sf_count_t { return bufferOf(data).size(); },
            .seek = [](sf_count_t offset, int whence, void* data) -> sf_count_t {
                QBuffer& buffer = bufferOf(data);
                const qint64 base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? buffer.pos() : buffer.size();
                buffer.seek(std::clamp<qint64>(base + offset, 0, buffer.size()));
                return buffer.pos();
            },
            .read = [](void* into, sf_count_t count, void* data) -> sf_count_t {
                return bufferOf(data).read(static_cast<char*>(into), count);
            },
            .tell = [](void* data) -> sf_count_t { return bufferOf(data).pos(); }};
}

} // namespace

Result<Recording> parseAudio(std::string bytes, std::string name) {
    Recording recording{.name = std::move(name), .file = std::move(bytes)};
    QByteArray view = QByteArray::fromRawData(recording.file.data(), static_cast<qsizetype>(recording.file.size()));
    QBuffer buffer(&view);
    buffer.open(QIODevice::ReadOnly);
    SF_VIRTUAL_IO reader = bufferReader();
    SndfileHandle sound(reader, &buffer);
    if (sound.error() != 0)
        return fail("", "cannot be read as WAV or FLAC: {}", sound.strError());
    if (sound.samplerate() < limits::lowestRate || sound.samplerate() > limits::highestRate)
        return fail("", "has {} samples a second; there may be {} to {}", sound.samplerate(), limits::lowestRate,
                    limits::highestRate);
    recording.rate = sound.samplerate();
    FloatMatrix frames(4096, sound.channels());
    for (int count = 0; (count = static_cast<int>(sound.readf(frames.data(), frames.rows()))) > 0;) {
        const Eigen::VectorXf mixed = frames.topRows(count).rowwise().mean();
        if (!(mixed.array().abs() < 1e12F).all())
            return fail(fmt::format("near {:.2f} s", recording.seconds()),
                        "a sample is not a number, or far too large");
        recording.samples.insert(recording.samples.end(), mixed.begin(), mixed.end());
        if (sizeOf(recording.samples) > limits::audioSamples)
            return fail("", "is longer than the limit of {:.0f} s at its sample rate; cut out the part that you need",
                        limits::audioSamples / recording.rate);
    }
    if (recording.samples.empty())
        return fail("", "holds no sound");
    return recording;
}

Result<Recording> readAudioFile(const std::string& path) {
    auto bytes = readBytes(path, limits::audioBytes);
    TRELLIS_CHECK(bytes);
    return within(path,
                  parseAudio(std::move(*bytes), QFileInfo(QString::fromStdString(path)).fileName().toStdString()));
}

bool isAudioPath(const std::string& path) {
    constexpr std::array endings{"wav", "flac", "aif", "aiff", "ogg", "mp3"};
    return std::ranges::count(endings, endingOf(path)) > 0;
}

} // namespace trellis
