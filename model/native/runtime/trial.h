#pragma once

#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <string>

#include "native/runtime/host.h"
#include "native/runtime/thread.h"

namespace spinlab::native {

// Words that start with one value: `count` of them, from number `first`, `step` apart.
struct Fill {
  Word first, count, step, value;
};

// One translated program.
struct Code {
  void (*timed)(Thread&);
  void (*checking)(Thread&);
  int lines, locks, own_words;
  std::vector<Fill> shared, own;
};

// One way to run a point. The first that suits the host is used.
struct Version {
  bool arm;
  const Code* code;
  const char* refusal;  // why it cannot run here, or null
};

struct Benchmark {
  const char* label;
  const char* digest;
  int threads;
  bool pinned;
  std::vector<int> cpus;  // each thread's if they are pinned, and otherwise those that all may use
  Word warmup_ns, window_ns, iterations, patience_ns;
  int repeats;
  bool is_checked;
  Bits seed;
  std::vector<Version> versions;
};

inline constexpr const char* csv_heading =
    "point,program,threads,cpus,repeat,ops,nanoseconds,ops_per_s,fairness,cpu_share,status,reason,arguments,"
    "placed_on,preemptions,holder_preemptions,sleeps";
inline constexpr int exit_broken = 3;

// A benchmark counts CPUs from 0 among those that this process may use. If there are too few, they are
// shared.
inline std::vector<int> host_cpus_for(const Benchmark& benchmark) {
  const std::vector<int> host = allowed_cpus();
  const std::set<int> wanted(benchmark.cpus.begin(), benchmark.cpus.end());
  std::vector<int> cpus;
  for (const int cpu : benchmark.cpus) {
    const bool all_exist = *wanted.rbegin() < static_cast<int>(host.size());
    cpus.push_back(host[all_exist ? cpu : std::distance(wanted.begin(), wanted.find(cpu)) % host.size()]);
  }
  return cpus;
}

// One run of a benchmark, in a process of its own, so that threads which never end need not be joined.
// Repeat 0 checks the lock, and the others time it.
class Trial {
 public:
  Trial(const Benchmark& benchmark, int repeat, const char* arguments)
      : benchmark_(benchmark),
        repeat_(repeat),
        arguments_(arguments),
        cpus_(host_cpus_for(benchmark)),
        parallel_(std::min<int>(benchmark.threads, std::set<int>(cpus_.begin(), cpus_.end()).size())),
        threads_(benchmark.threads) {
    const std::vector<int> host = allowed_cpus();
    for (const int cpu : cpus_)
      placed_on_ += (placed_on_.empty() ? "" : " ") +
                    std::to_string(std::find(host.begin(), host.end(), cpu) - host.begin());
  }

  [[noreturn]] void run(const Code& code, double turns_per_ps) {
    set_stage(code, turns_per_ps);
    start_threads(code);
    if (benchmark_.iterations > 0) {
      run_to_the_end();
    } else {
      run_for_the_window();
    }
    if (repeat_ == 0) check_ending();
    if (repeat_ > 0) print("ok", "");
    _exit(0);
  }

  void print(const char* status, const char* reason) const {
    double ops = 0;
    double squares = 0;
    for (const Word count : counts_) {
      ops += static_cast<double>(count);
      squares += static_cast<double>(count) * static_cast<double>(count);
    }
    const auto ratio = [](double part, double whole) { return whole > 0 ? part / whole : 0; };
    const auto ns = static_cast<double>(elapsed_ns_);
    std::printf("%s,%s,%d,%d,%d,%.0f,%.0f,%.0f,%.4f,%.3f,%s,%s,%s,[%s],%s\n", benchmark_.label,
                benchmark_.digest, benchmark_.threads, parallel_, repeat_, ops, ns, ratio(ops * 1e9, ns),
                ratio(ops * ops, benchmark_.threads * squares),
                std::min(1.0, ratio(static_cast<double>(cpu_ns_), ns * parallel_)), status, reason,
                arguments_, placed_on_.c_str(), switch_cells().c_str());
    std::fflush(stdout);
  }

  [[noreturn]] void fail(const char* status, const char* reason) {
    failing_.lock();  // only the first failure is printed
    print(status, reason);
    _exit(exit_broken);
  }

 private:
  struct SwitchTotals {
    Word preemptions = 0, holder_preemptions = 0, sleeps = 0;
  };

  // Since `before`.
  SwitchTotals switches(const SwitchTotals& before) const {
    SwitchTotals totals{preemptions_of_other_threads() - before.preemptions, -before.holder_preemptions,
                        -before.sleeps};
    for (const Thread& thread : threads_) {
      totals.holder_preemptions += thread.switch_counts.holder_preemptions;
      totals.sleeps += thread.switch_counts.sleeps;
    }
    return totals;
  }

  std::string switch_cells() const {
    return std::to_string(switches_.preemptions) + "," +
           (sees_holder_preemptions() ? std::to_string(switches_.holder_preemptions) : "") + "," +
           std::to_string(switches_.sleeps);
  }

  template <class Set>
  static void fill(const std::vector<Fill>& fills, const Set& set) {
    for (const Fill& words : fills) {
      for (Word i = 0; i < words.count; ++i) set(words.first + i * words.step, words.value);
    }
  }

  static void* zeroed_pages(std::size_t bytes) {
    constexpr std::size_t page = 4096;
    bytes = (bytes / page + 1) * page;
    return std::memset(std::aligned_alloc(page, bytes), 0, bytes);
  }

  void set_stage(const Code& code, double turns_per_ps) {
    stage_.memory.start = static_cast<char*>(zeroed_pages(std::size_t{line_spacing} * code.lines));
    fill(code.shared, [&](Word index, Word value) { *stage_.memory.u64(8 * index) = value; });
    stage_.iterations = benchmark_.iterations;
    stage_.turns_per_ps = turns_per_ps;
    stage_.guarded.resize(code.locks);
    stage_.fail = [this](const char* status, const char* reason) { fail(status, reason); };
    const std::vector<int> host = allowed_cpus();
    stage_.cpu_ids.resize(host.back() + 1);
    stage_.node_ids.resize(host.back() + 1);
    const std::vector<int> nodes = ranks_of_packages(host, socket_of);
    for (std::size_t i = 0; i < host.size(); ++i) {
      stage_.cpu_ids[host[i]] = static_cast<int>(i);
      stage_.node_ids[host[i]] = nodes[i];
    }
  }

  void start_threads(const Code& code) {
    for (int id = 0; id < benchmark_.threads; ++id) {
      Thread& thread = threads_[id];
      thread.stage = &stage_;
      thread.id = id;
      thread.seed = (((benchmark_.seed * 1021 + repeat_) * 1'048'573 + id + 1) * 0x9e3779b97f4a7c15) | 1;
      if (code.own_words > 0) thread.own = static_cast<Word*>(zeroed_pages(sizeof(Word) * code.own_words));
      fill(code.own, [&](Word index, Word value) { thread.own[index] = value; });
      handles_.emplace_back([this, &code, &thread] {
        pin_to(benchmark_.pinned ? std::vector<int>{cpus_[thread.id]} : cpus_);
        ++ready_;
        while (!stage_.go) std::this_thread::yield();
        (repeat_ == 0 ? code.checking : code.timed)(thread);
        thread.finished_ns = wall_ns();
      });
    }
    while (ready_ < benchmark_.threads) nap();
    stage_.started_ns = wall_ns();
  }

  void run_to_the_end() {
    const Word cpu_before = nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
    const SwitchTotals switches_before = switches({0, 0, 0});
    stage_.go = true;
    await([&] { return all([](const Thread& thread) { return thread.finished_ns != 0; }); });
    cpu_ns_ = nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_before;
    switches_ = switches(switches_before);
    for (const Thread& thread : threads_) {
      counts_.push_back(thread.operations);
      elapsed_ns_ = std::max(elapsed_ns_, thread.finished_ns - stage_.started_ns);
    }
  }

  // The threads know nothing of the window: this one sleeps, and reads their counts at either end.
  void run_for_the_window() {
    constexpr Word checking_ns = 300'000'000;
    stage_.go = true;
    sleep_for(1000 * (repeat_ == 0 ? 0 : benchmark_.warmup_ns));
    const Word cpu_before = cpu_time();
    const SwitchTotals switches_before = switches({0, 0, 0});
    const Word opened = wall_ns();
    const std::vector<Word> before = operations();
    sleep_for(1000 * (repeat_ == 0 ? checking_ns : benchmark_.window_ns));
    const std::vector<Word> after = operations();
    const Word closed = wall_ns();
    switches_ = switches(switches_before);
    const Word cpu_after = cpu_time();
    if (before == after || repeat_ == 0) await([&] { return operations() != after; });
    for (std::size_t i = 0; i < after.size(); ++i) counts_.push_back(after[i] - before[i]);
    elapsed_ns_ = closed - opened;
    cpu_ns_ = cpu_after - cpu_before;
  }

  // With no new arrivals, every waiter must get the lock. A thread may still wait elsewhere, as at a barrier.
  void check_ending() {
    stage_.stop = true;
    const auto has_finished = [](const Thread& thread) { return thread.finished_ns != 0; };
    for (int naps = 0; naps < 50 && !all(has_finished); ++naps) nap();
    await([&] { return all([](const Thread& thread) { return !thread.in_lock_code; }); });
    if (!all(has_finished)) return;
    Word lost = 0;
    for (const Thread& thread : threads_) lost += thread.writes;
    for (const Guarded& data : stage_.guarded) lost -= data.writes;
    if (lost != 0) fail("broken", "two holders: the data that the lock protects lost an update");
  }

  template <class Done>
  void await(const Done& done) {
    // A queue of threads that share CPUs can need a time slice for each of them.
    const Word patience = benchmark_.patience_ns + Word{100'000'000} * benchmark_.threads / parallel_;
    std::vector<Word> last;
    for (Word deadline = 0; !done(); nap()) {
      if (std::vector<Word> counts = operations(); counts != last) {
        last = std::move(counts);
        deadline = wall_ns() + patience;
      }
      if (wall_ns() > deadline)
        fail("broken",
             "hang: a thread waited for seconds while no operation finished (watchdog sets how long)");
    }
  }

  template <class Test>
  bool all(const Test& test) const {
    return std::all_of(threads_.begin(), threads_.end(), test);
  }

  static void nap() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

  std::vector<Word> operations() const {
    std::vector<Word> counts;
    counts.reserve(threads_.size());
    for (const Thread& thread : threads_) counts.push_back(thread.operations);
    return counts;
  }

  // Linux brings the process's clock up to date only at ticks, but a thread's whenever it is read.
  Word cpu_time() {
#if defined(__linux__)
    Word total = 0;
    for (std::thread& handle : handles_) {
      clockid_t clock{};
      if (pthread_getcpuclockid(handle.native_handle(), &clock) == 0) total += nanoseconds_on(clock);
    }
    return total;
#else
    return nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
#endif
  }

  Stage stage_;
  const Benchmark& benchmark_;
  int repeat_;
  const char* arguments_;
  std::vector<int> cpus_;
  int parallel_;  // how many of the threads can run at once
  std::vector<Thread> threads_;
  std::string placed_on_;  // cpus_, counted among those that the process may use
  std::vector<std::thread> handles_;
  std::atomic<int> ready_{0};
  std::mutex failing_;

  std::vector<Word> counts_;  // of each thread's operations in the window
  Word elapsed_ns_ = 0;
  Word cpu_ns_ = 0;
  SwitchTotals switches_;
};

}  // namespace spinlab::native
