#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "program/bytecode.h"

namespace spinlab::language {

// An integer type. Every value is held in 64 bits, so a type says only where it wraps and how it compares.
struct Type {
  enum class Rules : std::uint8_t {
    c,  // one of C's types, such as uint32_t: its values are always within its range
    // The other two compute in 64 signed bits. Their `bits` and sign count only beside one of C's types.
    literal,  // a number with no suffix, or a parameter
    own,      // `int`, and whatever has no stated type
  };

  std::uint8_t bits = 32;  // 1 for bool
  bool is_signed = true;
  Rules rules = Rules::own;

  bool operator==(const Type&) const = default;

  [[nodiscard]] bool is_c() const { return rules == Rules::c; }
  [[nodiscard]] Type as_c() const { return {bits, is_signed, Rules::c}; }
  [[nodiscard]] int bytes() const { return (bits + 7) / 8; }
  // Of the values that a register of this type can hold.
  [[nodiscard]] Word lowest() const;
  [[nodiscard]] Word highest() const;
};

inline constexpr Type int_type{};
inline constexpr Type word_type{64};
inline constexpr Type auto_type{0};  // until it is deduced
inline constexpr Type literal_type{32, true, Type::Rules::literal};
inline constexpr Type bool_type{1, false, Type::Rules::c};
inline constexpr Type int32_type{32, true, Type::Rules::c};
inline constexpr Type uint32_type{32, false, Type::Rules::c};
inline constexpr Type int64_type{64, true, Type::Rules::c};
inline constexpr Type uint64_type{64, false, Type::Rules::c};

// Whether this is one of the words of which a type's name is made, such as `unsigned` or `size_t`.
bool is_type_word(std::string_view word);
// The type that they name together; nothing for `short long`. `long` has 64 bits, as on Linux.
std::optional<Type> type_named(std::span<const std::string_view> words);

// Of u8(), u16() or u32() of a word.
inline Type part_type(int bytes) {
  return {static_cast<std::uint8_t>(8 * bytes), false};
}

// C's usual arithmetic conversions.
Type common_type(Type a, Type b);
// Of `left op right`.
Type result_type(Op op, Type left, Type right);
// Of `condition ? first : second`.
Type choice_type(Type first, Type second);

}  // namespace spinlab::language
