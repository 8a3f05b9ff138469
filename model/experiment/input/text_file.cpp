#include "experiment/input/text_file.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

#include "experiment/input/bundle.h"

namespace spinlab {
namespace {

using Byte = unsigned char;

// Nothing if the bytes are not valid in that encoding.
std::optional<std::string> converted(std::string bytes, const char* encoding) {
  constexpr std::size_t most_growth = 3;  // one byte of Windows-1252 can take three in UTF-8
  const iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw std::system_error(errno, std::generic_category(), fmt::format("cannot convert {}", encoding));
  std::string text(most_growth * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string to_utf8(std::string bytes, const std::string& file) {
  const bool little_endian = bytes.starts_with("\xff\xfe") || (bytes.size() >= 2 && bytes[1] == 0);
  const bool big_endian = bytes.starts_with("\xfe\xff") || (bytes.size() >= 2 && bytes[0] == 0);
  if (little_endian || big_endian) {
    if (auto text = converted(bytes, little_endian ? "UTF-16LE" : "UTF-16BE")) return *text;
    throw InputError({file}, "this UTF-16 text is cut short or damaged");
  }
  if (auto text = converted(bytes, "UTF-8")) return *text;
  // Windows-1252 leaves five bytes undefined, and libraries disagree on what to do with them.
  constexpr std::string_view undefined = "\x81\x8d\x8f\x90\x9d";
  std::ranges::replace_if(bytes, [&](char c) { return undefined.find(c) != std::string_view::npos; }, '?');
  return converted(bytes, "WINDOWS-1252").value();
}

std::string read_bytes(const std::string& path, const Place& named_at, std::size_t most_bytes) {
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

std::string decode_text(std::string_view bytes, const std::string& file) {
  const std::string decoded = to_utf8(std::string(bytes), file);
  if (decoded.find('\0') != std::string::npos)
    throw InputError({file}, "this is not text in UTF-8 or UTF-16");
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string text;
  for (std::size_t at = decoded.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
       at < decoded.size(); ++at) {
    if (decoded[at] != '\r') {
      text += decoded[at];
    } else if (decoded[at + 1] != '\n') {
      text += '\n';
    }
  }
  return text;
}

std::string read_text(const std::string& location, const Place& named_at, std::size_t most_bytes) {
  if (!location.starts_with(bundled_prefix))
    return decode_text(read_bytes(location, named_at, most_bytes), location);
  for (const EmbeddedFile& file : bundled_files()) {
    if (file.path == location.substr(bundled_prefix.size())) return decode_text(file.text, location);
  }
  throw InputError(named_at, "there is no file '" + location + "'");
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
    } else if (byte < ' ' || byte == 0x7f || upper_control) {
      result += fmt::format("\\x{:02x}", upper_control ? Byte(text[++at]) : byte);
    } else {
      result += text[at];
    }
  }
  return result;
}

}  // namespace spinlab
