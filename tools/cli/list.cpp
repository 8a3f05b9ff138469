#include "cli/command.h"
#include "cli/console.h"
#include "cli/kinds.h"
#include "cli/printing.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

std::string line_about(const BundledKind& kind, const std::string& name) {
  const std::string text = kind.part ? Part::load(*kind.part, name).description()
                                     : read_yaml(*find_bundled(kind.folder, name)).text_at("title");
  return text.substr(0, text.find('\n'));
}

struct ListArguments {
  std::string kind;
  std::string format;
};

int list(const ListArguments& arguments) {
  // Only `validate` takes these, so `show` does not know the kind.
  const BundledKind studies{"study", "configs/studies"};
  std::vector<BundledKind> kinds = bundled_kinds();
  kinds.push_back(studies);
  const std::string& word = arguments.kind;
  if (!word.empty()) kinds = {word == "study" || word == "studies" ? studies : find_kind(word)};
  Printout printout{.data = Table().add({"kind", "name", "description"})};
  for (const BundledKind& kind : kinds) {
    Table table = Table().add({"", ""});
    for (const std::string& name : bundled_names(kind.folder)) {
      const std::string line = line_about(kind, name);
      table.rows.push_back({word.empty() ? "  " + name : name, line});
      printout.data.rows.push_back({kind.name, name, line});
    }
    if (word.empty()) printout.heading(kind.name == studies.name ? "studies:" : kind.name + "s:");
    printout.table(table);
  }
  print_as(arguments.format, printout);
  return exit_done;
}

}  // namespace

void declare_list(Command& command) {
  auto& arguments = command.runs(list);
  command.option(
      "kind", arguments.kind, "",
      "machines, kernels, locks, workloads, experiments, lessons, exercises or studies; without one, all");
  declare_format(command, arguments.format);
  command.examples({"spinlab list", "spinlab list locks"});
}

}  // namespace spinlab
