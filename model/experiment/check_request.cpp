#include "experiment/check_request.h"

#include "experiment/part.h"

namespace spinlab {

checker::Request check_request(const CheckSettings& settings) {
  checker::Request request{.memory = settings.memory};
  Part lock = Part::load(PartKind::lock, settings.lock);
  std::optional<Part> workload;
  if (settings.workload) workload = Part::load(PartKind::workload, *settings.workload);

  const Node::Entry* atomics = nullptr;
  for (const Node::Entry& entry : settings.sets) {
    const Node::Entry inner{entry.key.substr(entry.key.find('.') + 1), entry.value, entry.place};
    if (entry.key.starts_with("lock.")) {
      lock.set(inner);
    } else if (entry.key.starts_with("workload.")) {
      if (!workload) throw InputError(entry.place, "this check has no workload; name one with --workload");
      workload->set(inner);
    } else if (entry.key == "machine") {
      const Machine machine = Part::load(PartKind::machine, entry.value).machine();
      request.target.arm = machine.architecture == Architecture::arm;
      request.target.llsc = !machine.has_lse;
    } else if (entry.key == "atomics") {
      atomics = &entry;
    } else {
      throw InputError(entry.place,
                       "a check has no timing, so it takes only lock.KEY, workload.KEY, machine and "
                       "atomics; --threads and --rounds give its size");
    }
  }
  if (atomics != nullptr) {
    request.target.llsc = read_choice(atomics->value, {"lse", "llsc"}) == 1;
    if (request.target.llsc && !request.target.arm)
      throw InputError(atomics->place, "x86 has no load- and store-exclusive");
  }

  request.lock = lock.source();
  if (workload) request.workload = workload->source();
  request.resolve = [](const std::string& name, const Place& place) {
    return Part::load(PartKind::lock, Node(name, place)).source();
  };
  if (settings.threads || settings.rounds) {
    const int threads = settings.threads.value_or(2);
    request.sizes = {{threads, settings.rounds.value_or(threads <= 2 ? 2 : 1)}};
  }
  return request;
}

}  // namespace spinlab
