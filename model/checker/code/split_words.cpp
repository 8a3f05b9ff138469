#include "checker/code/split_words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "checker/code/footprint.h"

namespace spinlab::checker {
namespace {

// For each byte of a word, the widths of the accesses that cover it. Widths are powers of two, so they are
// bits.
using ByteWidths = std::array<unsigned, word_bytes>;

std::vector<ByteWidths> widths_of_accesses(const Program& program, int threads) {
  std::vector<ByteWidths> widths(program.memory.size());
  unsigned anywhere = 0;
  for (int thread = 0; thread < threads; ++thread) {
    const std::vector<Addresses> addresses = addresses_named(program, thread);
    for (std::size_t pc = 0; pc < addresses.size(); ++pc) {
      const Instruction& i = program.code[pc];
      const int width = i.op == Op::futex_wake ? std::min<int>(i.width, 4) : i.width;
      const Addresses& named = addresses[pc];
      if (named.is_unknown) anywhere |= width;
      for (Word at = named.first; at <= named.last; at += named.stride) {
        if (at < 0 || at / word_bytes >= std::ssize(widths) || at % width != 0) continue;
        for (int byte = 0; byte < width; ++byte) widths[at / word_bytes][at % word_bytes + byte] |= width;
      }
    }
  }
  for (ByteWidths& word : widths) {
    for (unsigned& byte : word) byte |= anywhere;
  }
  return widths;
}

}  // namespace

void split_words(Program& program, int threads) {
  const std::vector<ByteWidths> all_widths = widths_of_accesses(program, threads);
  for (const NamedWord& word : std::exchange(program.words, {})) {
    const ByteWidths& widths = all_widths[word.address / word_bytes];
    const bool is_mixed = std::ranges::any_of(widths, [](unsigned byte) { return std::popcount(byte) > 1; });
    if (is_mixed || widths == ByteWidths{}) {
      program.words.push_back(word);
      continue;
    }
    for (int offset = 0; offset < word_bytes; ++offset) {
      const auto width = static_cast<int>(widths[offset]);
      if (width != 0 && offset % width == 0)
        program.words.push_back({word.name, word.address + offset, width});
    }
  }
}

}  // namespace spinlab::checker
