// The data that the page's scripts read. Times are nanoseconds; a CPU is its row in the panel.
#include <algorithm>

#include "commands/teach/lesson_page.h"
#include "engine/transformed.h"
#include "experiment/metric_names.h"
#include "output/page/json.h"
#include "settings/units.h"

namespace spinlab::teach {
namespace {

template <class Id>
int index_of(const std::vector<Id>& ids, Id id) {
  const auto found = std::ranges::find(ids, id);
  return found == ids.end() ? none : static_cast<int>(found - ids.begin());
}

// A frame is arrays, not objects, as there are thousands. panel.js names the fields.
Json frame_json(const Frame& frame, const Panel& panel, const std::vector<CountInfo>& counts) {
  const auto absent_json = [](const AbsentThread& one) { return Json::array({one.thread, one.remark}); };
  return Json::array({
      transformed(frame.cpus,
                  [](const CpuView& cpu) {
                    const SourceLine line = cpu.line.value_or(SourceLine{none, none});
                    std::string copies;
                    for (const LineState state : cpu.copies) copies += letter_of(state);
                    return Json::array(
                        {cpu.thread, static_cast<int>(cpu.role), line.source, line.line, copies});
                  }),
      transformed(frame.values,
                  [](Word value) { return std::to_string(value); }),  // a script's numbers have 53 bits
      transformed(frame.home,
                  [&](const HomeEntry& entry) {
                    return Json::array({index_of(panel.cpus, entry.cpu), index_of(panel.lines, entry.line),
                                        name_of(entry.kind), entry.served});
                  }),
      transformed(frame.preempted, absent_json),
      transformed(frame.sleeping, absent_json),
      transformed(counts, [&](const CountInfo& count) { return frame.counts.*count.member; }),
      transformed(
          frame.remarks,
          [&](const Remark& remark) { return Json::array({index_of(panel.cpus, remark.cpu), remark.text}); }),
  });
}

Json message_json(const Message& message, const Panel& panel, const Names& names) {
  const auto row_of = [&](CoreId core) {
    if (core == none) return none;
    return index_of(panel.cpus,
                    names.core_of(message.requester) == core ? message.requester : names.cpu_in(core));
  };
  return Json::array({name_of(message.kind), row_of(message.from), row_of(message.to), in_ns(message.departs),
                      in_ns(message.arrives)});
}

Json panel_json(const Panel& panel, const std::vector<CountInfo>& counts) {
  const Names names(panel.spec);
  Json json;
  json["name"] = panel.name;
  json["failure"] = panel.verdict.reason;
  json["cpus"] = transformed(panel.cpus, [&](CpuId cpu) { return names.cpu(cpu); });
  json["threadsAreCpus"] = names.threads_are_cpus();
  for (ThreadId thread = 0; thread < std::ssize(panel.spec.pinned_to); ++thread)
    json["threadNames"].push_back(names.thread(thread));
  json["states"] = transformed(states_of(*panel.spec.machine),
                               [](LineState state) { return std::string(state_name(state)); });
  json["lineCount"] = panel.lines.size();
  json["words"] =
      transformed(panel.words, [](const ShownWord& word) { return Json::array({word.name, word.column}); });
  json["sources"] = transformed(panel.spec.program->sources, [](const SourceText& source) {
    return Json{{"name", source.name}, {"lines", source.lines}};
  });
  json["frames"] =
      transformed(panel.frames, [&](const Frame& frame) { return frame_json(frame, panel, counts); });
  json["messages"] = transformed(panel.messages,
                                 [&](const Message& message) { return message_json(message, panel, names); });
  json["spans"] = transformed(panel.spans, [](const std::vector<Span>& row) {
    return transformed(row, [](const Span& span) {
      return Json::array({in_ns(span.begins), static_cast<int>(span.role), span.thread});
    });
  });
  return json;
}

Json chapter_json(const Chapter& chapter) {
  Json json{{"title", chapter.title},   {"text", chapter.text}, {"found", chapter.found},
            {"begins", chapter.begins}, {"step", chapter.step}, {"ends", chapter.ends}};
  json["panel"] = chapter.panel ? static_cast<int>(*chapter.panel) : none;
  return json;
}

Json variant_json(const Variant& variant) {
  const SteppedRuns& runs = variant.runs;
  const std::vector<CountInfo> counts = counts_shown(runs);
  Json json;
  json["cpus"] = variant.cpus;
  json["showsCaches"] = runs.detail == Detail::caches;
  json["times"] = transformed(runs.times, in_ns);
  json["gaps"] =
      transformed(runs.gaps, [](const Gap& gap) { return Json::array({in_ns(gap.from), in_ns(gap.until)}); });
  json["counts"] = transformed(
      counts, [](const CountInfo& count) { return Json{{"name", count.name}, {"noun", count.noun}}; });
  json["chapters"] = transformed(variant.chapters, chapter_json);
  json["panels"] = transformed(runs.panels, [&](const Panel& panel) { return panel_json(panel, counts); });
  return json;
}

Json curve_json(const Curve& curve) {
  const CurvePlan& plan = curve.plan;
  Json json{{"title", plan.title},
            {"text", curve.text},
            {"range", curve.range},
            {"method", curve.experiment.title()},
            {"source", plan.published.source},
            {"at", curve.at}};
  // A time of 0 has no unit.
  const bool are_times = std::ranges::any_of(curve.xs, [](const PointParam& x) { return !as_real(x.text); });
  json["x"] = {{"label", curve.x_label}, {"unit", are_times ? "ns" : ""}};
  json["y"] = {{"label", plan.metric.label}, {"unit", curve.is_time() ? "ns" : ""}};
  json["xs"] = transformed(curve.xs, [](const PointParam& x) { return parse_real(x.literal); });
  json["comparison"] = curve.comparison();
  const auto point_json = [&](const Summary& point) {
    const auto figure = [&](const std::string& suffix) {
      return metric_named(point, metric_info(plan.metric.value).name + suffix);
    };
    return Json{{"y", figure("")},
                {"error", figure("_ci95")},
                {"low", figure("_low")},
                {"high", figure("_high")},
                {"note", note_on(point)}};
  };
  json["series"] = transformed(curve.series, [&](const Curve::Series& series) {
    return Json{{"name", series.name},
                {"points", transformed(series.points, point_json)},
                {"published", series.published}};
  });
  return json;
}

}  // namespace

std::string lesson_json(const Lesson& lesson) {
  Json data;
  data["caveat"] = lesson.caveat;
  data["first"] = lesson.first_variant;
  data["variants"] = transformed(lesson.variants, variant_json);
  data["curve"] = lesson.curve && lesson.curve->has_run ? curve_json(*lesson.curve) : Json();
  for (const RoleInfo& role : roles)
    data["roles"].push_back({{"name", role.name}, {"caption", role.caption}});
  return json_text(data);
}

}  // namespace spinlab::teach
