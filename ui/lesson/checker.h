#pragma once

#include "core/check/verdict.h"
#include "core/formats/given_number.h"
#include "ui/lesson/lab.h"

/// Checking a student's own work against any run.
namespace trellis {

/// What a student says. Any part may be absent.
struct Claim {
    std::optional<GivenNumber> number;
    std::string path; ///< as typed
    std::shared_ptr<const GivenTable> table;
    HmmRef model;
    std::string about;    ///< "gamma 2 1", "mean 3": what it is of; empty where that is the lab's usual answer
    std::string fileName; ///< which may say what a table is
};

struct TypedClaim {
    std::string number;
    std::string path;
    std::string file; ///< a table, a model, or one row or column of states
    std::string about;
};

Result<Claim> readClaim(const TypedClaim& typed, const Job& job = {});

/// One thing that a claim may be about.
struct Subject {
    Answers answers;
    std::vector<std::string> stateNames;
    std::shared_ptr<const GivenTable> table; ///< in place of the claim's
    std::function<std::string(Cell)> nameOf; ///< "frame 4, S2"
    std::function<View(Cell)> viewOf;        ///< that lights the cell, or the edge into it
};

struct Finding {
    Verdict verdict;
    std::string subject;
    Text headline;
    Text explanation;
    std::optional<View> view;

    [[nodiscard]] std::string inWords() const;
};

/// The best that can be said for a claim, over everything that it may be about.
Result<Finding> check(const Run& run, const Claim& claim, const Job& job = {});

const char* nameOf(Verdict::Kind kind);
/// "This is what comes of …", for the mistakes with these ids.
std::string causeOf(const std::vector<std::string>& ids);

} // namespace trellis
