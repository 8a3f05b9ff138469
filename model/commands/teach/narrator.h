#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>

#include "commands/teach/run_state.h"
#include "commands/teach/scope.h"
#include "commands/teach/wording.h"

namespace spinlab::teach {

// A sentence that says what has just happened, and why.
struct Remark {
  // What is only `repeated` is not worth a step of its own.
  enum class Weight { repeated, minor, ordinary, major };

  Weight weight = Weight::ordinary;
  CpuId cpu = none;  // whom it is about
  std::string text;
};

// Turns events into sentences. It describes mechanisms, and so works for any lock.
class Narrator {
 public:
  // `run` must be as it was just before each event that is passed to describe().
  Narrator(const Names& names, const RunState& run, Detail detail);

  std::optional<Remark> describe(const Event& event);

 private:
  using Said = std::optional<Remark>;

  template <class... Values>
  static Remark say(Remark::Weight weight, CpuId cpu, fmt::format_string<Values...> text,
                    Values&&... values) {
    return {weight, cpu, fmt::format(text, std::forward<Values>(values)...)};
  }

  // narrate_caches.cpp
  [[nodiscard]] Said on_caches(const auto& /*other*/) const { return {}; }
  Said on_caches(const Step& step);
  [[nodiscard]] Said on_caches(const Buffered& store) const;
  [[nodiscard]] Said on_caches(const Issued& request) const;
  [[nodiscard]] Said on_caches(const Queued& request) const;
  [[nodiscard]] Said on_caches(const Served& turn) const;
  [[nodiscard]] Said on_caches(const Delivered& message) const;
  [[nodiscard]] Said on_caches(const CopyChanged& change) const;
  [[nodiscard]] std::string effect_of(const Step& step) const;
  [[nodiscard]] std::string plan_for(const Served& turn) const;
  [[nodiscard]] Remark on_answer(const Step& step) const;
  [[nodiscard]] Remark on_hit(const Step& step) const;
  [[nodiscard]] Remark on_failed_exclusive(const Step& step) const;
  [[nodiscard]] Remark on_delay(const Step& step) const;

  // narrator.cpp
  [[nodiscard]] Said on_threads(const auto& /*other*/) const { return {}; }
  [[nodiscard]] Said on_threads(const LockChanged& change) const;
  [[nodiscard]] Said on_threads(const Trapped& trap) const;
  [[nodiscard]] Said on_threads(const SwitchedIn& change) const;
  [[nodiscard]] Said on_threads(const SwitchedOut& change) const;

  const Names& names_;
  const RunState& run_;
  Detail detail_;
  Picoseconds now_ = 0;
  std::vector<int> quiet_steps_;  // of each thread, since it last missed or took a lock
};

}  // namespace spinlab::teach
