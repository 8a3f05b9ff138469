#include "engine/zeroed_array.h"

#include <sys/mman.h>

#include <new>

namespace spinlab {

void Unmap::operator()(void* pages) const {
  munmap(pages, bytes);
}

std::unique_ptr<void, Unmap> map_zeroes(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // Scattered entries would each miss in the host's TLB. Past this size, staying sparse matters more.
  constexpr std::size_t most_in_huge_pages = 64 << 20;
  if (bytes <= most_in_huge_pages) madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return {pages, Unmap{bytes}};
}

}  // namespace spinlab
