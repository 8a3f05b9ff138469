#include "commands/calibrate/calibrate.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/machine_output.h"
#include "cli/printing.h"
#include "commands/calibrate/borrowing.h"
#include "commands/calibrate/structure.h"
#include "experiment/input/text_file.h"
#include "experiment/part.h"
#include "machine/cost_keys.h"
#include "machine/layout.h"

namespace spinlab {
namespace {

constexpr std::size_t most_matrix_bytes = 64 << 20;

struct CalibrateArguments {
  std::string matrix;
  std::string output;
  std::optional<std::string> like;
  std::vector<std::string> sets;
  std::string architecture;
  std::string format;
  int sockets = 0;
  int smt = 0;
};

bool are_one_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

// Three or more cores that hand a line over faster than any mesh does, in a machine where most are far apart.
bool has_chiplets(const Cores& cores) {
  constexpr double slowest_chiplet_ns = 50;
  constexpr double least_gap = 2.5;
  const Groups groups = close_groups(cores.matrix);
  const Group& first = groups.front();
  const double inside = cores.matrix.median_between(first, first);
  const auto is_alike = [&](const Group& group) { return group.size() == first.size(); };
  return first.size() >= 3 && std::ranges::all_of(groups, is_alike) && inside < slowest_chiplet_ns &&
         cores.matrix.median_between(first, groups.back()) > least_gap * inside;
}

// hydroo's tool runs only on Apple's chips. Few Arm cores have SMT, and chiplets of many are AMD's.
std::string likeliest_machine(const MatrixFile& file, const CalibrateArguments& arguments) {
  constexpr std::size_t most_apple_cpus = 32;
  const bool is_apple = file.format.starts_with("hydroo");
  const Cores cores = find_cores(file.matrix);
  const bool chiplets = has_chiplets(cores);
  const bool seems_x86 =
      cores.sibling_ns > 0 || arguments.smt > 1 || (chiplets && cores.cpus.size() > most_apple_cpus);
  if (arguments.architecture.empty() ? is_apple || !seems_x86 : arguments.architecture == "arm")
    return is_apple ? "m3-pro" : "graviton4";
  return chiplets ? "epyc-7r13" : "xeon-8375c";
}

Part model_machine(const MatrixFile& file, const CalibrateArguments& arguments) {
  Part like =
      Part::load(PartKind::machine,
                 Node(arguments.like ? *arguments.like : likeliest_machine(file, arguments), {"--like"}));
  const std::string architecture = like.machine().architecture == Architecture::arm ? "arm" : "x86";
  if (!arguments.architecture.empty() && arguments.architecture != architecture) {
    throw InputError({"--architecture"},
                     fmt::format("--like names {}, which is {}, not {}", in_quotes(like.name()), architecture,
                                 arguments.architecture));
  }
  if (!arguments.like && arguments.architecture.empty() && !file.format.starts_with("hydroo")) {
    warn("a matrix does not show the architecture, so " + architecture +
         " is a guess; give --architecture or --like");
  }
  return like;
}

// Applies each --set, and returns the dotted keys. A core's key alone, such as `pause`, is for every core
// type.
std::vector<std::string> supply(Part& like, const std::vector<std::string>& sets) {
  const std::vector<CoreType> types = like.machine().core_types;
  std::vector<std::string> supplied;
  for (const std::string& text : sets) {
    const Node::Entry flag = read_flag("--set", text);
    const std::string key =
        flag.key.starts_with("machine.") ? flag.key.substr(flag.key.find('.') + 1) : flag.key;
    if (key == "topology" || is_geometry(key) || key == "coherence.forwards_directly")
      throw InputError(flag.place, "the matrix decides " + in_quotes(key));
    std::vector<Node::Entry> leaves;
    if (core_type_keys().describe().find(key) == nullptr) {
      append_leaves(leaves, {key, flag.value, flag.place});
    } else {
      for (const CoreType& type : types)
        leaves.push_back({"core_types." + type.name + "." + key, flag.value, flag.place});
    }
    for (const Node::Entry& leaf : leaves) {
      like.set(leaf);
      if (!leaf.key.starts_with(range_prefix)) supplied.push_back(leaf.key);
    }
  }
  return supplied;
}

// As it was written, without the defaults that Part::definition adds.
Node file_of(const Part& part) {
  Node file;
  if (!part.description().empty()) file.set("description", part.description());
  for (const Node::Entry& entry : part.body().entries()) file.set(entry);
  const Node definition = part.definition();
  for (const char* key : {"sources", "ranges"}) {
    if (const Node* labels = definition.find(key)) file.set(key, *labels);
  }
  return file;
}

int run_calibration(const CalibrateArguments& arguments) {
  const OutputFile output("-o", arguments.output, arguments.matrix);
  const MatrixFile file = parse_matrix(read_text(arguments.matrix, {}, most_matrix_bytes), arguments.matrix);
  for (const std::string& warning : file.warnings) warn(warning);

  Part like = model_machine(file, arguments);
  const std::vector<std::string> supplied = supply(like, arguments.sets);
  const std::string name = without_stray_bytes(std::filesystem::path(arguments.matrix).filename().string());
  finish_calibration(
      calibrate({.matrix = file.matrix,
                 .origin = name + " (" + file.format + ")",
                 .like = file_of(like),
                 .like_name = are_one_file(like.location(), arguments.output) ? "" : like.name(),
                 .sockets = arguments.sockets,
                 .smt = arguments.smt,
                 .supplied = supplied}),
      output, arguments.format);
  return exit_done;
}

}  // namespace

void declare_calibrate(Command& command) {
  auto& arguments = command.runs(run_calibration);
  command
      .option("matrix", arguments.matrix, "FILE",
              "Core-to-core latencies in ns, as a measuring tool or a spreadsheet saved them")
      .required();
  command.option("-o,--output", arguments.output, "FILE", "The machine file to write").required();
  command.option("--like", arguments.like, "MACHINE",
                 "A bundled name or a file, for instruction costs and coherence rules");
  command.option("--set", arguments.sets, "KEY=VALUE",
                 "A figure that you know, such as gigahertz, pause or coherence.tenure; repeatable");
  command.choice("--architecture", arguments.architecture, {"arm", "x86"},
                 "The instruction set, which a matrix does not show");
  command.number("--smt", arguments.smt, 1, 8,
                 "How many threads each core has, where the latencies do not show it");
  command.number("--sockets", arguments.sockets, 1, most_sockets,
                 "How many sockets there are, where they could be taken for chiplets or the reverse");
  declare_format(command, arguments.format);
  command.examples({"spinlab calibrate latencies.csv --like graviton3 -o mine.yaml",
                    "spinlab calibrate latencies.csv --like xeon-8375c --set 'pause=160 cycles' -o mine.yaml",
                    "spinlab run --set machine=mine.yaml --set workload=ping-pong --set home=0"});
}

}  // namespace spinlab
