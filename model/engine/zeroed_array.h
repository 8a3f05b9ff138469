#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace spinlab {

// A large, sparsely used table. Unlike a vector, it costs no time or memory for pages that stay untouched.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivial_v<T>);

 public:
  explicit ZeroedArray(std::size_t size) : items_(static_cast<T*>(std::calloc(size + 1, sizeof(T)))) {
    if (!items_) throw std::bad_alloc();
  }

  T& operator[](std::size_t index) { return items_.get()[index]; }
  const T& operator[](std::size_t index) const { return items_.get()[index]; }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };
  std::unique_ptr<T, Free> items_;
};

}  // namespace spinlab
