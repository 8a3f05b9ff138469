#include <csignal>
#include <exception>
#include <new>

#include "cli/command.h"
#include "cli/console.h"

namespace spinlab {

// Each is in the file of its command's name.
Declaration declare_run, declare_compare, declare_sensitivity, declare_search, declare_check, declare_explain,
    declare_trace, declare_teach, declare_grade, declare_list, declare_show, declare_calibrate,
    declare_measure, declare_probe, declare_validate, declare_merge;

}  // namespace spinlab

int main(int argc, char** argv) {
  using namespace spinlab;
  // Past a limit on file size, a write should fail with a message, as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int code = run_command_line(
        argc, argv,
        {
            {"run", "Run an experiment, and print its results", declare_run},
            {"compare", "Say what changed between two folders of results, and what that did",
             declare_compare},
            {"sensitivity", "Say how far an experiment's results depend on estimates", declare_sensitivity},
            {"search", "Find the best setting, one that matches your figures, or an edge", declare_search},
            {"check", "Check a lock against every execution that the memory model allows", declare_check},
            {"explain", "Break an experiment's CPU time down into causes, hot lines and code",
             declare_explain},
            {"trace", "Write a window of one run as a trace for Perfetto", declare_trace},
            {"teach", "Step through a narrated lesson, in the terminal or as a page", declare_teach},
            {"grade", "Mark students' locks against an exercise", declare_grade},
            {"list", "List the bundled machines, kernels, locks, workloads, experiments and lessons",
             declare_list},
            {"show", "Print one of them as YAML to save and edit, or a JSON Schema", declare_show},
            {"calibrate", "Fit a machine file to measured core-to-core latencies", declare_calibrate},
            {"measure", "Run an experiment on real threads, and put its figures beside the simulated ones",
             declare_measure},
            {"probe", "Measure this host, and write its machine file", declare_probe},
            {"validate", "Put published measurements beside simulated ones", declare_validate},
            {"merge", "Join the folders that the shards of a run wrote", declare_merge},
        });
    finish_printing();
    return code;
  } catch (const InputError& error) {
    tell(std::string("error: ") + error.what());
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    tell("error: out of memory");
  } catch (const std::exception& error) {
    tell(std::string("error: ") + error.what());
  }
  return exit_failed;
}
