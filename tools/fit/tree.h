#pragma once

#include <string>

#include "commands/validate/project_files.h"

// The source tree that the fitter runs in. Paths are relative to its root.
namespace spinlab::fit {

ProjectFiles files_on_disk();
void write_changes(const ProjectFiles& before, const ProjectFiles& after);
void write_file(const std::string& path, const std::string& text);

// The lines of docs/validation.md between `<!-- NAME -->` and `<!-- end -->`.
std::string manual_section(const std::string& name);
void write_manual_section(const std::string& name, const std::string& text);

}  // namespace spinlab::fit
