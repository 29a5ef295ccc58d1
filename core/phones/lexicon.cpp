#include "core/phones/lexicon.h"

#include <map>
#include <set>

namespace trellis {
namespace {

bool looksBack(Context context) {
    return context == Context::left || context == Context::crossWord;
}

bool looksAhead(Context context) {
    return context == Context::right || context == Context::crossWord;
}

class ChainMaker {
public:
    ChainMaker(const Grammar& words, const Lexicon& lexicon, Context context,
               const std::function<bool(const Unit&)>& hasModel)
        : words_(words), lexicon_(lexicon), context_(context), hasModel_(hasModel) {}

    Chains make() && {
        nodeOf({0, silencePhone, ""});
        for (int node = 0; node < sizeOf(places_); ++node) {
            const Place place = places_[node];
            const bool mayPause = place.next.empty() || place.next == silencePhone;
            result_.grammar.logEnd.push_back(mayPause ? words_.logEnd[place.node] : logZero);
            result_.grammar.arcs.emplace_back();
            if (mayPause)
                result_.grammar.arcs[node].push_back({restWord, nodeOf({place.node, silencePhone, ""})});
            for (const Grammar::Arc& arc : words_.arcs[place.node])
                for (const Phones& phones : lexicon_.pronunciations[arc.word])
                    if (place.next.empty() || place.next == phones.front())
                        addArcs(node, place.last, arc, phones);
        }
        return std::move(result_);
    }

private:
    /// A node of the words' grammar, with the phone just said and the one that it was told would follow.
    struct Place {
        int node = 0;
        std::string last;
        std::string next;
        auto operator<=>(const Place&) const = default;
    };

    int nodeOf(Place place) {
        if (!looksBack(context_))
            place.last.clear();
        const auto [entry, isNew] = nodes_.try_emplace(place, sizeOf(places_));
        if (isNew)
            places_.push_back(place);
        return entry->second;
    }

    [[nodiscard]] std::set<std::string> phonesAfter(int node) const {
        if (!looksAhead(context_))
            return {""};
        std::set<std::string> firsts{silencePhone};
        for (const Grammar::Arc& arc : words_.arcs[node])
            for (const Phones& phones : lexicon_.pronunciations[arc.word])
                firsts.insert(phones.front());
        return firsts;
    }

    void addArcs(int node, const std::string& before, const Grammar::Arc& arc, const Phones& phones) {
        const double logShare = -std::log(sizeOf(lexicon_.pronunciations[arc.word]));
        for (const std::string& after : phonesAfter(arc.to)) {
            std::vector<Unit> units = unitsOf(phones, before, after, context_);
            for (Unit& unit : units)
                if (hasModel_ && !hasModel_(unit))
                    unit = {unit.phone};
            const auto [chain, isNew] = chains_.try_emplace({arc.word, std::move(units)}, sizeOf(result_.chains));
            if (isNew)
                result_.chains.push_back({arc.word, chain->first.second});
            result_.grammar.arcs[node].push_back(
                {chain->second, nodeOf({arc.to, phones.back(), after}), arc.logProbability + logShare});
        }
    }

    const Grammar& words_;
    const Lexicon& lexicon_;
    Context context_;
    const std::function<bool(const Unit&)>& hasModel_;
    Chains result_;
    std::vector<Place> places_;
    std::map<Place, int> nodes_;
    std::map<std::pair<int, std::vector<Unit>>, int> chains_;
};

} // namespace

int Lexicon::find(const std::string& word) const {
    const auto found = std::ranges::find(words, word);
    return found == words.end() ? -1 : static_cast<int>(found - words.begin());
}

std::vector<int> Lexicon::placesOf(const Sentence& sentence) const {
    std::vector<int> places(sentence.size());
    std::ranges::transform(sentence, places.begin(), [&](const std::string& word) { return find(word); });
    return places;
}

void Lexicon::add(const std::string& word, Phones phones) {
    if (find(word) < 0) {
        words.push_back(word);
        pronunciations.emplace_back();
    }
    if (auto& own = pronunciations[find(word)]; std::ranges::count(own, phones) == 0)
        own.push_back(std::move(phones));
}

Phones Lexicon::phones() const {
    Phones all;
    for (const auto& ways : pronunciations)
        for (const Phones& way : ways)
            std::ranges::copy_if(way, std::back_inserter(all), [&](const std::string& phone) {
                return phone != silencePhone && std::ranges::count(all, phone) == 0;
            });
    all.emplace_back(silencePhone);
    return all;
}

Lexicon Lexicon::unshared() const {
    Lexicon whole;
    for (int word = 0; word < sizeOf(words); ++word) {
        Phones own(std::ranges::min(pronunciations[word], {}, &Phones::size).size());
        for (int k = 0; k < sizeOf(own); ++k)
            own[k] = fmt::format("{}/{}", words[word], k + 1);
        whole.add(words[word], std::move(own));
    }
    return whole;
}

std::string Unit::name() const {
    return (left.empty() ? "" : left + '-') + phone + (right.empty() ? "" : '+' + right);
}

std::vector<Unit> unitsOf(const Phones& phones, const std::string& before, const std::string& after, Context context) {
    const bool inside = context == Context::wordInternal;
    std::vector<Unit> units;
    for (int k = 0; k < sizeOf(phones); ++k) {
        Unit& unit = units.emplace_back(Unit{phones[k]});
        if (looksBack(context) || (inside && k > 0))
            unit.left = k > 0 ? phones[k - 1] : before;
        if (looksAhead(context) || (inside && k + 1 < sizeOf(phones)))
            unit.right = k + 1 < sizeOf(phones) ? phones[k + 1] : after;
    }
    return units;
}

std::vector<std::vector<Unit>> unitsOfSentence(const Lexicon& lexicon, const std::vector<int>& words, Context context) {
    const auto said = [&](int k) {
        return k < 0 || k >= sizeOf(words) ? Phones{silencePhone} : lexicon.pronunciations[words[k]].front();
    };
    std::vector<std::vector<Unit>> units(words.size());
    for (int k = 0; k < sizeOf(words); ++k)
        units[k] = unitsOf(said(k), said(k - 1).back(), said(k + 1).front(), context);
    return units;
}

Chains chainsOf(const Grammar& words, const Lexicon& lexicon, Context context,
                const std::function<bool(const Unit&)>& hasModel) {
    return ChainMaker(words, lexicon, context, hasModel).make();
}

} // namespace trellis
