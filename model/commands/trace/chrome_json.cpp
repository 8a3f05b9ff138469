#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "commands/trace/marks.h"
#include "output/page/json.h"
#include "program/source_lines.h"

namespace spinlab {
namespace {

std::string microseconds(Nanoseconds time) {
  return fmt::format("{}.{:03}", time / 1000, time % 1000);
}

// Writes events, each followed by a comma. A track is named just before its first.
class EventWriter {
 public:
  EventWriter(const Program& program, Nanoseconds end) : program_(program), end_(end) {}

  std::string events_of(const Mark& mark) {
    const std::string named =
        fmt::format(R"("cat":"{}","name":{})", mark.caption.category, json_text(mark.caption.name));
    const auto event = [&](char phase, TrackId track, Nanoseconds time, const std::string& more) {
      return introduce(track) + fmt::format("{{\"ph\":\"{}\",{},\"ts\":{},{},{}}},\n", phase, place_of(track),
                                            microseconds(time), more, named);
    };
    if (mark.arrow_from != none) {
      const std::string id = fmt::format(R"("id":{})", ++arrows_);
      const std::string start = event('s', {TrackId::Group::cpu, mark.arrow_from}, mark.other_end, id);
      return start + event('f', mark.track, mark.time, id + R"(,"bp":"e")");
    }
    if (mark.depth == Mark::innermost) return event('i', mark.track, mark.time, R"("s":"t")");
    return event('X', mark.track, mark.time,
                 R"("dur":)" + microseconds(std::min(mark.other_end, end_) - mark.time));
  }

 private:
  // Viewers take a group for a process and a track for a thread. They give ids of 0 a meaning of their own,
  // and may merge threads that share an id.
  static std::string place_of(TrackId track) {
    const int group = static_cast<int>(track.group) + 1;
    return fmt::format(R"("pid":{},"tid":{})", group, 10 * (std::int64_t{track.number} + 1) + group);
  }

  [[nodiscard]] std::string name_of(TrackId track) const {
    switch (track.group) {
      case TrackId::Group::lock: return "lock " + lock_name(program_, track.number);
      case TrackId::Group::cpu: return fmt::format("CPU {}", track.number);
      case TrackId::Group::thread: return fmt::format("thread {}", track.number);
      case TrackId::Group::line: break;
    }
    return "line of " + word_name(program_, track.number * line_bytes);
  }

  std::string introduce(TrackId track) {
    if (!tracks_.insert(track).second) return "";
    const int group = static_cast<int>(track.group);
    const auto metadata = [&](const char* name, const char* key, const std::string& value) {
      return fmt::format("{{\"ph\":\"M\",{},\"name\":\"{}\",\"args\":{{\"{}\":{}}}}},\n", place_of(track),
                         name, key, value);
    };
    std::string events;
    if (groups_.insert(group).second) {
      constexpr std::array group_names{"Locks", "CPUs", "Threads off their CPUs", "Cache lines"};
      events += metadata("process_name", "name", json_text(group_names.at(group)));
      events += metadata("process_sort_index", "sort_index", std::to_string(group));
    }
    return events + metadata("thread_name", "name", json_text(name_of(track))) +
           metadata("thread_sort_index", "sort_index", std::to_string(track.number));
  }

  const Program& program_;
  Nanoseconds end_;
  std::set<int> groups_;
  std::set<TrackId> tracks_;
  std::int64_t arrows_ = 0;
};

std::string opening(const std::string& title, const Trace& trace) {
  const Json about{{"generator", "spinlab"},
                   {"title", title},
                   {"from_ns", trace.from / nanosecond},
                   {"to_ns", trace.to / nanosecond},
                   {"cut", trace.cut}};
  return R"({"displayTimeUnit":"ns","otherData":)" + json_text(about) + ",\"traceEvents\":[\n";
}

}  // namespace

void write_chrome_json(const std::vector<Mark>& marks, const Program& program, const TraceOptions& options,
                       Trace& trace) {
  const std::string closing = "\n]}\n";
  // An earlier end only ever shortens the text, so what fits in this rehearsal fits afterwards.
  EventWriter rehearsal(program, trace.to / nanosecond);
  std::size_t bytes = opening(options.title, trace).size() + closing.size();
  for (const Mark& mark : marks) {
    bytes += rehearsal.events_of(mark).size();
    if (bytes <= options.most_bytes) continue;
    trace.to = std::clamp(mark.time * nanosecond, trace.from, trace.to);
    trace.cut = true;
    break;
  }

  EventWriter writer(program, trace.to / nanosecond);
  trace.json = opening(options.title, trace);
  trace.json.reserve(bytes);
  for (const Mark& mark : marks) {
    if (mark.time < trace.to / nanosecond) trace.json += writer.events_of(mark);
  }
  trace.json.erase(trace.json.find_last_not_of(",\n") + 1);
  trace.json += closing;
}

}  // namespace spinlab
