#include "experiment/advice.h"

#include "engine/transformed.h"
#include "experiment/experiment.h"
#include "experiment/metric_test.h"

namespace spinlab {
namespace {

// A map from the names of cases to their labels.
struct LabelledCases : Any {
  static std::vector<Advice::Case> read(const Node& map, double /*gigahertz*/ = 0) {
    return transformed(map.entries(), [](const Node::Entry& entry) {
      return Advice::Case{entry.key, entry.value.text(), entry.place};
    });
  }
};

struct OneCase : Any {
  static Advice::Case read(const Node& map, double /*gigahertz*/) {
    if (!map.is_map() || map.entries().size() != 1)
      throw InputError(map.place(), "expected one case with its label, as in {stock: As installed}");
    return LabelledCases::read(map)[0];
  }
};

Keys<Advice::Later> later_keys() {
  using Later = Advice::Later;
  return Keys<Later>()
      .add("case", &Later::phase, OneCase{}, "The case for that phase, with its label", required)
      .add("after_ops", &Later::after_ops, Text{},
           "The metric that gives the first phase's length in operations", required)
      .add("spans", &Later::spans, ListOf(Time{1}), "The times over which to give the mean rate", required);
}

}  // namespace

const Keys<Advice>& advice_keys() {
  static const auto keys =
      Keys<Advice>()
          .add("case", &Advice::own, OneCase{}, "The case that is the reader's own system, with its label",
               required)
          .add("tolerance", &Advice::tolerance, Real{0, 1}, "The share of throughput whose loss does no harm",
               "0.1")
          .add("later", &Advice::later, later_keys(), "A phase that follows")
          .add("facts", &Advice::facts, LabelledCases{}, "Cases that alter one fact, each with its label")
          .add("cures", &Advice::cures, LabelledCases{}, "Cases that the reader could apply, each with how");
  return keys;
}

bool sweeps_one_pair(const Node& file) {
  const Node* sweep = file.find("sweep");
  return sweep != nullptr && sweep->entries().size() == 1 && sweep->entries()[0].value.items().size() == 2;
}

std::optional<Advice> advice_of(const Experiment& experiment) {
  const Node& file = experiment.resolved();
  const Node* written = file.find("advice");
  if (written == nullptr) return std::nullopt;
  if (!sweeps_one_pair(file) || file.find("cases") == nullptr)
    throw InputError(written->place(),
                     "advice needs `cases`, and a `sweep` of one key with its old value and its new");
  const std::vector<std::string> names = file.find("cases")->keys();
  const auto locate = [&](Advice::Case& one) {
    one.before = 2 * read_choice(Node(one.name, one.place), names);
  };

  Advice advice = advice_keys().read(*written);
  locate(advice.own);
  for (Advice::Case& fact : advice.facts) locate(fact);
  for (Advice::Case& cure : advice.cures) locate(cure);
  if (advice.later) {
    locate(advice.later->phase);
    check_metric_name(advice.later->after_ops, experiment, written->find("later")->place_of("after_ops"));
  }
  return advice;
}

}  // namespace spinlab
