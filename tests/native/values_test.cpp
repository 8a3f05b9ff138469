// Seeded random programs, which must leave the same values in memory natively as in the interpreter.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/random.h"
#include "native/native_support.h"
#include "program/compiler_support.h"

namespace spinlab {
namespace {

class ProgramWriter {
 public:
  explicit ProgramWriter(std::uint64_t seed) : random_(seed) {}

  std::string statements(int count, int depth) {
    std::string text;
    for (int i = 0; i < count; ++i) text += statement(depth) + "\n";
    return text;
  }

 private:
  std::string pick(const std::vector<std::string>& choices) { return choices[random_.below(choices.size())]; }

  std::string place() {
    const std::string word = pick({"w[0]", "w[1]", "w[x & 3]", "near"});
    return pick({word, word, "u8(" + word + ", y & 7)", "u16(" + word + ", 3)", "u32(" + word + ", 1)"});
  }

  std::string expression(int depth) {
    if (depth == 0)
      return pick({"x", "y", "own[y & 3]", "1", "-1", "70", "0x1234567890", "0x8000000000000000"});
    const std::string left = expression(depth - 1);
    const std::string right = expression(static_cast<int>(random_.below(depth)));
    const std::string word = place();
    const std::string order = pick({"relaxed", "acquire", "release", "acq_rel", "seq_cst"});
    switch (random_.below(8)) {
      case 0: return "load(" + word + ")";
      case 1:
        return fmt::format(R"({}({}, {}, "{}"))",
                           pick({"swap", "fetch_add", "fetch_and", "fetch_or", "fetch_xor"}), word, left,
                           order);
      case 2:
        return fmt::format(R"(cas({0}, load({0}) + ({1} & 1), {2}, "{3}", "acquire"))", word, left, right,
                           order);
      case 3: return fmt::format("({} {} ({} | 1))", left, pick({"/", "%"}), right);
      default:
        return fmt::format("({} {} {})", left,
                           pick({"+", "-", "*", "&", "|", "^", "<<", ">>", "<", "<=", "==", "!=", "||"}),
                           right);
    }
  }

  std::string statement(int depth) {
    const std::string value = expression(2);
    switch (random_.below(depth > 0 ? 5 : 3)) {
      case 0: return "store(" + place() + ", " + value + ");";
      case 1: return pick({"x", "y", "own[x & 3]"}) + " += " + value + ";";
      case 2: return "store(sum, load(sum) * 31 + " + value + ");";
      case 3: return "if (" + value + " & 1) {" + statements(2, depth - 1) + "}";
      default: return "for (int i = " + value + " & 3; i > 0; i--) {" + statements(2, depth - 1) + "}";
    }
  }

  Random random_;
};

// The program, and then assertions that each word has the interpreter's value, or for a control, that one has
// not.
PartSource self_checking(std::uint64_t seed, Word offset) {
  const std::string start =
      "shared sum = 1, near = -5 beside sum, w[4] = 0x0102030405060708; private x = 3, y = -9, own[4] = 6;\n"
      "loop() {\n" +
      ProgramWriter(seed).statements(12, 2) + "store(sum, load(sum) ^ x ^ y);\n";
  const Program program = compiled(start + "}", {});
  const SoloRun run(program);
  EXPECT_FALSE(run.failed) << start;
  std::string checks;
  for (const NamedWord& word : program.words) {
    checks += fmt::format("assert(load({}) == {:#x});\n", word.name,
                          static_cast<std::uint64_t>(run.memory[word.address / word_bytes] ^ offset));
  }
  return {.code = start + checks + "}"};
}

TEST(Native, RandomProgramsComputeWhatTheInterpreterDoes) {
  std::vector<native::Job> jobs{job_of("control", self_checking(0, 1), tas_source, 1, 1)};
  for (int seed = 1; seed <= 12; ++seed)
    jobs.push_back(job_of("seed " + std::to_string(seed), self_checking(seed, 0), tas_source, 1, 1));
  const auto results = run_jobs(jobs);
  ASSERT_EQ(results.size(), jobs.size());
  for (const auto& [label, result] : results)
    EXPECT_EQ(result.status, label == "control" ? RunStatus::broken : RunStatus::ok)
        << label << ": " << result.reason;
}

}  // namespace
}  // namespace spinlab
