#include "checker/trials.h"

#include <algorithm>
#include <cctype>
#include <exception>
#include <tuple>
#include <utility>

#include "checker/code/split_words.h"
#include "checker/notes.h"
#include "program/opcodes.h"

namespace spinlab::checker {
namespace {

// Adds the code of every file that the compiler reads to `text`.
Program compile_for(const Request& request, const PartSource& workload, const Target& target,
                    std::string& text) {
  text = request.lock.code + "\n" + workload.code;
  const LockResolver resolve = [&](const std::string& name, const Place& place) {
    PartSource part = request.resolve(name, place);
    text += "\n" + part.code;
    // A workload may name the very lock that is being checked, or another that only has its name.
    if (part.name == request.lock.name && part.code == request.lock.code) return request.lock;
    if (part.name == request.lock.name) part.name += " (another)";
    return part;
  };
  return compile(workload, request.lock, target, request.resolve ? resolve : LockResolver());
}

PartSource rounds_of(const std::string& body) {
  return {.name = "check", .code = "lock guard;\n\nloop() {\n" + body + "}", .place = {"(each round)", 1, 1}};
}

// Whether the lock has this function of its own. The compiler lets a sharer fall back on acquire().
bool offers(const Request& request, const Target& target, const std::string& function) {
  try {
    const Program program = compile_round(request, target, function + "(guard);");
    return !function.ends_with("_shared") || std::ranges::any_of(program.code, [](const Instruction& i) {
      return kind_of(i.op) == OpKind::bracket && i.target == 1;
    });
  } catch (const RuledOut&) {
    return false;
  }
}

PartSource plain_rounds(const Request& request, const Target& target) {
  const auto round = [&](const std::string& mode, const std::string& indent) {
    std::string take = indent + "acquire" + mode + "(guard);\n";
    if (offers(request, target, "try_acquire" + mode)) {
      take = indent + "if (random(2) == 0)\n  " + take + indent + "else if (!try_acquire" + mode +
             "(guard))\n" + indent + "  return;\n";
    }
    return take + indent + "release" + mode + "(guard);\n";
  };
  if (!offers(request, target, "acquire_shared")) return rounds_of(round("", "  "));
  return rounds_of("  if (random(2) == 0) {\n" + round("", "    ") + "  } else {\n" +
                   round("_shared", "    ") + "  }\n");
}

Program compile_trial(const Request& request, const Target& target, std::string& text) {
  if (request.workload) return compile_for(request, *request.workload, target, text);
  Program program = compile_for(request, plain_rounds(request, target), target, text);
  // The user did not name this lock, and knows its words by their own names.
  for (NamedWord& word : program.words) word.name.erase(0, word.name.find('.') + 1);
  program.locks[0].name.clear();
  return program;
}

bool mentions(const std::string& code, const std::string& name) {
  const auto is_in_a_name = [&](std::size_t at) {
    return at < code.size() && (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
  };
  for (std::size_t at = code.find(name); at != std::string::npos; at = code.find(name, at + 1)) {
    if (!is_in_a_name(at - 1) && !is_in_a_name(at + name.size())) return true;
  }
  return false;
}

// Which spin hint a build pauses with makes no difference here.
bool is_same_code(const Program& a, const Program& b) {
  const auto fields = [](const Instruction& i) {
    return std::tuple(i.op, i.width, i.a, i.b, i.c, i.d, i.order, i.failure_order,
                      i.op == Op::hint ? 0 : i.target);
  };
  const auto place = [](const OrderSite& site) { return std::tuple(site.source, site.line, site.column); };
  return a.registers == b.registers && a.memory == b.memory &&
         std::ranges::equal(a.code, b.code, {}, fields, fields) &&
         std::ranges::equal(a.order_sites, b.order_sites, {}, place, place);
}

class TrialMaker {
 public:
  explicit TrialMaker(const Request& request) : request_(request) {}

  void add(Size size) {
    const std::vector<Build> every_build{Build::arm, Build::arm_exclusives, Build::x86};
    bool has_store_exclusives = true;
    for (const Build build : request_.builds.empty() ? every_build : request_.builds) {
      // A loop on exclusives has no execution that its atomic lacks, unless the code can tell the two apart.
      const bool llsc = build == Build::arm_exclusives;
      if (llsc && request_.builds.empty() && !has_store_exclusives && !mentions(text_, "llsc")) continue;
      const std::string name = build == Build::x86 ? "x86" : llsc ? "Arm with exclusives" : "Arm";
      const Target target{size.threads, size.threads, 2, build != Build::x86, llsc};
      if (!add(size, name, target)) continue;
      has_store_exclusives =
          std::ranges::count(trials_.each.back().program.code, Op::store_exclusive, &Instruction::op) > 0;
      add_other_machines(size, name, target);
    }
  }

  Trials finish() {
    if (trials_.each.empty()) std::rethrow_exception(refusal_);
    // The compiler may have folded away a test for a third socket, which the search would then never meet.
    if (mentions(text_, "node_id")) add_note(trials_.notes, placement_note);
    return std::move(trials_);
  }

 private:
  // For code that asks how large the machine is. With cpu_id(), each thread keeps a CPU of its own.
  void add_other_machines(Size size, const std::string& name, const Target& usual) {
    constexpr int many_cpus = 256;
    const bool asks_for_cpus = mentions(text_, "cpus") && !mentions(text_, "cpu_id");
    const auto add_machine = [&](const char* kind, int cpus, int nodes) {
      add(size, name + " on " + kind, {size.threads, cpus, nodes, usual.arm, usual.llsc});
    };
    if (mentions(text_, "nodes")) add_machine("one socket", usual.cpus, 1);
    if (mentions(text_, "nodes")) add_machine("four sockets", usual.cpus, 4);
    if (asks_for_cpus) add_machine("one CPU", 1, 1);
    if (asks_for_cpus) add_machine("many CPUs", many_cpus, usual.nodes);
  }

  // False if the code rules it out.
  bool add(Size size, const std::string& build, const Target& target) {
    try {
      Program program = compile_trial(request_, target, text_);
      split_words(program, size.threads);
      const auto same = std::ranges::find_if(trials_.each, [&](const Trial& trial) {
        return trial.size == size && is_same_code(trial.program, program);
      });
      if (same == trials_.each.end()) {
        trials_.each.push_back({size, build, target, std::move(program)});
      } else if (build == "x86" && same->build == "Arm") {
        same->build = "Arm and x86";
      }
      return true;
    } catch (const RuledOut& error) {
      if (!refusal_) refusal_ = std::current_exception();
      const std::string cause = std::string(": ") + error.what() + ".";
      if (std::exchange(last_refusal_, describe(size) + cause) != describe(size) + cause)
        trials_.notes.push_back("The code rules out " + describe(size) + " on " + build + cause);
      return false;
    }
  }

  const Request& request_;
  Trials trials_;
  std::string text_;  // of the last program
  std::exception_ptr refusal_;
  std::string last_refusal_;
};

}  // namespace

Program compile_round(const Request& request, const Target& target, const std::string& body) {
  std::string text;
  return compile_for(request, rounds_of(body), target, text);
}

bool is_under_test(const Request& request, const LockGroup& group) {
  return group.kind == request.lock.name;
}

Trials compile_trials(const Request& request) {
  TrialMaker maker(request);
  for (const Size size : request.sizes.empty() ? std::vector<Size>{{2, 2}, {3, 1}} : request.sizes) {
    if (size.threads < 1 || size.threads > most_threads || size.rounds < 1 || size.rounds > most_rounds) {
      throw InputError({}, "a check takes 1 to " + std::to_string(most_threads) + " threads, and 1 to " +
                               std::to_string(most_rounds) + " rounds");
    }
    maker.add(size);
  }
  return maker.finish();
}

}  // namespace spinlab::checker
