#include <array>
#include <random>
#include <regex>
#include <utility>
#include <vector>

#include "checker/search/search.h"
#include "checker/sites.h"
#include "every_lock/locks.h"
#include "simulation/scenario.h"

namespace spinlab {
namespace {

// Makes one slip of the kind that people make.
std::string mutant_of(const std::string& code, std::mt19937& random) {
  static const std::vector<std::pair<std::regex, std::string>> slips = {
      {std::regex("=="), "!="},
      {std::regex("!="), "=="},
      {std::regex("!="), "<"},
      {std::regex(" [<>]=? "), " != "},
      {std::regex(" > "), " < "},
      {std::regex("&&"), "||"},
      {std::regex("\\|\\|"), "&&"},
      {std::regex(" \\+ "), " - "},
      {std::regex(" - "), " + "},
      {std::regex("\\+\\+"), "--"},
      {std::regex("--"), "++"},
      {std::regex("[!~](?!=)"), ""},
      {std::regex("\\b[0-9]+\\b"), "0"},
      {std::regex("\\b[0-9]+\\b"), "($& + 1)"},
      {std::regex("\\b[0-9]+\\b"), "($& + 256)"},
      {std::regex("\\btrue\\b"), "false"},
      {std::regex("\\bfalse\\b"), "true"},
      {std::regex("\\bwhile\\b"), "if"},
      {std::regex("\\bmin\\b"), "max"},
      {std::regex("\\bfetch_(add|or|and)\\b"), "swap"},
      {std::regex("\\b(load|store|swap|fetch_add)\\((\\w+),"), "$1(u8($2, 0),"},
      {std::regex("\\b(store|futex_wake|fetch_\\w+|return)\\b[^;\\n]*;"), "{}"},
      {std::regex("\\bif \\("), "if (x86 || "}};
  for (;;) {
    const auto& [pattern, replacement] = slips[random() % slips.size()];
    const std::vector<std::smatch> places(std::sregex_iterator(code.begin(), code.end(), pattern), {});
    if (places.empty()) continue;
    const std::smatch& place = places[random() % places.size()];
    return code.substr(0, place.position()) + place.format(replacement) + place.suffix().str();
  }
}

bool breaks_in_a_run(const checker::Request& request, const Machine& machine) {
  const int threads = request.sizes[0].threads;
  const Target target{threads, threads, 2, machine.architecture == Architecture::arm};
  const PartSource workload{.code = R"(lock guard;
    loop() { acquire(guard); work(random(400ns)); release(guard); work(random(400ns)); })"};
  RunSpec spec =
      Scenario{.machine = machine, .threads = threads, .spec = {.duration = 300 * microsecond}}.build();
  spec.program = std::make_shared<Program>(compile(workload, request.lock, target, request.resolve));
  const RunStatus status = simulate(spec).status;
  return status == RunStatus::broken || status == RunStatus::program_error;
}

// It is never seeded again, so --gtest_repeat tries new mutants.
TEST_P(EveryLock, NoMutantThatBreaksInARunIsVerified) {
  static std::mt19937 random(21);
  static const std::vector machines{bundled_machine("graviton2"), bundled_machine("skylake")};
  constexpr int wanted = 12;
  int broken = 0;
  for (int tries = 0; broken < wanted && tries < 20 * wanted; ++tries) {
    checker::Request request = request_of(tries % 2 == 0 ? checker::Size{2, 2} : checker::Size{3, 1});
    request.lock.code = mutant_of(std::regex_replace(request.lock.code, std::regex("//.*"), ""), random);
    request.runs_long_schedule = true;
    request.finds_fixes = false;
    request.most_states = 100'000;
    try {
      if (!breaks_in_a_run(request, machines[random() % machines.size()])) continue;
      const checker::Report report = checker::check(request);
      EXPECT_NE(report.verdict, checker::Verdict::verified) << request.lock.code << check_text(report);
      ++broken;
    } catch (const InputError&) {
      continue;  // the mutant does not compile
    }
  }
  EXPECT_EQ(broken, wanted);
}

// Half of these mutants have a weaker order, which is where stale reads matter.
TEST_P(EveryLock, GetsTheSameVerdictsWithoutTheReductions) {
  static std::mt19937 random(27);
  constexpr int wanted = 10;
  int compared = 0;
  for (int tries = 0; compared < wanted && tries < 20 * wanted; ++tries) {
    const checker::Size size = std::array<checker::Size, 3>{{{2, 1}, {2, 2}, {3, 1}}}[tries % 3];
    checker::Request request = request_of(size);
    if (tries % 2 == 0)
      request.lock.code = mutant_of(std::regex_replace(request.lock.code, std::regex("//.*"), ""), random);
    try {
      checker::Trials trials = checker::compile_trials(request);
      const checker::Sites sites = sites_of(trials);
      if (tries % 2 == 1) {
        const checker::SiteName site = std::next(sites.begin(), random() % sites.size())->first;
        trials = reordered(trials, {{site, {Order::relaxed, Order::relaxed}}});
      }
      const Program& program = trials.each[0].program;
      const checker::Slice slice = checker::slice_of(program, size.threads, false);
      const auto verdict = [&](bool reduces) {
        return checker::search(program, slice, {.size = size, .budget = {10'000}, .reduces = reduces})
            .verdict;
      };
      const checker::Verdict plain = verdict(false);
      if (plain == checker::Verdict::unfinished) continue;
      EXPECT_EQ(name_of(verdict(true)), std::string(name_of(plain))) << describe(size) << "\n"
                                                                     << request.lock.code;
      ++compared;
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_EQ(compared, wanted);
}

}  // namespace
}  // namespace spinlab
