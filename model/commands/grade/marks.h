#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/grade/judge.h"
#include "output/printout.h"

namespace spinlab::grade {

enum class Verdict { solved, unsolved, error };

const char* name_of(Verdict verdict);

struct Mark {
  std::string file;
  Verdict verdict = Verdict::error;
  std::vector<Outcome> outcomes;  // as the exercise's goals; after an error, none is met
  std::string reason;             // the error, or the goal that is most in need of work
};

// A mark for each file, in order. Whatever is wrong with one file affects only its own mark. The callback
// is told how many are done, and its calls never overlap. `jobs` is as in RunOptions.
std::vector<Mark> mark_files(const Judge& judge, const std::vector<std::string>& files, int jobs,
                             const std::function<void(double done)>& on_progress);

// The marks of the exercise's own locks: its solutions, its starting code and its wrong answers.
std::vector<Mark> mark_answers(const Judge& judge);
// Throws an InputError at the first of those that has the wrong verdict.
void expect_verdicts(const Exercise& exercise, const std::vector<Mark>& marks_of_answers);

Printout marks_printout(const Exercise& exercise, const std::vector<Mark>& marks);

}  // namespace spinlab::grade
