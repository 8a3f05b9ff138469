#include <type_traits>

#include "commands/check/check_report.h"
#include "engine/transformed.h"
#include "output/page/blocks.h"
#include "output/page/page.h"

namespace spinlab {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  if constexpr (std::is_enum_v<Value>) return value ? Json(name_of(*value)) : Json();
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json json_of_change(const checker::OrderChange& change) {
  return {{"file", change.file},
          {"line", change.line},
          {"column", change.column},
          {"before", change.before},
          {"after", change.after}};
}

Json json_of_order(const checker::RelaxedOrder& order) {
  Json json = json_of_change(order);
  json["reached"] = order.was_reached;
  json["weakest"] = order.is_weakest;
  json["prevents"] = or_null(order.prevents);
  json["needed_by"] = or_null(order.needed_by);
  return json;
}

Json json_of(const checker::Report& report) {
  Json trace = Json::array();
  for (const checker::Step& step : report.trace) {
    const SourceText& source = report.sources[step.line.source];
    trace.push_back({{"step", trace.size() + 1},
                     {"thread", step.thread},
                     {"file", source.file},
                     {"line", source.first_line + step.line.line},
                     {"source", source.lines[step.line.line]},
                     {"action", step.action},
                     {"text", step.text},
                     {"word", or_null(step.word)},
                     {"order", or_null(step.order)},
                     {"read", or_null(step.read)},
                     {"written", or_null(step.written)},
                     {"saw", or_null(step.saw)},
                     {"stale", step.is_stale},
                     {"overwritten_by", or_null(step.overwritten_by)},
                     {"repeats", step.repeats},
                     {"endless", step.is_endless},
                     {"too_weak", step.is_too_weak}});
  }
  Json sizes = Json::array();
  for (const auto& [size, verdict, states, build] : report.sizes) {
    sizes.push_back({{"threads", size.threads},
                     {"rounds", size.rounds},
                     {"verdict", name_of(verdict)},
                     {"states", states},
                     {"build", build}});
  }
  Json lines = Json::array();
  for (const auto& [file, line, text] : report.lines)
    lines.push_back({{"file", file}, {"line", line}, {"text", text}});
  return {{"format", 1},
          {"verdict", name_of(report.verdict)},
          {"violation", or_null(report.violation)},
          {"states", report.states},
          {"trace", trace},
          {"explanation", report.explanation},
          {"lock", report.lock},
          {"memory", name_of(report.memory)},
          {"sizes", sizes},
          {"notes", report.notes},
          {"mend", or_null(report.mend)},
          {"fixes", transformed(report.fixes, json_of_change)},
          {"lines", lines}};
}

}  // namespace

std::string check_json(const checker::Report& report, const RelaxedOrders& orders) {
  Json json = json_of(report);
  if (orders) json["orders"] = transformed(*orders, json_of_order);
  return json_text(json, 2) + "\n";
}

std::string check_page_data(const std::vector<CheckSection>& sections) {
  Json list = Json::array();
  for (const CheckSection& section : sections) {
    Json json = json_of(section.report);
    json["heading"] = section.heading;
    json["text"] = section.text;
    json["headline"] = check_headline(section.report);
    Printout advice;
    json["advice"] = blocks_for_page(add_advice(advice, section.report, section.orders).blocks);
    json["sources"] = Json::array();
    for (const SourceText& source : section.report.sources)
      json["sources"].push_back(
          {{"file", source.file}, {"first_line", source.first_line}, {"lines", source.lines}});
    list.push_back(std::move(json));
  }
  return json_text({{"sections", list}});
}

std::string check_page(const std::string& title, const std::vector<CheckSection>& sections) {
  return render_page({.title = title,
                      .styles = {"commands/check/check.css"},
                      .scripts = {"commands/check/check.js"},
                      .data = check_page_data(sections)});
}

}  // namespace spinlab
