#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "experiment/part.h"
#include "machine/machine_file.h"
#include "settings/units.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Part resized(const std::string& name, const std::string& topology) {
  return Part::load(PartKind::machine, parse_yaml("{use: " + name + ", topology: {" + topology + "}}", "m"));
}

std::vector<int> cpus_by(const Machine& machine, int Cpu::* member) {
  std::map<int, int> counts;
  for (const Cpu& cpu : machine.cpus) ++counts[cpu.*member];
  std::vector<int> result;
  result.reserve(counts.size());
  for (const auto& [value, count] : counts) result.push_back(count);
  return result;
}

TEST(Resizing, EveryBundledMachineTakesAnySize) {
  for (const std::string& name : bundled_names(folder_of(PartKind::machine))) {
    const Machine machine =
        resized(name, "sockets: 3, socket_link: 50ns, cores_per_socket: 7, smt: 2").machine();
    EXPECT_THAT(cpus_by(machine, &Cpu::socket), ElementsAre(14, 14, 14)) << name;
    EXPECT_EQ(machine.core_count, 21) << name;
  }
}

TEST(Resizing, CoreLinkIsTheMeanOfEveryBundledMachinesLinks) {
  for (const std::string& name : bundled_names(folder_of(PartKind::machine))) {
    const Layout layout = read_machine_layout(resized(name, "core_link: 100ns").body());
    double sum = 0;
    for (const PlacedCore& core : layout.cores) sum += in_ns(core.at.link);
    EXPECT_NEAR(sum / static_cast<double>(layout.cores.size()), 100, 0.01) << name;
  }
}

TEST(Resizing, ACoresOwnLinkStandsIfOthersUseCoreLink) {
  const Machine machine = resized("skylake", "core_link: 5ns, cores: [{link: 1ns}, {}]").machine();
  EXPECT_EQ(machine.between_cores(0, 1), 6 * nanosecond);
}

TEST(Resizing, OneKeyLeavesTheOthersAsTheyWere) {
  EXPECT_EQ(resized("x86-48", "sockets: 2, socket_link: 50ns").machine().cpus.size(), 96);
  EXPECT_EQ(resized("x86-48", "sockets: 2, socket_link: 50ns, cores_per_socket: 40").machine().cpus.size(),
            160);
  EXPECT_EQ(resized("x86-48", "smt: 1").machine().cpus.size(), 24);
  EXPECT_THAT(cpus_by(resized("epyc-7r13", "sockets: 1").machine(), &Cpu::cluster),
              ElementsAre(16, 16, 16, 16, 16, 16));
}

TEST(Resizing, TheSizeThatAMachineHasChangesNothing) {
  const Machine plain = Part::load(PartKind::machine, "skylake").machine();
  const Machine same = resized("skylake", "sockets: 1, cores_per_socket: 4, smt: 2").machine();
  EXPECT_EQ(same.core_to_core, plain.core_to_core);
  EXPECT_EQ(same.cpus[1].core, 0);
}

TEST(Resizing, ClustersKeepTheirSizeAndTypesTheirShare) {
  const Machine machine = resized("m1", "cores_per_socket: 12").machine();
  EXPECT_THAT(cpus_by(machine, &Cpu::type), ElementsAre(6, 6));
  EXPECT_THAT(cpus_by(machine, &Cpu::cluster), ElementsAre(4, 2, 4, 2));
  EXPECT_THAT(cpus_by(resized("toy", "cores_per_socket: 6, cluster_size: 4").machine(), &Cpu::cluster),
              ElementsAre(4, 2));
}

TEST(Resizing, CoresFillALargerMesh) {
  const Layout layout =
      read_machine_layout(resized("x86-48", "columns: 10, rows: 10, cores_per_socket: 100").body());
  for (int core = 0; core < 100; ++core) EXPECT_EQ(layout.cores[core].at.stop, core);
}

TEST(Resizing, RefusesTooManyCpusAndAStrayCore) {
  EXPECT_THAT(refusal([] { return resized("x86-48", "cores_per_socket: 3000").machine(); }),
              HasSubstr("6000 CPUs"));
  EXPECT_THAT(
      refusal([] { return resized("skylake", "sockets: 1, cores: [{count: 4}, {socket: 1}]").machine(); }),
      HasSubstr("no socket 1"));
}

}  // namespace
}  // namespace spinlab
