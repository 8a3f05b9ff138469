#include "program/compiler/lexer.h"

#include <array>

#include "program/compiler/program_limits.h"

namespace spinlab::language {
namespace {

constexpr auto long_symbols =
    std::to_array<std::string_view>({"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
                                     "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});
constexpr auto keywords =
    std::to_array<std::string_view>({"if", "else", "while", "do", "for", "switch", "case", "default", "break",
                                     "continue", "return", "int", "const", "void", "true", "false"});

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
bool is_beyond_ascii(char c) {
  return static_cast<unsigned char>(c) >= 0x80;
}
// A number runs on through its unit, which may be "µs".
bool is_number_character(char c) {
  return is_name_character(c) || c == '.' || is_beyond_ascii(c);
}

class Lexer {
 public:
  explicit Lexer(const Source& source) : rest_(source.part.code), at_(source.start()) {}

  Token next() {
    skip_space();
    if (rest_.empty()) return {Token::Kind::end, {}, at_};
    if (is_digit(rest_[0])) return take(Token::Kind::number, run_of(is_number_character));
    if (is_name_character(rest_[0])) return name();
    if (rest_[0] == '"') return text();
    if (is_beyond_ascii(rest_[0])) return take(Token::Kind::symbol, run_of(is_beyond_ascii));
    if (rest_[0] < ' ' || rest_[0] == '\x7f') fail(at_, "the code holds a control character");
    for (const std::string_view symbol : long_symbols) {
      if (rest_.starts_with(symbol)) return take(Token::Kind::symbol, symbol.size());
    }
    return take(Token::Kind::symbol, 1);
  }

 private:
  void skip_space() {
    while (!rest_.empty()) {
      if (rest_.starts_with("//")) {
        advance(std::min(rest_.find('\n'), rest_.size()));
      } else if (rest_.starts_with("/*")) {
        const std::size_t close = rest_.find("*/", 2);
        if (close == std::string_view::npos) fail(at_, "this comment has no closing '*/'");
        advance(close + 2);
      } else if (rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '\r' || rest_[0] == '\n') {
        advance(1);
      } else {
        return;
      }
    }
  }

  Token name() {
    const std::size_t length = run_of(is_name_character);
    if (length > longest_name) {
      fail(at_, "a name may have at most " + std::to_string(longest_name) + " characters");
    }
    return take(Token::Kind::name, length);
  }

  Token text() {
    const std::size_t close = rest_.find_first_of("\"\n", 1);
    if (close == std::string_view::npos || rest_[close] != '"') fail(at_, "this text has no closing quote");
    return take(Token::Kind::text, close + 1);
  }

  [[nodiscard]] std::size_t run_of(bool (*belongs)(char)) const {
    return std::find_if_not(rest_.begin(), rest_.end(), belongs) - rest_.begin();
  }

  Token take(Token::Kind kind, std::size_t length) {
    const Token token{kind, rest_.substr(0, length), at_};
    advance(length);
    return token;
  }

  void advance(std::size_t length) {
    for (const char c : rest_.substr(0, length)) {
      at_ =
          c == '\n' ? Position{at_.source, at_.line + 1, 0} : Position{at_.source, at_.line, at_.column + 1};
    }
    rest_.remove_prefix(length);
  }

  std::string_view rest_;
  Position at_;
};

Position end_of(const Token& token) {
  return {token.at.source, token.at.line, token.at.column + static_cast<int>(token.text.size())};
}

}  // namespace

bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

std::vector<Token> tokenize(const Source& source) {
  if (source.part.code.size() > most_code_bytes) {
    fail(source.start(), "the code is longer than " + std::to_string(most_code_bytes) + " bytes");
  }
  Lexer lexer(source);
  std::vector<Token> tokens{lexer.next()};
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(lexer.next());
  tokens.back().at = tokens.size() > 1 ? end_of(tokens[tokens.size() - 2]) : source.start();
  return tokens;
}

const Token& TokenReader::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& TokenReader::take() {
  const Token& token = peek();
  if (token.kind != Token::Kind::end) ++next_;
  return token;
}

bool TokenReader::accept(std::string_view text) {
  if (!next_is(text)) return false;
  take();
  return true;
}

void TokenReader::expect(std::string_view text) {
  if (accept(text)) return;
  // A missing semicolon belongs to the line that it should have ended.
  if (text == ";" && next_ > 0) fail(end_of(tokens_[next_ - 1]), "expected ';' before " + found());
  expected(in_quotes(text));
}

std::string TokenReader::take_name(const std::string& what) {
  const bool is_keyword = std::find(keywords.begin(), keywords.end(), peek().text) != keywords.end();
  if (peek().kind != Token::Kind::name || is_keyword) expected(what);
  return std::string(take().text);
}

void TokenReader::expected(const std::string& what) const {
  fail(peek().at, "expected " + what + ", but found " + found() +
                      (next_is("#") ? "; comments in code start with //" : ""));
}

std::string TokenReader::found() const {
  return peek().kind == Token::Kind::end ? "the end of the code" : in_quotes(peek().text);
}

TokenReader::Nesting::Nesting(TokenReader& reader) : reader_(reader) {
  if (++reader.depth_ > deepest_nesting) {
    fail(reader.peek().at, "the code nests more than " + std::to_string(deepest_nesting) + " deep");
  }
}

}  // namespace spinlab::language
