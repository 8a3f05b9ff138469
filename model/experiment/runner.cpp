#include "experiment/runner.h"

#include <algorithm>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <numeric>
#include <system_error>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

#include "settings/units.h"
#include "simulation/simulate.h"

namespace spinlab {
namespace {

// Under `precision`. Replicas come in pairs, so that both starts have the same weight.
constexpr std::size_t first_batch = 4;
constexpr std::size_t later_batch = 2;

// Hands out replicas in order, so only the few points in progress are in memory.
class Runner {
 public:
  Runner(std::size_t count, const std::function<Point(std::size_t)>& point_at, const RunOptions& options,
         const std::function<void(Summary)>& on_point)
      : count_(count), point_at_(point_at), options_(options), on_point_(on_point) {}

  void run() {
    std::vector<std::thread> helpers;
    try {
      for (int more = options_.job_count() - 1; more > 0; --more) helpers.emplace_back([this] { work(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The host allows no more threads; those that started will do.
    }
    work();
    for (std::thread& helper : helpers) helper.join();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  // Under `precision` the verdict rests on the first `needed` replicas alone, which makes it the same for any
  // number of jobs. A job with nothing else to do runs ahead, and its result may go unused.
  struct OpenPoint {
    explicit OpenPoint(Point opened, double progress_so_far = 0)
        : point(std::move(opened)),
          results(point.replicas.size()),
          finished(results.size()),
          possible(results.size()),
          needed(point.precision > 0 ? std::min(first_batch, possible) : possible),
          progress(progress_so_far),
          step((1 - progress) / static_cast<double>(possible)) {}

    // Whether the replicas that have finished settle the point. It raises `needed` if they ask for more, and
    // sets `retry_window` if they ask for a longer one.
    bool is_settled() {
      while (std::all_of(finished.begin(), finished.begin() + needed, std::identity())) {
        const auto so_far = std::span(results).first(needed);
        retry_window = window_to_retry(point, so_far);
        if (retry_window > 0) return false;
        if (needed == possible || !needs_more_replicas(point, so_far)) return true;
        needed = std::min(needed + later_batch, possible);
      }
      return false;
    }

    Point point;
    std::vector<RunResult> results;
    std::vector<bool> finished;
    std::size_t possible;  // none after a replica that is_final
    std::size_t needed;
    std::size_t started = 0;
    double progress;
    double step;  // of progress, for each replica
    Picoseconds retry_window = 0;
    bool is_retry = false;
  };

  void work() {
    std::unique_lock lock(mutex_);
    try {
      while (const std::shared_ptr<OpenPoint> open = next_point()) {
        const std::size_t replica = open->started++;
        lock.unlock();
        open->results[replica] = run_replica(open->point, replica);
        lock.lock();
        finish_replica(open, replica);
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!error_) error_ = std::current_exception();
    }
  }

  std::shared_ptr<OpenPoint> next_point() {
    if (error_) return nullptr;
    for (const auto& open : open_) {
      if (open->started < open->needed) return open;
    }
    if (next_ < count_) return open_.emplace_back(std::make_shared<OpenPoint>(point_at_(next_++)));
    for (const auto& open : open_) {
      if (open->started < open->possible) return open;
    }
    return nullptr;
  }

  [[nodiscard]] RunResult run_replica(const Point& point, std::size_t replica) const {
    if (!point.unsupported.empty()) return {.status = RunStatus::unsupported, .reason = point.unsupported};
    RunSpec spec = point.spec(point.replicas[replica]);
    spec.fast_forward = options_.fast_forward;
    return simulate(spec);
  }

  static Summary summary_of(const OpenPoint& open) {
    Summary summary = summarise(open.point, std::span(open.results).first(open.needed));
    if (summary.status != RunStatus::ok && open.is_retry) {
      summary.details += "\nThe window had grown, so a replay needs --set duration=" +
                         format_time(open.point.shared.duration) + " too.";
    }
    return summary;
  }

  void finish_replica(const std::shared_ptr<OpenPoint>& open, std::size_t replica) {
    if (error_ || std::ranges::count(open_, open) == 0) return;
    open->finished[replica] = true;
    if (is_final(open->results[replica].status)) {
      open->possible = std::min(open->possible, replica + 1);
      open->needed = std::min(open->needed, open->possible);
    }
    const bool is_settled = open->is_settled();
    const double step = is_settled ? 1 - open->progress : open->retry_window > 0 ? 0 : open->step;
    open->progress += step;
    points_done_ += step;
    if (is_settled) {
      std::erase(open_, open);
      on_point_(summary_of(*open));
    } else if (open->retry_window > 0) {
      Point longer = open->point;
      longer.shared.duration = open->retry_window;
      const auto retry = std::make_shared<OpenPoint>(std::move(longer), open->progress);
      retry->is_retry = true;
      std::ranges::replace(open_, open, retry);
    }
    if (options_.on_progress) options_.on_progress(points_done_);
  }

  std::size_t count_;
  const std::function<Point(std::size_t)>& point_at_;
  const RunOptions& options_;
  const std::function<void(Summary)>& on_point_;

  std::mutex mutex_;
  std::size_t next_ = 0;
  std::vector<std::shared_ptr<OpenPoint>> open_;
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
