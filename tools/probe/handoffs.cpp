#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

#include "probe/host.h"
#include "probe/measure.h"

namespace spinlab::probe {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int samples = 15;
constexpr int round_trips = 200;  // in a sample: few enough that most samples see no interrupt
constexpr auto patience = std::chrono::seconds(5);
constexpr int tries_between_looks = 4096;

// Every pair uses this one word, so that all are measured against one home. Apple's lines are 128 bytes.
struct alignas(128) Ball {
  std::uint64_t word = 0;
};

class Rally {
 public:
  explicit Rally(Ball& ball) : ball_(ball) { ball.word = 0; }

  // The median sample, or 0 if the two threads never got to run together.
  double serve() {
    std::vector<double> times;
    for (bool playing = hit(0); playing && times.size() < samples;) {
      const auto start = Clock::now();
      for (int trip = 0; playing && trip < round_trips; ++trip) playing = hit(0);
      const std::chrono::duration<double, std::nano> time = Clock::now() - start;
      if (playing) times.push_back(time.count() / (2 * round_trips));
    }
    over_ = true;
    std::ranges::sort(times);
    return times.empty() ? 0 : times[times.size() / 2];
  }

  void answer() {
    while (hit(1)) {
    }
  }

 private:
  bool hit(std::uint64_t turn) {
    do {
      for (int i = 0; i < tries_between_looks; ++i) {
        if (compare_and_swap(ball_.word, turn, 1 - turn, lse_)) return true;
      }
    } while (!over_ && Clock::now() < deadline_);
    return false;
  }

  Ball& ball_;
  const bool lse_ = has_lse();
  const Clock::time_point deadline_ = Clock::now() + patience;
  std::atomic<bool> over_ = false;
};

double handoff_ns(Ball& ball, int a, int b) {
  Rally rally(ball);
  const auto answerer = std::async(std::launch::async, [&] {
    pin_to(b);
    rally.answer();
  });
  auto server = std::async(std::launch::async, [&] {
    pin_to(a);
    return rally.serve();
  });
  answerer.wait();
  return server.get();
}

}  // namespace

Handoffs measure_handoffs(const std::function<void(int)>& progress) {
  Handoffs result{.cpus = allowed_cpus()};
  result.pinned = std::async(std::launch::async, pin_to, result.cpus.front()).get();
  result.sockets = count_sockets(result.cpus);
  const int count = static_cast<int>(result.cpus.size());
  result.ns.resize(static_cast<std::size_t>(count) * count);
  Ball ball;
  double ns = 0;
  for (int i = 1; i < count; ++i) {
    for (int j = 0; j < i; ++j) {
      if (result.pinned || ns == 0) ns = handoff_ns(ball, result.cpus[i], result.cpus[j]);
      result.ns[i * count + j] = result.ns[j * count + i] = ns;
    }
    progress(i * (i + 1) / 2);
  }
  return result;
}

}  // namespace spinlab::probe
