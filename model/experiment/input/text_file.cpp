#include "experiment/input/text_file.h"

#include <fmt/format.h>

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <system_error>

#include "experiment/input/bundle.h"
#include "settings/units.h"

namespace spinlab {
namespace {

using Byte = unsigned char;

std::string read_file(const std::string& path, const Place& named_at, std::size_t most_bytes) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(named_at, "cannot read '" + path + "': " + cause);
  };
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) throw refusal(std::strerror(errno));
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > most_bytes)
      throw refusal(fmt::format("it is over the limit of {} MiB", most_bytes >> 20));
  }
  if (std::ferror(file.get()) != 0) throw refusal(std::strerror(errno));
  return bytes;
}

}  // namespace

void require_utf8(std::string_view text, Place start) {
  namespace utf = boost::locale::utf;
  for (auto at = text.begin(); at != text.end();) {
    const utf::code_point code = utf::utf_traits<char>::decode(at, text.end());
    if (code == utf::illegal || code == utf::incomplete || code == 0) {
      start.column = 0;
      throw InputError(start, "this is not UTF-8 text, or is damaged; save it as UTF-8");
    }
    if (code == '\n' && start.line > 0) ++start.line;
  }
}

std::string without_stray_bytes(const std::string& name) {
  return boost::locale::conv::utf_to_utf<char>(name);
}

std::string with_plain_line_ends(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  return replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
}

std::string decode_text(std::string_view bytes, const std::string& file) {
  std::string text = with_plain_line_ends(bytes);
  require_utf8(text, {file, 1});
  return text;
}

std::string read_bytes(const std::string& location, const Place& named_at, std::size_t most_bytes) {
  if (!location.starts_with(bundled_prefix)) return read_file(location, named_at, most_bytes);
  for (const EmbeddedFile& file : bundled_files()) {
    if (file.path == location.substr(bundled_prefix.size())) return std::string(file.text);
  }
  throw InputError(named_at, "there is no file '" + location + "'");
}

std::string read_text(const std::string& location, const Place& named_at, std::size_t most_bytes) {
  return decode_text(read_bytes(location, named_at, most_bytes), location);
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) && !std::filesystem::is_directory(path, ignored);
}

std::string locate(const std::string& path, const Place& named_at) {
  const std::string& file = named_at.file;
  if (named_at.is_flag || path.starts_with('/')) return path;
  if (!file.starts_with(bundled_prefix)) return (std::filesystem::path(file).parent_path() / path).string();
  const std::filesystem::path inside = file.substr(bundled_prefix.size());
  return std::string(bundled_prefix) + (inside.parent_path() / path).lexically_normal().string();
}

std::string printable(std::string_view text, bool keep_newlines) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const Byte byte = text[at];
    const bool upper_control = byte == 0xc2 && at + 1 < text.size() && Byte(text[at + 1]) < 0xa0;
    if (byte == '\n') {
      result += keep_newlines ? "\n" : "\\n";
    } else if (byte == '\t') {
      result += keep_newlines ? '\t' : ' ';
    } else if (byte < ' ' || byte == 0x7f || upper_control) {
      result += fmt::format("\\x{:02x}", upper_control ? Byte(text[++at]) : byte);
    } else {
      result += text[at];
    }
  }
  return result;
}

}  // namespace spinlab
