#include "checker/string_table.h"

#include <algorithm>
#include <functional>

namespace spinlab::checker {

std::pair<int, bool> StringTable::add(std::string_view text) {
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].number >= 0; at = (at + 1) & mask) {
    if (slots_[at].hash == hash && (*this)[slots_[at].number] == text) return {slots_[at].number, false};
  }
  // A block never moves, so the views that were handed out stay good.
  if (blocks_.empty() || blocks_.back().size() + text.size() > blocks_.back().capacity()) {
    const auto room = static_cast<std::size_t>(std::clamp<std::int64_t>(bytes_, 4096, 1 << 20));
    blocks_.emplace_back().reserve(std::max(room, text.size()));
  }
  blocks_.back() += text;
  slots_[at] = {hash, size()};
  entries_.push_back(
      {static_cast<std::uint32_t>(blocks_.size() - 1), static_cast<std::uint32_t>(blocks_.back().size())});
  bytes_ += static_cast<std::int64_t>(text.size() + sizeof(Entry) + 2 * sizeof(Slot));
  if (entries_.size() * 4 > slots_.size() * 3) grow();
  return {size() - 1, true};
}

std::string_view StringTable::operator[](int number) const {
  const Entry entry = entries_[number];
  const bool follows = number > 0 && entries_[number - 1].block == entry.block;
  const std::uint32_t start = follows ? entries_[number - 1].end : 0;
  return std::string_view(blocks_[entry.block]).substr(start, entry.end - start);
}

void StringTable::grow() {
  std::vector<Slot> larger(slots_.size() * 2);
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.number < 0) continue;
    std::size_t at = slot.hash & mask;
    while (larger[at].number >= 0) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace spinlab::checker
