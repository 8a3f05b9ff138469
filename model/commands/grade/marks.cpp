#include "commands/grade/marks.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>

#include "commands/grade/submission.h"
#include "engine/transformed.h"
#include "experiment/runner.h"

namespace spinlab::grade {
namespace {

// A failed check comes first, since it is why the other goals were not measured.
std::string first_miss(const Exercise& exercise, const std::vector<Outcome>& outcomes) {
  for (const bool of_check : {true, false}) {
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const Goal& goal = exercise.goals[i];
      if (!outcomes[i].met && goal.check.has_value() == of_check)
        return "Not met: " + goal.text + " " + outcomes[i].finding;
    }
  }
  return "";
}

Mark mark_of(const Judge& judge, const std::string& file, const std::function<Node()>& read_lock) {
  try {
    const std::vector<Outcome> outcomes = judge.judge(read_lock());
    return {file, all_met(outcomes) ? Verdict::solved : Verdict::unsolved, outcomes,
            first_miss(judge.exercise(), outcomes)};
  } catch (const std::exception& error) {
    return {file, Verdict::error, std::vector<Outcome>(judge.exercise().goals.size()),
            for_students(error.what())};
  }
}

}  // namespace

const char* name_of(Verdict verdict) {
  return std::array{"solved", "unsolved", "error"}[static_cast<int>(verdict)];
}

std::vector<Mark> mark_files(const Judge& judge, const std::vector<std::string>& files, int jobs,
                             const std::function<void(double done)>& on_progress) {
  std::vector<Mark> marks(files.size());
  std::atomic<std::size_t> next = 0;
  std::mutex telling;
  double done = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < files.size(); index = next++) {
      marks[index] = mark_of(judge, files[index], [&] { return submitted_lock(files[index]); });
      const std::scoped_lock one_at_a_time(telling);
      on_progress(++done);
    }
  };
  std::vector<std::future<void>> workers(
      std::min<std::size_t>(jobs > 0 ? jobs : usable_cpus(), files.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  return marks;
}

std::vector<Mark> mark_answers(const Judge& judge) {
  return transformed(judge.exercise().answers, [&](const Answer& answer) {
    return mark_of(judge, answer.name, [&] { return lock_with(answer.code); });
  });
}

void expect_verdicts(const Exercise& exercise, const std::vector<Mark>& marks_of_answers) {
  for (std::size_t i = 0; i < exercise.answers.size(); ++i) {
    const Mark& mark = marks_of_answers.at(i);
    const Verdict wanted = exercise.answers[i].solves ? Verdict::solved : Verdict::unsolved;
    if (mark.verdict == wanted) continue;
    throw InputError(exercise.answers[i].code.place(),
                     std::string("this lock should be ") + name_of(wanted) +
                         (mark.reason.empty() ? ", but meets every goal" : ". " + mark.reason));
  }
}

}  // namespace spinlab::grade
