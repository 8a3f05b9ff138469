#pragma once

#include <string_view>
#include <vector>

#include "program/compiler/source.h"

namespace spinlab::language {

struct Token {
  enum class Kind { name, number, text, symbol, end };

  Kind kind = Kind::end;
  std::string_view text;  // as written, so a text keeps its quotes
  Position at;
};

bool is_name_character(char c);

// The tokens point into the source's code, and the last is an `end`.
std::vector<Token> tokenize(const Source& source);

// A cursor over tokens, with the errors that every rule of the grammar shares.
class TokenReader {
 public:
  explicit TokenReader(const Source& source) : tokens_(tokenize(source)) {}

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool next_is(std::string_view text) const { return peek().text == text; }
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  // A name that is not a keyword.
  std::string take_name(const std::string& what);

  [[noreturn]] void expected(const std::string& what) const;

  // Each recursive rule holds one, so that no text can exhaust the stack.
  class Nesting {
   public:
    explicit Nesting(TokenReader& reader);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --reader_.depth_; }

   private:
    TokenReader& reader_;
  };

 private:
  [[nodiscard]] std::string found() const;

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace spinlab::language
