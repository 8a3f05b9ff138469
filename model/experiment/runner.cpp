#include "experiment/runner.h"

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>
#include <numeric>
#include <system_error>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

#include "simulation/simulate.h"

namespace spinlab {
namespace {

// Hands out replicas in order, so only the few points in progress are in memory.
class Runner {
 public:
  Runner(std::size_t count, const std::function<Point(std::size_t)>& point_at, const RunOptions& options,
         const std::function<void(Summary)>& on_point)
      : count_(count), point_at_(point_at), options_(options), on_point_(on_point) {}

  void run() {
    std::vector<std::thread> helpers;
    const int jobs = options_.jobs > 0 ? options_.jobs : usable_cpus();
    try {
      for (int job = 1; job < jobs; ++job) helpers.emplace_back([this] { work(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The host allows no more threads; those that started will do.
    }
    work();
    for (std::thread& helper : helpers) helper.join();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  struct OpenPoint {
    Point point;
    std::vector<RunResult> results;
    std::size_t started = 0;
    std::size_t finished = 0;
    bool decided = false;  // its other replicas need not run

    [[nodiscard]] bool all_started() const { return decided || started == results.size(); }
  };

  void work() {
    std::unique_lock lock(mutex_);
    try {
      while (const std::shared_ptr<OpenPoint> open = next_point()) {
        const std::size_t replica = open->started++;
        lock.unlock();
        open->results[replica] = run_replica(open->point, replica);
        lock.lock();
        finish_replica(*open, replica);
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!error_) error_ = std::current_exception();
    }
  }

  std::shared_ptr<OpenPoint> next_point() {
    if (error_) return nullptr;
    if (current_ && !current_->all_started()) return current_;
    if (next_ == count_) return nullptr;
    current_ = std::make_shared<OpenPoint>(OpenPoint{point_at_(next_++)});
    current_->results.resize(current_->point.replicas.size());
    return current_;
  }

  [[nodiscard]] RunResult run_replica(const Point& point, std::size_t replica) const {
    if (!point.unsupported.empty()) return {.status = RunStatus::unsupported, .reason = point.unsupported};
    RunSpec spec = point.spec(point.replicas[replica]);
    spec.fast_forward = options_.fast_forward;
    return simulate(spec);
  }

  void finish_replica(OpenPoint& open, std::size_t replica) {
    ++open.finished;
    if (is_final(open.results[replica].status)) open.decided = true;
    const bool is_last = open.all_started() && open.finished == open.started;
    const std::size_t skipped = is_last ? open.results.size() - open.finished : 0;
    points_done_ += static_cast<double>(1 + skipped) / static_cast<double>(open.results.size());
    if (is_last && !error_) on_point_(summarise(open.point, std::span(open.results).first(open.finished)));
    if (options_.on_progress) options_.on_progress(points_done_);
  }

  std::size_t count_;
  const std::function<Point(std::size_t)>& point_at_;
  const RunOptions& options_;
  const std::function<void(Summary)>& on_point_;

  std::mutex mutex_;
  std::size_t next_ = 0;
  std::shared_ptr<OpenPoint> current_;
  double points_done_ = 0;
  std::exception_ptr error_;
};

}  // namespace

// A batch system confines a job to its own CPUs, which hardware_concurrency may ignore.
int usable_cpus() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void run_points(const Experiment& experiment, const std::vector<std::size_t>& indices,
                const RunOptions& options, const std::function<void(Summary)>& on_point) {
  run_points(
      indices.size(), [&](std::size_t nth) { return experiment.point(indices[nth]); }, options, on_point);
}

void run_points(std::size_t count, const std::function<Point(std::size_t)>& point_at,
                const RunOptions& options, const std::function<void(Summary)>& on_point) {
  Runner(count, point_at, options, on_point).run();
}

std::vector<Summary> run_all(const Experiment& experiment, const RunOptions& options) {
  std::vector<std::size_t> indices(experiment.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<Summary> summaries(indices.size());
  run_points(experiment, indices, options, [&](Summary summary) {
    const std::size_t index = summary.index;
    summaries[index] = std::move(summary);
  });
  for (Summary& summary : summaries) {
    if (const auto baseline = experiment.baseline_of(summary.index))
      compare_with_baseline(summary, summaries[*baseline]);
  }
  return summaries;
}

}  // namespace spinlab
