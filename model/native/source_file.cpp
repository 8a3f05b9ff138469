#include "native/source_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <map>
#include <sstream>
#include <tuple>

#include "engine/transformed.h"
#include "native/plain_text.h"

namespace spinlab {

std::span<const EmbeddedFile> native_runtime();

namespace native {
namespace {

constexpr const char* how_to_build = R"(//
//   c++ -std=c++17 -O2 -pthread -o bench THIS_FILE.cpp && ./bench > figures.csv
//
// It runs on x86-64 and AArch64, needs no library and no privilege, and writes nothing but CSV, to stdout.
// Run it while the machine is idle. The programs under test are at the end of this file.
)";

// Writes each distinct program once.
class Programs {
 public:
  std::string version(const Job& job, const Translation& translation, bool arm) {
    std::string refusal = translation.refusal;
    if (job.needs_a_cpu_each)
      refusal = fmt::format(R"(allowed_cpus().size() < {} ? "too few CPUs" : {})", job.threads, refusal);
    return fmt::format("{{{}, {}, {}}}", arm, translation.can_run() ? code(job, translation) : "nullptr",
                       refusal);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string code(const Job& job, const Translation& translation) {
    const auto [entry, is_new] = numbers_.try_emplace({translation.body, translation.data}, numbers_.size());
    if (is_new) {
      text_ += fmt::format(
          "\n// First used for `{0}`.\ntemplate <bool checking>\n{1}void program_{2}(Thread& self) "
          "{{\n  [[maybe_unused]] Switches switches(self.switch_counts);\n{3}}}\n"
          "const Code code_{2}{{program_{2}<false>, program_{2}<true>, {4}}};\n",
          escaped(job.label), translation.may_use_lse ? "SPINLAB_LSE " : "", entry->second, translation.body,
          translation.data);
    }
    return fmt::format("&code_{}", entry->second);
  }

  std::map<std::tuple<std::string, std::string>, std::size_t> numbers_;
  std::string text_;
};

std::string benchmark_for(const Job& job, Programs& programs) {
  std::vector<std::string> versions;
  for (const bool arm : {true, false}) {
    for (const Translation& translation : arm ? job.on_arm : job.on_x86)
      versions.push_back(programs.version(job, translation, arm));
  }
  return fmt::format(
      "      {{\"{}\", \"{}\", {}, {}, {{{}}}, {}, {}, {}, {}, {}, {}, {}U,\n       {{{}}}}},\n",
      escaped(job.label), digest_of(job), job.threads, job.pinned, fmt::join(job.cpus, ", "),
      job.warmup / nanosecond, job.window / nanosecond, job.iterations, job.patience / nanosecond,
      job.repeats, job.is_checked, job.seed, fmt::join(versions, ",\n        "));
}

}  // namespace

std::string pasted(std::span<const EmbeddedFile> files, std::initializer_list<std::string_view> names) {
  std::string text;
  for (const std::string_view name : names) {
    std::istringstream lines(std::string(std::ranges::find(files, name, &EmbeddedFile::path)->text));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("#include \"") && !line.starts_with("#pragma once")) text += line + "\n";
    }
  }
  return text;
}

std::string digest_of(const Job& job) {
  std::string text = fmt::format("{} {} {}", job.threads, job.pinned, fmt::join(job.cpus, " "));
  for (const auto* translations : {&job.on_arm, &job.on_x86}) {
    if (!translations->empty()) text += translations->front().body + translations->front().data;
  }
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  // With a letter first, no spreadsheet takes it for a number.
  return fmt::format("p{:08x}", crc.checksum());
}

std::string source_file(const std::vector<Job>& jobs, const Extras& extras) {
  Programs programs;
  std::string benchmarks;
  for (const Job& job : jobs) benchmarks += benchmark_for(job, programs);
  const auto arguments =
      transformed(extras.arguments, [](const std::string& word) { return escaped(word, false); });

  const std::string runtime =
      pasted(native_runtime(), {"host.h", "timing.h", "instructions.h", "system_calls.h", "switches.h",
                                "kernel_time.h", "thread.h", "trial.h", "benchmarks.h"});
  const std::string preamble = extras.introduction + how_to_build + runtime + extras.sources;
  return preamble + fmt::format(R"(
namespace spinlab::native {{
{}
// The label, digest and threads; whether they are pinned, and where; the warm-up, window, iterations and
// patience; the repeats; whether the lock is checked; the seed; and the versions, Arm's first.
std::vector<Benchmark> benchmarks() {{
  return {{
{}  }};
}}

}}  // namespace spinlab::native

int main() {{
{}  return spinlab::native::run_benchmarks(spinlab::native::benchmarks(), "{}");
}}
)",
                                programs.text(), benchmarks, extras.first_statement,
                                fmt::join(arguments, " "));
}

}  // namespace native
}  // namespace spinlab
