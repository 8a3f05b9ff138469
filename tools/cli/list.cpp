#include <utility>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/kinds.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "output/text_table.h"

namespace spinlab {
namespace {

std::string line_about(const BundledKind& kind, const std::string& name) {
  std::string text;
  if (kind.part) {
    text = Part::load(*kind.part, name).description();
  } else {
    const std::string location = *find_bundled(kind.folder, name);
    const Node file = parse_yaml(read_text(location), location);
    if (const Node* title = file.find("title")) text = title->text();
  }
  return text.substr(0, text.find('\n'));
}

void list_kind(const BundledKind& kind, const std::string& indent) {
  TextTable table;
  table.add_column("", TextTable::Align::left);
  table.add_column("", TextTable::Align::left);
  std::vector<TextTable::Row> rows;
  for (const std::string& name : bundled_names(kind.folder)) {
    table.measure(rows.emplace_back(TextTable::Row{name, line_about(kind, name)}));
  }
  for (const TextTable::Row& row : rows) print(indent + table.format(row));
}

int list(const std::string& word) {
  // Only `validate` takes these, so `show` does not know the kind.
  const BundledKind studies{"study", "configs/studies"};
  if (!word.empty()) {
    list_kind(word == "study" || word == "studies" ? studies : find_kind(word), "");
    return exit_done;
  }
  const char* gap = "";
  for (const BundledKind& kind : bundled_kinds()) {
    print(std::exchange(gap, "\n") + kind.name + "s:\n");
    list_kind(kind, "  ");
  }
  print("\nstudies:\n");
  list_kind(studies, "  ");
  return exit_done;
}

}  // namespace

void declare_list(Command& command) {
  auto& kind = command.make<std::string>();
  command.option("kind", kind, "",
                 "machines, kernels, locks, workloads, experiments, lessons or studies; without one, all");
  command.examples({"spinlab list", "spinlab list locks"});
  command.action([&kind] { return list(kind); });
}

}  // namespace spinlab
