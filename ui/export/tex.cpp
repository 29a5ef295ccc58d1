#include "ui/export/tex.h"

#include "ui/draw/type.h"

#include <QFontMetricsF>
#include <QPainterPath>
#include <QRegularExpression>

namespace trellis {
namespace {

/// One character, with the look of its span.
struct Atom {
    char32_t code = 0;
    Script script = Script::normal;
    bool italic = false;
    Ink ink = Ink::text;
    bool bold = false;
};

using Atoms = std::span<const Atom>;

const char* mathSymbol(char32_t code) {
    static const std::map<char32_t, const char*> symbols{
        {U'×', "\\times "}, {U'−', "-"},       {U'≈', "\\approx "}, {U'≤', "\\le "},    {U'≥', "\\ge "},
        {U'→', "\\to "},    {U'←', "\\gets "}, {U'∞', "\\infty "},  {U'√', "\\surd "},  {U'±', "\\pm "},
        {U'·', "\\cdot "},  {U'∏', "\\prod "}, {U'Σ', "\\sum "},    {U'Δ', "\\Delta "}, {U'½', "\\frac12 "},
        {U'α', "\\alpha "}, {U'β', "\\beta "}, {U'γ', "\\gamma "},  {U'δ', "\\delta "}, {U'λ', "\\lambda "},
        {U'μ', "\\mu "},    {U'ξ', "\\xi "},   {U'π', "\\pi "},     {U'σ', "\\sigma "}, {U'θ', "\\theta "}};
    const auto found = symbols.find(code);
    return found == symbols.end() ? nullptr : found->second;
}

const char* textSymbol(char32_t code) {
    static const std::map<char32_t, const char*> symbols{{U'%', "\\%"},
                                                         {U'&', "\\&"},
                                                         {U'_', "\\_"},
                                                         {U'#', "\\#"},
                                                         {U'$', "\\$"},
                                                         {U'{', "\\{"},
                                                         {U'}', "\\}"},
                                                         {U'<', "\\textless{}"},
                                                         {U'>', "\\textgreater{}"},
                                                         {U'|', "\\textbar{}"},
                                                         {U'\\', "\\textbackslash{}"},
                                                         {U'~', "\\textasciitilde{}"},
                                                         {U'^', "\\textasciicircum{}"},
                                                         {U'"', "\\texttt{\\char34}"},
                                                         {U'`', "\\textasciigrave{}"},
                                                         {U'“', "``"},
                                                         {U'”', "''"},
                                                         {U'‘', "{`}"},
                                                         {U'’', "{'}"},
                                                         {U'–', "{--}"},
                                                         {U'—', "{---}"},
                                                         {U'…', "\\dots{}"},
                                                         {U'␣', "\\textvisiblespace{}"}};
    const auto found = symbols.find(code);
    return found == symbols.end() ? nullptr : found->second;
}

bool isAmong(char32_t code, std::u32string_view codes) {
    return codes.find(code) != std::u32string_view::npos;
}

bool isAsciiLetter(char32_t code) {
    return code < 128 && QChar::isLetter(code);
}

bool isAsciiDigit(char32_t code) {
    return code >= U'0' && code <= U'9';
}

/// Whether every font encoding of LaTeX has it.
bool isSettable(char32_t code) {
    const QString parts = QString::fromUcs4(&code, 1).normalized(QString::NormalizationForm_D);
    return code < 127 || isAmong(code, U"ßæÆøØœŒłŁ") || mathSymbol(code) != nullptr || textSymbol(code) != nullptr ||
           (code < 0x180 && parts.size() == 2 && isAsciiLetter(parts[0].unicode()) && parts[1] != QChar(0x328));
}

QString outlinesOf(const QString& text) {
    QPainterPath path;
    path.addText({}, fontOf({100}), text);
    QString body = QString("\\path (0,0) -- (%1,0); \\fill[nonzero rule]")
                       .arg(qRound(QFontMetricsF(fontOf({100})).horizontalAdvance(text)));
    for (const QPolygonF& ring : path.toSubpathPolygons()) {
        for (const QPointF& point : ring)
            body += QString(&point == ring.constData() ? "\n  (%1,%2)" : "--(%1,%2)")
                        .arg(point.x(), 0, 'f', 1)
                        .arg(-point.y(), 0, 'f', 1);
        body += "--cycle";
    }
    return "\\tikz[baseline=0pt,x=.0095em,y=.0095em,sharp corners]{" + body + ";}";
}

std::vector<Atom> atomsOf(const Text& text) {
    constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    constexpr std::u32string_view lowered = U"₀₁₂₃₄₅₆₇₈₉₋";
    constexpr std::u32string_view level = U"0123456789−";
    std::vector<Atom> atoms;
    for (const Span& span : text.spans) {
        for (const char32_t code : QString::fromStdString(span.text).toStdU32String()) {
            Atom atom{code < U' ' ? U' ' : code, span.script, span.italic, span.ink, span.bold};
            if (const bool up = isAmong(code, raised); up || isAmong(code, lowered))
                atom = {level[(up ? raised : lowered).find(code)], up ? Script::super : Script::sub, false, span.ink,
                        span.bold};
            atoms.push_back(atom);
        }
    }
    return atoms;
}

/// Calls `take` with each stretch of atoms that have the same key.
template <class Key, class Take>
QString inRuns(Atoms atoms, Key key, Take take) {
    QString text;
    while (!atoms.empty()) {
        const auto end = std::ranges::find_if(atoms, [&](const Atom& atom) { return key(atom) != key(atoms.front()); });
        text += take(Atoms(atoms.begin(), end));
        atoms = Atoms(end, atoms.end());
    }
    return text;
}

QString charactersOf(Atoms atoms) {
    QString text;
    for (const Atom& atom : atoms)
        text += QString::fromUcs4(&atom.code, 1);
    return text;
}

QString plainWords(Atoms atoms) {
    return inRuns(
        atoms, [](const Atom& atom) { return isSettable(atom.code); },
        [](Atoms run) {
            if (!isSettable(run.front().code))
                return outlinesOf(charactersOf(run));
            QString text;
            for (const Atom& atom : run) {
                // Two hyphens or apostrophes would otherwise join into one sign.
                if (isAmong(atom.code, U"-',") && text.endsWith(QChar(atom.code)))
                    text += "{}";
                const char* symbol = mathSymbol(atom.code);
                text += symbol != nullptr ? '$' + QString(atom.code == U'Σ' ? "\\Sigma" : symbol).trimmed() + "${}"
                        : textSymbol(atom.code) != nullptr ? textSymbol(atom.code)
                                                           : charactersOf({&atom, 1});
            }
            static const QRegularExpression wide(" {3,}");
            return text.replace("${} ", "$ ").replace(wide, "\\quad ").replace("  ", "\\ \\ ");
        });
}

/// `following` is the next character of the same formula, or 0.
QString mathSign(const Atom& atom, char32_t following) {
    if (atom.code == U'×' && following == U'1')
        return "{\\times}";
    if (atom.code == U',' && isAsciiDigit(following))
        return "{,}";
    if (const char* symbol = mathSymbol(atom.code))
        return symbol;
    if (atom.code == U'*')
        return "^*";
    return atom.code == U'…' ? "\\dots " : charactersOf({&atom, 1});
}

QString mathName(Atoms letters, bool bold) {
    QString name = charactersOf(letters);
    if (QStringList{"max", "min", "ln", "exp"}.contains(name))
        return '\\' + name + ' ';
    if (std::ranges::all_of(letters, isAsciiDigit, &Atom::code) ||
        (name.size() == 1 && (letters.front().script != Script::normal || name[0].isLower())))
        return name;
    return (bold ? "\\mathbf{" : "\\mathrm{") + name + '}';
}

QString plainMaths(Atoms atoms, bool bold) {
    const auto isName = [](const Atom& atom) {
        return !atom.italic && (isAsciiLetter(atom.code) || isAsciiDigit(atom.code));
    };
    return inRuns(atoms, isName, [&](Atoms run) {
        if (isName(run.front()))
            return mathName(run, bold);
        QString text;
        for (const Atom& atom : run)
            text += mathSign(atom, &atom == &atoms.back() ? 0 : std::next(&atom)->code);
        return text;
    });
}

QString mathsWithScripts(Atoms atoms, bool bold) {
    bool afterScript = true;
    return inRuns(atoms, std::mem_fn(&Atom::script), [&](Atoms level) -> QString {
        const Script script = level.front().script;
        const bool needsBase = std::exchange(afterScript, script != Script::normal) ||
                               (level.data() != atoms.data() && std::prev(level.data())->code == U'*');
        if (script == Script::normal)
            return plainMaths(level, bold);
        return (needsBase ? "{}" : "") + QString(script == Script::sub ? "_{" : "^{") +
               plainMaths(level, bold).trimmed() + '}';
    });
}

QString wordsWithScripts(Atoms atoms) {
    return inRuns(
        atoms, [](const Atom& atom) { return std::pair{atom.script, atom.italic}; },
        [](Atoms level) -> QString {
            QString inner = level.front().italic ? "\\textit{" + plainWords(level) + '}' : plainWords(level);
            if (level.front().script == Script::normal)
                return inner;
            return (level.front().script == Script::sub ? "\\textsubscript{" : "\\textsuperscript{") + inner + '}';
        });
}

QString styled(Atoms atoms, bool maths, const Span& base) {
    const auto look = [](const Atom& atom) { return std::pair{atom.ink, atom.bold}; };
    return inRuns(atoms, look, [&](Atoms run) {
        const bool bold = run.front().bold && !base.bold;
        QString text = maths ? mathsWithScripts(run, bold) : wordsWithScripts(run);
        if (!maths && text.startsWith(u' ') && run.front().ink != base.ink)
            text.prepend(u'\\');
        if (bold)
            text = (maths ? "\\mathbf{" : "\\textbf{") + text + '}';
        return run.front().ink == base.ink ? text : "\\textcolor{" + texColour(run.front().ink) + "}{" + text + '}';
    });
}

bool isOperator(char32_t code) {
    return isAmong(code, U"=+/×−≈≤≥→←±");
}

/// A word is mathematics if it holds nothing else, and is more than a name.
bool isMaths(Atoms word) {
    static const QRegularExpression function(R"(^\(?(max|min|exp)\(|^ln$)");
    const auto allowed = [](const Atom& a) {
        return isAsciiLetter(a.code) || isAsciiDigit(a.code) || mathSymbol(a.code) != nullptr ||
               isAmong(a.code, U"=+/()[]|.,*…");
    };
    const auto telling = [](const Atom& a) {
        return a.script != Script::normal || a.italic || (mathSymbol(a.code) != nullptr && a.code != U'·');
    };
    return !word.empty() && std::ranges::all_of(word, allowed) &&
           (std::ranges::any_of(word, telling) ||
            (std::ranges::none_of(word, isAsciiLetter, &Atom::code) && word.front().code != U'·') ||
            function.match(charactersOf(word)).hasMatch());
}

/// Marks the atoms that belong in formulas: such words less their stops, and a space that an operator or a bracket
/// spans.
std::vector<bool> mathsAmong(Atoms atoms) {
    std::vector<bool> maths(atoms.size());
    for (int first = 0, end = 0; first < sizeOf(atoms); first = end + 1) {
        for (end = first; end < sizeOf(atoms) && atoms[end].code != U' ';)
            ++end;
        int stop = end;
        while (stop > first && isAmong(atoms[stop - 1].code, U".,;:"))
            --stop;
        if (!isMaths(atoms.subspan(first, stop - first)))
            continue;
        std::fill(maths.begin() + first, maths.begin() + stop, true);
        const bool standsAlone = stop == first + 1 || atoms[first].code != U'−';
        if (first > 1 && maths[first - 2] &&
            (isOperator(atoms[first - 2].code) || isAmong(atoms[first - 2].code, U"([nΣ") ||
             (isOperator(atoms[first].code) && standsAlone) || isAmong(atoms[first].code, U")]")))
            maths[first - 1] = true;
    }
    return maths;
}

} // namespace

QString texColour(Ink ink) {
    constexpr std::array names{"Text", "Muted", "Best", "Transition", "Output", "Rival", "Own", "Warning"};
    const int index = static_cast<int>(ink);
    return index < sizeOf(names) ? QString("tl") + names.at(index)
                                 : QString("tlState%1").arg(index - sizeOf(names) + 1);
}

QString texOf(const Text& text, const Span& base) {
    std::vector<Atom> atoms = atomsOf(text);
    const std::vector<bool> maths = mathsAmong(atoms);
    // An operator at the edge of a coloured or bold group would lose its spacing.
    for (int k = 2; k + 2 < sizeOf(atoms); ++k)
        if (isOperator(atoms[k].code) && maths[k - 1] && maths[k + 1] && atoms[k + 1].code == U' ' &&
            std::tie(atoms[k - 2].ink, atoms[k - 2].bold) != std::tie(atoms[k + 2].ink, atoms[k + 2].bold))
            for (Atom& atom : std::span(atoms).subspan(k - 1, atoms[k - 1].code == U' ' ? 3 : 0))
                atom = {atom.code, atom.script, false, base.ink, base.bold};
    return inRuns(
        atoms, [&](const Atom& atom) { return maths[&atom - atoms.data()]; },
        [&](Atoms run) {
            if (!maths[run.data() - atoms.data()])
                return styled(run, false, base);
            static const QRegularExpression root(R"(\\surd ([0-9.]+))");
            static const QRegularExpression spaces(R"( +(?=[ }_^)]|$))");
            const bool leads = run.size() > 1 && isOperator(run[0].code) && run[1].code == U' ';
            const bool trails = run.size() > 1 && isOperator(run.back().code);
            return (leads ? "\\unskip${}" : "$") +
                   styled(run, true, base)
                       .replace(root, "\\sqrt{\\1}")
                       .replace("\\sum _{\\mathrm{S", "\\Sigma_{\\mathrm{S")
                       .remove(spaces) +
                   (trails ? "{}$\\ignorespaces " : "$");
        });
}

QString texWords(const std::string& words) {
    return styled(atomsOf(words), false, {});
}

QByteArray texFile(const QString& comment, const QString& preamble, const QString& body) {
    QString text;
    for (const QString& line : comment.split(u'\n'))
        text += "% " + QString(line).replace(QRegularExpression(R"([\x00-\x1f\x7f]|\^(?=\^))"), " ") + '\n';
    return (text + "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\n  \\let\\tlEnd\\relax\n\\else\n" +
            preamble +
            "  \\usepackage[T1]{fontenc}\n  \\usepackage{tikz}\n  "
            "\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n  \\def\\tlEnd{\\end{document}}\n  "
            "\\begin{document}\n\\fi\n" +
            body + "\\tlEnd\n")
        .toUtf8();
}

} // namespace trellis
