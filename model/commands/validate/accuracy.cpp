#include "commands/validate/accuracy.h"

#include <fmt/format.h>

#include "commands/validate/project_files.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

double percent(const Json& share) {
  return 100 * share.get<double>();
}

}  // namespace

Json read_accuracy(const std::string& yaml) {
  const Node file = parse_yaml(yaml, accuracy_path);
  Json accuracy;
  for (const Node::Entry& line : file.entries()) {
    for (const Node::Entry& figure : line.value.entries())
      accuracy[line.key][figure.key] = Json::parse(figure.value.text());
  }
  return accuracy;
}

const Json& recorded_accuracy() {
  static const Json accuracy = read_accuracy(ProjectFiles().text(accuracy_path));
  return accuracy;
}

std::string accuracy_sentence(const Json& accuracy) {
  const Json& lock = accuracy.at("lock_left_out");
  const Json& host = accuracy.at("host_left_out");
  return fmt::format(
      "Over {} contended points, the model's median error is {:.0f}% for a kind of lock that its fit has not "
      "seen (90th percentile {:.0f}%), and {:.0f}% for a host that it has not seen ({:.0f}%).",
      lock.at("points").get<int>(), percent(lock.at("median")), percent(lock.at("ninetieth_percentile")),
      percent(host.at("median")), percent(host.at("ninetieth_percentile")));
}

std::string band_sentence(const Json& accuracy) {
  const Json& rates = accuracy.at("rate_band");
  const Json& speedups = accuracy.at("speedup_band");
  return fmt::format(
      "With the host left out, the band holds {:.0f}% of the measured rates, at a median reach of {:.2f}x "
      "either way, and {:.0f}% of the speedups, at {:.2f}x.",
      percent(rates.at("inside")), rates.at("median_reach").get<double>(), percent(speedups.at("inside")),
      speedups.at("median_reach").get<double>());
}

}  // namespace spinlab
