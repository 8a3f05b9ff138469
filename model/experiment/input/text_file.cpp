#include "experiment/input/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "experiment/input/bundle.h"

namespace spinlab {
namespace {

using Byte = unsigned char;

void append_utf8(std::string& text, char32_t code) {
  const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(extra == 0 ? code : (0xff80 >> extra) | (code >> (6 * extra)));
  for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

bool is_surrogate(char32_t code) {
  return code >= 0xd800 && code < 0xe000;
}

bool is_utf8(std::string_view bytes) {
  constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < bytes.size();) {
    const Byte lead = bytes[at++];
    if (lead < 0x80) continue;
    if (lead < 0xc0 || lead >= 0xf8) return false;
    const int extra = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    char32_t code = lead & (0x3f >> extra);
    for (int i = 0; i < extra; ++i) {
      if (at == bytes.size() || (bytes[at] & 0xc0) != 0x80) return false;
      code = code << 6 | (bytes[at++] & 0x3f);
    }
    if (code < least[extra] || code > 0x10ffff || is_surrogate(code)) return false;
  }
  return true;
}

std::string from_utf16(std::string_view bytes, bool little_endian, const std::string& file) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) throw InputError({file}, "this UTF-16 text is cut short");
    return Byte(bytes[at + (little_endian ? 1 : 0)]) << 8 | Byte(bytes[at + (little_endian ? 0 : 1)]);
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (is_surrogate(code)) {
      const char32_t low = unit(at += 2);
      if (code >= 0xdc00 || low < 0xdc00 || !is_surrogate(low))
        throw InputError({file}, "this is not valid UTF-16");
      code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
    append_utf8(text, code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // Bytes 0x80 to 0x9f; the others are their own code points.
  constexpr std::u16string_view upper = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  std::string text;
  for (const Byte byte : bytes) append_utf8(text, byte >= 0x80 && byte < 0xa0 ? upper[byte - 0x80] : byte);
  return text;
}

std::string to_utf8(std::string_view bytes, const std::string& file) {
  const bool two = bytes.size() >= 2;
  if (bytes.starts_with("\xff\xfe") || (two && bytes[1] == 0)) return from_utf16(bytes, true, file);
  if (bytes.starts_with("\xfe\xff") || (two && bytes[0] == 0)) return from_utf16(bytes, false, file);
  return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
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
  const std::string decoded = to_utf8(bytes, file);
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
  if (file.starts_with("--") || path.starts_with('/')) return path;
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
