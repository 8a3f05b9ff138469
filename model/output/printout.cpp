#include "output/printout.h"

#include <algorithm>
#include <array>

#include "engine/transformed.h"

namespace spinlab {

// Each is in a file of its own under formats/.
using FormatWriter = void(const Printout&, const Sink&, std::size_t width);
FormatWriter write_as_text, write_as_csv, write_as_json, write_as_markdown;

namespace {

struct Format {
  const char* name;
  FormatWriter* write;
};

constexpr std::array formats{Format{"table", write_as_text}, Format{"csv", write_as_csv},
                             Format{"json", write_as_json}, Format{"markdown", write_as_markdown}};

}  // namespace

Printout& Printout::add(Block::Kind kind, std::vector<std::string> texts) {
  std::erase(texts, "");
  if (!texts.empty()) blocks.push_back({kind, std::move(texts)});
  return *this;
}

Printout& Printout::settings(const std::vector<PointParam>& params) {
  return add(Block::settings, transformed(params, [](const PointParam& param) { return label_of({param}); }));
}

Printout& Printout::table(Table rows) {
  if (!rows.columns.empty() && (!rows.rows.empty() || rows.stream))
    blocks.push_back({Block::table, {}, std::move(rows)});
  return *this;
}

Printout& Printout::introduce(const Experiment& experiment, const std::vector<PointParam>& more_settings) {
  std::vector<PointParam> shown = experiment.constants();
  std::erase_if(shown, [](const PointParam& param) {
    return param.text == "all" || param.text == "both" || (param.key == "seed" && param.text == "1");
  });
  shown.insert(shown.end(), more_settings.begin(), more_settings.end());
  return heading(experiment.title()).settings(shown);
}

std::vector<std::string> format_names() {
  return transformed(formats, [](const Format& format) { return std::string(format.name); });
}

void write_printout(const Printout& printout, const std::string& format, const Sink& out, std::size_t width) {
  const auto* named = std::ranges::find(formats, format, &Format::name);
  (named == formats.end() ? formats.front() : *named).write(printout, out, width);
}

std::string text_of(const Printout& printout, const std::string& format) {
  std::string text;
  write_printout(printout, format, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace spinlab
