#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "experiment/loading/grid.h"
#include "experiment/loading/key_effects.h"
#include "experiment/loading/likely_mistakes.h"
#include "experiment/point.h"

namespace spinlab {

// What a point has for a key, whether or not the experiment gave it.
struct Setting {
  std::string key;
  std::string text;  // empty if it has nothing
  bool is_default = false;
};

struct BuiltPoint {
  Point point;                    // with its axes as params
  std::vector<Setting> settings;  // the same keys for every point
  double gigahertz = 0;
  std::vector<LikelyMistake> mistakes;
  std::string ruled_out;  // if a `require` failed, the whole error; the point is then unsupported
};

// Turns a grid's layers into runs. It remembers the last few machines and programs, since neighbouring points
// share them. One thread at a time may use it.
class PointBuilder {
 public:
  PointBuilder(const Grid& grid, Origin origin) : grid_(grid), origin_(origin) {}

  // `changes` are plain or dotted keys, which apply last. It adds the point to any `effects`. Throws
  // InputError.
  BuiltPoint build(std::size_t index, const std::vector<Node::Entry>& changes = {},
                   KeyEffects* effects = nullptr);
  [[nodiscard]] Part part(std::size_t index, PartKind kind);  // with the point's dotted keys applied

  // The definitions of the user's own locks that the points built so far name in their code, by those names.
  [[nodiscard]] const std::vector<Node::Entry>& own_lock_kinds() const { return own_lock_kinds_; }

 private:
  struct OrderedMachine;
  struct ReadKernel;
  struct CompiledProgram;
  class Draft;

  const PartSource& lock_kind(const std::string& name, const Place& place);

  const Grid& grid_;
  Origin origin_;
  std::map<std::string, std::shared_ptr<const OrderedMachine>> machines_;
  std::map<std::string, std::shared_ptr<const ReadKernel>> kernels_;
  std::map<std::string, std::shared_ptr<const CompiledProgram>> programs_;
  std::map<std::string, PartSource> lock_kinds_;
  std::vector<Node::Entry> own_lock_kinds_;
};

}  // namespace spinlab
