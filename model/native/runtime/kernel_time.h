#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include <algorithm>
#include <vector>

#include "native/runtime/switches.h"
#include "native/runtime/system_calls.h"

namespace spinlab::native {

// Spends a given time in the kernel, in a system call or a page fault. Each thread has its own.
class KernelTime {
 public:
  // The kernel's work is to zero one page many times, for a read of /dev/zero. The two calls that a holder
  // makes to count its preemptions are part of the time.
  void system_call(Word time, Switches& switches) {
    const Costs& costs = calibrated_costs();
    if (switches.is_holding()) time -= 2 * costs.counting_ps;
    switches.before_system_call();
    if (time >= 0) read_zeroes(costs.file, static_cast<Word>(static_cast<double>(time) * costs.bytes_per_ps));
    switches.after_system_call();
  }

  // If the real fault takes less than `time`, a system call takes the rest.
  void page_fault(Word time, Switches& switches) {
    if (next_page_ == end_) map_fresh_pages();
    const Word began = time > 0 ? wall_ns() : 0;
    // A read maps the kernel's shared page of zeroes, so it uses no memory.
    [[maybe_unused]] const char byte = *static_cast<volatile char*>(next_page_);
    next_page_ += stride_;
    if (const Word left = time > 0 ? time - 1000 * (wall_ns() - began) : 0; left > 0)
      system_call(left, switches);
  }

 private:
  static constexpr Word page_bytes = 4096;
  static constexpr int most_pages = 1024;  // IOV_MAX

  struct Costs {
    int file;
    double bytes_per_ps;
    Word counting_ps;
  };

  void read_zeroes(int file, Word bytes) {
    if (pages_.empty()) {
      page_.resize(page_bytes);
      pages_.assign(most_pages, {page_.data(), page_bytes});
    }
    do {
      const Word part = std::min<Word>(bytes, most_pages * page_bytes);
      const auto count = static_cast<int>(std::max<Word>((part + page_bytes - 1) / page_bytes, 1));
      pages_[count - 1].iov_len = part - (count - 1) * page_bytes;
      [[maybe_unused]] const auto result = readv(file, pages_.data(), count);
      pages_[count - 1].iov_len = page_bytes;
      bytes -= part;
    } while (bytes > 0);
  }

  const Costs& calibrated_costs() {
    static const Costs costs = [this] {
      constexpr int trials = 15;
      constexpr Word bytes = 64 * page_bytes;
      const int file = open("/dev/zero", O_RDONLY);
      const Word reading_ps = 1000 * median_ns(trials, [&] { read_zeroes(file, bytes); });
      return Costs{file, bytes / static_cast<double>(reading_ps), 1000 * median_ns(trials, own_preemptions)};
    }();
    return costs;
  }

  void map_fresh_pages() {
    constexpr std::size_t bytes = std::size_t{1} << 26;
    if (end_ != nullptr) munmap(end_ - bytes, bytes);
    next_page_ = static_cast<char*>(mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0));
    end_ = next_page_ + bytes;
    stride_ = sysconf(_SC_PAGESIZE);
#if defined(__linux__)
    madvise(next_page_, bytes, MADV_NOHUGEPAGE);
#endif
  }

  std::vector<char> page_;
  std::vector<iovec> pages_;
  char* next_page_ = nullptr;
  char* end_ = nullptr;
  Word stride_ = 0;
};

}  // namespace spinlab::native
