#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <set>
#include <thread>

#include "commands/probe/compare_and_swap.h"
#include "commands/probe/measure.h"
#include "native/runtime/host.h"
#include "native/runtime/timing.h"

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
    return native::middle_of(times);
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
  const bool lse_ = native::has_lse();
  const Clock::time_point deadline_ = Clock::now() + patience;
  std::atomic<bool> over_ = false;
};

double handoff_ns(Ball& ball, int a, int b) {
  Rally rally(ball);
  const auto answerer = std::async(std::launch::async, [&] {
    native::pin_to({b});
    rally.answer();
  });
  auto server = std::async(std::launch::async, [&] {
    native::pin_to({a});
    return rally.serve();
  });
  answerer.wait();
  return server.get();
}

// 0 if the host does not say.
int count_sockets(const std::vector<int>& cpus) {
  std::set<int> sockets;
  for (const int cpu : cpus) sockets.insert(native::socket_of(cpu));
  return *sockets.begin() < 0 ? 0 : static_cast<int>(sockets.size());
}

// A virtual CPU can move to another core at any time, and then one figure is precise but not true.
void measure_again(Handoffs& result, Ball& ball) {
  constexpr int rounds = 7;
  constexpr auto between_rounds = std::chrono::milliseconds(100);
  const std::size_t count = result.cpus.size();
  const std::size_t pairs = std::min<std::size_t>(count - 1, 8);
  const auto partner = [&](std::size_t pair) { return 1 + pair * (count - 1) / pairs; };
  std::vector<std::vector<double>> times(pairs);
  for (int round = 0; round < rounds; ++round) {
    std::this_thread::sleep_for(between_rounds);
    double sum = 0;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      times[pair].push_back(handoff_ns(ball, result.cpus[partner(pair)], result.cpus[0]));
      if (times[pair].back() == 0) return;
      sum += times[pair].back();
    }
    result.rounds.push_back(sum / static_cast<double>(pairs));
  }
  for (std::size_t pair = 0; pair < pairs && result.pinned; ++pair)
    result.ns[partner(pair)] = result.ns[partner(pair) * count] = native::middle_of(times[pair]);
}

}  // namespace

Handoffs measure_handoffs(const std::function<void(double)>& progress) {
  Handoffs result;
  result.cpus = native::allowed_cpus();
  result.pinned = std::async(std::launch::async, native::pin_to, result.cpus).get();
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
    progress(i * (i + 1.0) / (count * (count - 1.0)));
  }
  if (count > 1) measure_again(result, ball);
  return result;
}

}  // namespace spinlab::probe
