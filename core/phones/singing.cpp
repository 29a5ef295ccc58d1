#include "core/phones/singing.h"

namespace trellis {
namespace {

constexpr int voiceFeatures = 3;

/// By its name alone, so that editing the lexicon moves no other phone.
Eigen::RowVector3d targetOf(const std::string& phone) {
    std::uint64_t hash = 7;
    for (const char letter : phone)
        hash = hash * 131 + static_cast<unsigned char>(letter);
    Random random(hash);
    Eigen::RowVector3d target(-2.5, 0, 0);
    if (phone != silencePhone)
        for (double& value : target)
            value = 2.4 * random.uniform() - 1.2;
    return target;
}

Series voiced(const std::vector<AlignedPart>& phones, Random& random) {
    constexpr double inertia = 0.68;
    constexpr double noise = 0.2;
    Matrix values(phones.back().firstFrame + phones.back().frames, voiceFeatures);
    for (const AlignedPart& phone : phones)
        values.middleRows(phone.firstFrame, phone.frames).rowwise() = targetOf(phone.name);
    for (int t = 1; t < values.rows(); ++t)
        values.row(t) += inertia * (values.row(t - 1) - values.row(t));
    for (int t = values.rows() - 2; t >= 0; --t)
        values.row(t) += inertia * (values.row(t + 1) - values.row(t));
    for (double& value : values.reshaped<Eigen::RowMajor>())
        value += noise * random.normal();
    return {values, {"loudness", "height", "frontness"}};
}

} // namespace

Singing singingOf(const Lexicon& lexicon, const std::vector<Sentence>& sentences, int takes, std::uint64_t seed) {
    Random random(seed);
    Singing singing;
    for (int k = 0; k < takes; ++k) {
        Sentence said = sentences.empty() ? Sentence(3) : sentences[random.below(sizeOf(sentences))];
        Alignment truth{.phones = {{silencePhone, 0, 5 + random.below(4)}}};
        const auto end = [&] { return truth.phones.back().firstFrame + truth.phones.back().frames; };
        Take take{.name = fmt::format("synthetic {}", k + 1)};
        for (std::string& word : said) {
            if (sentences.empty())
                word = lexicon.words[random.below(sizeOf(lexicon.words))];
            const auto& ways = lexicon.pronunciations[lexicon.find(word)];
            const int first = end();
            for (const std::string& phone : ways[random.below(sizeOf(ways))])
                truth.phones.push_back({phone, end(), 4 + random.below(4)});
            take.words.push_back({word, first, end() - first});
        }
        truth.phones.push_back({silencePhone, end(), 5 + random.below(4)});
        take.series = std::make_shared<const Series>(voiced(truth.phones, random));
        (k % 4 == 3 ? singing.collection.testTakes : singing.collection.takes).push_back(std::move(take));
        if (k % 4 != 3)
            singing.truth.push_back(std::move(truth));
    }
    return singing;
}

} // namespace trellis
