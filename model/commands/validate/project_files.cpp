#include "commands/validate/project_files.h"

#include <filesystem>

#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/part.h"

namespace spinlab {

void ProjectFiles::replace(const std::string& path, const std::string& text) {
  edits_[path] = {text, parse_yaml(text, path)};
  // A bundled preset always builds on the bundled part, so those of this one must count as edited too.
  const std::filesystem::path part(path);
  const std::string use = "\nuse: " + part.stem().string() + "\n";
  for (const EmbeddedFile& file : bundled_files()) {
    const std::string preset(file.path);
    if (preset.starts_with(part.parent_path().string()) && file.text.find(use) != std::string_view::npos &&
        !edits_.contains(preset))
      replace(preset, std::string(file.text));
  }
}

std::string ProjectFiles::text(const std::string& path, const Place& named_at) const {
  return edits_.contains(path) ? edits_.at(path).text
                               : read_bytes(std::string(bundled_prefix) + path, named_at);
}

Node ProjectFiles::parse(const std::string& path, const Place& named_at) const {
  if (edits_.contains(path)) return edits_.at(path).tree;
  return parse_yaml(text(path, named_at), std::string(bundled_prefix) + path);
}

Node ProjectFiles::experiment(const std::string& path, const Place& named_at) const {
  Node file = parse(path, named_at);
  for (const PartKind kind : part_kinds) {
    const std::string folder = folder_of(kind) + "/";
    for (const auto& [edited, edit] : edits_) {
      if (!edited.starts_with(folder)) continue;
      const std::string name = edited.substr(folder.size(), edited.rfind('.') - folder.size());
      file.section("parts").section(key_of(kind)).set(name, edit.tree).set("name", name);
    }
  }
  return file;
}

}  // namespace spinlab
