#pragma once

#include <optional>

#include "program/compiler/emitter.h"

// C's conversions and operators, made from the bytecode's, which all work on 64 signed bits.
namespace spinlab::language {

// As a cast to one of C's types does.
Value convert(Emitter& code, const Value& value, Type type, Into into = {});

// The value as a variable, a parameter or a function's result holds it, given the type that was declared.
Value convert_for_variable(Emitter& code, const Value& value, std::optional<Type> declared, Into into = {});

Value operate(Emitter& code, Op op, const Value& left, const Value& right, Into into = {});

// Jumps if the comparison's truth is `when`.
void jump_on_comparison(Emitter& code, Op op, const Value& left, const Value& right, bool when, Label label);

}  // namespace spinlab::language
