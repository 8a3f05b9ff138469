#include "experiment/run_keys.h"

#include <limits>

#include "experiment/advice.h"
#include "experiment/document.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr std::int64_t most_int64 = std::numeric_limits<std::int64_t>::max();

Keys<ScriptedPreemption> event_keys() {
  const auto set_thread = [](ScriptedPreemption& event, const Node& who) {
    if (lower_case(who.text()) == "holder") return;
    if (!as_integer(who.text())) {
      throw InputError(who.place(),
                       "expected `holder` or a thread's number, but found " + in_quotes(who.text()));
    }
    event.thread = static_cast<ThreadId>(Integer{0, most_threads - 1}.read(who));
  };
  return Keys<ScriptedPreemption>()
      .add("at", &ScriptedPreemption::at, Time{}, "When it happens, from the start of the run", required)
      .add("preempt", set_thread, Any{}, "`holder` of the primary lock, or a thread's number", required)
      .add("for", &ScriptedPreemption::duration, Time{1}, "How long the thread stays off its CPU", required);
}

// "2%" or "0.02".
struct Proportion : Text {
  static double read(const Node& node, double /*gigahertz*/) {
    const std::string& text = node.text();
    const bool is_percentage = text.ends_with('%');
    const double number = as_real(trimmed(text.substr(0, text.size() - (is_percentage ? 1 : 0)))).value_or(0);
    const double value = is_percentage ? number / 100 : number;
    if (value > 0 && value < 1) return value;
    throw InputError(node.place(),
                     "expected a share between 0 and 100%, such as 2% or 0.02, but found " + in_quotes(text));
  }
};

TypeInfo describe_experiment() {
  const auto part = [](PartKind kind, const char* fallback) {
    return KeyInfo{key_of(kind), Any::describe(),
                   "A bundled name, a path, a definition, or {use: NAME, key: override}", fallback};
  };
  TypeInfo parts{.kind = TypeInfo::Kind::keys};
  for (const PartKind kind : part_kinds) {
    parts.keys.push_back({key_of(kind), Named(Any{}).describe(), "Definitions, by name"});
  }
  TypeInfo type{.kind = TypeInfo::Kind::keys};
  type.keys = {{"resolved", Boolean::describe(), "Marks the copy that spinlab saves with results"},
               {"title", Text::describe(), "A heading for the results"},
               {"description", Text::describe(), "What the experiment asks, and how to read it"},
               part(PartKind::machine, "graviton4"),
               part(PartKind::kernel, "bare"),
               part(PartKind::lock, "ttas"),
               part(PartKind::workload, "critical-section")};
  type.keys.insert(type.keys.end(), run_keys().describe().keys.begin(), run_keys().describe().keys.end());
  type.keys.insert(
      type.keys.end(),
      {{"sweep", Named(ListOf(Any{})).describe(),
        "Keys with lists of values; the points are their cross product"},
       {"cases", Named(Named(Any{})).describe(), "Named sets of overrides: one more axis, called `case`"},
       {"baseline", Named(Any{}).describe(), "Values of some axes, against which `speedup` is reckoned"},
       {"require", Any::describe(),
        "A test that every point must meet, such as speedup>=0.95, or a list of them"},
       {"advice", advice_keys().describe(), "Reads the results as the answer to: will this change hurt?"},
       {"parts", parts, "Parts of your own, with names that `sweep`, `cases` and code can use"}});
  return type;
}

}  // namespace

const Keys<RunSettings>& run_keys() {
  using S = RunSettings;
  static const auto keys =
      Keys<S>()
          // It takes a machine to read this one: see allowed_cpus.
          .add(
              "cpus", [](S&, const Node&) {}, Any{},
              "The CPUs that threads may use: all, a list such as 0,1,4-7, or a count in compact order",
              "all")
          .add("threads", &S::threads, Integer{1, most_threads}, "By default, one for each allowed CPU")
          .add("placement", &S::placement,
               Choice<Placement>{{"cores", Placement::cores},
                                 {"compact", Placement::compact},
                                 {"spread", Placement::spread},
                                 {"unpinned", Placement::unpinned}},
               "How threads are pinned; by default `cores` under the bare kernel, and otherwise unpinned")
          .add("atomics", &S::llsc, Choice<bool>{{"lse", false}, {"llsc", true}},
               "How atomics are compiled on Arm; by default the best that the machine has")
          .add("home", &S::home, Integer{},
               "The home of the workload's first shared line; by default it varies by replica")
          .add("warmup", &S::warmup, Time{},
               "Simulated time before measuring: 2ms, or 0.5s if threads outnumber CPUs or have a quota")
          .add("duration", &S::duration, Time{nanosecond},
               "Simulated time measured: 20ms, or 2s if threads outnumber CPUs or have a quota")
          .add("max_duration", &S::max_duration, Time{nanosecond},
               "How far a window that holds too few operations may grow: 100s, unless `duration` is set")
          .add("iterations", &S::iterations, Integer{1, most_int64 / most_threads},
               "How many operations each thread does, in place of a warm-up and a duration")
          .add("watchdog", &S::watchdog, Time{},
               "How long nothing may progress before the lock is called broken; by default derived from the "
               "run")
          .add("replicas", &S::replicas, Integer{1, most_replicas},
               "Independent runs of each point; with `precision`, the most, and by default 100", "6")
          .add("precision", &S::precision, Proportion{},
               "Add replicas only until the 95% interval of the rate is this tight, such as 2%")
          .add("replica", &S::only_replica, Integer{0, most_replicas - 1},
               "Run only this replica, counting from 0")
          .add("seed", &S::seed, Integer{0, most_int64},
               "With a replica's number, decides its random streams", "1")
          .add("start", &S::starts,
               Choice<Starts>{{"calm", Starts::calm}, {"stampede", Starts::stampede}, {"both", Starts::both}},
               "Staggered, with waiters piled up, or even replicas calm and odd ones stampede", "both")
          .add("events", &S::events, ListOf(event_keys()), "Scripted preemptions");
  return keys;
}

const TypeInfo& experiment_keys() {
  static const TypeInfo type = describe_experiment();
  return type;
}

}  // namespace spinlab
