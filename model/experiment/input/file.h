#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace spinlab {

// Where output goes, a piece at a time. It throws if a piece cannot be written.
using Sink = std::function<void(std::string_view)>;

// An open file with no buffer, so that what is written survives a kill. Failures throw std::system_error.
class File {
 public:
  File(const std::string& path, int flags);  // as for open(2)
  static File temporary();                   // gone once it is closed
  File(File&& other) noexcept
      : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept;
  ~File();

  // Fewer bytes at the end of the file.
  [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t size) const;
  void write_at(std::uint64_t offset, std::string_view bytes);
  void truncate(std::uint64_t size);
  void sync();
  // False if another process has the lock. It is released when the file is closed.
  bool try_lock();

  // Calls `visit` with each whole line, without its newline, and its offset. Returns what follows the last.
  std::string for_each_line(const std::function<void(std::string_view, std::uint64_t)>& visit) const;

 private:
  File() = default;
  [[noreturn]] void fail(const char* verb) const;

  std::string path_;
  int descriptor_ = -1;
};

// FNV-1a, which tells a changed or torn file from the one that we wrote. It is no defence against forgery.
class Digest {
 public:
  Digest& add(std::string_view bytes);
  [[nodiscard]] std::string hex() const;  // 16 digits

 private:
  std::uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace spinlab
