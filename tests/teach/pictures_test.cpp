// What each chapter of each bundled lesson says, held against the picture that it opens on, at every size.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "commands/teach/lesson.h"

namespace spinlab::teach {
namespace {

using enum LineState;

struct Picture {
  const SteppedRuns& runs;
  const Chapter& chapter;
  const Panel& panel = runs.panels[chapter.panel.value_or(0)];
  const Frame& frame = panel.frames[chapter.step];
  int cores = static_cast<int>(frame.cpus.size());

  [[nodiscard]] const CpuView& subject() const { return frame.cpus.at(chapter.cpu); }
  [[nodiscard]] bool says(const std::string& words) const {
    return chapter.text.find(words) != std::string::npos;
  }
  [[nodiscard]] const Counts& score(std::size_t run) const {
    return runs.panels[run].frames[chapter.step].counts;
  }

  // The line that the cores contend for is the last one drawn.
  [[nodiscard]] LineState own_copy() const { return subject().copies.back(); }
  [[nodiscard]] int copies(LineState state) const {
    return cores_where([&](const CpuView& cpu) { return cpu.copies.back() == state; });
  }
  [[nodiscard]] bool is_only_writer() const { return own_copy() == modified && copies(invalid) == cores - 1; }

  [[nodiscard]] int in_role(Role role) const {
    return cores_where([&](const CpuView& cpu) { return cpu.role == role; });
  }
  [[nodiscard]] bool runs_code(const CpuView& cpu, const std::string& code) const {
    return cpu.line && panel.spec.program->sources[cpu.line->source].lines[cpu.line->line].find(code) !=
                           std::string::npos;
  }
  [[nodiscard]] bool all_waiters_swap() const {
    return cores_where([&](const CpuView& cpu) {
             return cpu.role == Role::waiting && runs_code(cpu, "swap(");
           }) == cores - 1;
  }
  [[nodiscard]] int requests_ahead() const {
    return static_cast<int>(std::ranges::find(frame.home, chapter.cpu, &HomeEntry::cpu) - frame.home.begin());
  }
  [[nodiscard]] bool has_preempted(bool holder) const {
    return std::ranges::any_of(frame.preempted,
                               [&](const AbsentThread& absent) { return absent.remark.empty() != holder; });
  }

  [[nodiscard]] int cores_where(const std::function<bool(const CpuView&)>& test) const {
    return static_cast<int>(std::ranges::count_if(frame.cpus, test));
  }
};

using Claims = std::map<std::string, bool (*)(const Picture&)>;  // by the chapter's title

bool nothing_is_cached(const Picture& p) {
  return p.copies(invalid) == p.cores;
}

void expect_true_at_every_size(const std::string& name, const Claims& claims, int seed = 1) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  const Lesson lesson =
      prepare_lesson(load_lesson(name), {.sets = {"seed=" + std::to_string(seed)}}, Sizes::all);
  ASSERT_EQ(lesson.variants.size(), 3);
  for (const Variant& variant : lesson.variants) {
    EXPECT_EQ(variant.chapters.size(), claims.size());
    for (const Chapter& chapter : variant.chapters) {
      const bool is_true = chapter.found ? claims.at(chapter.title)({variant.runs, chapter})
                                         : variant.cpus == 2 && chapter.text.starts_with("With only one ");
      EXPECT_TRUE(is_true) << variant.cpus << " cores, " << chapter.title << ": " << chapter.text;
    }
  }
}

TEST(Pictures, Ttas) {
  expect_true_at_every_size(
      "ttas",
      {
          {"Two ways to wait", nothing_is_cached},
          {"Taking the lock",
           [](const Picture& p) { return p.subject().role == Role::holding && p.is_only_writer(); }},
          {"A failed swap is still a write",
           [](const Picture& p) { return p.subject().role == Role::waiting && p.is_only_writer(); }},
          {"The holder loses its data",
           [](const Picture& p) {
             return p.subject().role == Role::holder_stalled && p.own_copy() == invalid &&
                    p.runs_code(p.subject(), "load(data)");
           }},
          {"The holder queues too",
           [](const Picture& p) {
             return p.own_copy() == invalid && p.runs_code(p.subject(), "store(") &&
                    p.says("behind " + std::to_string(p.requests_ahead()));
           }},
          {"Waiting for free",
           [](const Picture& p) {
             return p.says("which is Shared") && p.copies(shared) == p.cores && p.frame.home.empty();
           }},
          {"The rush", [](const Picture& p) { return p.all_waiters_swap() && p.frame.values[0] == 0; }},
          {"The score",
           [](const Picture& p) {
             return p.score(1).operations >= p.score(0).operations + (p.cores - 2) &&
                    p.score(1).requests < p.score(0).requests;
           }},
      });
}

TEST(Pictures, Mesi) {
  expect_true_at_every_size(
      "mesi",
      {
          {"Private counters", nothing_is_cached},
          {"Invalid",
           [](const Picture& p) { return p.subject().role == Role::stalled && p.own_copy() == invalid; }},
          {"Exclusive",
           [](const Picture& p) { return p.own_copy() == exclusive && p.copies(invalid) == p.cores - 1; }},
          {"Modified", [](const Picture& p) { return p.is_only_writer() && p.frame.counts.requests == 1; }},
          {"Shared", [](const Picture& p) { return p.own_copy() == shared && p.copies(shared) == 2; }},
          {"One writer at a time", [](const Picture& p) { return p.is_only_writer(); }},
          {"False sharing", [](const Picture& p) { return p.is_only_writer(); }},
          {"The score",
           [](const Picture& p) {
             return p.score(1).requests == p.cores && p.score(1).operations > 2 * p.score(0).operations;
           }},
      });
}

TEST(Pictures, Llsc) {
  expect_true_at_every_size(
      "llsc",
      {
          {"A pair, or one instruction", nothing_is_cached},
          {"Several read at once",
           [](const Picture& p) { return p.own_copy() == shared && p.copies(shared) > 1; }},
          {"One store wins", [](const Picture& p) { return p.is_only_writer(); }},
          {"The others start again",
           [](const Picture& p) { return p.own_copy() == invalid && p.frame.counts.failed_exclusives > 0; }},
          {"One trip that cannot fail", [](const Picture& p) { return p.is_only_writer(); }},
          {"The score",
           [](const Picture& p) {
             return p.score(1).operations > p.score(0).operations &&
                    p.score(1).requests < p.score(0).requests;
           }},
      });
}

TEST(Pictures, QueueLocks) {
  expect_true_at_every_size(
      "queue-locks",
      {
          {"Two fair locks", nothing_is_cached},
          {"Everyone watches one line", [](const Picture& p) { return p.copies(shared) == p.cores; }},
          {"A release tells everyone",
           [](const Picture& p) {
             return p.is_only_writer() && p.says("here " + std::to_string(p.in_role(Role::waiting)));
           }},
          {"Each watches its own line",
           [](const Picture& p) { return p.runs_code(p.subject(), "load(waiting[me]"); }},
          {"A release tells one core",
           [](const Picture& p) { return p.says("disturbs 1 waiter") && p.frame.home.size() <= 2; }},
          {"The score",
           [](const Picture& p) { return p.cores > 2 || p.score(1).requests > p.score(0).requests; }},
      });
}

TEST(Pictures, Wfe) {
  expect_true_at_every_size(
      "wfe",
      {
          {"Why look again?", nothing_is_cached},
          {"Spinning is busy work",
           [](const Picture& p) { return p.own_copy() != invalid && p.frame.home.empty(); }},
          {"Arm the monitor, then doze",
           [](const Picture& p) { return p.subject().role == Role::asleep && p.own_copy() != invalid; }},
          {"The invalidation is the alarm",
           [](const Picture& p) {
             return p.subject().role == Role::asleep && p.own_copy() == invalid &&
                    p.in_role(Role::holder_stalled) == 1;
           }},
          {"Everyone wakes", [](const Picture& p) { return p.all_waiters_swap(); }},
          {"The score",
           [](const Picture& p) {
             return 10 * p.score(1).hits < p.score(0).hits && p.score(1).requests >= p.score(0).requests;
           }},
      });
}

TEST(Pictures, PreemptLazyOnAnySeed) {
  const Claims claims{
      {"More threads than cores",
       [](const Picture& p) {
         return std::ssize(p.panel.spec.pinned_to) > p.cores && !p.has_preempted(true);
       }},
      {"Full: stopped anywhere",
       [](const Picture& p) { return p.has_preempted(false) && !p.has_preempted(true); }},
      {"Full: a harmless fault",
       [](const Picture& p) { return p.subject().role == Role::holding && !p.has_preempted(true); }},
      {"Lazy: stopped in the lock",
       [](const Picture& p) {
         const auto tells_of_fault = [](const Remark& remark) {
           return remark.text.find("returns from its page fault") != std::string::npos;
         };
         return p.has_preempted(true) && std::ranges::any_of(p.frame.remarks, tells_of_fault);
       }},
      {"Everyone else spins",
       [](const Picture& p) { return p.has_preempted(true) && p.in_role(Role::waiting) == p.cores; }},
      {"The score",
       [](const Picture& p) {
         return p.score(0).holder_preemptions == 0 && p.score(1).operations < p.score(0).operations;
       }},
  };
  for (int seed = 1; seed <= 3; ++seed) expect_true_at_every_size("preempt-lazy", claims, seed);
}

}  // namespace
}  // namespace spinlab::teach
