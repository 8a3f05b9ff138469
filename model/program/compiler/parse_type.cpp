#include <string>
#include <vector>

#include "program/compiler/parser.h"

namespace spinlab::language {
namespace {

Type take_type(TokenReader& tokens, std::size_t length) {
  const Position at = tokens.peek().at;
  std::vector<std::string_view> words;
  std::string written;
  for (std::size_t i = 0; i < length; ++i) {
    words.push_back(tokens.take().text);
    written += (i == 0 ? "" : " ") + std::string(words.back());
  }
  if (const std::optional<Type> type = type_named(words)) return *type;
  fail(at, written == "char" ? "'char' is signed on x86 and unsigned on Arm; write int8_t or uint8_t"
                             : in_quotes(written) + " is not a type");
}

}  // namespace

std::size_t declared_type_length(const TokenReader& tokens) {
  const auto precedes_name = [&](std::size_t ahead) {
    const Token& next = tokens.peek(ahead + 1);
    const bool is_beside = next.text == "beside" && tokens.peek(ahead + 2).kind == Token::Kind::name &&
                           tokens.peek(ahead + 2).text != "beside";
    return next.kind == Token::Kind::name && !is_beside;
  };
  std::size_t length = 0;
  while (tokens.peek(length).text == "int" ||
         (is_type_word(tokens.peek(length).text) && precedes_name(length)))
    ++length;
  return length;
}

std::optional<Type> accept_declared_type(TokenReader& tokens) {
  const std::size_t length = declared_type_length(tokens);
  if (length == 0) return std::nullopt;
  return take_type(tokens, length);
}

std::optional<Type> ExpressionParser::accept_cast() {
  const bool is_named = tokens_.next_is("static_cast") && tokens_.peek(1).text == "<";
  if (!is_named && !tokens_.next_is("(")) return std::nullopt;
  const std::size_t first = is_named ? 2 : 1;
  std::size_t end = first;
  while (is_type_word(tokens_.peek(end).text)) ++end;
  if (end == first || tokens_.peek(end).text != (is_named ? ">" : ")")) return std::nullopt;

  // `(size_t) - 1` is a subtraction if the program has a variable of that name.
  const Token& next = tokens_.peek(end + 1);
  const bool has_sign = next.text == "-" || next.text == "+";
  const bool steps =
      (next.text == "--" || next.text == "++") && tokens_.peek(end + 2).kind == Token::Kind::name;
  const bool starts_operand =
      (next.kind != Token::Kind::symbol && next.kind != Token::Kind::end && next.text != "beside") ||
      next.text == "(" || next.text == "!" || next.text == "~" || steps;
  if (has_sign ? end == first + 1 && own_names_.contains(tokens_.peek(first).text) : !starts_operand)
    return std::nullopt;

  for (std::size_t i = 0; i < first; ++i) tokens_.take();
  const Position at = tokens_.peek().at;
  const Type type = take_type(tokens_, end - first);
  if (type == auto_type) fail(at, "a cast needs a type other than 'auto'");
  tokens_.take();
  return type.as_c();
}

}  // namespace spinlab::language
