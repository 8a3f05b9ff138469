// Seeded random programs with C's types. Each is also C++, and must print what the host's compiler makes of
// it.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <sstream>

#include "engine/random.h"
#include "native/build_and_run.h"
#include "program/compiler_support.h"

namespace spinlab {
namespace {

// A signed overflow wraps in spinlab, and C++ is asked to do the same.
constexpr const char* cpp_start = R"(
#if defined(__clang__)
#pragma clang optimize off
#else
#pragma GCC optimize("O0", "wrapv")
#endif
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#define shared
#define private
#define print(x) printf("%lld ", (long long)(x))
#define load(word) __atomic_load_n(&word, 0)
#define store(word, value) __atomic_store_n(&word, value, 0)
#define swap(word, value) __atomic_exchange_n(&word, value, 0)
#define fetch_sub(word, value) __atomic_fetch_sub(&word, value, 0)
#define fetch_xor(word, value) __atomic_fetch_xor(&word, value, 0)
#define compare_exchange(word, seen, value) __atomic_compare_exchange_n(&word, &seen, value, false, 0, 0)
#define max(a, b) [](auto x, auto y) { return x < y ? y : x; }(a, b)
)";

// Each operator has an operand of one of C's types: plain numbers alone would be added in 64 bits.
class TypedWriter {
 public:
  explicit TypedWriter(std::uint64_t seed) : random_(seed) {}

  std::string program() {
    const std::string stored = type(false);
    std::string text = fmt::format("shared {0} w = {1};\nprivate {0} seen;\n", stored, literal());
    text += fmt::format("const {} k = {};\n", type(), literal());
    text += fmt::format("private {} a = {};\nprivate {} own[2];\n", type(), literal(), type());
    text += fmt::format("{} f({} x, {} y) {{ if (x < y) return x - y; x ^= y; return x; }}\n", type(), type(),
                        type());
    text += "void loop() {\n";
    for (const char* name : {"b", "c"}) text += fmt::format("{} {} = {};\n", type(false), name, literal());
    for (int i = 0; i < 12; ++i) text += statement() + "\n";
    return text + "print(a); print(b); print(c); print(own[1]); print(load(w)); print(seen);\n}\n";
  }

 private:
  std::string pick(const std::vector<std::string>& choices) { return choices[random_.below(choices.size())]; }

  std::string type(bool may_be_bool = true) {
    if (may_be_bool && random_.below(12) == 0) return "bool";
    return pick({"uint8_t", "int8_t", "uint16_t", "short", "unsigned", "uint32_t", "int32_t", "uint64_t",
                 "size_t", "unsigned long long", "long"});
  }

  std::string literal() {
    return pick({"0", "1", "7", "(-1)", "(-100)", "200", "65535", "0x7fffffff", "0x80000000", "4000000000",
                 "3u", "0xffffffffU", "5L", "1ULL", "0x8000000000000000", "0xfedcba9876543210ull"});
  }

  std::string expression(int depth) {
    if (depth == 0)
      return pick({"a", "b", "c", "k", "own[b & 1]", "load(w)", "10u", "0xfffffffffffffff0ULL"});
    const std::string typed = expression(depth - 1);
    const std::string other =
        random_.below(3) == 0 ? literal() : expression(static_cast<int>(random_.below(depth)));
    const bool swaps = random_.below(2) == 0;
    const std::string& left = swaps ? other : typed;
    const std::string& right = swaps ? typed : other;
    switch (random_.below(12)) {
      case 0: return fmt::format("(({}){})", type(), other);
      case 1: return fmt::format("({}{})", pick({"-", "~", "!"}), typed);
      case 2: return fmt::format("({} ? {} : {})", expression(0), left, right);
      case 3: return fmt::format("{}({}, {})", pick({"f", "max"}), left, right);
      case 4: return fmt::format("({} {} (({} | 2) & ~1))", left, pick({"/", "%"}), right);
      case 5: return fmt::format("({} {} ({} & 31))", left, pick({"<<", ">>"}), right);
      case 6:
        return fmt::format("((uint64_t){} {} {})", typed, pick({">>", "/", "%"}),
                           pick({"1", "10", "32", "63"}));
      default: break;
    }
    const std::string op = pick({"+", "-", "*", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"});
    return fmt::format("({} {} {})", left, op, right);
  }

  std::string statement() {
    const std::string value = expression(3);
    switch (random_.below(8)) {
      case 0:
        return pick({"a", "b", "c", "own[1]"}) + pick({" = ", " += ", " -= ", " *= ", " ^= "}) + value + ";";
      case 1: return "print(" + pick({"b++", "--c", "b >>= 3", "c /= 10u"}) + ");";
      case 2: return "{ auto x = " + value + "; x -= 1; print(x); }";
      case 3: return "if (" + value + pick({" < ", " >= "}) + expression(1) + ") print(1); else print(0);";
      case 4: return "print(" + pick({"swap", "fetch_sub", "fetch_xor"}) + "(w, " + value + "));";
      case 5: return "print(compare_exchange(w, seen, " + value + "));";
      default: return "print(" + value + ");";
    }
  }

  Random random_;
};

TEST(Native, RandomProgramsWithCsTypesComputeWhatCppDoes) {
  constexpr int count = 60;
  std::vector<std::string> programs;
  std::string source = cpp_start;
  std::string calls;
  for (int seed = 1; seed <= count; ++seed) {
    source +=
        fmt::format("namespace p{} {{\n{}}}\n", seed, programs.emplace_back(TypedWriter(seed).program()));
    calls += fmt::format("p{}::loop(); puts(\"\");\n", seed);
  }
  std::istringstream lines(native::build_and_run(source + "int main() {\n" + calls + "}\n"));
  for (const std::string& program : programs) {
    std::string wanted;
    ASSERT_TRUE(std::getline(lines, wanted));
    std::string printed;
    for (const Word value : SoloRun(compiled(print_any + program, {})).printed)
      printed += fmt::format("{} ", value);
    ASSERT_EQ(printed, wanted) << program;
  }
}

}  // namespace
}  // namespace spinlab
