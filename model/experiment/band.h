#pragma once

#include <array>
#include <map>
#include <string>

#include "experiment/metrics.h"

// The band: the range in which the real machine's figure should lie. docs/validation.md has the method.
namespace spinlab {

class Node;
struct Point;

inline constexpr double band_coverage = 0.8;
inline constexpr const char* band_path = "configs/band.yaml";

// What a rate can rest on: times that the program states, the cost of instructions that hit, lines that
// change hands, and the kernel. The model knows each of these less or more well.
inline constexpr std::array rate_causes{"work", "instructions", "lines", "kernel"};
// How far one rate rests on each. They add up to 1.
using RateShares = std::array<double, rate_causes.size()>;

// A reach is the log of the factor that a band allows either way.
struct BandTable {
  RateShares reaches{};  // of a rate that rests on one cause alone, in a family of very many hosts
  double speedup = 1;    // the reach of a speedup, over what it would be if its two rates erred independently
  std::map<std::string, int> hosts;  // how many were measured, by family

  [[nodiscard]] double reach(const RateShares& shares, int measured_hosts) const;
  [[nodiscard]] double reach_of_speedup(double one, double other) const;
};

BandTable read_band_table(const Node& file);
std::string band_file(const BandTable& table);
const BandTable& bundled_band_table();

// Why no measurement supports a band for the point, as a clause. Empty if some do.
std::string why_no_band(const Point& point);

// These fill in the band of a rate and of a speedup, from the other metrics.
void add_rate_band(Metrics& metrics, const Point& point, const RateShares& shares);
void add_speedup_band(Metrics& metrics, const Metrics& baseline, bool is_the_baseline);

}  // namespace spinlab
