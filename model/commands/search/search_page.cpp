#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/run/run_page.h"
#include "commands/search/search_formats.h"
#include "engine/transformed.h"
#include "output/page/blocks.h"
#include "output/page/setting.h"
#include "output/point_json.h"

namespace spinlab {
namespace {

using SearchAim = SearchRequest::Aim;

std::string all_of_tests(const std::vector<MetricTest>& tests) {
  const auto as_code = [](const MetricTest& test) { return "`" + test.text + "`"; };
  return fmt::format("{}", fmt::join(transformed(tests, as_code), " and "));
}

std::string question_in_words(const SearchRequest& request) {
  const std::vector<std::string> keys = transformed(request.keys, [](const VariedKey& varied) {
    return "`" + varied.key + "` over " + varied.range.text();
  });
  std::string aim;
  switch (request.aim) {
    case SearchAim::maximize: aim = "the most `" + request.goals[0].metric + "`"; break;
    case SearchAim::minimize: aim = "the least `" + request.goals[0].metric + "`"; break;
    case SearchAim::match: aim = "a match to " + all_of_tests(request.goals); break;
    case SearchAim::until: aim = "the least value at which " + all_of_tests(request.goals); break;
  }
  return fmt::format("Searched {}, for {}{}.", fmt::join(keys, " and "), aim,
                     request.requirements.empty() ? "" : ", with " + all_of_tests(request.requirements));
}

// The goal's figure at each setting and point that was tried. The first round's seeds are the same for all.
Json tries_of(const SearchReport& report, const Trials& trials) {
  const MetricTest& goal = trials.request().goals[0];
  const std::optional<Trial>& found = report.result().found;
  Json tries = Json::array();
  for (const auto& [trial, index] : trials.used()) {
    const Summary& point = trial->points.at(index);
    if (trial->round != 0 || !trials.applies(goal, index)) continue;
    Json& one = tries.emplace_back(Json{{"point", label_of(trials.shape().point(index).params)},
                                        {"label", label_of(trials, trial->setting)},
                                        {"figure", json_of_figure(goal.value_at(point))},
                                        {"why_not", trials.shortfall(*trial, {index}).why},
                                        {"is_found", found && found->setting == trial->setting}});
    one["setting"] = json_of_params(report.params_of(trial->setting));
  }
  return tries;
}

}  // namespace

// The sentences and the tables are the terminal's own, so the two cannot disagree.
void SearchReport::write_page(const Sink& out) const {
  const SearchRequest& request = trials_.request();
  const Printout printed = printout();
  std::vector<std::string> findings = printed.blocks.back().texts;
  findings.insert(findings.begin() + 1, question_in_words(request));
  const MetricTest& goal = request.goals[0];
  Json search{{"findings", findings},
              {"metric", goal.metric},
              {"unit", metric_unit(goal.metric) == MetricUnit::nanoseconds ? "ns" : ""},
              {"target", goal.sign.empty() ? Json() : Json(goal.figure)},
              {"tries", tries_of(*this, trials_)},
              {"blocks", blocks_for_page(std::span(printed.blocks).first(printed.blocks.size() - 1))}};
  for (const VariedKey& varied : request.keys)
    search["keys"].push_back({{"key", varied.key}, {"is_time", varied.values.back().ends_with('s')}});

  Json data = result_.found ? run_page_data(results()) : Json::object();
  data["search"] = search;
  data["setting"] = setting_for_page(experiment_.value_or(trials_.shape()));
  for (const VariedKey& varied : request.keys) {
    if (!result_.found) data["setting"]["values"].erase(varied.key);
  }
  Page page = result_.found ? run_page() : Page{.styles = {"output/page/pages.css"}, .charts = true};
  const std::string title = trials_.plain_title();
  page.title = "Search" + (title.empty() ? "" : ": " + title);
  page.preface = "commands/search/search.html";
  page.scripts.emplace_back("commands/search/search.js");
  page.data = json_text(data);
  out(render_page(page));
}

}  // namespace spinlab
