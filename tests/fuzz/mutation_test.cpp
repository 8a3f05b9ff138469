#include <gtest/gtest.h>

#include "engine/random.h"
#include "fuzz/harness.h"
#include "support/refusal.h"

// The fuzzers' harnesses, on seeded mutations.
namespace spinlab::fuzz {
namespace {

std::string outcome(const Harness& harness, const std::string& text) {
  try {
    return refusal([&] { harness.check(text); });
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what() << ", given:\n" << text;
    return error.what();
  }
}

// Replaces a few characters with a few from anywhere in another seed.
std::string mutated(const std::vector<std::string>& seeds, Random& random) {
  std::string text = seeds[random.below(seeds.size())];
  const std::string& donor = seeds[random.below(seeds.size())];
  const std::size_t from = random.below(donor.size());
  const std::size_t at = random.below(text.size());
  const std::size_t removed = random.below(6);
  return text.replace(at, removed, donor, from, random.below(6));
}

void expect_to_survive(const Harness& harness, int mutations) {
  const std::vector<std::string> seeds = harness.seeds();
  for (const std::string& seed : seeds) EXPECT_EQ(outcome(harness, seed), "accepted") << seed;
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < mutations; ++i) accepted += outcome(harness, mutated(seeds, random)) == "accepted";
  // Otherwise only one side of the parser was tried.
  EXPECT_GT(accepted, mutations / 20);
  EXPECT_LT(accepted, mutations - mutations / 20);
}

TEST(Mutations, OfCodeAreRefusedOrRunTheSameWithoutFastForward) {
  expect_to_survive(language, 1000);
}

TEST(Mutations, OfValuesAreRefusedOrReadBack) {
  expect_to_survive(units, 5000);
}

TEST(Mutations, OfMatricesAreRefusedOrFitted) {
  expect_to_survive(matrix, 1000);
}

TEST(Mutations, OfExperimentsAreRefusedOrResolveAndRun) {
  expect_to_survive(loader, 150);
}

TEST(Mutations, OfCpuListsAreRefusedOrReadBack) {
  expect_to_survive(cpus, 2000);
}

TEST(Mutations, OfSearchFlagsAreRefusedOrSpanTheirRanges) {
  expect_to_survive(search, 300);
}

TEST(Mutations, OfAProbesOutputAreRefusedOrMakeAMachine) {
  expect_to_survive(findings, 500);
}

}  // namespace
}  // namespace spinlab::fuzz
