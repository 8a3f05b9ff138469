#include "store/output_folder.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "settings/input_error.h"

namespace spinlab {
namespace {

namespace fs = std::filesystem;

constexpr const char* list_name = ".spinlab";
constexpr std::string_view list_heading = "# The files that spinlab wrote here, and so may replace.";
constexpr std::string_view aside_prefix = "superseded-";
constexpr const char* file_draft = ".spinlab-draft";
constexpr const char* list_draft = ".spinlab-list-draft";
constexpr std::size_t block_size = 1 << 16;

File open_folder(const std::string& path) {
  if (path.empty()) throw InputError({}, "the output folder's name is empty");
  std::error_code error;
  if (fs::exists(path, error) && !fs::is_directory(path, error))
    throw InputError({}, "'" + path + "' is not a folder");
  fs::create_directories(path, error);
  // Shards that start together race to make their common parent.
  if (error && !fs::is_directory(path))
    throw std::system_error(error, "cannot create the folder '" + path + "'");
  return {path, O_RDONLY};
}

// Carriage returns are left out, so that a folder stays ours when a copy converts its line ends.
void add_text(Digest& digest, std::string text) {
  std::erase(text, '\r');
  digest.add(text);
}

std::string digest_of_file(const std::string& path) {
  const File file(path, O_RDONLY);
  Digest digest;
  for (std::uint64_t offset = 0;; offset += block_size) {
    const std::string block = file.read_at(offset, block_size);
    if (block.empty()) return digest.hex();
    add_text(digest, block);
  }
}

}  // namespace

OutputFolder::OutputFolder(std::string path) : path_(std::move(path)), lock_(open_folder(path_)) {
  if (!lock_.try_lock())
    throw InputError({},
                     "another spinlab is writing to '" + path_ + "'; give each run or shard its own folder");
  read_list();
}

std::string OutputFolder::path_of(const std::string& name) const {
  return (fs::path(path_) / name).string();
}

bool OutputFolder::has(const std::string& name) const {
  const fs::file_status status = fs::symlink_status(path_of(name));
  if (fs::exists(status) && !fs::is_regular_file(status)) refuse_to_overwrite(name);
  return fs::exists(status);
}

void OutputFolder::refuse_to_overwrite(const std::string& name) const {
  const char* why = fs::exists(path_of(list_name))
                        ? "', which spinlab did not write, or which has been edited since"
                        : "', since no .spinlab beside it says that spinlab wrote it";
  throw InputError({}, "will not overwrite '" + path_of(name) + why + "; move it, or choose another folder");
}

bool OutputFolder::is_listed(const std::string& name) const {
  return std::ranges::any_of(written_, [&](const auto& entry) { return entry.first == name; });
}

void OutputFolder::adopt(const std::string& name) {
  written_.emplace(name, digest_of_file(path_of(name)));
}

void OutputFolder::check_ours(const std::string& name) const {
  if (has(name) && !tell_aside_ && !written_.contains({name, digest_of_file(path_of(name))}))
    refuse_to_overwrite(name);
}

void OutputFolder::read_list() {
  if (!has(list_name)) return;
  const File list(path_of(list_name), O_RDONLY);
  if (list.read_at(0, list_heading.size()) != list_heading) refuse_to_overwrite(list_name);
  list.for_each_line([&](std::string_view line, std::uint64_t offset) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const std::size_t space = line.find(' ');
    if (offset > 0) written_.emplace(line.substr(space + 1), line.substr(0, space));
  });
}

void OutputFolder::write_list() {
  write_draft(list_draft, [&](const Sink& out) {
    out(std::string(list_heading) + "\n");
    for (const auto& [name, digest] : written_) out(fmt::format("{} {}\n", digest, name));
  });
  fs::rename(path_of(list_draft), path_of(list_name));
}

std::string OutputFolder::write_draft(const std::string& draft, const Writer& writer) {
  fs::remove(path_of(draft));
  File file(path_of(draft), O_WRONLY | O_CREAT | O_EXCL);
  Digest digest;
  std::string buffer;
  std::uint64_t size = 0;
  const auto flush = [&] {
    file.write_at(size, buffer);
    add_text(digest, buffer);
    size += buffer.size();
    buffer.clear();
  };
  try {
    writer([&](std::string_view text) {
      buffer += text;
      if (buffer.size() >= block_size) flush();
    });
    flush();
    file.sync();
  } catch (...) {
    fs::remove(path_of(draft));
    throw;
  }
  return digest.hex();
}

void OutputFolder::write(const std::string& name, const Writer& writer) {
  const std::string digest = write_draft(file_draft, writer);
  check_ours(name);
  if (tell_aside_ && has(name) && digest_of_file(path_of(name)) != digest) tell_aside_(name, set_aside(name));
  // The list has both versions until the rename is done, so a crash never leaves a file that looks foreign.
  written_.emplace(name, digest);
  write_list();
  fs::rename(path_of(file_draft), path_of(name));
  std::erase_if(written_, [&](const auto& entry) { return entry.first == name && entry.second != digest; });
  write_list();
}

void OutputFolder::write_unlisted(const std::string& name, const Writer& writer) {
  write_draft(file_draft, writer);
  fs::rename(path_of(file_draft), path_of(name));
}

std::string OutputFolder::set_aside(const std::string& name) {
  if (aside_.empty()) {
    int number = 1;
    do {
      aside_ = path_of(std::string(aside_prefix) + std::to_string(number++));
    } while (fs::exists(fs::symlink_status(aside_)));
    fs::create_directory(aside_);
    if (has(list_name) && !tell_aside_) fs::copy_file(path_of(list_name), fs::path(aside_) / list_name);
  }
  fs::rename(path_of(name), fs::path(aside_) / name);
  return aside_;
}

std::vector<std::string> OutputFolder::folders_aside() const {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (entry.is_directory() && entry.path().filename().string().starts_with(aside_prefix))
      paths.push_back(entry.path().string());
  }
  std::ranges::sort(paths, std::greater(),
                    [](const std::string& path) { return std::pair(path.size(), path); });
  return paths;
}

void OutputFolder::claim_if_unlisted(TellAside tell) {
  if (!has(list_name)) tell_aside_ = std::move(tell);
}

}  // namespace spinlab
