#include "commands/validate/project_files.h"

#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "experiment/part.h"

namespace spinlab {
namespace {

const EmbeddedFile* bundled_at(const std::string& path) {
  for (const EmbeddedFile& file : bundled_files()) {
    if (file.path == path) return &file;
  }
  return nullptr;
}

}  // namespace

void ProjectFiles::replace(const std::string& path, const std::string& text) {
  if (const EmbeddedFile* file = bundled_at(path); file != nullptr && file->text == text) {
    edits_.erase(path);
  } else {
    edits_[path] = {text, parse_yaml(text, path)};
  }
}

std::string ProjectFiles::text(const std::string& path, const Place& named_at) const {
  if (edits_.contains(path)) return edits_.at(path).text;
  if (const EmbeddedFile* file = bundled_at(path)) return std::string(file->text);
  throw InputError(named_at, "there is no file " + in_quotes(path));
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
