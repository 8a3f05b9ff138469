#include "native/build_and_run.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it

namespace spinlab::native {
namespace {

std::atomic<pid_t> running_group = 0;
std::atomic<int> caught_signal = 0;

void stop_children(int signal) {
  caught_signal = signal;
  if (running_group != 0) kill(-running_group, SIGKILL);
}

// Holds back the signals that end a command until it goes out of scope, and meanwhile they end the children.
class DeferredSignals {
 public:
  DeferredSignals() {
    for (auto& [signal, handler] : handlers_) {
      handler = std::signal(signal, stop_children);
      if (handler == SIG_IGN) std::signal(signal, SIG_IGN);
    }
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    for (const auto& [signal, handler] : handlers_) std::signal(signal, handler);
    if (caught_signal != 0) std::raise(caught_signal.exchange(0));
  }

 private:
  std::array<std::pair<int, void (*)(int)>, 4> handlers_{
      {{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}, {SIGQUIT, {}}}};
};

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "spinlab-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make the folder " + path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { remove(); }

  [[nodiscard]] const std::string& path() const { return path_; }
  void remove() const {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

 private:
  std::string path_;
};

// A shell script in a process group of its own, so that all that it starts can be ended at once.
class Child {
 public:
  Child(std::string script, std::string folder) {
    if (pipe(pipe_.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe_[1], STDOUT_FILENO);
    for (const int end : pipe_) posix_spawn_file_actions_addclose(&actions, end);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::string shell = "/bin/sh";
    std::string flag = "-c";
    const std::array<char*, 6> words{shell.data(), flag.data(), script.data(), shell.data(), folder.data()};
    const int error = posix_spawn(&pid_, shell.c_str(), &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(pipe_[1]);
    if (error != 0) {
      close(pipe_[0]);
      throw std::system_error(error, std::generic_category(), "cannot start a shell");
    }
    running_group = pid_;
    if (caught_signal != 0) kill(-pid_, SIGKILL);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (running_group != 0) {
      kill(-pid_, SIGKILL);
      wait();
    }
    close(pipe_[0]);
  }

  // Appends what comes next. False once every process of the group has ended.
  bool read_into(std::string& text) const {
    std::array<char, 4096> buffer{};
    const ssize_t size = read(pipe_[0], buffer.data(), buffer.size());
    if (size > 0) text.append(buffer.data(), size);
    return size > 0 || (size < 0 && errno == EINTR);
  }

  // Its exit code, or -1 if a signal ended it.
  int wait() const {
    running_group = 0;
    int status = 0;
    waitpid(pid_, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

 private:
  std::array<int, 2> pipe_{};
  pid_t pid_ = 0;
};

void build(const std::string& source, const std::string& folder) {
  if (!(std::ofstream(folder + "/bench.cpp") << source << std::flush))
    throw std::runtime_error("cannot write the program to " + folder);
  const Child compiler(R"(TMPDIR=$1 ${CXX:-c++} -std=c++17 -O2 -pthread -o "$1/bench" "$1/bench.cpp" 2>&1)",
                       folder);
  std::string messages;
  while (compiler.read_into(messages)) {
  }
  if (compiler.wait() == 0) return;
  constexpr std::size_t most_shown = 2000;
  throw std::runtime_error("measuring needs a C++17 compiler, named c++ or by CXX, and it failed:\n" +
                           messages.substr(0, std::min(most_shown, messages.find_last_not_of('\n') + 1)));
}

}  // namespace

std::string build_and_run(const std::string& source, const std::function<void(int)>& on_line) {
  const DeferredSignals signals;
  const TemporaryFolder folder;
  build(source, folder.path());
  const Child program(R"(exec "$1/bench")", folder.path());
  std::string output;
  while (program.read_into(output)) {
    // It has started, and now not even SIGKILL can leave a file.
    folder.remove();
    if (on_line) on_line(static_cast<int>(std::ranges::count(output, '\n')));
  }
  constexpr int exit_broken = 3;
  if (const int code = program.wait(); code != 0 && code != exit_broken)
    throw std::runtime_error(
        "the compiled program did not run to its end; does TMPDIR allow programs to run?");
  return output;
}

}  // namespace spinlab::native
