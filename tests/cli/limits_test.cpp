#include <fmt/format.h>

#include "cli/program.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// `pattern` for each number from 1 to `count`, which is its {0}; {1} is the number before.
std::string numbered(const std::string& pattern, int count) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

// Runs an experiment in 500 MB and 20 s of CPU time, where it must be found to be bad input.
class Limits : public ProgramTest {
 protected:
  std::string message_for(const std::string& experiment) {
    // A sanitizer reserves terabytes of addresses, and so cannot start under a cap on them.
    static const std::string cap =
        shell("ulimit -v 500000 && spinlab --version").code == 0 ? "ulimit -v 500000; " : "";
    folder.write("e.yaml", experiment);
    const Outcome outcome = shell(cap + "ulimit -t 20; spinlab run e.yaml --jobs 1");
    EXPECT_EQ(outcome.code, 2) << outcome.err;
    return outcome.err;
  }

  // The code is on line 4.
  std::string message_for_code(const std::string& code) {
    return message_for("machine: toy\nworkload:\n  code: |\n    " + code + "\n");
  }
};

TEST_F(Limits, OfCpusAndThreads) {
  EXPECT_THAT(message_for("machine.topology.cores_per_socket: 1_000_000_000"), HasSubstr("limit"));
  EXPECT_THAT(message_for("machine: {use: toy, topology: {cores_per_socket: 4096, sockets: 16}}"),
              HasSubstr("4096"));
  EXPECT_THAT(message_for("threads: 1_000_000_000"), HasSubstr("limit"));
}

TEST_F(Limits, OfSweepPoints) {
  const std::string values = ": [" + numbered("{0}, ", 999) + "1000]\n";
  EXPECT_THAT(message_for("sweep:\n  seed" + values + "  threads" + values + "  replicas" + values),
              HasSubstr("limit"));
}

TEST_F(Limits, OfAFilesSize) {
  EXPECT_THAT(message_for(std::string(9 << 20, '#')), HasSubstr("limit of 8 MiB"));
}

TEST_F(Limits, OfNesting) {
  EXPECT_THAT(message_for("a: " + std::string(4 << 20, '[')), HasSubstr("limit"));
  EXPECT_THAT(message_for_code("loop() { work(" + std::string(100'000, '(')), HasSubstr("nests more than"));
}

TEST_F(Limits, OfAliasExpansion) {
  EXPECT_THAT(message_for("a: &a " + std::string(1 << 20, 'x') + "\nb: [" + numbered("*a, ", 10'000) + "]"),
              HasSubstr("limit"));
  EXPECT_THAT(message_for("a0: &a0 x\n" + numbered("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", 25)),
              HasSubstr("aliases expanded"));
}

TEST_F(Limits, OfUse) {
  folder.write("a.yaml", "use: b.yaml");
  folder.write("b.yaml", "use: ./a.yaml");
  EXPECT_THAT(message_for("lock: a.yaml"), HasSubstr("cycle"));
  EXPECT_THAT(message_for("lock: l99\nparts:\n  lock:\n    l0: {use: tas}\n" +
                          numbered("    l{0}: {{use: l{1}}}\n", 99)),
              HasSubstr("16"));
}

TEST_F(Limits, OfAProgramsSize) {
  EXPECT_THAT(message_for_code("loop() {" + numbered("fence();", 100'000) + "}"), HasSubstr("262144 bytes"));
  EXPECT_THAT(message_for_code("f0() { fence(); } " + numbered("f{0}() {{ f{1}(); f{1}(); }} ", 50) +
                               "loop() { f50(); }"),
              HasSubstr("inlined"));
  EXPECT_THAT(message_for_code("shared a[1_000_000_000]; loop() {}"), HasSubstr("e.yaml:4"));
  EXPECT_THAT(message_for_code("private a[1_000_000_000]; loop() {}"), HasSubstr("e.yaml:4"));
}

TEST_F(Limits, AProgramThatGoesWrongGetsItsSourceLine) {
  for (const auto& [body, cause] : {std::pair{"while (thread_id() >= 0) {}", "without any time passing"},
                                    {"", "without any time passing"},
                                    {"work(1ns / load(x[0]));", "division by zero"},
                                    {"load(x[thread_id() + 2]);", "is outside"},
                                    {"release(guard);", "does not hold"}}) {
    EXPECT_THAT(message_for_code(fmt::format("lock guard; shared x[2]; loop() {{ {} }}", body)),
                AllOf(HasSubstr("e.yaml:4"), HasSubstr(cause)));
  }
  EXPECT_THAT(message_for_code("f() { g(); } g() { f(); } loop() { f(); }"),
              AllOf(HasSubstr("e.yaml:4"), HasSubstr("recurs")));
}

}  // namespace
}  // namespace spinlab
