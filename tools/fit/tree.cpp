#include "fit/tree.h"

#include <utility>

#include "cli/output_file.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"

namespace spinlab::fit {
namespace {

constexpr const char* manual_path = "docs/validation.md";

// Its start and its length.
std::pair<std::size_t, std::size_t> find_section(const std::string& manual, const std::string& name) {
  const std::string mark = "<!-- " + name + " -->\n";
  const std::size_t start = manual.find(mark);
  const std::size_t end = manual.find("<!-- end -->", start);
  if (end == std::string::npos) throw InputError({manual_path}, "it has no section " + in_quotes(name));
  return {start + mark.size(), end - start - mark.size()};
}

}  // namespace

ProjectFiles files_on_disk() {
  ProjectFiles files;
  for (const EmbeddedFile& file : bundled_files()) {
    const std::string path(file.path);
    if (path.ends_with(".yaml") && read_text(path) != file.text) files.replace(path, read_text(path));
  }
  return files;
}

void write_changes(const ProjectFiles& before, const ProjectFiles& after) {
  for (const EmbeddedFile& file : bundled_files()) {
    const std::string path(file.path);
    if (after.text(path) != before.text(path)) write_file(path, after.text(path));
  }
}

void write_file(const std::string& path, const std::string& text) {
  OutputFile("tools/fit/run", path).write(text);
}

std::string manual_section(const std::string& name) {
  const std::string manual = read_text(manual_path);
  const auto [start, length] = find_section(manual, name);
  return manual.substr(start, length);
}

void write_manual_section(const std::string& name, const std::string& text) {
  std::string manual = read_text(manual_path);
  const auto [start, length] = find_section(manual, name);
  write_file(manual_path, manual.replace(start, length, text));
}

}  // namespace spinlab::fit
