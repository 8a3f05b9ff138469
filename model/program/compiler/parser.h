#pragma once

#include <vector>

#include "program/compiler/lexer.h"
#include "program/compiler/syntax.h"

namespace spinlab::language {

// The declarations of one lock or workload. `gigahertz` turns cycles into times.
std::vector<Statement> parse(const Source& source, double gigahertz);

// C's expressions, with its precedence.
class ExpressionParser {
 public:
  ExpressionParser(TokenReader& tokens, double gigahertz) : tokens_(tokens), gigahertz_(gigahertz) {}

  Expression sequence();
  Expression assignment();
  Expression choice();

 private:
  Expression binary(int lowest_precedence);
  Expression unary();
  Expression postfix();
  Expression primary();
  Expression number();
  Expression named();
  void arguments(Expression& call);
  Expression join(Expression::Kind kind, Op op, Position at, Expression left, Expression right);
  void adopt(Expression& parent, Expression operand);

  TokenReader& tokens_;
  double gigahertz_;
};

}  // namespace spinlab::language
