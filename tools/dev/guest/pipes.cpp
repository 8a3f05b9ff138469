// Linked with --wrap=syscall, this turns a benchmark's futex calls into reads and writes of one pipe for each
// word. A pipe's wake-up is synchronous, as a socket's is. Each word must have at most one waiter.
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>

namespace {

struct Pipe {
  std::atomic<const void*> word{nullptr};
  std::atomic<bool> is_open{false};
  std::array<int, 2> ends{};
};

// It takes no lock, whose holder could be preempted.
const Pipe& pipe_for(const void* word) {
  static std::array<Pipe, 256> pipes;
  for (Pipe& each : pipes) {
    if (const void* unused = nullptr; each.word == nullptr && each.word.compare_exchange_strong(unused, word))
      each.is_open = pipe(each.ends.data()) == 0;
    if (each.word != word) continue;
    while (!each.is_open) usleep(10);
    return each;
  }
  std::abort();
}

}  // namespace

extern "C" long __real_syscall(long number, ...);

extern "C" long __wrap_syscall(long number, std::atomic<int>* word, long operation, long value, long d,
                               long e, long f) {
  const int call = number == SYS_futex ? static_cast<int>(operation) : -1;
  char byte = 0;
  if (call == FUTEX_WAKE_BITSET_PRIVATE) return write(pipe_for(word).ends[1], &byte, 1);
  if (call != FUTEX_WAIT_BITSET_PRIVATE) return __real_syscall(number, word, operation, value, d, e, f);
  if (*word != static_cast<int>(value)) {
    errno = EAGAIN;
    return -1;
  }
  return read(pipe_for(word).ends[0], &byte, 1) - 1;
}
