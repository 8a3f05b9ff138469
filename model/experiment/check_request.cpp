#include "experiment/check_request.h"

#include "experiment/part.h"

namespace spinlab {

checker::Request check_request(const CheckSettings& settings) {
  using checker::Build;
  checker::Request request{.needs_lock = settings.lock.has_value(),
                           .runs_long_schedule = !settings.rounds,
                           .memory = settings.memory};
  if (!settings.lock && !settings.workload) throw InputError({}, "name a lock to check, or a --workload");
  Part lock = Part::load(PartKind::lock, settings.lock.value_or(Node("ttas")));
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
      request.builds = {machine.architecture != Architecture::arm ? Build::x86
                        : machine.has_lse                         ? Build::arm
                                                                  : Build::arm_exclusives};
    } else if (entry.key == "atomics") {
      atomics = &entry;
    } else {
      throw InputError(entry.place,
                       "a check has no timing, so it takes only lock.KEY, workload.KEY, machine and "
                       "atomics; --threads and --rounds give its size");
    }
  }
  if (atomics != nullptr) {
    const bool llsc = read_choice(atomics->value, {"lse", "llsc"}) == 1;
    const bool is_x86 = request.builds == std::vector{Build::x86};
    if (llsc && is_x86) throw InputError(atomics->place, "x86 has no load- and store-exclusive");
    if (!is_x86) request.builds = {llsc ? Build::arm_exclusives : Build::arm};
  }

  request.lock = lock.source();
  if (workload) request.workload = workload->source();
  request.resolve = [](const std::string& name, const Place& place) {
    return Part::load(PartKind::lock, Node(name, place)).source();
  };
  if (settings.threads || settings.rounds) {
    const int threads = settings.threads.value_or(2);
    request.sizes = {{threads, settings.rounds.value_or(threads <= 2 ? 2 : 1)}};
    // A workload that is checked for one round may be written for one, as a litmus test is.
    if (workload && request.sizes[0].rounds == 1) request.runs_long_schedule = false;
  }
  return request;
}

}  // namespace spinlab
