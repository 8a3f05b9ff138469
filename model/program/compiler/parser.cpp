#include "program/compiler/parser.h"

#include <map>
#include <utility>

namespace spinlab::language {
namespace {

using Kind = Statement::Kind;
using Statements = std::vector<Statement>;

void refuse_what_only_c_has(const Token& token) {
  static const std::map<std::string_view, std::string_view> advice{
      {"goto", "use a loop with 'break' or 'continue', or a function with 'return'"},
      {"struct", "declare each field as a word, or as an array with an element for each node"},
      {"union", "name the parts of a word with u8(), u16() and u32()"},
      {"typedef", "write the type itself"},
      {"volatile", "every load() and store() happens as it is written"},
  };
  if (const auto found = advice.find(token.text); found != advice.end())
    fail(token.at, "there is no " + in_quotes(token.text) + "; " + std::string(found->second));
  if (token.text == "#") fail(token.at, "there is no preprocessor; use 'const', and start comments with //");
}

// Each rule appends to a list, since `int a, b;` is two statements.
class Parser {
 public:
  Parser(const Source& source, double gigahertz, const OwnNames& own_names)
      : tokens_(source), expressions_(tokens_, gigahertz, own_names) {}

  Statements declarations() {
    Statements list;
    while (tokens_.peek().kind != Token::Kind::end) {
      if (next_is_include()) {
        include(add(list, Kind::include));
      } else {
        declaration(list);
      }
    }
    return list;
  }

 private:
  using Rule = void (Parser::*)(Statements&);

  // A function may be called `include` too.
  [[nodiscard]] bool next_is_include() const {
    return tokens_.next_is("include") && tokens_.peek(1).text != "(";
  }

  void include(Statement& result) {
    tokens_.take();
    file_name(result, "a file to include");
    tokens_.expect(";");
  }

  void declaration(Statements& list) {
    const TokenReader::Nesting nesting(tokens_);
    if (tokens_.accept(";")) return;
    if (next_is_include()) fail(tokens_.peek().at, "'include' cannot stand inside braces or an 'if'");
    if (tokens_.next_is("if")) return branch(list, &Parser::declaration);
    if (tokens_.next_is("{")) return nested(list, &Parser::declaration);
    if (tokens_.next_is("require") && tokens_.peek(1).text == "(") return expression_statement(list);
    if (tokens_.next_is("enum") && (tokens_.peek(1).text == "{" || tokens_.peek(2).text == "{"))
      return enumeration(list);
    const bool is_static = tokens_.accept("static");
    if (tokens_.accept("const")) return constants(list);
    if (tokens_.accept("lock")) return variables(list, Kind::lock, std::nullopt, is_static);
    if (tokens_.accept("shared"))
      return variables(list, Kind::shared, accept_declared_type(tokens_), is_static);
    if (tokens_.accept("private"))
      return variables(list, Kind::per_thread, accept_declared_type(tokens_), is_static);
    function(list);
  }

  void constants(Statements& list) { variables(list, Kind::constant, accept_declared_type(tokens_)); }

  // Each name is a constant, by default one more than the name before it.
  void enumeration(Statements& list) {
    tokens_.expect("enum");
    if (!tokens_.next_is("{")) tokens_.take_name("a name");
    tokens_.expect("{");
    std::string previous;
    do {
      if (tokens_.next_is("}")) break;
      Statement& result = add(list, Kind::constant);
      result.name = tokens_.take_name("a name");
      result.value = boxed(tokens_.accept("=") ? expressions_.choice() : successor_of(previous, result.at));
      previous = result.name;
    } while (tokens_.accept(","));
    tokens_.expect("}");
    tokens_.expect(";");
  }

  static Expression successor_of(const std::string& name, Position at) {
    if (name.empty()) return {.at = at, .number = constant(0)};
    return {.kind = Expression::Kind::binary,
            .at = at,
            .op = Op::add,
            .operands = {{.kind = Expression::Kind::name, .at = at, .name = name},
                         {.at = at, .number = constant(1)}},
            .height = 2};
  }

  void function(Statements& list) {
    if (tokens_.peek(1).kind == Token::Kind::name) tokens_.accept("inline");
    const Token& first = tokens_.peek();
    const std::optional<Type> type = accept_declared_type(tokens_);
    const bool has_type = type || tokens_.accept("void");
    if (tokens_.peek(1).text != "(") {
      if (has_type) fail(first.at, "outside a function, a variable is 'shared', or 'private' to each thread");
      refuse_what_only_c_has(first);
      fail(first.at, "expected a declaration or a function, but found " + in_quotes(first.text) +
                         suggestion(first.text, {"shared", "private", "static", "lock", "const"}));
    }
    Statement& result = add(list, Kind::function);
    result.type = type;
    result.name = tokens_.take_name("a declaration or a function");
    tokens_.expect("(");
    if (!tokens_.accept("void") && !tokens_.next_is(")")) {
      do {
        result.locals.push_back(parameter());
      } while (tokens_.accept(","));
    }
    tokens_.expect(")");
    result.parameter_count = result.locals.size();
    if (!tokens_.next_is("{")) tokens_.expected("'{'");
    nested(result.body, &Parser::statement);
  }

  Local parameter() {
    Local::Kind kind = Local::Kind::integer;
    if (tokens_.peek(1).kind == Token::Kind::name) {
      if (tokens_.accept("shared")) {
        kind = Local::Kind::shared;
      } else if (tokens_.accept("lock")) {
        kind = Local::Kind::lock;
      } else {
        tokens_.accept("const");
      }
    }
    const std::optional<Type> type = kind == Local::Kind::lock ? std::nullopt : accept_declared_type(tokens_);
    if (!type && tokens_.peek(1).kind == Token::Kind::name)
      tokens_.expected("an integer type, 'shared' or 'lock'");
    if (tokens_.next_is("*") || tokens_.peek(1).text == "*")
      fail(tokens_.peek().at, "there are no pointers; a parameter for a shared word is marked 'shared'");
    const Position at = tokens_.peek().at;
    return {kind, tokens_.take_name("a parameter's name"), at, type};
  }

  void variables(Statements& list, Kind kind, std::optional<Type> type, bool is_static = false) {
    do {
      Statement& result = add(list, kind);
      result.type = type;
      result.is_static = is_static;
      result.name = tokens_.take_name("a name");
      if (tokens_.next_is("[")) array_size(result);
      if ((kind == Kind::constant || type == auto_type) && !tokens_.next_is("=")) tokens_.expected("'='");
      if (kind == Kind::lock && tokens_.accept(":")) file_name(result, "a kind of lock");
      if (kind != Kind::lock && tokens_.accept("=")) result.value = boxed(expressions_.assignment());
      if (kind == Kind::shared && tokens_.accept("beside")) {
        const Position at = tokens_.peek().at;
        result.host = boxed({.kind = Expression::Kind::name, .at = at, .name = tokens_.take_name("a name")});
      }
    } while (tokens_.accept(","));
    tokens_.expect(";");
  }

  void array_size(Statement& variable) {
    if (variable.kind == Kind::integer || variable.kind == Kind::constant) {
      fail(variable.at, "an array is declared outside functions, as 'shared' or 'private'");
    }
    tokens_.expect("[");
    variable.size = boxed(expressions_.assignment());
    tokens_.expect("]");
  }

  // A name such as postgres-17.10 is several tokens with no space between them.
  void file_name(Statement& result, const std::string& what) {
    const Token& first = tokens_.peek();
    result.file_at = first.at;
    if (first.kind == Token::Kind::text) {
      result.file = tokens_.take().text.substr(1, first.text.size() - 2);
    } else {
      while (tokens_.peek().text.data() == first.text.data() + result.file.size() &&
             tokens_.peek().kind != Token::Kind::end && !tokens_.next_is(";") && !tokens_.next_is(",")) {
        result.file += tokens_.take().text;
      }
    }
    if (result.file.empty()) tokens_.expected(what);
  }

  void statement(Statements& list) {
    const TokenReader::Nesting nesting(tokens_);
    if (tokens_.next_is("{")) return nested(list, &Parser::statement);
    if (tokens_.next_is("if")) return branch(list, &Parser::statement);
    if (tokens_.next_is("while")) return while_loop(add(list, Kind::loop));
    if (tokens_.next_is("for")) return for_loop(add(list, Kind::loop));
    if (tokens_.next_is("do")) return do_loop(add(list, Kind::do_loop));
    if (tokens_.next_is("switch")) return cases(add(list, Kind::switch_on));
    if (tokens_.next_is("break")) return jump(add(list, Kind::break_out));
    if (tokens_.next_is("continue")) return jump(add(list, Kind::continue_loop));
    if (tokens_.next_is("return")) return jump(add(list, Kind::return_from));
    simple_statement(list);
  }

  void simple_statement(Statements& list) {
    if (tokens_.accept(";")) return;
    if (const std::optional<Type> type = accept_declared_type(tokens_))
      return variables(list, tokens_.accept("const") ? Kind::constant : Kind::integer, type);
    if (tokens_.accept("const")) return constants(list);
    const Token& first = tokens_.peek();
    const Token& second = tokens_.peek(1);
    if (first.kind == Token::Kind::name && second.kind == Token::Kind::name &&
        first.at.line == second.at.line) {
      refuse_what_only_c_has(first);
      fail(first.at,
           in_quotes(first.text) +
               " cannot start a statement; a variable is an 'int', or has one of C's integer types, "
               "such as 'uint32_t'");
    }
    expression_statement(list);
  }

  void expression_statement(Statements& list) {
    Statement& result = add(list, Kind::expression);
    result.value = boxed(expressions_.sequence());
    // Such as `whlie (x) {`.
    if (result.value->kind == Expression::Kind::call && !tokens_.next_is(";")) {
      const std::string guess = suggestion(result.value->name, {"if", "while", "switch"});
      if (!guess.empty()) fail(result.at, "unknown statement " + in_quotes(result.value->name) + guess);
    }
    tokens_.expect(";");
  }

  // One block, with or without braces.
  void nested(Statements& list, Rule rule) {
    Statement& block = add(list, Kind::block);
    if (!tokens_.accept("{")) return (this->*rule)(block.body);
    while (!tokens_.accept("}")) {
      if (tokens_.peek().kind == Token::Kind::end) fail(block.at, "this '{' is never closed");
      (this->*rule)(block.body);
    }
  }

  void branch(Statements& list, Rule rule) {
    Statement& result = add(list, Kind::branch);
    result.value = condition("if");
    nested(result.body, rule);
    if (tokens_.accept("else")) nested(result.body, rule);
  }

  void while_loop(Statement& loop) {
    add(loop.body, Kind::block);
    loop.value = condition("while");
    nested(loop.body, &Parser::statement);
  }

  void for_loop(Statement& loop) {
    tokens_.expect("for");
    tokens_.expect("(");
    simple_statement(add(loop.body, Kind::block).body);
    loop.value = expression_until(";");
    loop.step = expression_until(")");
    nested(loop.body, &Parser::statement);
  }

  void do_loop(Statement& loop) {
    tokens_.expect("do");
    nested(loop.body, &Parser::statement);
    loop.value = condition("while");
    tokens_.expect(";");
  }

  void cases(Statement& choice) {
    choice.value = condition("switch");
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      Statement& label = add(choice.body, Kind::label);
      if (tokens_.accept("case")) {
        label.value = boxed(expressions_.choice());
      } else if (!tokens_.accept("default")) {
        tokens_.expected("'case' or 'default'");
      }
      tokens_.expect(":");
      while (!tokens_.next_is("case") && !tokens_.next_is("default") && !tokens_.next_is("}"))
        statement(label.body);
    }
  }

  void jump(Statement& result) {
    tokens_.take();
    if (result.kind != Kind::return_from) return tokens_.expect(";");
    result.value = expression_until(";");
  }

  std::unique_ptr<Expression> condition(std::string_view keyword) {
    tokens_.expect(keyword);
    tokens_.expect("(");
    std::unique_ptr<Expression> result = boxed(expressions_.sequence());
    tokens_.expect(")");
    return result;
  }

  std::unique_ptr<Expression> expression_until(std::string_view end) {
    std::unique_ptr<Expression> result = tokens_.next_is(end) ? nullptr : boxed(expressions_.sequence());
    tokens_.expect(end);
    return result;
  }

  Statement& add(Statements& list, Kind kind) {
    Statement& result = list.emplace_back();
    result.kind = kind;
    result.at = tokens_.peek().at;
    return result;
  }

  static std::unique_ptr<Expression> boxed(Expression expression) {
    return std::make_unique<Expression>(std::move(expression));
  }

  TokenReader tokens_;
  ExpressionParser expressions_;
};

}  // namespace

std::vector<Statement> parse(const Source& source, double gigahertz, const OwnNames& own_names) {
  return Parser(source, gigahertz, own_names).declarations();
}

}  // namespace spinlab::language
