#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/document.h"
#include "simulation/run_result.h"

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

// The exit code, once a run with this status is counted too. An error in the code outranks a broken lock.
int exit_code_with(int code, RunStatus status);

// A subcommand's arguments. It keeps CLI11, which takes seconds to compile, in one source file.
class Command {
 public:
  Command(CLI::App& app, std::function<int()>& chosen) : app_(app), chosen_(chosen) {}

  // Says what the command does, and returns the arguments that it will be given. `run` returns an ExitCode,
  // or throws: an InputError is exit_bad_input.
  template <class Arguments>
  Arguments& runs(int (*run)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    when_chosen([run, arguments] { return run(*arguments); });
    return *arguments;
  }

  // A name with no dashes is positional. `value` is how help shows the value: "DIR".
  Command& parsed(const std::string& name, const std::function<void(const std::string&)>& read,
                  const std::string& value, const std::string& help);
  // Into a string, or an optional one.
  template <class Text>
  Command& option(const std::string& name, Text& into, const std::string& value, const std::string& help) {
    return parsed(name, [&into](const std::string& text) { into = text; }, value, help);
  }
  Command& option(const std::string& name, std::vector<std::string>& into, const std::string& value,
                  const std::string& help);
  template <class Number>
  void number(const std::string& name, Number& into, int least, int most, const std::string& help) {
    const auto read = [=, &into](const std::string& text) {
      into = static_cast<int>(Integer{least, most}.read(Node(text, {name})));
    };
    parsed(name, read, "N", help);
  }
  void choice(const std::string& name, std::string& into, const std::vector<std::string>& words,
              const std::string& help);
  void flag(const std::string& name, bool& into, const std::string& help);
  void required();  // of the latest option
  void examples(const std::vector<std::string>& lines);

  // --set, --case and --replica, with which any command can pick out one run.
  void overrides(Overrides& into);

 private:
  void when_chosen(std::function<int()> run);

  CLI::App& app_;
  std::function<int()>& chosen_;
};

using Declaration = void(Command&);

struct CommandInfo {
  const char* name;
  const char* help;
  Declaration* declare;
};

// Parses the command line and runs the command that it names.
int run_command_line(int argc, char** argv, const std::vector<CommandInfo>& commands);

}  // namespace spinlab
