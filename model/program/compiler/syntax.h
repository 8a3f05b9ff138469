#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "program/compiler/source.h"
#include "program/compiler/value.h"

namespace spinlab::language {

struct Builtin;

// Unary operators are written as binary ones: -x is 0 - x, and !x is x == 0.
struct Expression {
  enum class Kind {
    number,
    text,
    name,
    element,  // name[operands[0]]
    call,     // name(operands...)
    method,   // operands[0].name(the other operands...)
    binary,
    both,          // &&
    either,        // ||
    choice,        // ?:
    assign,        // `op` is `move` for a plain =
    assign_after,  // x++ and x--
    sequence,      // the comma operator
    cast,          // (type) operands[0]
  };

  Kind kind = Kind::number;
  Position at;
  std::string name;  // or a text's content
  Value number;
  Op op = Op::move;
  bool swapped = false;  // a > b is b < a, with a still evaluated first
  std::vector<Expression> operands;
  std::vector<Position> delimiters;  // a call's parentheses, and the commas between them
  int height = 1;
  Type type;

  // Filled in by check_names().
  int local = none;                  // indexes the function's `locals`
  const Builtin* builtin = nullptr;  // for a call, unless it is to one of the code's own functions
  bool may_assign = false;           // holds an assignment, or a call to code that is inlined
};

struct Local {
  enum class Kind { integer, constant, shared, lock };

  Kind kind = Kind::integer;
  std::string name;
  Position at;
  std::optional<Type> type;
  int assignments = 0;  // beyond its initial value
};

struct Statement {
  enum class Kind {
    expression,  // value
    block,       // body
    branch,      // if (value) body[0] else body[1]
    loop,        // for (body[0]; value; step) body[1], where body[0] is a block without its own scope
    do_loop,     // do body[0] while (value)
    switch_on,   // switch (value), with a `label` for each case in the body
    label,       // case value: body; the default has no value
    break_out,
    continue_loop,
    return_from,  // return value
    integer,      // int name = value
    constant,     // const name = value
    shared,       // shared name[size] = value beside host
    per_thread,   // private name[size] = value
    lock,         // lock name[size]: file
    include,      // include file
    function,     // name(locals...) body[0]
  };

  Kind kind = Kind::block;
  Position at;
  std::string name;
  std::unique_ptr<Expression> value, step, size, host;
  std::vector<Statement> body;
  std::optional<Type> type;  // of a variable or a function's result, if one is written
  bool is_static = false;
  std::string file;  // a bundled name or a path
  Position file_at;

  int local = none;           // the one that this statement declares
  std::vector<Local> locals;  // a function's parameters, to which check_names() adds its variables
  std::size_t parameter_count = 0;
};

}  // namespace spinlab::language
