#include "cli/command.h"
#include "cli/console.h"
#include "cli/kinds.h"
#include "cli/output_file.h"
#include "commands/grade/exercise.h"
#include "commands/show/machine_page.h"
#include "commands/teach/check_lesson.h"
#include "commands/teach/lesson_file.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/loading/likely_mistakes.h"
#include "experiment/schema.h"
#include "machine/machine_file.h"

namespace spinlab {
namespace {

struct ShowArguments {
  std::string kind;
  std::string name;
  bool dot = false;
  std::optional<std::string> html;
};

void show_part(PartKind kind, const ShowArguments& arguments) {
  const Part part = Part::load(kind, arguments.name);
  // Writing a definition leaves out unknown keys, so they must be refused first.
  if (kind == PartKind::machine) {
    for (const LikelyMistake& mistake : mistakes_in_machine(part.machine(), part.body()))
      warn(mistake.message);
  }
  if (kind == PartKind::kernel) static_cast<void>(part.kernel());
  Node definition = part.definition();
  if (arguments.html) {
    OutputFile("--html", *arguments.html, arguments.name).write(machine_page(definition));
    tell("Wrote '" + *arguments.html + "'.");
  }
  if (arguments.dot) print(machine_dot(definition));
  if (arguments.dot || arguments.html) return;
  // A saved copy takes its name from its own file.
  definition.erase("name");
  print(to_yaml(definition));
}

int show(const ShowArguments& arguments) {
  const bool is_schema = arguments.kind == "schema";
  const BundledKind kind = find_kind(is_schema ? arguments.name : arguments.kind);
  if ((arguments.dot || arguments.html) && (is_schema || kind.part != PartKind::machine))
    throw InputError({arguments.dot ? "--dot" : "--html"}, "only a machine can be drawn");
  if (kind.name == "lesson") {
    print(is_schema ? json_schema(kind.name, {teach::lesson_keys(), teach::check_lesson_keys()})
                    : read_text(teach::find_lesson(arguments.name)));
  } else if (kind.name == "exercise") {
    print(is_schema ? json_schema(kind.name, {grade::exercise_keys()})
                    : read_text(grade::find_exercise(arguments.name)));
  } else if (is_schema) {
    print(json_schema(kind.part));
  } else if (kind.part) {
    show_part(*kind.part, arguments);
  } else {
    print(read_text(find_experiment(arguments.name)));
  }
  return exit_done;
}

}  // namespace

void declare_show(Command& command) {
  auto& arguments = command.runs(show);
  command
      .option("kind", arguments.kind, "",
              "machine, kernel, lock, workload, experiment, lesson, exercise or schema")
      .required();
  command.option("name", arguments.name, "", "A bundled name or a path; for a schema, a kind").required();
  command.flag("--dot", arguments.dot, "Print a machine's graph for Graphviz");
  command.option("--html", arguments.html, "FILE", "Write a page with a machine's topology and latencies");
  command.examples({"spinlab show lock ttas > mine.yaml",
                    "spinlab show machine m1 --dot | neato -Tsvg > m1.svg",
                    "spinlab show machine graviton4 --html graviton4.html",
                    "spinlab show schema experiment > experiment.schema.json"});
}

}  // namespace spinlab
