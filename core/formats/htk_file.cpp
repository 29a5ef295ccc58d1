#include "core/formats/htk_file.h"

#include "core/formats/files.h"
#include "core/formats/number.h"
#include "core/limits.h"

#include <Eigen/LU>
#include <map>

namespace trellis {
namespace {

/// Tags such as <MEAN>, macro marks such as ~s, names and numbers.
class HtkTokens {
public:
    explicit HtkTokens(std::string_view text) : text_(text) { advance(); }

    /// Tags come in lower case.
    [[nodiscard]] const std::string& peek() const { return token_; }
    std::string take() {
        std::string taken = token_;
        if (taken.empty())
            refuse("the file ends in the middle of a model");
        advance();
        return taken;
    }
    bool accept(std::string_view tag) { return token_ == tag && !take().empty(); }
    void expect(std::string_view tag) {
        if (!accept(tag))
            refuse(token_.empty() ? "the file ends in the middle of a model"
                                  : fmt::format("expected {}, not “{}”", upperCase(tag), excerpt(token_)));
    }
    double number() {
        const auto value = token_.empty() ? std::nullopt : parseNumber(token_);
        if (!value)
            refuse(token_.empty() ? "the file ends in the middle of a model"
                                  : fmt::format("expected a number, not “{}”", excerpt(token_)));
        advance();
        return *value;
    }
    int count(int least, int most) {
        const double value = parseNumber(token_).value_or(least);
        if (value < least || value > most || value != std::floor(value))
            refuse(fmt::format("expected a whole number from {} to {}, not {}", least, most, token_));
        return static_cast<int>(number());
    }
    Vector numbers(int size) {
        Vector values(size);
        for (double& value : values)
            value = number();
        return values;
    }
    [[noreturn]] void refuse(const std::string& cause) const { throw Problem{fmt::format("line {}", line_), cause}; }

private:
    void advance() {
        const std::size_t start = std::min(text_.find_first_not_of(" \t\r\n"), text_.size());
        if (start < text_.size())
            line_ += static_cast<int>(std::ranges::count(text_.substr(0, start), '\n'));
        text_.remove_prefix(start);
        const char first = text_.empty() ? ' ' : text_.front();
        const std::size_t stop = first == '<'   ? text_.find_first_of(">\n")
                                 : first == '"' ? text_.find_first_of("\"\n", 1)
                                                : text_.find_first_of(" \t\r\n<");
        const std::size_t end = first == '~'                                                  ? 2
                                : stop != std::string::npos && (first == '<' || first == '"') ? stop + 1
                                                                                              : stop;
        token_ = first == '<' ? lowerCase(text_.substr(0, end)) : std::string(text_.substr(0, end));
        text_.remove_prefix(std::min(end, text_.size()));
    }

    std::string_view text_;
    std::string token_;
    int line_ = 1;
};

class HtkReader {
public:
    explicit HtkReader(std::string_view text) : in_(text) {}

    std::vector<HtkModel> read() && {
        while (!in_.peek().empty()) {
            if (in_.accept("~o"))
                skipOptions();
            else if (in_.peek() == "<beginhmm>")
                readModel("model");
            else
                readMacro();
        }
        if (models_.empty())
            in_.refuse("there is no model (~h) in this file; open hmmdefs rather than macros");
        return std::move(models_);
    }

private:
    std::string name() {
        const std::string text = in_.take();
        return text.size() > 1 && text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
    }

    void readMacro() {
        if (!in_.peek().starts_with('~') || in_.peek().size() != 2 ||
            std::string_view("hstmuvi").find(in_.peek()[1]) == std::string::npos)
            in_.refuse(fmt::format("expected one of the macros ~h, ~s, ~t, ~m, ~u, ~v, ~i and ~o, not “{}”",
                                   excerpt(in_.peek())));
        const char kind = in_.take()[1];
        const std::string own = name();
        if (kind == 'h')
            readModel(own);
        else if (kind == 's')
            states_[own] = state();
        else if (kind == 'm')
            gaussians_[own] = gaussian();
        else
            matrices_[kind + own] = kind == 't' ? transitions() : kind == 'u' ? mean() : covariance();
    }

    void skipOptions() {
        while (in_.peek() != "<numstates>" && in_.peek() != "<beginhmm>" && in_.peek().starts_with('<')) {
            const std::string tag = in_.take();
            if (tag == "<streaminfo>" && in_.count(1, 99) > 1)
                in_.refuse("there is more than one stream, and only one can be read");
            if (tag == "<streaminfo>" || tag == "<vecsize>" || tag == "<hmmsetid>")
                in_.take();
        }
    }

    template <class T>
    const T& defined(const std::map<std::string, T>& macros, const std::string& prefix, const std::string& own) {
        const auto found = macros.find(prefix + own);
        if (found == macros.end())
            in_.refuse(fmt::format("the macro “{}” just before here is not defined above; if it is in another file, "
                                   "put that first in this one",
                                   own));
        return found->second;
    }

    Matrix mean() {
        if (in_.accept("~u"))
            return defined(matrices_, "u", name());
        in_.expect("<mean>");
        return in_.numbers(in_.count(1, limits::dimensions));
    }

    Matrix covariance() {
        if (in_.peek() == "~v" || in_.peek() == "~i") {
            const std::string kind = in_.take().substr(1);
            return defined(matrices_, kind, name());
        }
        if (!in_.accept("<invcovar>")) {
            in_.expect("<variance>");
            return in_.numbers(in_.count(1, limits::dimensions)).asDiagonal();
        }
        const int size = in_.count(1, limits::dimensions);
        Matrix inverse(size, size);
        for (int row = 0; row < size; ++row)
            for (int column = row; column < size; ++column)
                inverse(row, column) = inverse(column, row) = in_.number();
        const Matrix full = inverse.inverse();
        return (full + full.transpose()) / 2;
    }

    Gaussian gaussian() {
        if (in_.accept("~m"))
            return defined(gaussians_, "", name());
        Gaussian read{mean(), covariance()};
        if (read.covariance.rows() != read.mean.size())
            in_.refuse("the mean and the variances just before here differ in size");
        if (in_.accept("<gconst>"))
            in_.number();
        return read;
    }

    std::vector<Gaussian> state() {
        if (in_.accept("<nummixes>"))
            in_.count(1, limits::components);
        if (in_.accept("<stream>"))
            in_.count(1, 1);
        std::vector<Gaussian> mixture;
        while (in_.accept("<mixture>")) {
            in_.count(1, limits::components);
            const double weight = in_.number();
            mixture.push_back(gaussian());
            mixture.back().weight = weight;
        }
        return mixture.empty() ? std::vector{gaussian()} : mixture;
    }

    Matrix transitions() {
        in_.expect("<transp>");
        const int size = in_.count(3, limits::states);
        return in_.numbers(size * size).reshaped<Eigen::RowMajor>(size, size);
    }

    void readModel(const std::string& own) {
        in_.expect("<beginhmm>");
        skipOptions();
        in_.expect("<numstates>");
        const int states = in_.count(3, limits::states) - 2;
        Hmm model{own, std::vector<std::string>(states)};
        GaussianOutputs outputs;
        for (int k = 0; k < states; ++k) {
            in_.expect("<state>");
            in_.count(k + 2, k + 2);
            outputs.mixtures.push_back(in_.accept("~s") ? defined(states_, "", model.stateNames[k] = name()) : state());
            for (const Gaussian& each : outputs.mixtures.back()) {
                outputs.fullCovariance = outputs.fullCovariance || !each.covariance.isDiagonal(0);
                numbers_ += static_cast<double>(each.covariance.size());
            }
        }
        if (numbers_ > limits::modelSetNumbers)
            in_.refuse(
                fmt::format("the models up to here are past the limit of {:g} numbers; cut out those that you need",
                            limits::modelSetNumbers));
        const std::string macro = in_.accept("~t") ? name() : "";
        const Matrix arcs = macro.empty() ? transitions() : defined(matrices_, "t", macro);
        if (arcs.rows() != states + 2)
            in_.refuse(fmt::format("“{}” has {} states, but transitions for {}", own, states + 2, arcs.rows()));
        const double skip = arcs(0, states + 1);
        model.start = arcs.row(0).segment(1, states).transpose() / (skip < 1 ? 1 - skip : 1);
        model.transitions = arcs.block(1, 1, states, states);
        model.exit = arcs.col(states + 1).segment(1, states);
        model.outputs = std::move(outputs);
        if (const Status valid = within("model " + own, validate(model)); !valid)
            in_.refuse(valid.error().message());
        in_.expect("<endhmm>");
        models_.push_back({std::make_shared<const Hmm>(std::move(model)), macro, skip});
    }

    HtkTokens in_;
    std::map<std::string, std::vector<Gaussian>> states_;
    std::map<std::string, Gaussian> gaussians_;
    std::map<std::string, Matrix> matrices_; ///< by the macro's letter and its name
    std::vector<HtkModel> models_;
    double numbers_ = 0;
};

} // namespace

bool isHtkFile(const std::string& path) {
    const std::string start = lowerCase(trimmed(openingOf(path)));
    return start.starts_with("<beginhmm>") ||
           (start.size() > 2 && start[0] == '~' && std::string_view("ohstv").find(start[1]) != std::string::npos);
}

Result<std::vector<HtkModel>> parseHtk(std::string_view text) {
    try {
        return HtkReader(text).read();
    } catch (const Problem& problem) {
        return fail(problem);
    }
}

} // namespace trellis
