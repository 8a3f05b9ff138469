#include "cli/command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "experiment/run_keys.h"
#include "experiment/version.h"

namespace spinlab {

int exit_code_with(int code, RunStatus status) {
  if (status == RunStatus::program_error) return exit_bad_input;
  return status == RunStatus::broken && code == exit_done ? exit_lock_broke : code;
}

Command& Command::parsed(const std::string& name, const std::function<void(const std::string&)>& read,
                         const std::string& value, const std::string& help) {
  app_.add_option_function<std::string>(name, read, help)->type_name(value);
  return *this;
}

Command& Command::option(const std::string& name, std::vector<std::string>& into, const std::string& value,
                         const std::string& help) {
  CLI::Option* added = app_.add_option(name, into, help)->type_name(value);
  // A repeatable flag takes one value each time, so that it leaves a positional argument after it alone.
  if (name.starts_with('-')) added->allow_extra_args(false);
  return *this;
}

void Command::choice(const std::string& name, std::string& into, const std::vector<std::string>& words,
                     const std::string& help) {
  const auto read = [&into, name, words](const std::string& text) {
    into = words[read_choice(Node(text, {name}), words)];
  };
  parsed(name, read, fmt::format("{}", fmt::join(words, "|")), help);
}

void Command::flag(const std::string& name, bool& into, const std::string& help) {
  app_.add_flag(name, into, help);
}

void Command::required() {
  app_.get_options().back()->required();
}

void Command::examples(const std::vector<std::string>& lines) {
  app_.footer(fmt::format("Examples:\n  {}", fmt::join(lines, "\n  ")));
}

void Command::overrides(Overrides& into) {
  option("--set", into.sets, "KEY=VALUE", "Override a key, such as threads or workload.hold; repeatable");
  const auto keep_cases = [&into](const std::vector<std::string>& names) {
    into.case_name = fmt::format("{}", fmt::join(names, ","));
  };
  app_.add_option_function<std::vector<std::string>>("--case", keep_cases, "Only these cases; repeatable")
      ->type_name("A,B")
      ->allow_extra_args(false);
  number("--replica", into.replica, 0, most_replicas - 1, "Only this replica, counting from 0");
}

void Command::when_chosen(std::function<int()> run) {
  app_.callback([&chosen = chosen_, run = std::move(run)] { chosen = run; });
}

int run_command_line(int argc, char** argv, const std::vector<CommandInfo>& commands) {
  CLI::App app("Simulates spin loops on machines and kernels that you don't have, and explains the results.",
               "spinlab");
  app.set_version_flag("--version", version_line());
  app.require_subcommand(0, 1);
  std::function<int()> chosen;
  std::vector<std::string> names;
  for (const CommandInfo& info : commands) {
    Command command(*app.add_subcommand(info.name, info.help)->group("Commands"), chosen);
    info.declare(command);
    names.emplace_back(info.name);
  }
  Command(app, chosen)
      .examples({"spinlab run ttas", "spinlab run --set machine=m1 --sweep lock=tas,ttas,mcs", "spinlab list",
                 "spinlab run --help"});

  if (argc > 1 && argv[1][0] != '-' && std::count(names.begin(), names.end(), argv[1]) == 0) {
    throw InputError({}, "unknown command " + in_quotes(argv[1]) + "; expected " + one_of(names) +
                             suggestion(argv[1], names));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_done : exit_bad_input;
  }
  if (chosen) return chosen();
  std::cerr << app.help();
  return exit_bad_input;
}

}  // namespace spinlab
