#include "lesson/filming.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "lesson/moment_finder.h"

namespace spinlab::teach {
namespace {

constexpr std::size_t most_remarks_at_once = 2;
constexpr std::size_t most_words_of_a_line = 4;

struct LineUse {
  std::int64_t misses = 0;
  std::set<int> addresses;
};

void choose_lines(Panel& panel, const Cast& cast, const std::map<LineId, LineUse>& uses) {
  for (const auto& [line, use] : uses) panel.lines.push_back(line);
  const auto rank = [&](LineId line) { return std::pair(-uses.at(line).misses, line); };
  std::sort(panel.lines.begin(), panel.lines.end(), [&](LineId a, LineId b) { return rank(a) < rank(b); });
  panel.lines.resize(std::min<std::size_t>(panel.lines.size(), most_lines_shown));
  std::sort(panel.lines.begin(), panel.lines.end());
  for (int column = 0; column < std::ssize(panel.lines); ++column) {
    std::set<int> addresses = uses.at(panel.lines[column]).addresses;
    if (addresses.empty()) addresses.insert(panel.lines[column] * line_bytes);
    for (const int address : addresses) {
      panel.words.push_back({cast.bare_word(address), address, column});
    }
  }
}

Role role_of(const Scene& scene, CpuId id, Detail detail) {
  const Scene::Cpu& cpu = scene.cpu(id);
  if (cpu.thread == none) return cpu.activity == Activity::idle ? Role::idle : Role::kernel;
  const Scene::Thread& thread = scene.thread(cpu.thread);
  const bool stalled = detail == Detail::caches && cpu.stalled;
  if (cpu.activity == Activity::kernel && thread.held.empty()) return Role::kernel;
  if (thread.awaited != none) return detail == Detail::caches && cpu.asleep ? Role::asleep : Role::waiting;
  if (!thread.held.empty()) return stalled ? Role::holder_stalled : Role::holding;
  if (detail == Detail::caches && cpu.asleep) return Role::asleep;
  return stalled ? Role::stalled : Role::working;
}

// The weightiest, still in the order in which they happened.
std::vector<Remark> edited(std::vector<Remark> remarks) {
  while (remarks.size() > most_remarks_at_once) {
    const auto lightest =
        std::min_element(remarks.rbegin(), remarks.rend(),
                         [](const Remark& a, const Remark& b) { return a.weight < b.weight; });
    remarks.erase(std::next(lightest).base());
  }
  return remarks;
}

class Camera {
 public:
  Camera(Panel& panel, const Take& take, const std::vector<Picoseconds>& times)
      : panel_(panel),
        take_(take),
        times_(times),
        cast_(panel.spec),
        scene_(panel.spec),
        narrator_(cast_, scene_, take.detail) {
    panel.spans.resize(panel.cpus.size());
  }

  bool see(const Event& event) {
    if (event.time > take_.until) return false;
    if (event.time != now_) close_instant(event.time);
    if (event.time < take_.from) {
      scene_.apply(event);
      scene_.reset_counts();
    } else {
      std::optional<Remark> remark = narrator_.describe(event);
      if (remark && (remark->weight != Remark::Weight::repeated || is_featured(remark->cpu)))
        remarks_.push_back(std::move(*remark));
      scene_.apply(event);
    }
    const auto* message = std::get_if<Sent>(&event.what);
    if (message != nullptr && take_.detail == Detail::caches && message->arrives >= take_.from)
      panel_.messages.push_back(*message);
    return true;
  }

  // Everything at the present time has been seen, and nothing more happens until `next`.
  void close_instant(Picoseconds next) {
    if (next > take_.from) extend_spans();
    while (panel_.frames.size() < times_.size() && times_[panel_.frames.size()] < next) {
      panel_.frames.push_back(frame_at(times_[panel_.frames.size()]));
    }
    now_ = next;
  }

 private:
  // Whether a chapter could be about this CPU at this instant.
  [[nodiscard]] bool is_featured(CpuId cpu) const {
    return std::any_of(panel_.moments.begin(), panel_.moments.end(),
                       [&](const std::optional<Moment>& moment) {
                         return moment && moment->time == now_ && moment->cpu == cpu;
                       });
  }

  void extend_spans() {
    for (std::size_t row = 0; row < panel_.cpus.size(); ++row) {
      const CpuId cpu = panel_.cpus[row];
      const Span span{std::max(now_, take_.from), role_of(scene_, cpu, take_.detail), scene_.cpu(cpu).thread};
      std::vector<Span>& spans = panel_.spans[row];
      if (spans.empty() || spans.back().role != span.role || spans.back().thread != span.thread)
        spans.push_back(span);
    }
  }

  [[nodiscard]] CpuView view_of(CpuId cpu) const {
    CpuView view{scene_.cpu(cpu).thread, role_of(scene_, cpu, take_.detail)};
    if (view.thread != none && scene_.thread(view.thread).pc != none &&
        scene_.cpu(cpu).activity != Activity::kernel) {
      view.line = panel_.spec.program->origin[scene_.thread(view.thread).pc];
    }
    for (const LineId line : panel_.lines) view.copies += letter_of(scene_.copy(cast_.core_of(cpu), line));
    return view;
  }

  Frame frame_at(Picoseconds time) {
    Frame frame{.counts = scene_.counts(), .remarks = edited(std::exchange(remarks_, {}))};
    for (const CpuId cpu : panel_.cpus) frame.cpus.push_back(view_of(cpu));
    for (const ShownWord& word : panel_.words) frame.values.push_back(scene_.word(word.address));
    for (const LineId line : panel_.lines) {
      const Scene::Home& home = scene_.home(line);
      if (home.free_at > time) frame.home.push_back({home.latest, true});
      for (const Request& request : home.queue) frame.home.push_back({request, false});
    }
    for (ThreadId id = 0; id < std::ssize(scene_.threads()); ++id) {
      if (scene_.thread(id).preempted) frame.preempted.push_back({id, !scene_.thread(id).held.empty()});
    }
    return frame;
  }

  Panel& panel_;
  const Take& take_;
  const std::vector<Picoseconds>& times_;
  Cast cast_;
  Scene scene_;
  Narrator narrator_;
  Picoseconds now_ = 0;
  std::vector<Remark> remarks_;
};

}  // namespace

const char* name_of(Role role) {
  return std::array{"idle", "kernel", "working", "stalled", "waiting", "asleep", "holding", "holder-stalled"}
      [static_cast<int>(role)];
}

const char* caption_of(Role role) {
  return std::array{
      "idle",           "in the kernel", "working",        "waits for a line",
      "wants the lock", "dozes in WFE",  "holds the lock", "holder is stalled"}[static_cast<int>(role)];
}

void scout(Panel& panel, const Take& take) {
  const Cast cast(panel.spec);
  Scene scene(panel.spec);
  MomentFinder finder(cast, scene);
  std::map<LineId, LineUse> uses;
  replay(panel.spec, [&](const Event& event) {
    if (event.time > take.until) return false;
    if (event.time >= take.from) {
      finder.notice(event);
      if (const auto* miss = std::get_if<Missed>(&event.what)) ++uses[miss->line].misses;
      if (const auto* step = std::get_if<Step>(&event.what); step != nullptr && step->address != none) {
        std::set<int>& addresses = uses[line_of(step->address)].addresses;
        if (addresses.size() < most_words_of_a_line) addresses.insert(step->address & -word_bytes);
      }
    }
    scene.apply(event);
    return true;
  });
  panel.cpus = cpus_in_use(panel.spec);
  panel.moments = finder.finish(take.until);
  panel.moments.front() = Moment{take.from, take.from, take.from};
  panel.moments.back() = Moment{take.from, take.until, take.until};
  if (take.detail == Detail::caches) choose_lines(panel, cast, uses);
}

void film(Panel& panel, const Take& take, const std::vector<Picoseconds>& times) {
  Camera camera(panel, take, times);
  replay(panel.spec, [&](const Event& event) { return camera.see(event); });
  camera.close_instant(never);
}

}  // namespace spinlab::teach
