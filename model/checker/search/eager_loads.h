#pragma once

#include <vector>

#include "checker/code/footprint.h"

namespace spinlab::checker {

// Thrown when a later load of this word could have read something newer. The search must start again.
struct LoadedTooEarly {
  int word;
};

// A relaxed load can join its thread's previous step, unless another thread can write the word before the
// thread's next one. That never happens to data under an inner lock. So the search assumes it of every word,
// until it sees such a write.
class EagerLoads {
 public:
  [[nodiscard]] bool allows(int word) const { return words_.has(word); }
  void forbid(int word) { words_.remove(word); }

  // A thread came to the position by loading these words eagerly. Both of these throw LoadedTooEarly.
  void note_loads(int position, const WordSet& words) {
    Log& log = log_of(position);
    log.loaded.add(words);
    if (!words.meets(log.written)) return;
    int word = 0;
    while (!words.has(word) || !log.written.has(word)) ++word;
    throw LoadedTooEarly{word};
  }

  // Another thread wrote the word while one was at the position.
  void note_write(int position, int word) {
    Log& log = log_of(position);
    log.written.add(word);
    if (log.loaded.has(word)) throw LoadedTooEarly{word};
  }

 private:
  struct Log {
    WordSet loaded;
    WordSet written;
  };

  Log& log_of(int position) {
    if (position >= std::ssize(logs_)) logs_.resize(position + 1);
    return logs_[position];
  }

  WordSet words_ = WordSet::all();
  std::vector<Log> logs_;
};

}  // namespace spinlab::checker
