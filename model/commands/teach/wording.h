#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "coherence/coherence_observer.h"
#include "coherence/protocol.h"
#include "simulation/run_spec.h"

// The names of things in a lesson. Text between `backticks` is code.
namespace spinlab::teach {

// The CPUs on which this run's threads can be, in order.
std::vector<CpuId> cpus_in_use(const RunSpec& spec);

// What a lesson calls the CPUs, threads, words and locks of one run.
class Names {
 public:
  explicit Names(const RunSpec& spec);

  // If each thread has a CPU to itself, a story need not tell the two apart.
  [[nodiscard]] bool threads_are_cpus() const { return threads_are_cpus_; }
  [[nodiscard]] CoreId core_of(CpuId cpu) const { return spec_.machine->cpus[cpu].core; }
  [[nodiscard]] CpuId cpu_in(CoreId core) const;
  [[nodiscard]] LineState after(LineState state, CacheEvent event) const {
    return protocol_.in_cache(state, event).next;
  }
  [[nodiscard]] Op op_at(int pc) const { return spec_.program->code[pc].op; }

  [[nodiscard]] std::string cpu(CpuId id) const;
  [[nodiscard]] std::string core(CoreId id) const { return cpu(cpu_in(id)); }
  [[nodiscard]] std::string thread(ThreadId id) const;
  [[nodiscard]] std::string bare_word(int address) const;
  [[nodiscard]] std::string word(int address) const { return "`" + bare_word(address) + "`"; }
  [[nodiscard]] std::string line(LineId id) const;
  // " of the line of `word`", or nothing in a program that has only one line.
  [[nodiscard]] std::string of_line(LineId id) const {
    return spec_.program->line_count() > 1 ? " of " + line(id) : "";
  }
  [[nodiscard]] std::string that_line(LineId id) const {
    return spec_.program->line_count() > 1 ? line(id) : "the line";
  }
  [[nodiscard]] std::string lock(LockId id) const;

 private:
  const RunSpec& spec_;
  std::vector<CpuId> cpus_;
  bool threads_are_cpus_;
  Protocol protocol_;
};

// The states of the machine's protocol, in the order in which their letters spell its name.
std::vector<LineState> states_of(const Machine& machine);

const char* name_of(RequestKind kind);
const char* name_of(Message::Kind kind);
const char* access_name(Op op);

// "1 request", "3 requests", "2 copies".
std::string counted(std::int64_t count, std::string_view noun);
// "45 ns", "1.24 µs".
std::string spell_duration(Picoseconds time);
// Every digit before the point: "549,463".
std::string spell_whole(std::int64_t value);

}  // namespace spinlab::teach
