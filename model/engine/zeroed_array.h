#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace spinlab {

struct Unmap {
  std::size_t bytes = 0;
  void operator()(void* pages) const;
};

std::unique_ptr<void, Unmap> map_zeroes(std::size_t bytes);

// A large, sparsely used table. Unlike a vector, it costs no time or memory for pages that stay untouched.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivial_v<T>);

 public:
  explicit ZeroedArray(std::size_t size) : pages_(map_zeroes((size + 1) * sizeof(T))) {}

  T& operator[](std::size_t index) const { return static_cast<T*>(pages_.get())[index]; }

 private:
  std::unique_ptr<void, Unmap> pages_;
};

}  // namespace spinlab
