#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiment/version.h"

namespace spinlab {

// One HTML file that needs no network. Assets are the .html, .css and .js files below model/, named
// by their path from there. Every page gets output/page/base.css and base.js before its own.
struct Page {
  std::string title;    // plain text; it is also the page's <h1>
  std::string body;     // an asset with the markup that follows the heading, or empty
  std::string preface;  // likewise, for markup that comes before `body`
  std::vector<std::string> styles;
  std::vector<std::string> scripts;  // run in order, once the markup is there
  std::string data = "{}";           // JSON, which scripts find parsed as `spinlab.data`
  bool charts = false;               // whether scripts call `spinlab.chart` (see chart.js)
  // The text of other projects' files, which come before the page's own.
  std::vector<std::string> library_styles;
  std::vector<std::string> library_scripts;
  std::string version = version_line();  // for the footer
};

// Chart.js, if it was installed when spinlab was built. Without it, pages show each chart as a table.
std::optional<std::string_view> chart_library();

std::string render_page(const Page& page, std::optional<std::string_view> library = chart_library());

// The same JSON without a bare '<', so that it cannot end a page's <script>.
std::string escape_json(std::string_view json);

}  // namespace spinlab
