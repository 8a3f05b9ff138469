#include "program/compiler/address_map.h"

#include <utility>

#include "program/compiler/program_limits.h"

namespace spinlab::language {
namespace {

constexpr int words_per_line = line_bytes / word_bytes;

std::string subscript(std::optional<int> count, int index) {
  return count ? "[" + std::to_string(index) + "]" : "";
}

}  // namespace

SharedWords AddressMap::add(Shape shape) {
  const int elements = shape.elements.value_or(1);
  const auto first_line = static_cast<int>(memory_.size() / words_per_line);
  const Word end_line = first_line + Word{shape.copies.value_or(1)} * elements;
  if (end_line > most_shared_lines) {
    errors_.fail("the program needs more than " + std::to_string(most_shared_lines) + " shared cache lines");
  }
  memory_.resize(end_line * words_per_line);
  regions_.push_back({first_line * line_bytes, word_bytes});
  return {shape, regions_.back().address, elements * line_bytes, line_bytes,
          static_cast<int>(regions_.size()) - 1};
}

SharedWords AddressMap::add_beside(Shape shape, const SharedWords& host) {
  const int elements = shape.elements.value_or(1);
  const int host_lines = host.stride == word_bytes ? 1 : host.shape.elements.value_or(1);
  const bool is_packed = host_lines == 1;
  if (!is_packed && elements != host_lines) {
    errors_.fail("what goes beside an array of " + std::to_string(host_lines) +
                 " must be an array of the same size");
  }
  Region& region = regions_[host.region];
  const int address = region.address + region.bytes_used;
  region.bytes_used += (is_packed ? elements : 1) * word_bytes;
  if (region.bytes_used > line_bytes) {
    errors_.fail("there is no room: a cache line holds " + std::to_string(words_per_line) + " words");
  }
  return {shape, address, host.copy_stride, is_packed ? word_bytes : host.stride, host.region};
}

void AddressMap::fill(const SharedWords& words, const std::string& owner, const std::string& name,
                      Word initial) {
  if (words.shape.elements == 0) return;
  for (int copy = 0; copy < words.shape.copies.value_or(1); ++copy) {
    std::string variable = owner + subscript(words.shape.copies, copy);
    variable += (owner.empty() ? "" : ".") + name;
    for (int element = 0; element < words.shape.elements.value_or(1); ++element) {
      const int address = words.address + copy * words.copy_stride + element * words.stride;
      memory_[address / word_bytes] = initial;
      names_.push_back({variable + subscript(words.shape.elements, element), address});
    }
  }
}

void AddressMap::finish(Program& program) {
  // Line 0 exists even if nothing is shared.
  if (memory_.empty()) memory_.resize(words_per_line);
  std::sort(names_.begin(), names_.end(),
            [](const NamedWord& a, const NamedWord& b) { return a.address < b.address; });
  program.memory = std::move(memory_);
  program.words = std::move(names_);
}

}  // namespace spinlab::language
