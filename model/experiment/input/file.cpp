#include "experiment/input/file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace spinlab {

File::File(const std::string& path, int flags)
    : path_(path), descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("open");
}

File File::temporary() {
  const char* folder = std::getenv("TMPDIR");
  File file;
  file.path_ = std::string(folder != nullptr && *folder != '\0' ? folder : "/tmp") + "/spinlab-XXXXXX";
  file.descriptor_ = ::mkstemp(file.path_.data());
  if (file.descriptor_ < 0) file.fail("create");
  ::unlink(file.path_.c_str());
  return file;
}

File& File::operator=(File&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::fail(const char* verb) const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), fmt::format("cannot {} '{}'", verb, path_));
}

std::string File::read_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count =
        ::pread(descriptor_, bytes.data() + done, size - done, static_cast<off_t>(offset + done));
    if (count < 0) fail("read");
    if (count == 0) break;
    done += count;
  }
  bytes.resize(done);
  return bytes;
}

void File::write_at(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0) fail("write");
    bytes.remove_prefix(count);
    offset += count;
  }
}

void File::truncate(std::uint64_t size) {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

void File::sync() {
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

bool File::try_lock() {
  // Some cluster file systems have no locks, which is no reason to refuse to run.
  return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::string File::for_each_line(const std::function<void(std::string_view, std::uint64_t)>& visit) const {
  constexpr std::size_t block_size = 1 << 16;
  std::string pending;
  for (std::uint64_t offset = 0;;) {
    const std::string block = read_at(offset + pending.size(), block_size);
    if (block.empty()) return pending;
    std::size_t start = 0;
    std::size_t end = pending.size();
    pending += block;
    for (; (end = pending.find('\n', end)) != std::string::npos; start = ++end) {
      visit(std::string_view(pending).substr(start, end - start), offset + start);
    }
    pending.erase(0, start);
    offset += start;
  }
}

Digest& Digest::add(std::string_view bytes) {
  for (const unsigned char byte : bytes) state_ = (state_ ^ byte) * 0x100000001b3;
  return *this;
}

std::string Digest::hex() const {
  return fmt::format("{:016x}", state_);
}

}  // namespace spinlab
