#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace spinlab {

// A vector of what `make`, a function or a member, gives for each item. C++20 has no std::ranges::to.
template <class Range, class Make>
auto transformed(const Range& range, const Make& make) {
  std::vector<std::decay_t<decltype(std::invoke(make, *std::begin(range)))>> result;
  result.reserve(std::size(range));
  for (const auto& item : range) result.push_back(std::invoke(make, item));
  return result;
}

}  // namespace spinlab
