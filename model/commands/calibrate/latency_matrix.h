#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spinlab {

inline constexpr int most_matrix_cpus = 1024;
// Anything outside is in another unit, or was mangled on its way through a spreadsheet.
inline constexpr double shortest_handoff_ns = 1;
inline constexpr double longest_handoff_ns = 100'000;

// Hand-offs between every two CPUs (or cores), in ns. It is symmetric, and 0 means not measured.
class LatencyMatrix {
 public:
  explicit LatencyMatrix(int size = 0) : size_(size), cells_(static_cast<std::size_t>(size) * size) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] double at(int a, int b) const { return cells_[a * size_ + b]; }
  void set(int a, int b, double ns) { cells_[a * size_ + b] = cells_[b * size_ + a] = ns; }

  // Of the measured pairs with one end in each.
  [[nodiscard]] double median_between(const std::vector<int>& some, const std::vector<int>& others) const;

  bool operator==(const LatencyMatrix&) const = default;

 private:
  int size_;
  std::vector<double> cells_;
};

struct MatrixFile {
  LatencyMatrix matrix;
  std::string format;  // the tool whose output it looks like
  std::vector<std::string> warnings;
};

// Recognises the format from the text, which is UTF-8. Throws an InputError that names `file`.
MatrixFile parse_matrix(std::string_view text, const std::string& file);

}  // namespace spinlab
