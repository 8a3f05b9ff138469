#include "experiment/loading/point_builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/transformed.h"
#include "experiment/document.h"
#include "experiment/input/bundle.h"
#include "experiment/input/file.h"
#include "experiment/input/yaml.h"
#include "experiment/loading/cpu_list.h"
#include "experiment/loading/fingerprint.h"
#include "experiment/loading/point_keys.h"
#include "machine/cpu_order.h"
#include "settings/units.h"

namespace spinlab {
namespace {

// Forgets everything when full, which bounds memory whatever the sweep.
template <class Value, class Make>
std::shared_ptr<const Value> remembered(std::map<std::string, std::shared_ptr<const Value>>& cache,
                                        std::size_t capacity, const std::string& key, const Make& make) {
  if (const auto found = cache.find(key); found != cache.end()) return found->second;
  if (cache.size() >= capacity) cache.clear();
  return cache[key] = std::make_shared<const Value>(make());
}

std::string digest_of(const std::string& fingerprint) {
  return Digest().add(fingerprint).hex();
}

std::vector<Replica> replicas_of(const RunSettings& settings) {
  std::vector<Replica> replicas;
  for (int number = 0; number < settings.replicas; ++number) {
    const bool stampede =
        settings.starts == Starts::both ? number % 2 == 1 : settings.starts == Starts::stampede;
    if (settings.only_replica.value_or(number) == number)
      replicas.push_back({number, stampede ? Start::stampede : Start::calm});
  }
  return replicas;
}

bool is_fitted(const Part& part) {
  return std::ranges::any_of(part.sources().entries(), [](const Node::Entry& source) {
    return source.value.text().starts_with("fitted");
  });
}

std::string setting_text(const Node& value) {
  if (value.is_scalar()) return lower_case(tidy(value.text()));
  return fmt::format("[{}]", fmt::join(transformed(value.items(), setting_text), ","));
}

}  // namespace

struct PointBuilder::OrderedMachine {
  explicit OrderedMachine(const Part& part)
      : machine(part.machine()),
        compact(compact_order(machine)),
        spread(spread_order(machine)),
        gigahertz(machine.core_types[machine.cpus[compact[0]].type].gigahertz),
        digest(digest_of(fingerprint_of(part))),
        mistakes(mistakes_in_machine(machine, part.body())),
        family(part.body().text_at("family")) {}

  Machine machine;
  std::vector<CpuId> compact;
  std::vector<CpuId> spread;
  double gigahertz;  // of the fastest core, at which an experiment's `cycles` are counted
  std::string digest;
  std::vector<LikelyMistake> mistakes;
  std::string family;
};

struct PointBuilder::ReadKernel {
  ReadKernel(Part part, bool is_saved_by_1_0) {
    // Version 1.0 read a quota of 0 as no limit.
    const Node* quota = part.body().find("cpu_quota");
    if (is_saved_by_1_0 && quota != nullptr && !quota->place().is_flag && as_real(quota->text()) == 0.0)
      part.set({"cpu_quota", "unlimited"});
    settings = part.kernel();
    digest = digest_of(fingerprint_of(part));
  }

  KernelSettings settings;
  std::string digest;
};

struct PointBuilder::CompiledProgram {
  Program program;
  std::string digest;
  bool has_fitted_workload = false;
};

// One point, while it is being built.
class PointBuilder::Draft {
 public:
  Draft(PointBuilder& builder, std::size_t index, const Layer& changes)
      : builder_(builder), layers_(builder.grid_.layers_at(index)) {
    layers_.push_back(&changes);
    point_.index = index;
  }

  BuiltPoint finish(KeyEffects* effects) {
    constexpr std::size_t most_machines = 16;
    ordered_ = remembered(builder_.machines_, most_machines, identity(PartKind::machine),
                          [&] { return OrderedMachine(part(PartKind::machine)); });
    spec_.machine = {ordered_, &ordered_->machine};
    const auto kernel = remembered(builder_.kernels_, most_others, identity(PartKind::kernel),
                                   [&] { return ReadKernel(part(PartKind::kernel), is_saved_by_1_0()); });
    spec_.kernel = kernel->settings;
    read_settings();
    place_threads();
    std::string ruled_out;
    try {
      compile_program();
    } catch (const RuledOut& error) {
      ruled_out = error.what();
      point_.unsupported = without_place(ruled_out);
      spec_.program = std::make_shared<Program>();
    }
    point_.shared = spec_;
    point_.replicas = replicas_of(spec_);
    point_.precision = spec_.precision;
    point_.max_duration = spec_.max_duration;
    point_.family = ordered_->family;
    if (effects != nullptr && ruled_out.empty())
      effects->add_point(builder_.grid_, layers_, spec_, [&](PartKind kind) { return part(kind); });
    const std::string rest = program_digest_ + fingerprint_of(keys_, run_keys().describe());
    point_.digest =
        digest_of(ordered_->digest + kernel->digest + rest + (point_.has_fitted_workload ? "fitted" : ""));
    if (is_saved_by_1_0())
      point_.digest_in_1_0 =
          digest_of(digest_as_written(PartKind::machine) + digest_as_written(PartKind::kernel) + rest);
    for (const Axis& axis : builder_.grid_.axes()) {
      point_.params.push_back(param_of(axis.key, axis.at(point_.index).text, ordered_->gigahertz));
    }
    if (const Node* keys = chosen(PartKind::workload)->body().find("header")) {
      for (const Node& key : keys->items())
        point_.header.push_back(param_of(key.text(), value_of(key), ordered_->gigahertz));
    }
    std::vector<LikelyMistake> mistakes =
        mistakes_in_run(spec_, spec_.placement == Placement::compact || names_cpus(*keys_.find("cpus")));
    mistakes.insert(mistakes.begin(), ordered_->mistakes.begin(), ordered_->mistakes.end());
    return {std::move(point_), describe(), ordered_->gigahertz, std::move(mistakes), ruled_out};
  }

  [[nodiscard]] Part part(PartKind kind) const {
    Part part = *chosen(kind);
    try {
      for (const auto& entry : dotted_keys(layers_, kind)) part.set(entry);
    } catch (const InputError& error) {
      if (std::none_of(layers_.begin() + 2, layers_.end(),
                       [&](const Layer* layer) { return layer->part(kind) != nullptr; }))
        throw;
      throw InputError(
          {}, fmt::format("{}\nA key that only some {}s have belongs in `cases`, beside each of them.",
                          error.what(), key_of(kind)));
    }
    if (kind == PartKind::lock) take_workload_params(part);
    return part;
  }

 private:
  static constexpr std::size_t most_others = 128;

  // Without the defaults of keys that are newer than the part's file.
  [[nodiscard]] std::string digest_as_written(PartKind kind) const {
    return digest_of(fingerprint_of(part(kind).body(), own_keys(kind)));
  }

  // The value of a dotted key, such as "workload.version".
  [[nodiscard]] std::string value_of(const Node& key) const {
    const std::optional<PartKind> kind = part_of(key.text());
    if (kind && !is_whole_part(key.text())) {
      const Node keys = with_defaults(part(*kind).body(), own_keys(*kind));
      const Node* params = keys.find("params");
      const Node* value =
          (params != nullptr ? *params : keys).find(key.text().substr(key_of(*kind).size() + 1));
      if (value != nullptr && value->is_scalar()) return tidy(value->text());
    }
    throw InputError(key.place(), in_quotes(key.text()) + " names no value of this point's parts");
  }

  void take_workload_params(Part& lock) const {
    const Node params = *lock.body().find("params");
    for (const Node::Entry& param : params.entries()) {
      if (param.value.text().starts_with("workload."))
        lock.set({param.key, Node(value_of(param.value), param.value.place()), param.place});
    }
  }

  // Equal for points whose parts of this kind are equal.
  [[nodiscard]] std::string identity(PartKind kind) const {
    Node keys;
    keys.entries() = dotted_keys(layers_, kind);
    return fmt::format("{}\n{}", static_cast<const void*>(chosen(kind).get()), to_yaml(keys));
  }

  [[nodiscard]] const std::shared_ptr<const Part>& chosen(PartKind kind) const {
    return builder_.grid_.chosen_part(layers_, kind);
  }

  void read_settings() {
    keys_ = keys_with_defaults(layers_, builder_.origin_, machine(), ordered_->compact, spec_.kernel);
    spec_.cpus = allowed_cpus(*keys_.find("cpus"), ordered_->compact);
    run_keys().read_into(spec_, keys_, ordered_->gigahertz);
    check_settings(spec_, keys_);
    if (spec_.llsc && !is_arm()) point_.unsupported = "x86 has no load- and store-exclusive";
    if (!spec_.llsc && !machine().has_lse) point_.unsupported = "this machine has no LSE atomics";
  }

  void place_threads() {
    std::vector<CpuId> order = spec_.placement == Placement::spread ? ordered_->spread : ordered_->compact;
    std::erase_if(order,
                  [&](CpuId cpu) { return !std::binary_search(spec_.cpus.begin(), spec_.cpus.end(), cpu); });
    if (spec_.placement == Placement::cores) order = cores_before_siblings(machine(), std::move(order));
    for (int thread = 0; thread < spec_.threads; ++thread) {
      spec_.pinned_to.push_back(spec_.placement == Placement::unpinned ? CpuId(none)
                                                                       : order[thread % order.size()]);
    }
  }

  CompiledProgram compile_for(Target target) {
    target.spells_out_loops = true;
    target.allows_plain_times = is_saved_by_1_0();
    Digest digest;
    const auto noted = [&](const PartSource& source) {
      digest.add(fingerprint_of(source));
      return source;
    };
    const Part workload_part = part(PartKind::workload);
    const PartSource workload = noted(workload_part.source());
    const PartSource lock = noted(part(PartKind::lock).source());
    Program program = compile(workload, lock, target, [&](const std::string& kind, const Place& place) {
      return noted(builder_.lock_kind(kind, place));
    });
    return {std::move(program), digest.hex(), is_fitted(workload_part)};
  }

  void compile_program() {
    const Target target{spec_.threads,          static_cast<int>(machine().cpus.size()),
                        machine().socket_count, is_arm(),
                        spec_.llsc && is_arm(), ordered_->gigahertz};
    const std::string key =
        fmt::format("{}{}{} {} {} {} {} {}", identity(PartKind::workload), identity(PartKind::lock),
                    target.threads, target.cpus, target.nodes, target.arm, target.llsc, target.gigahertz);
    const auto compiled =
        remembered(builder_.programs_, most_others, key, [&] { return compile_for(target); });
    spec_.program = {compiled, &compiled->program};
    program_digest_ = compiled->digest;
    point_.has_fitted_workload = compiled->has_fitted_workload;
    const std::int64_t lines = spec_.program->line_count();
    if (lines * machine().core_count > most_line_copies) {
      throw InputError(chosen(PartKind::workload)->body().place_of("code"),
                       fmt::format("{} shared cache lines times {} cores is over the limit of {}", lines,
                                   machine().core_count, most_line_copies));
    }
  }

  [[nodiscard]] std::vector<Setting> describe() const {
    std::vector<Setting> settings;
    for (const PartKind kind : part_kinds) {
      const std::string& name = chosen(kind)->name();
      settings.push_back({key_of(kind), name.empty() ? "(inline)" : name, !is_given(layers_, key_of(kind))});
    }
    for (const KeyInfo& key : run_keys().describe().keys) {
      if (key.name == "events") continue;
      const Node* value = keys_.find(key.name);
      settings.push_back({key.name, value != nullptr ? setting_text(*value) : "",
                          value != nullptr && !is_given(layers_, key.name)});
    }
    return settings;
  }

  [[nodiscard]] bool is_saved_by_1_0() const { return builder_.origin_ == Origin::saved_by_1_0; }
  [[nodiscard]] const Machine& machine() const { return ordered_->machine; }
  [[nodiscard]] bool is_arm() const { return machine().architecture == Architecture::arm; }

  PointBuilder& builder_;
  std::vector<const Layer*> layers_;
  std::shared_ptr<const OrderedMachine> ordered_;
  Node keys_;
  RunSettings spec_;
  std::string program_digest_;
  Point point_;
};

// In code, a bundled name always means the bundled lock. A resolved file may list a changed copy under the
// same name in `parts`, and that copy is meant for the sweep alone.
const PartSource& PointBuilder::lock_kind(const std::string& name, const Place& place) {
  const std::string key = place.file + "\n" + name;
  if (const auto known = lock_kinds_.find(key); known != lock_kinds_.end()) return known->second;
  const bool is_own = !find_bundled(folder_of(PartKind::lock), name);
  const Part lock =
      Part::load(PartKind::lock, Node(name, place), is_own ? grid_.named(PartKind::lock) : Node());
  if (is_own) own_lock_kinds_.push_back({name, lock.definition(), place});
  return lock_kinds_[key] = lock.source();
}

Part PointBuilder::part(std::size_t index, PartKind kind) {
  return Draft(*this, index, Layer()).part(kind);
}

BuiltPoint PointBuilder::build(std::size_t index, const std::vector<Node::Entry>& changes,
                               KeyEffects* effects) {
  try {
    return Draft(*this, index, {.keys = changes}).finish(effects);
  } catch (const InputError& error) {
    if (grid_.size() == 1) throw;
    std::vector<PointParam> params;
    for (const Axis& axis : grid_.axes()) params.push_back({axis.key, axis.at(index).text});
    throw InputError({}, std::string(error.what()) + "\nThis is at the point " + label_of(params) + ".");
  }
}

}  // namespace spinlab
