#pragma once

// Included ahead of every file. It has what the libc++ of Debian 12's Emscripten lacks of C++20:
// std::string's <=>, and those algorithms of std::ranges that the model uses.
#include <algorithm>
#include <compare>
#include <functional>
#include <string>

#if _LIBCPP_VERSION < 15000
namespace std {
inline strong_ordering operator<=>(const string& a, const string& b) {
  return a.compare(b) <=> 0;
}
}  // namespace std

#define SPINLAB_PLAIN(name)                                             \
  template <class Range, class... Arguments>                            \
  constexpr auto name(Range&& range, Arguments&&... arguments) {        \
    return std::name(std::begin(range), std::end(range), arguments...); \
  }
#define SPINLAB_TESTING(name)                                                                 \
  template <class Range, class Test, class Key = std::identity>                               \
  constexpr auto name(Range&& range, Test test, Key key = {}) {                               \
    return std::name(std::begin(range), std::end(range),                                      \
                     [&](auto&& item) { return std::invoke(test, std::invoke(key, item)); }); \
  }
#define SPINLAB_MATCHING(name)                                                             \
  template <class Range, class Value, class Key = std::identity>                           \
  constexpr auto name(Range&& range, const Value& value, Key key = {}) {                   \
    return ranges::name##_if(range, [&](const auto& item) { return item == value; }, key); \
  }
#define SPINLAB_ORDERING(name)                                                               \
  template <class Range, class Less = std::less<>, class Key = std::identity>                \
  constexpr auto name(Range&& range, Less is_less = {}, Key key = {}) {                      \
    return std::name(std::begin(range), std::end(range), [&](const auto& a, const auto& b) { \
      return is_less(std::invoke(key, a), std::invoke(key, b));                              \
    });                                                                                      \
  }

namespace std::ranges {
SPINLAB_PLAIN(binary_search)
SPINLAB_PLAIN(copy)
SPINLAB_PLAIN(fill)
SPINLAB_PLAIN(move)
SPINLAB_PLAIN(replace)
SPINLAB_PLAIN(replace_if)
SPINLAB_PLAIN(reverse)
SPINLAB_PLAIN(transform)
SPINLAB_TESTING(all_of)
SPINLAB_TESTING(any_of)
SPINLAB_TESTING(none_of)
SPINLAB_TESTING(count_if)
SPINLAB_TESTING(find_if)
SPINLAB_TESTING(stable_partition)
SPINLAB_MATCHING(count)
SPINLAB_MATCHING(find)
SPINLAB_ORDERING(sort)
SPINLAB_ORDERING(stable_sort)
SPINLAB_ORDERING(min_element)
SPINLAB_ORDERING(max_element)

template <class Range, class Value, class Less = std::less<>, class Key = std::identity>
constexpr auto lower_bound(Range&& range, const Value& value, Less is_less = {}, Key key = {}) {
  return std::partition_point(std::begin(range), std::end(range),
                              [&](const auto& item) { return is_less(std::invoke(key, item), value); });
}

template <class Range, class Same = std::equal_to<>, class Key = std::identity>
constexpr bool equal(const Range& one, const Range& other, Same is_same = {}, Key key = {}, Key = {}) {
  return std::equal(
      std::begin(one), std::end(one), std::begin(other), std::end(other),
      [&](const auto& a, const auto& b) { return is_same(std::invoke(key, a), std::invoke(key, b)); });
}

template <class Range, class Iterator>
constexpr auto rotate(Range&& range, Iterator middle) {
  return std::rotate(std::begin(range), middle, std::end(range));
}
}  // namespace std::ranges
#endif
