#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/document.h"

namespace CLI {
class App;
}

namespace spinlab {

enum ExitCode {
  exit_done = 0,
  exit_failed = 1,
  exit_bad_input = 2,
  exit_lock_broke = 3,
  exit_requirement_missed = 4
};

// A subcommand's arguments. It keeps CLI11, which takes seconds to compile, in one source file.
class Command {
 public:
  Command(CLI::App& app, std::function<int()>& chosen) : app_(app), chosen_(chosen) {}

  // Storage for the arguments, which lasts as long as the command does.
  template <class Arguments>
  Arguments& make() {
    const auto arguments = std::make_shared<Arguments>();
    arguments_ = arguments;
    return *arguments;
  }

  // A name with no dashes is positional. `value` is how help shows the value: "DIR".
  void option(const std::string& name, std::string& into, const std::string& value, const std::string& help);
  void option(const std::string& name, std::optional<std::string>& into, const std::string& value,
              const std::string& help);
  void option(const std::string& name, std::vector<std::string>& into, const std::string& value,
              const std::string& help);
  void number(const std::string& name, const std::function<void(int)>& into, int least, int most,
              const std::string& help);
  void choice(const std::string& name, std::string& into, const std::vector<std::string>& words,
              const std::string& help);
  void flag(const std::string& name, bool& into, const std::string& help);
  void require(const std::string& name);
  void examples(const std::vector<std::string>& lines);

  // --set, --case and --replica, with which any command can pick out one run.
  void overrides(Overrides& into);

  // What the command does. It returns an ExitCode, or throws: an InputError is exit_bad_input.
  void action(std::function<int()> run);

 private:
  CLI::App& app_;
  std::function<int()>& chosen_;
  std::shared_ptr<void> arguments_;
};

struct CommandInfo {
  const char* name;
  const char* help;
  void (*declare)(Command&);
};

// Parses the command line and runs the command that it names.
int run_command_line(int argc, char** argv, const std::vector<CommandInfo>& commands);

}  // namespace spinlab
