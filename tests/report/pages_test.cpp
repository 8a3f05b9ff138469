#include <gmock/gmock.h>

#include "commands/run/run_page.h"
#include "commands/run/thinning.h"
#include "commands/show/machine_page.h"
#include "commands/validate/comparison.h"
#include "experiment/input/bundle.h"
#include "experiment/runner.h"
#include "experiment/uncertain_keys.h"
#include "output/page/json.h"
#include "output/page/page.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string hostile = "</script><b>";

// As a browser reads it: up to the first closing tag.
Json data_of(const std::string& page) {
  const std::string opening = "id=\"page-data\">";
  const std::size_t start = page.find(opening) + opening.size();
  return Json::parse(page.substr(start, page.find("</script", start) - start));
}

std::string run_page_of(const std::string& keys, const Shard& shard = {}) {
  const Experiment experiment =
      Experiment::from_text("machine: toy\nreplicas: 2\nwarmup: 5us\nduration: 20us\n" + keys);
  SavedRuns saved = SavedRuns::temporary(heading_for(experiment, shard));
  run_points(experiment, points_of(shard, experiment.size()), {},
             [&](const Summary& point) { saved.add(point); });
  std::string page;
  write_run_page({experiment, saved, shard}, {}, [&](std::string_view text) { page += text; });
  return page;
}

TEST(Page, KeepsItsTitleAndDataAsText) {
  const std::string page = render_page({.title = hostile, .data = json_text({{"name", hostile + "<!--"}})});
  EXPECT_THAT(page, AllOf(HasSubstr("<h1>&lt;/script&gt;&lt;b&gt;</h1>"), Not(HasSubstr(hostile)),
                          Not(HasSubstr("<!--"))));
  EXPECT_EQ(data_of(page)["name"], hostile + "<!--");
}

TEST(Page, CarriesTheChartLibraryOnlyIfItHasCharts) {
  EXPECT_THAT(render_page({.charts = true}, "the library"),
              AllOf(HasSubstr("the library"), Not(HasSubstr("libjs-chart.js"))));
  EXPECT_THAT(render_page({}, "the library"), Not(HasSubstr("the library")));
}

TEST(Page, NamesTheChartLibraryIfTheBuildLacksIt) {
  EXPECT_THAT(render_page({.charts = true}, std::nullopt), HasSubstr("libjs-chart.js"));
}

TEST(Thinning, KeepsAGridThatFits) {
  EXPECT_THAT(thinned_grid({2, 3}, 6), ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(thinned_grid({}, 6), ElementsAre(0));
}

TEST(Thinning, ThinsTheLongestAxisAndKeepsItsEnds) {
  EXPECT_THAT(thinned_grid({2, 101}, 6), ElementsAre(0, 50, 100, 101, 151, 201));
}

TEST(Thinning, BoundsAHundredThousandPoints) {
  EXPECT_EQ(thinned_grid({250, 400}, most_points_drawn).size(), most_points_drawn);
  EXPECT_LE(thinned_grid(std::vector<std::size_t>(17, 2), most_points_drawn).size(), most_points_drawn);
}

TEST(RunPage, OpensOnThePointsOfItsFinding) {
  const Json data = data_of(run_page_of("sweep: {threads: [2, 1, 4]}"));
  EXPECT_THAT(data["findings"][0].get<std::string>(), HasSubstr("as fast as threads=1"));
  EXPECT_EQ(data["compared"][0]["label"], "threads=1");
  EXPECT_EQ(data["compared"][1]["label"], "threads=4");
}

TEST(RunPage, ListsTheKeysThatAllPointsHaveChanged) {
  const Json values = data_of(run_page_of(
      "workload.hold: 200ns\nmachine.coherence.hold: 3ns\ncases: {a: {workload.think: 2us}, b: {}}"))
      ["setting"]["values"];
  EXPECT_EQ(values["workload.hold"], "200ns");
  EXPECT_EQ(values["machine.coherence.hold"], "3ns");
  EXPECT_FALSE(values.contains("workload.think"));
  EXPECT_FALSE(values.contains("workload.lines"));
}

TEST(RunPage, HoldsEachListingOnce) {
  EXPECT_EQ(data_of(run_page_of("sweep: {lock: [tas, mcs], threads: [2, 4]}"))["listings"].size(), 3);
}

TEST(RunPage, OfAShardHasOnlyItsPoints) {
  const Json data = data_of(run_page_of("sweep: {threads: [1, 2, 3, 4]}\nbaseline: {threads: 1}", {1, 2}));
  EXPECT_EQ(data["shard"], "1/2");
  EXPECT_EQ(data["points"].size(), 2);
}

TEST(RunPage, DiagnosesABrokenPoint) {
  const Json failure = data_of(run_page_of(
      "lock: {code: 'shared w; acquire() { load(w); } release() { store(w, 0); }'}"))["failures"][0];
  EXPECT_THAT(failure["reason"].get<std::string>(), HasSubstr("two holders"));
  EXPECT_THAT(failure["details"].get<std::string>(), HasSubstr("Last events"));
  EXPECT_THAT(failure["replay"].get<std::string>(), HasSubstr("spinlab run experiment.yaml --replica"));
}

TEST(MachinePage, DrawsEveryBundledMachine) {
  for (const std::string& name : bundled_names(folder_of(PartKind::machine))) {
    const Part part = Part::load(PartKind::machine, name);
    const Machine machine = part.machine();
    const Json data = data_of(machine_page(part.definition()));
    EXPECT_EQ(data["handoffs"].size(), machine.cpus.size()) << name;
    EXPECT_GT(data["handoffs"][0][1], 0) << name;
    EXPECT_EQ(std::ranges::count_if(data["nodes"], [](const Json& node) { return node["kind"] == "core"; }),
              machine.core_count)
        << name;
  }
}

TEST(MachinePage, HasARangeForEveryKeyThatSensitivityMoves) {
  const Part machine = Part::load(PartKind::machine, "graviton4");
  const Json data = data_of(machine_page(machine.definition()));
  const auto has_range = [](const UncertainKey& key) { return !key.range.values.empty(); };
  EXPECT_EQ(data["moved"], std::ranges::count_if(uncertain_keys(machine), has_range));
  const auto shows_range = [](const Json& figure) { return !figure["range"].get<std::string>().empty(); };
  EXPECT_GE(std::ranges::count_if(data["figures"], shows_range), data["moved"].get<int>());
}

TEST(ValidationPage, TellsRolesAndVerdictsApart) {
  const Study study{.targets = {{.within = 0.1}}, .rows = {{.fitted = true, .target = 0}, {}}};
  const Json rows = data_of(comparison_page({study}, {}))["rows"];
  EXPECT_EQ(rows[0]["role"], "fitted");
  EXPECT_EQ(rows[0]["within_target"], false);
  EXPECT_EQ(rows[1]["role"], "predicted");
  EXPECT_TRUE(rows[1]["within_target"].is_null());
}

}  // namespace
}  // namespace spinlab
