#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "program/compiler/lexer.h"
#include "program/compiler/syntax.h"

namespace spinlab::language {

// The names of types, such as `size_t`, that a program uses for things of its own. None is reserved.
using OwnNames = std::set<std::string, std::less<>>;

// The declarations of one lock or workload. `gigahertz` turns cycles into times.
std::vector<Statement> parse(const Source& source, double gigahertz, const OwnNames& own_names);

// How many of the next tokens are the type of a declaration. A word is a type only if a name follows it.
std::size_t declared_type_length(const TokenReader& tokens);
std::optional<Type> accept_declared_type(TokenReader& tokens);

// C's expressions, with its precedence.
class ExpressionParser {
 public:
  ExpressionParser(TokenReader& tokens, double gigahertz, const OwnNames& own_names)
      : tokens_(tokens), gigahertz_(gigahertz), own_names_(own_names) {}

  Expression sequence();
  Expression assignment();
  Expression choice();

 private:
  Expression binary(int lowest_precedence);
  Expression unary();
  std::optional<Type> accept_cast();
  Expression postfix();
  Expression primary();
  Expression number();
  Expression named();
  void arguments(Expression& call);
  Expression join(Expression::Kind kind, Op op, Position at, Expression left, Expression right);
  void adopt(Expression& parent, Expression operand);

  TokenReader& tokens_;
  double gigahertz_;
  const OwnNames& own_names_;
};

}  // namespace spinlab::language
