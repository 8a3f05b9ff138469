#include "checker/trials.h"

#include <algorithm>
#include <exception>

#include "program/opcodes.h"

namespace spinlab::checker {
namespace {

Program compile_for(const Request& request, const PartSource& workload, int threads) {
  Target target = request.target;
  target.threads = target.cpus = threads;
  target.nodes = 2;
  return compile(workload, request.lock, target, request.resolve);
}

PartSource rounds_of(const std::string& body) {
  return {.name = "check", .code = "lock guard;\n\nloop() {\n" + body + "}", .place = {"(each round)", 1, 1}};
}

// Whether the lock has this function of its own. The compiler lets a sharer fall back on acquire().
bool offers(const Request& request, int threads, const std::string& function) {
  try {
    const Program program = compile_for(request, rounds_of(function + "(guard);"), threads);
    return !function.ends_with("_shared") || std::ranges::any_of(program.code, [](const Instruction& i) {
      return kind_of(i.op) == OpKind::bracket && i.target == 1;
    });
  } catch (const RuledOut&) {
    return false;
  }
}

PartSource plain_rounds(const Request& request, int threads) {
  const auto round = [&](const std::string& mode, const std::string& indent) {
    std::string take = indent + "acquire" + mode + "(guard);\n";
    if (offers(request, threads, "try_acquire" + mode)) {
      take = indent + "if (random(2) == 0)\n  " + take + indent + "else if (!try_acquire" + mode +
             "(guard))\n" + indent + "  return;\n";
    }
    return take + indent + "release" + mode + "(guard);\n";
  };
  if (!offers(request, threads, "acquire_shared")) return rounds_of(round("", "  "));
  return rounds_of("  if (random(2) == 0) {\n" + round("", "    ") + "  } else {\n" +
                   round("_shared", "    ") + "  }\n");
}

Program compile_trial(const Request& request, int threads) {
  if (request.workload) return compile_for(request, *request.workload, threads);
  Program program = compile_for(request, plain_rounds(request, threads), threads);
  // The user did not name this lock, and knows its words by their own names.
  for (NamedWord& word : program.words) word.name.erase(0, word.name.find('.') + 1);
  program.locks[0].name.clear();
  return program;
}

}  // namespace

SiteName site_name(const Program& program, const OrderSite& site) {
  const SourceText& source = program.sources[site.source];
  return {source.name + "\n" + source.file, site.line, site.column};
}

Trials compile_trials(const Request& request) {
  Trials trials;
  std::exception_ptr refusal;
  for (const Size size : request.sizes.empty() ? std::vector<Size>{{2, 2}, {3, 1}} : request.sizes) {
    if (size.threads < 1 || size.threads > most_threads || size.rounds < 1 || size.rounds > most_rounds) {
      throw InputError({}, "a check takes 1 to " + std::to_string(most_threads) + " threads, and 1 to " +
                               std::to_string(most_rounds) + " rounds");
    }
    try {
      trials.each.push_back({size, compile_trial(request, size.threads)});
    } catch (const RuledOut& error) {
      if (!refusal) refusal = std::current_exception();
      trials.notes.push_back("The code rules out " + describe(size) + ": " + error.what() + ".");
    }
  }
  if (trials.each.empty()) std::rethrow_exception(refusal);
  return trials;
}

}  // namespace spinlab::checker
