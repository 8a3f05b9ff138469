#include <array>
#include <utility>

#include "program/compiler/parser.h"
#include "program/compiler/program_limits.h"

namespace spinlab::language {
namespace {

struct Operator {
  std::string_view symbol;
  int precedence = 0;
  Op op = Op::move;
  Expression::Kind kind = Expression::Kind::binary;
};

constexpr auto operators = std::to_array<Operator>({
    {"||", 1, Op::move, Expression::Kind::either},
    {"&&", 2, Op::move, Expression::Kind::both},
    {"|", 3, Op::bit_or},
    {"^", 4, Op::bit_xor},
    {"&", 5, Op::bit_and},
    {"==", 6, Op::equal},
    {"!=", 6, Op::not_equal},
    {"<", 7, Op::less},
    {"<=", 7, Op::less_equal},
    {">", 7, Op::less},
    {">=", 7, Op::less_equal},
    {"<<", 8, Op::shift_left},
    {">>", 8, Op::shift_right},
    {"+", 9, Op::add},
    {"-", 9, Op::subtract},
    {"*", 10, Op::multiply},
    {"/", 10, Op::divide},
    {"%", 10, Op::remainder},
});

const Operator* find_operator(std::string_view symbol) {
  for (const Operator& candidate : operators) {
    if (candidate.symbol == symbol) return &candidate;
  }
  return nullptr;
}

Expression literal(Word number, Position at) {
  return {.at = at, .number = constant(number)};
}

}  // namespace

Expression ExpressionParser::sequence() {
  Expression result = assignment();
  while (tokens_.next_is(",")) {
    const Position at = tokens_.take().at;
    result = join(Expression::Kind::sequence, Op::move, at, std::move(result), assignment());
  }
  return result;
}

Expression ExpressionParser::assignment() {
  const TokenReader::Nesting nesting(tokens_);
  Expression target = choice();
  const Token& token = tokens_.peek();
  // Any comparison has been taken by now, so this is = or one such as +=.
  if (!token.text.ends_with('=')) return target;
  const Operator* compound = find_operator(tokens_.take().text.substr(0, token.text.size() - 1));
  return join(Expression::Kind::assign, compound != nullptr ? compound->op : Op::move, token.at,
              std::move(target), assignment());
}

Expression ExpressionParser::choice() {
  Expression condition = binary(1);
  if (!tokens_.next_is("?")) return condition;
  const Position at = tokens_.take().at;
  Expression result = join(Expression::Kind::choice, Op::move, at, std::move(condition), sequence());
  tokens_.expect(":");
  adopt(result, assignment());
  return result;
}

Expression ExpressionParser::binary(int lowest_precedence) {
  Expression left = unary();
  while (const Operator* found = find_operator(tokens_.peek().text)) {
    if (found->precedence < lowest_precedence) break;
    const TokenReader::Nesting nesting(tokens_);
    const Position at = tokens_.take().at;
    left = join(found->kind, found->op, at, std::move(left), binary(found->precedence + 1));
    left.swapped = found->symbol == ">" || found->symbol == ">=";
  }
  return left;
}

Expression ExpressionParser::unary() {
  const std::string_view symbol = tokens_.peek().text;
  if (symbol == "&" || symbol == "*")
    fail(tokens_.peek().at,
         "there are no pointers; name the word or the variable itself, without " + in_quotes(symbol));
  if (symbol == "(" && tokens_.peek(1).text == "void" && tokens_.peek(2).text == ")") {
    const TokenReader::Nesting nesting(tokens_);
    const Position at = tokens_.take().at;
    tokens_.expect("void");
    tokens_.expect(")");
    return join(Expression::Kind::sequence, Op::move, at, unary(), literal(0, at));
  }
  const Position start = tokens_.peek().at;
  if (const std::optional<Type> type = accept_cast()) {
    const TokenReader::Nesting nesting(tokens_);
    Expression cast{.kind = Expression::Kind::cast, .at = start, .type = *type};
    adopt(cast, unary());
    return cast;
  }
  if (symbol != "-" && symbol != "+" && symbol != "!" && symbol != "~" && symbol != "++" && symbol != "--") {
    return postfix();
  }
  const TokenReader::Nesting nesting(tokens_);
  const Position at = tokens_.take().at;
  Expression operand = unary();
  if (symbol == "!") return join(Expression::Kind::binary, Op::equal, at, std::move(operand), literal(0, at));
  if (symbol == "~")
    return join(Expression::Kind::binary, Op::bit_xor, at, std::move(operand), literal(-1, at));
  const Op op = symbol[0] == '+' ? Op::add : Op::subtract;
  if (symbol.size() == 2) return join(Expression::Kind::assign, op, at, std::move(operand), literal(1, at));
  return join(Expression::Kind::binary, op, at, literal(0, at), std::move(operand));
}

Expression ExpressionParser::postfix() {
  Expression operand = primary();
  if (!tokens_.next_is("++") && !tokens_.next_is("--")) return operand;
  const Token& token = tokens_.take();
  const Op op = token.text == "++" ? Op::add : Op::subtract;
  return join(Expression::Kind::assign_after, op, token.at, std::move(operand), literal(1, token.at));
}

Expression ExpressionParser::primary() {
  const Token& token = tokens_.peek();
  if (token.kind == Token::Kind::number) return number();
  if (tokens_.accept("true") || tokens_.accept("false")) return literal(token.text == "true", token.at);
  if (token.kind == Token::Kind::text) {
    return {.kind = Expression::Kind::text,
            .at = token.at,
            .name = std::string(tokens_.take().text.substr(1, token.text.size() - 2))};
  }
  if (!tokens_.accept("(")) return named();
  Expression inner = sequence();
  tokens_.expect(")");
  return inner;
}

Expression ExpressionParser::number() {
  const Token& token = tokens_.take();
  std::string text(token.text);
  const bool unit_follows = tokens_.peek().kind == Token::Kind::name &&
                            read_literal("1 " + std::string(tokens_.peek().text), gigahertz_);
  if (unit_follows) text += tokens_.take().text;
  const std::optional<Value> value = read_literal(text, gigahertz_);
  if (!value) refuse_literal(text, place_of(token.at), gigahertz_);
  return {.at = token.at, .number = *value};
}

Expression ExpressionParser::named() {
  Expression result{
      .kind = Expression::Kind::name, .at = tokens_.peek().at, .name = tokens_.take_name("a value")};
  if (tokens_.next_is("(")) {
    result.kind = Expression::Kind::call;
    arguments(result);
    return result;
  }
  if (tokens_.accept("[")) {
    result.kind = Expression::Kind::element;
    adopt(result, sequence());
    tokens_.expect("]");
  }
  if (tokens_.next_is("-") && tokens_.peek(1).text == ">")
    fail(tokens_.peek().at, "there are no pointers or structs; make each field an array, as in next[node]");
  if (!tokens_.accept(".")) return result;
  Expression call{.kind = Expression::Kind::method,
                  .at = tokens_.peek().at,
                  .name = tokens_.take_name("one of the lock's functions")};
  adopt(call, std::move(result));
  arguments(call);
  return call;
}

void ExpressionParser::arguments(Expression& call) {
  call.delimiters.push_back(tokens_.peek().at);
  tokens_.expect("(");
  if (tokens_.next_is(")")) {
    call.delimiters.push_back(tokens_.take().at);
    return;
  }
  do {
    adopt(call, assignment());
    call.delimiters.push_back(tokens_.peek().at);
  } while (tokens_.accept(","));
  tokens_.expect(")");
}

Expression ExpressionParser::join(Expression::Kind kind, Op op, Position at, Expression left,
                                  Expression right) {
  Expression result{.kind = kind, .at = at, .op = op};
  adopt(result, std::move(left));
  adopt(result, std::move(right));
  return result;
}

void ExpressionParser::adopt(Expression& parent, Expression operand) {
  parent.height = std::max(parent.height, operand.height + 1);
  if (parent.height > deepest_nesting) {
    fail(parent.at, "this expression chains more than " + std::to_string(deepest_nesting) + " operators");
  }
  parent.operands.push_back(std::move(operand));
}

}  // namespace spinlab::language
