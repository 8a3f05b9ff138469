#include <gmock/gmock.h>

#include "commands/calibrate/calibrate.h"
#include "commands/calibrate/handoff_meter.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/part.h"
#include "machine/handoff.h"

namespace spinlab {
namespace {

Node bundled_file(const std::string& name) {
  const std::string location = *find_bundled(folder_of(PartKind::machine), name);
  return parse_yaml(read_text(location), location);
}

bool covers(const std::string& source_key, const std::string& key) {
  return key == source_key || key.starts_with(source_key + ".");
}

TEST(BundledMachines, EveryFigureHasASourceAndEverySourceAFigure) {
  const std::vector<std::string> names = bundled_names(folder_of(PartKind::machine));
  ASSERT_FALSE(names.empty());
  for (const std::string& name : names) {
    const Node file = bundled_file(name);
    std::vector<Node::Entry> figures;
    for (const char* key : {"core_types", "coherence", "topology"})
      append_leaves(figures, {key, *file.find(key)});
    const std::vector<Node::Entry>& sources = file.find("sources")->entries();
    for (const Node::Entry& figure : figures) {
      EXPECT_TRUE(
          std::ranges::any_of(sources, [&](const auto& source) { return covers(source.key, figure.key); }))
          << name << " " << figure.key;
    }
    for (const Node::Entry& source : sources) {
      EXPECT_TRUE(
          std::ranges::any_of(figures, [&](const auto& figure) { return covers(source.key, figure.key); }))
          << name << " " << source.key;
      EXPECT_THAT(source.value.text(), testing::MatchesRegex("(sourced|fitted|estimated): .+")) << name;
    }
  }
}

TEST(BundledMachines, SimulatedPingPongOnToyIsExactlyTheFormula) {
  EXPECT_EQ(handoff_time(Part::load(PartKind::machine, "toy").machine(), 0, 3, 0), 50 * nanosecond);
  EXPECT_EQ(HandoffMeter("toy").ns(0, 3), 50);
}

enum class Between { siblings, cluster, clusters, sockets, far_socket };

Between relation(const Cpu& a, const Cpu& b) {
  if (a.core == b.core) return Between::siblings;
  if (a.socket != b.socket) return Between::sockets;
  if (a.cluster == b.cluster) return Between::cluster;
  return a.socket == 0 ? Between::clusters : Between::far_socket;
}

// Of the pairs so related, among `first` and the CPUs after it, the one at that quantile of hand-offs.
struct Published {
  const char* machine;
  Between between;
  double ns;
  double quantile = 0.5;
  CpuId first = 0;
  CpuId end = most_matrix_cpus;
};

std::pair<CpuId, CpuId> pair_for(const Published& figure) {
  const Machine machine = Part::load(PartKind::machine, figure.machine).machine();
  std::vector<std::tuple<Picoseconds, CpuId, CpuId>> pairs;
  for (CpuId a = figure.first; a < std::min<CpuId>(figure.end, machine.cpus.size()); ++a) {
    for (CpuId b = figure.first; b < a; ++b) {
      if (relation(machine.cpus[a], machine.cpus[b]) == figure.between)
        pairs.emplace_back(handoff_time(machine, a, b, 0), a, b);
    }
  }
  std::ranges::sort(pairs);
  const auto [time, a, b] =
      pairs.at(static_cast<std::size_t>(figure.quantile * static_cast<double>(pairs.size() - 1)));
  return {a, b};
}

TEST(BundledMachines, SimulatedPingPongGivesThePublishedHandoffs) {
  using enum Between;
  constexpr double slower_clock = 4.0 / 2.6;
  const std::vector<Published> figures{
      {"graviton2", cluster, 30, 0},
      {"graviton2", cluster, 47},
      {"graviton2", cluster, 58, 1},
      {"graviton3", cluster, 30, 0},
      {"graviton3", cluster, 46},
      {"graviton3", cluster, 57, 1},
      {"graviton4", cluster, 30, 0},
      {"graviton4", cluster, 60, 1},
      {"graviton4-2s", sockets, 139},
      {"kunpeng920", cluster, 35},
      {"kunpeng920", sockets, 80},
      {"m1", cluster, 40, 0.5, 4},
      {"m1", cluster, 45, 0.5, 0, 4},
      {"m1", clusters, 135},
      {"m3-pro", cluster, 36, 0.5, 6},
      {"m3-pro", cluster, 21, 0.5, 0, 6},
      {"m3-pro", clusters, 82},
      {"skylake", siblings, 7 * slower_clock},
      {"skylake", cluster, 20 * slower_clock},
      {"xeon-8375c", siblings, 8},
      {"xeon-8375c", cluster, 51},
      {"xeon-8375c", sockets, 108},
      {"epyc-7r13", siblings, 10},
      {"epyc-7r13", cluster, 23},
      {"epyc-7r13", clusters, 108},
      {"epyc-7r13", far_socket, 200},
      {"epyc-7r13", sockets, 197},
  };
  for (const Published& figure : figures) {
    const auto [a, b] = pair_for(figure);
    EXPECT_NEAR(HandoffMeter(figure.machine).ns(a, b), figure.ns, 0.1 * figure.ns)
        << figure.machine << " " << a << " " << b;
  }
}

class MeasuredMatrix : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(MeasuredMatrix, IsReproducedByItsCalibratedMachine) {
  const auto [name, like] = GetParam();
  const std::string path = SPINLAB_SOURCE_DIR "/../shared/data/matrices/" + std::string(name);
  if (!is_file(path)) GTEST_SKIP() << "the measured matrices are not in this checkout";
  const Calibration calibration =
      calibrate({parse_matrix(read_text(path), path).matrix, name, bundled_file(like), like});
  EXPECT_LT(calibration.held_out.median, target_error);
  EXPECT_LT(HandoffMeter(calibration.file).errors(calibration.matrix, 100).median, target_error);
}

INSTANTIATE_TEST_SUITE_P(Calibration, MeasuredMatrix,
                         testing::ValuesIn(std::vector<MeasuredMatrix::ParamType>{
                             {"apple-m1pro-10c.hydroo.txt", "m1"},
                             {"apple-m1pro-8c.csv", "m1"},
                             {"apple-m3pro-12c.hydroo.txt", "m3-pro"},
                             {"epyc-7r13-2s.csv", "epyc-7r13"},
                             {"graviton2.csv", "graviton2"},
                             {"graviton3.csv", "graviton3"},
                             {"kunpeng920-6426.csv", "kunpeng920"},
                             {"skylake-i7-6700k.csv", "i7-6700k"},
                             {"xeon-8375c-2s.csv", "xeon-8375c"}}),
                         [](const auto& test) {
                           std::string name = test.param.first;
                           std::ranges::replace_if(name, [](char c) { return c == '-' || c == '.'; }, '_');
                           return name;
                         });

}  // namespace
}  // namespace spinlab
