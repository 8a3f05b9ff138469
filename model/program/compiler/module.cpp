#include "program/compiler/module.h"

#include "program/compiler/names.h"
#include "program/compiler/program_limits.h"
#include "program/orders.h"
#include "settings/units.h"

namespace spinlab::language {
namespace {

bool same_word(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower_case(a) == lower_case(b);
}

bool is_among(std::string_view text, const std::vector<std::string>& words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return same_word(text, word); });
}

std::optional<Value> read_value(std::string_view text, double gigahertz) {
  if (const std::optional<bool> on = as_boolean(text)) return constant(*on);
  return read_literal(text, gigahertz);
}

[[noreturn]] void refuse(const Param& param, const std::string& problem) {
  throw InputError(param.place, param.name + ": " + in_quotes(param.text) + " " + problem);
}

[[noreturn]] void refuse_word(const Param& param, std::vector<std::string> words) {
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  std::string list;
  for (const std::string& word : words) list += (list.empty() ? "" : ", ") + word;
  refuse(param, "is not one of " + list + suggestion(param.text, words));
}

// An override must be the same kind of thing as the default.
void check_against_default(const Param& param, const std::optional<Value>& given, double gigahertz) {
  if (as_boolean(param.default_text) && !(given && (given->is(0) || given->is(1)))) {
    refuse(param, "is not true or false" + suggestion(param.text, {"true", "false"}));
  }
  if (!given) refuse_literal(param.text, param.place, gigahertz);
  const std::optional<Value> usual = read_value(param.default_text, gigahertz);
  if (!usual) return;
  if (usual->unit == Unit::time && given->unit == Unit::number) {
    refuse(param, "needs a unit: ns, us, ms, s or cycles");
  }
  if (usual->unit == Unit::number && given->unit == Unit::time) refuse(param, "must be a number, not a time");
}

ParamValue read_param(const Param& param, ParamUse use, double gigahertz) {
  if (use.as_order) {
    for (const Order order : written_orders) use.words.emplace_back(name_of(order));
  }
  const bool takes_words = !use.words.empty();
  const bool is_compared = is_among(param.text, use.words);
  if (takes_words && !use.as_value && !param.default_text.empty()) use.words.push_back(param.default_text);
  std::optional<Value> given = read_value(param.text, gigahertz);
  const bool is_unused = !takes_words && !use.as_value && param.text == param.default_text;
  if (!is_unused && !is_among(param.text, use.words)) {
    if (takes_words && !(use.as_value && given)) refuse_word(param, use.words);
    check_against_default(param, given, gigahertz);
  }
  if (given) given->param = &param;
  return {&param, given, !given && !is_compared && !use.as_order};
}

std::optional<Instruction> read_spin_hint(const Param& param, const Target& target) {
  const auto hint = [](Hint kind) { return Instruction{.op = Op::hint, .target = static_cast<int>(kind)}; };
  if (same_word(param.text, "auto")) return hint(target.arm ? Hint::isb : Hint::pause);
  if (same_word(param.text, "isb")) return hint(Hint::isb);
  if (same_word(param.text, "sb")) return hint(Hint::sb);
  if (same_word(param.text, "yield")) return hint(Hint::yield);
  if (same_word(param.text, "pause")) return hint(Hint::pause);
  if (same_word(param.text, "wfe")) return Instruction{.op = Op::wfe};
  if (same_word(param.text, "none")) return std::nullopt;
  refuse_word(param, {"auto", "isb", "sb", "yield", "pause", "wfe", "none"});
}

void collect_own_names(const std::vector<Statement>& statements, OwnNames& names) {
  for (const Statement& statement : statements) {
    if (is_type_word(statement.name)) names.insert(statement.name);
    for (const Local& parameter : statement.locals) {
      if (is_type_word(parameter.name)) names.insert(parameter.name);
    }
    collect_own_names(statement.body, names);
  }
}

}  // namespace

bool ParamValue::is_word(std::string_view word) const {
  return same_word(param->text, word);
}

Module::Module(const PartSource& text, bool is_lock, const Target& target, const LockResolver& resolve)
    : source{text, is_lock}, given_(text.params) {
  const auto is_hint = [](const Param& param) { return param.name == spin_hint_param; };
  if (std::none_of(given_.begin(), given_.end(), is_hint)) given_.push_back({spin_hint_param, "auto"});

  add_code(source, target, resolve);
  collect_own_names(declarations, own_names_);
  for (const Param& param : given_) {
    if (is_type_word(param.name)) own_names_.insert(param.name);
  }
  // Only now is it known which of what looked like casts are none.
  if (!own_names_.empty()) {
    declarations.clear();
    included_.clear();
    add_code(source, target, resolve);
  }
  ParamUses uses = check_names(given_, declarations);
  for (const Param& param : given_) {
    if (is_hint(param)) pause = read_spin_hint(param, target);
    params[param.name] =
        is_hint(param) ? ParamValue{&param} : read_param(param, uses[param.name], target.gigahertz);
  }
}

void Module::add_code(const Source& code, const Target& target, const LockResolver& resolve) {
  for (Statement& declaration : parse(code, target.gigahertz, own_names_)) {
    if (declaration.kind != Statement::Kind::include) {
      declarations.push_back(std::move(declaration));
      continue;
    }
    const PartSource file = resolve(declaration.file, place_of(declaration.file_at));
    // By content, since one file has many paths, and in a resolved experiment none.
    const auto is_same = [&](const Source& other) { return other.part.code == file.code; };
    if (is_same(source) || std::any_of(included_.begin(), included_.end(), is_same)) continue;
    if (included_.size() == most_includes)
      fail(declaration.at, "the code includes more than " + std::to_string(most_includes) + " files");
    for (const Param& param : file.params) {
      const auto has_its_name = [&](const Param& other) { return other.name == param.name; };
      if (std::none_of(given_.begin(), given_.end(), has_its_name)) given_.push_back(param);
    }
    add_code(included_.emplace_back(Source{file, source.is_lock}), target, resolve);
  }
}

}  // namespace spinlab::language
