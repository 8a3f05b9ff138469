#pragma once

#include <bit>
#include <vector>

#include "program/shared_memory.h"
#include "simulation/instruction_costs.h"

namespace spinlab {

// A store that its thread has passed, but that no other thread can see yet.
struct BufferedStore {
  Word value = 0;
  int pc = 0;
  int address = 0;
  LockId releases = none;  // if it is the first write of that lock's release
  std::uint8_t width = 0;
  bool is_store_release = false;  // Arm's STLR
};

// The contents of one CPU's store buffer, oldest first.
class StoreQueue {
 public:
  // What the buffer means for a later load.
  struct Bypass {
    int must_leave = 0;                     // how many stores have to be written before it
    const BufferedStore* source = nullptr;  // the store that forwards its value, if any
  };

  void set_capacity(int capacity) {
    capacity_ = capacity;
    ring_.resize(std::bit_ceil(static_cast<unsigned>(capacity)));
    mask_ = ring_.size() - 1;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == capacity_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const BufferedStore& front() const { return at(0); }

  void push(const BufferedStore& store) { ring_[(head_ + size_++) & mask_] = store; }
  void pop() {
    ++head_;
    --size_;
  }

  [[nodiscard]] bool has_release_of(LockId lock) const {
    for (int n = 0; n < size_; ++n) {
      if (at(n).releases == lock) return true;
    }
    return false;
  }

  // A store forwards only if it has all of the load's bytes. With just some, the load waits for it.
  [[nodiscard]] Bypass bypass(int address, int width, StoreWait rule) const {
    const BufferedStore* source = nullptr;
    for (int n = size_ - 1; n >= 0; --n) {
      const BufferedStore& store = at(n);
      if (rule == StoreWait::after_releases && store.is_store_release) return {.must_leave = n + 1};
      if (source != nullptr || store.address >= address + width || address >= store.address + store.width)
        continue;
      if (store.width < width) return {.must_leave = n + 1};
      source = &store;
    }
    return {.source = source};
  }

  static Word forward(const BufferedStore& source, int address, int width) {
    return SharedMemory::truncate(source.value >> 8 * (address - source.address), width);
  }

 private:
  [[nodiscard]] const BufferedStore& at(int n) const { return ring_[(head_ + n) & mask_]; }

  int size_ = 0;
  int capacity_ = 0;
  unsigned head_ = 0;
  unsigned mask_ = 0;
  std::vector<BufferedStore> ring_;
};

}  // namespace spinlab
