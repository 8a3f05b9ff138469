#include "commands/calibrate/groups.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/ids.h"
#include "engine/transformed.h"

namespace spinlab {
namespace {

constexpr double level_gap = 1.2;  // between the latencies that join one level and those that join the next
constexpr std::size_t most_levels = 4;
constexpr std::size_t largest_close_group = 16;
constexpr std::size_t smallest_slow_group = 3;  // two slow rows are more likely one bad measurement
constexpr std::size_t largest_slow_group = 8;
constexpr double slow_gap = 0.05;           // of the row's median
constexpr double slowest_slow_group = 1.5;  // times the latency across; a distant socket is slower

// The cores that chains of hand-offs of at most `ns` connect.
Groups groups_within(const LatencyMatrix& matrix, double ns) {
  Groups groups;
  std::vector<bool> seen(matrix.size());
  for (CoreId first = 0; first < matrix.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    Group& group = groups.emplace_back(Group{first});
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (CoreId other = first; other < matrix.size(); ++other) {
        const double latency = matrix.at(group[i], other);
        if (seen[other] || latency == 0 || latency > ns) continue;
        seen[other] = true;
        group.push_back(other);
      }
    }
    std::ranges::sort(group);
  }
  return groups;
}

Group all_rows(const LatencyMatrix& matrix) {
  Group rows(matrix.size());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

// `row` and the first few of `others`: as many as come before the widest gap, if that is wide enough.
template <class Gap>
Group before_widest_gap(int row, Group others, std::size_t largest, double least_gap, Gap gap_between) {
  std::size_t kept = 0;
  for (std::size_t count = 1; count < largest && 2 * count < others.size(); ++count) {
    if (const double gap = gap_between(others[count - 1], others[count]); gap >= least_gap) {
      least_gap = gap;
      kept = count;
    }
  }
  others.resize(kept);
  others.push_back(row);
  std::ranges::sort(others);
  return others;
}

// Long links alone would put the latency across halfway between those inside and outside.
bool is_slow(const LatencyMatrix& matrix, const Group& group) {
  if (group.size() < smallest_slow_group) return false;
  Group rest = all_rows(matrix);
  std::erase_if(rest, [&](int row) { return std::ranges::binary_search(group, row); });
  const double inside = matrix.median_between(group, group);
  const double across = matrix.median_between(group, rest);
  return inside + matrix.median_between(rest, rest) > 2 * (1 + slow_gap) * across &&
         inside < slowest_slow_group * across;
}

}  // namespace

std::vector<int> by_distance(const LatencyMatrix& matrix, int row) {
  Group others = all_rows(matrix);
  std::erase_if(others, [&](int other) { return matrix.at(row, other) == 0; });
  std::ranges::sort(others, {}, [&](int other) { return std::pair{matrix.at(row, other), other}; });
  return others;
}

Groups agreed_groups(const std::vector<Group>& views) {
  Groups groups;
  for (int row = 0; row < views.size(); ++row) {
    const Group& view = views[row];
    if (!std::ranges::all_of(view, [&](int other) { return views[other] == view; })) {
      groups.push_back({row});
    } else if (view.front() == row) {
      groups.push_back(view);
    }
  }
  return groups;
}

// Single linkage: a level is a grouping that lasts while the threshold grows by level_gap.
std::vector<Groups> find_levels(const LatencyMatrix& matrix) {
  constexpr double step = 1.03;
  std::vector<Groups> levels;
  std::size_t count = matrix.size();
  double since = 0;
  for (double ns = 1; count > 1 && ns < 1e6; ns *= step) {
    Groups groups = groups_within(matrix, ns);
    if (groups.size() < count) {
      count = groups.size();
      since = ns;
    } else if (since > 0 && ns * step >= since * level_gap) {
      levels.push_back(std::move(groups));
      since = 0;
    }
  }
  if (levels.size() > most_levels) levels.erase(levels.begin(), levels.end() - most_levels);
  return levels;
}

Groups close_groups(const LatencyMatrix& matrix) {
  return agreed_groups(transformed(all_rows(matrix), [&](int row) {
    return before_widest_gap(row, by_distance(matrix, row), largest_close_group, level_gap,
                             [&](int near, int far) { return matrix.at(row, far) / matrix.at(row, near); });
  }));
}

Groups slow_groups(const LatencyMatrix& matrix) {
  const Group rows = all_rows(matrix);
  const auto usual = transformed(rows, [&](int row) { return matrix.median_between({row}, rows); });
  std::vector<Group> views(rows.size());
  for (const int row : rows) {
    // Some rows are far from everything, which says nothing of their company.
    const auto excess = [&](int other) { return (matrix.at(row, other) - usual[other]) / usual[row]; };
    Group others = by_distance(matrix, row);
    std::ranges::sort(others, {}, [&](int other) { return std::pair{-excess(other), other}; });
    views[row] = before_widest_gap(row, others, largest_slow_group, slow_gap,
                                   [&](int slow, int fast) { return excess(slow) - excess(fast); });
    if (!is_slow(matrix, views[row])) views[row] = {row};
  }
  return agreed_groups(views);
}

Groups nearest_half(const LatencyMatrix& matrix) {
  constexpr int refinements = 3;
  Group rows = all_rows(matrix);
  const auto half = static_cast<std::ptrdiff_t>(rows.size() / 2);
  std::vector<double> distance(rows.size());
  const auto sort_by_distance_to = [&](const Group& some) {
    for (const int row : rows) distance[row] = matrix.median_between({row}, some);
    std::ranges::sort(rows, {}, [&](int row) { return std::pair{distance[row], row}; });
  };
  sort_by_distance_to(all_rows(matrix));
  sort_by_distance_to({rows.front()});
  for (int round = 0; round < refinements; ++round) sort_by_distance_to({rows.begin(), rows.begin() + half});
  Groups halves{{rows.begin(), rows.begin() + half}, {rows.begin() + half, rows.end()}};
  for (Group& group : halves) std::ranges::sort(group);
  return halves;
}

}  // namespace spinlab
