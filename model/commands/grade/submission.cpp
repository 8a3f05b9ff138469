#include "commands/grade/submission.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <sstream>

#include "commands/grade/exercise.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/part.h"

namespace spinlab::grade {
namespace {

constexpr std::size_t most_submitted_bytes = 256 << 10;

// A link to a folder, or a folder that cannot be read, is listed as a file, and so gets an error as its mark.
void add_files_below(const std::filesystem::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    // The second is what a Mac's archiver adds.
    if (name.starts_with('.') || name == "__MACOSX") continue;
    if (!entry.is_symlink() && entry.is_directory()) {
      add_files_below(entry.path(), files);
    } else {
      files.push_back(entry.path().string());
    }
  }
  if (error) files.push_back(folder.string());
}

// It decides by keys and not by parsing, so that a typo in YAML is reported as one.
bool is_yaml(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.find_first_not_of(" \t{\""));
    const std::string key = line.substr(0, line.find_first_of("\":"));
    if (key != line && (key == "code" || key == "lock" || key == "use" || key == "cases" || key == "format"))
      return true;
  }
  return text.find("acquire") == std::string::npos;
}

// The playground calls the student's case "Mine", and puts it first. A case's keys come after the file's.
std::optional<Part> lock_of_experiment(const Node& file) {
  std::vector<const Node*> layers{&file};
  if (const Node* cases = file.find("cases");
      cases != nullptr && cases->is_map() && !cases->entries().empty())
    layers.push_back(cases->find("Mine") != nullptr ? cases->find("Mine") : &cases->entries().front().value);
  constexpr std::string_view prefix = "lock.";
  const Node* chosen = nullptr;
  std::vector<Node::Entry> parameters;
  for (const Node* layer : layers) {
    if (!layer->is_map()) continue;
    for (const auto& [key, value, place] : layer->entries()) {
      if (key == "lock") chosen = &value;
      if (key.starts_with(prefix)) parameters.push_back({key.substr(prefix.size()), value, place});
    }
  }
  if (chosen == nullptr) return std::nullopt;
  const Node* named = file.find("locks");
  Part lock = Part::load(PartKind::lock, *chosen, named != nullptr ? *named : Node());
  for (const Node::Entry& parameter : parameters) lock = lock.with({parameter});
  return lock;
}

}  // namespace

std::vector<std::string> submitted_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::vector<std::string> found{path};
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
      found.clear();
      add_files_below(path, found);
      if (found.empty()) throw InputError({path}, "this folder has no files to mark");
      std::ranges::sort(found);
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

Node submitted_lock(const std::string& path) {
  const std::string text = read_text(path, {}, most_submitted_bytes);
  if (!is_yaml(text)) return lock_with(Node(text, {path, 1, 1}));
  Node file = parse_yaml(text, path);
  if (const std::optional<Part> lock = lock_of_experiment(file)) return lock->definition();
  if (file.find("code") == nullptr && file.find("use") == nullptr)
    throw InputError({path}, "there is no lock here; expected a lock's `code`, or the playground's download");
  return without_format(std::move(file));
}

}  // namespace spinlab::grade
