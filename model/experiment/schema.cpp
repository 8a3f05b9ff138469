#include "experiment/schema.h"

#include <nlohmann/json.hpp>

#include "experiment/document.h"
#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "experiment/run_keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

using Json = nlohmann::json;
using Kind = TypeInfo::Kind;

// Under `use`, any key may be left out.
enum class Form { whole, overrides };

Json schema_of(const TypeInfo& type, Form form);

// YAML 1.2 takes 1_000 for a string.
Json number_schema(const TypeInfo& type, const char* name) {
  constexpr double exact_below = 0x1p53;
  Json schema{{"type", {name, "string"}}, {"pattern", "^[-+]?[0-9][0-9_.eE+-]*$"}, {"minimum", type.least}};
  if (type.most < exact_below) schema["maximum"] = type.most;
  return schema;
}

Json default_of(const KeyInfo& key) {
  if (key.type.kind == Kind::boolean) return parse_boolean(key.fallback);
  if (const auto number = as_integer(key.fallback)) return *number;
  if (const auto number = as_real(key.fallback)) return *number;
  return key.fallback == "{}" ? Json::object() : Json(key.fallback);
}

Json object_schema(const std::vector<KeyInfo>& keys, Form form) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  for (const KeyInfo& key : keys) {
    Json& property = schema["properties"][key.name] = schema_of(key.type, form);
    property["description"] = key.help;
    if (!key.fallback.empty()) property["default"] = default_of(key);
    if (key.required && form == Form::whole) schema["required"].push_back(key.name);
  }
  return schema;
}

Json schema_of(const TypeInfo& type, Form form) {
  switch (type.kind) {
    case Kind::any: break;
    case Kind::text: return {{"type", {"string", "number"}}};
    case Kind::boolean: return {{"type", "boolean"}};
    case Kind::integer: return number_schema(type, "integer");
    case Kind::real: return number_schema(type, "number");
    case Kind::time:
      return {{"type", {"string", "integer"}},
              {"minimum", 0},
              {"maximum", 0},
              {"pattern", "^(0|[0-9_.]+([eE][-+]?[0-9]+)? *(ps|ns|us|\u00b5s|\u03bcs|ms|s|cycles?))$"}};
    case Kind::choice: return {{"enum", type.choices}};
    case Kind::list: return {{"type", "array"}, {"items", schema_of(type.element[0], form)}};
    case Kind::named: return {{"type", "object"}, {"additionalProperties", schema_of(type.element[0], form)}};
    case Kind::keys: return object_schema(type.keys, form);
  }
  return Json::object();
}

Json reference_to(const std::string& definition) {
  return {{"$ref", "#/definitions/" + definition}};
}

Json name_schema(PartKind kind) {
  return {{"type", "string"}, {"examples", bundled_names(folder_of(kind))}};
}

Json format_schema() {
  return {{"const", file_format}, {"description", "The version of the file format"}};
}

Json part_schema(PartKind kind) {
  std::vector<KeyInfo> keys = own_keys(kind).keys;
  keys.insert(keys.end(), shared_part_keys().keys.begin(), shared_part_keys().keys.end());
  Json schema = object_schema(keys, Form::overrides);
  schema["properties"]["format"] = format_schema();
  schema["properties"]["use"] = name_schema(kind);
  schema["properties"]["use"]["description"] = "A bundled name or a path, whose keys the others override";
  schema["patternProperties"]["\\."] = true;
  // The other keys of a lock or workload are its parameters.
  if (is_program(kind)) schema["additionalProperties"] = {{"type", {"string", "number", "boolean"}}};
  schema["if"] = {{"required", {"use"}}};
  schema["else"]["required"] = object_schema(keys, Form::whole).value("required", Json::array());
  return schema;
}

Json experiment_schema() {
  Json schema = object_schema(experiment_keys().keys, Form::whole);
  Json& properties = schema["properties"];
  properties["format"] = format_schema();
  schema["patternProperties"]["^(machine|kernel|lock|workload)\\."] = true;
  for (const PartKind kind : part_kinds) {
    const std::string& key = key_of(kind);
    schema["definitions"][key] = part_schema(kind);
    properties[key]["anyOf"] = Json::array({name_schema(kind), reference_to(key)});
    properties["parts"]["properties"][key]["additionalProperties"] = reference_to(key);
  }
  Json one_case{{"type", {"object", "null"}},
                {"additionalProperties", false},
                {"patternProperties", schema["patternProperties"]}};
  for (const KeyInfo& key : experiment_keys().keys) {
    if (!is_point_key(key.name)) continue;
    one_case["properties"][key.name] = properties[key.name];
    properties["sweep"]["properties"][key.name] = {{"type", "array"}, {"items", properties[key.name]}};
  }
  properties["cases"]["additionalProperties"] = one_case;
  return schema;
}

void refer_to_experiments(Json& schema) {
  if (!schema.contains("properties")) return;
  for (const auto& property : schema["properties"].items()) {
    if (property.key() == "experiment") property.value()["allOf"] = Json::array({reference_to("experiment")});
    refer_to_experiments(property.value());
  }
}

std::string schema_text(Json schema, const std::string& kind) {
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "spinlab " + kind;
  return schema.dump(2) + "\n";
}

}  // namespace

std::string json_schema(std::optional<PartKind> kind) {
  return kind ? schema_text(part_schema(*kind), key_of(*kind))
              : schema_text(experiment_schema(), "experiment");
}

std::string json_schema(const std::string& kind, const std::vector<TypeInfo>& forms) {
  Json schema{{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
  for (const TypeInfo& keys : forms) {
    const Json form = schema_of(keys, Form::whole);
    schema["properties"].update(form["properties"]);
    schema["oneOf"].push_back({{"required", form["required"]}});
  }
  schema["properties"]["format"] = format_schema();
  refer_to_experiments(schema);
  Json experiment = experiment_schema();
  schema["definitions"] = experiment["definitions"];
  experiment.erase("definitions");
  schema["definitions"]["experiment"] = experiment;
  return schema_text(schema, kind);
}

}  // namespace spinlab
