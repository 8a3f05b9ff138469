#include "calibration/calibrate.h"

#include <filesystem>

#include "calibration/structure.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine_output.h"
#include "experiment/input/text_file.h"
#include "experiment/part.h"
#include "machine/layout.h"

namespace spinlab {
namespace {

constexpr std::size_t most_matrix_bytes = 64 << 20;

struct Arguments {
  std::string matrix;
  std::string output;
  std::optional<std::string> like;
  int sockets = 0;
};

bool are_one_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

// hydroo's tool runs only on Apple's chips, and few Arm cores have SMT.
std::string likeliest_machine(const MatrixFile& file) {
  if (file.format.starts_with("hydroo")) return "m3-pro";
  return find_cores(file.matrix).sibling_ns > 0 ? "xeon-8375c" : "graviton4";
}

// As it was written, without the defaults that Part::definition adds.
Node file_of(const Part& part) {
  Node file;
  if (!part.description().empty()) file.set("description", part.description());
  for (const Node::Entry& entry : part.body().entries()) file.set(entry);
  const Node definition = part.definition();
  if (const Node* sources = definition.find("sources")) file.set("sources", *sources);
  return file;
}

int run_calibration(const Arguments& arguments) {
  const OutputFile output("-o", arguments.output, arguments.matrix);
  const MatrixFile file = parse_matrix(read_text(arguments.matrix, {}, most_matrix_bytes), arguments.matrix);
  for (const std::string& warning : file.warnings) tell("warning: " + warning);

  const Part like =
      Part::load(PartKind::machine, Node(arguments.like.value_or(likeliest_machine(file)), {"--like"}));
  static_cast<void>(like.machine());
  if (!arguments.like)
    tell("note: instruction costs are those of " + like.name() + "; --like names another machine");
  const std::string name =
      decode_text(std::filesystem::path(arguments.matrix).filename().string(), arguments.matrix);
  finish_calibration(
      calibrate({.matrix = file.matrix,
                 .origin = name + " (" + file.format + ")",
                 .like = file_of(like),
                 .like_name = are_one_file(like.location(), arguments.output) ? "" : like.name(),
                 .sockets = arguments.sockets}),
      output);
  return exit_done;
}

}  // namespace

void declare_calibrate(Command& command) {
  auto& arguments = command.make<Arguments>();
  command.option("matrix", arguments.matrix, "FILE",
                 "Core-to-core latencies in ns, as a measuring tool or a spreadsheet saved them");
  command.require("matrix");
  declare_machine_output(command, arguments.output);
  command.option("--like", arguments.like, "MACHINE",
                 "A bundled name or a file, for instruction costs and coherence rules");
  command.number(
      "--sockets", [&arguments](int count) { arguments.sockets = count; }, 1, most_sockets,
      "How many sockets there are, where they could be taken for chiplets or the reverse");
  command.examples({"spinlab calibrate latencies.csv --like graviton3 -o mine.yaml",
                    "spinlab run --set machine=mine.yaml --set workload=ping-pong --set home=0"});
  command.action([&arguments] { return run_calibration(arguments); });
}

}  // namespace spinlab
