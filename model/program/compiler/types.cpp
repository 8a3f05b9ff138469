#include "program/compiler/types.h"

#include <algorithm>
#include <limits>
#include <map>

#include "program/compiler/value.h"

namespace spinlab::language {
namespace {

using Rules = Type::Rules;

const std::map<std::string_view, Type>& one_word_types() {
  static const std::map<std::string_view, Type> types{
      {"auto", auto_type},
      {"bool", bool_type},
      {"int", int_type},
      {"int8_t", {8, true, Rules::c}},
      {"uint8_t", {8, false, Rules::c}},
      {"int16_t", {16, true, Rules::c}},
      {"uint16_t", {16, false, Rules::c}},
      {"int32_t", int32_type},
      {"uint32_t", uint32_type},
      {"int64_t", int64_type},
      {"uint64_t", uint64_type},
      {"size_t", uint64_type},
      {"ssize_t", int64_type},
      {"intptr_t", int64_type},
      {"uintptr_t", uint64_type},
      // Its sign differs between Arm and x86, so it must be stated.
      {"char", {8, true, Rules::c}},
      {"short", {16, true, Rules::c}},
      {"long", int64_type},
      {"signed", int_type},
      {"unsigned", uint32_type},
  };
  return types;
}

Type promoted(Type type) {
  return type.bits < 32 ? Type{32, true, type.rules} : type;
}

Rules rules_of_both(Type a, Type b) {
  if (a.is_c() || b.is_c()) return Rules::c;
  return a.rules == b.rules ? a.rules : Rules::own;
}

}  // namespace

Word Type::lowest() const {
  if (!is_c() || bits == 64) return std::numeric_limits<Word>::min();
  return is_signed ? -(Word{1} << (bits - 1)) : 0;
}

Word Type::highest() const {
  if (!is_c() || bits == 64) return std::numeric_limits<Word>::max();
  return (Word{1} << (is_signed ? bits - 1 : bits)) - 1;
}

bool is_type_word(std::string_view word) {
  return one_word_types().contains(word);
}

std::optional<Type> type_named(std::span<const std::string_view> words) {
  const auto count = [&](std::string_view word) { return std::ranges::count(words, word); };
  if (words.size() == 1 && words[0] != "char") return one_word_types().at(words[0]);
  const auto signs = count("signed") + count("unsigned");
  const auto sizes = count("char") + count("short") + (count("long") > 0 ? 1 : 0);
  const auto known = signs + count("char") + count("short") + count("long") + count("int");
  if (known != std::ssize(words) || signs > 1 || sizes > 1 || count("long") > 2 ||
      count("int") + count("char") > 1 || count("char") > signs)
    return std::nullopt;
  Type type = count("unsigned") > 0 ? uint32_type : int_type;
  for (const std::string_view size : {"char", "short", "long"}) {
    if (count(size) > 0) type = {one_word_types().at(size).bits, type.is_signed, Rules::c};
  }
  return type;
}

Type common_type(Type a, Type b) {
  a = promoted(a);
  b = promoted(b);
  Type common = a.bits > b.bits || (a.bits == b.bits && !a.is_signed) ? a : b;
  common.rules = rules_of_both(a, b);
  // C leaves the overflow of an int undefined, so an `int` may as well keep its 64 bits.
  if (common == int32_type && (a.rules == Rules::own || b.rules == Rules::own)) return int_type;
  return common;
}

Type result_type(Op op, Type left, Type right) {
  if (is_comparison(op)) {
    const Rules rules = rules_of_both(left, right);
    return rules == Rules::c ? bool_type : Type{32, true, rules};
  }
  if (op != Op::shift_left && op != Op::shift_right) return common_type(left, right);
  Type shifted = promoted(left);
  if (left.rules == Rules::literal) shifted.rules = right.rules;
  return shifted;
}

Type choice_type(Type first, Type second) {
  return first == second ? first : common_type(first, second);
}

}  // namespace spinlab::language
