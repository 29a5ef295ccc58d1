#include "core/formats/npy.h"

#include <QFloat16>
#include <QHash>
#include <QRegularExpression>
#include <QtEndian>

namespace trellis {
namespace {

template <class Stored>
void decode(std::string_view bytes, bool byColumns, bool bigEndian, Matrix& values) {
    for (std::ptrdiff_t k = 0; k < values.size(); ++k) {
        const char* at = bytes.data() + k * sizeof(Stored);
        const auto value = static_cast<double>(bigEndian ? qFromBigEndian<Stored>(at) : qFromLittleEndian<Stored>(at));
        values.data()[byColumns ? k % values.rows() * values.cols() + k / values.rows() : k] = value;
    }
}

} // namespace

Result<GivenTable> parseNpy(std::string_view bytes) {
    static const QRegularExpression form(
        R"('descr':\s*'[<>|=]([fiub][1248])'.*'fortran_order':\s*(True|False).*'shape':\s*\((\d{1,9}),\s*(\d{1,9})?,?\))");
    const std::size_t start = bytes.find('\n', 12) + 1;
    const auto header = form.match(QString::fromLatin1(bytes.substr(0, std::min<std::size_t>(start, 4096))));
    const QString type = header.captured(1);
    static const QHash<QString, decltype(&decode<double>)> decoders{
        {"f8", decode<double>},  {"f4", decode<float>},   {"f2", decode<qfloat16>}, {"i8", decode<qint64>},
        {"i4", decode<qint32>},  {"i2", decode<qint16>},  {"i1", decode<qint8>},    {"u8", decode<quint64>},
        {"u4", decode<quint32>}, {"u2", decode<quint16>}, {"u1", decode<quint8>},   {"b1", decode<quint8>}};
    if (!decoders.contains(type))
        return fail("", "this is not a NumPy array of floats or integers in one or two dimensions");
    const std::int64_t rows = header.captured(3).toLongLong();
    const std::int64_t columns = header.hasCaptured(4) ? header.captured(4).toLongLong() : 1;
    if (rows * columns == 0 ||
        rows * columns * type[1].digitValue() != std::ssize(bytes) - static_cast<std::int64_t>(start))
        return fail("", "the array should have {} × {} values, but it is empty or has been cut short", rows, columns);
    GivenTable table{Matrix(rows, columns), 0, type == "f2" ? 1e-2 : type == "f4" ? 3e-4 : 1e-8};
    decoders[type](bytes.substr(start), header.captured(2) == "True", header.captured().contains("'>"), table.values);
    return table;
}

Result<std::string> npyAsText(std::string_view bytes) {
    return parseNpy(bytes).map([](const GivenTable& table) {
        std::string text;
        // With an exponent, no row or column can be taken for a header or an index.
        for (const auto row : table.values.rowwise())
            for (int k = 0; k < row.size(); ++k)
                fmt::format_to(std::back_inserter(text), "{}{}{}", row[k],
                               row[k] == std::floor(row[k]) && std::abs(row[k]) < 1e15 ? "e0" : "",
                               k + 1 < row.size() ? '\t' : '\n');
        return text;
    });
}

} // namespace trellis
