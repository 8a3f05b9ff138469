#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "support/scratch_folder.h"

namespace spinlab {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

// Runs the built program from a folder of its own.
class ProgramTest : public testing::Test {
 protected:
  // In the script, `spinlab` is the program.
  Outcome shell(const std::string& script) {
    const std::string folder_of_program = std::filesystem::path(SPINLAB_PROGRAM).parent_path().string();
    const std::string command = "cd '" + folder.path() + "' && PATH='" + folder_of_program + "':$PATH && (" +
                                script + "\n) >.out 2>.err";
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read(".out"), folder.read(".err")};
  }

  // The stdout of a script that must succeed.
  std::string output_of(const std::string& script) {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.code, 0) << script << "\n" << outcome.out << outcome.err;
    return outcome.out;
  }

  // The stderr of a script that must end in a refusal of its input.
  std::string refusal_of(const std::string& script) {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.code, 2) << script << "\n" << outcome.err;
    EXPECT_EQ(outcome.out, "") << script;
    return outcome.err;
  }

  ScratchFolder folder;
};

}  // namespace spinlab
