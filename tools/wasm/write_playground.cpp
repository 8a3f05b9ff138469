// For tools/playground: write_playground OUTPUT SIMULATOR_SCRIPT EDITOR_FOLDER EXERCISE...
#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "cli/output_file.h"
#include "commands/playground/playground_page.h"
#include "settings/input_error.h"

int main(int argc, char** argv) {
  using namespace spinlab;
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const playground::PageSources sources{
        arguments.at(1), arguments.at(2), {arguments.begin() + 3, arguments.end()}};
    for (const std::string& exercise : sources.exercises) OutputFile("-o", arguments[0], exercise);
    OutputFile("-o", arguments[0]).write(playground::playground_page(sources));
    return 0;
  } catch (const std::exception& error) {
    std::fputs(fmt::format("spinlab: {}\n", error.what()).c_str(), stderr);
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}
