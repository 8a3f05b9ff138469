#include <gmock/gmock.h>

#include "commands/calibrate/latency_matrix.h"
#include "engine/random.h"
#include "experiment/input/text_file.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::Contains;
using testing::HasSubstr;

struct Sample {
  const char* format;
  std::string text;
};

// The same four CPUs as each tool prints them.
std::vector<Sample> samples() {
  return {
      {"nviennot", ",,,\n10.5,,,\n20,21,,\n30,31,32.25,\n"},
      {"c2clat",
       " CPU    0    1    2    3\n   0    0 10.5   20   30\n   1 10.5    0   21   31\n   2   20   21    0 "
       "32.25\n   3   30   31 32.25    0\n"},
      {"Chips and Cheese",
       "Cache line offset: 0\nx,10.5,20,30\n10.5,x,21,31\n20,21,x,32.25\n30,31,32.25,x\n"
       "Cache line offset: 1\nx,9,9,9\n9,x,9,9\n9,9,x,9\n9,9,9,x\n"},
      {"andportnoy",
       "0,1,10\n0,2,20\n0,3,30\n1,0,11\n1,2,21\n1,3,31\n2,0,20\n2,1,21\n2,3,32.25\n3,0,30\n3,1,31\n3,2,32."
       "25\n"},
      {"hydroo",
       "CPU: Some Chip\n0 0 1 4098 85.5\nMedian Core-to-core latency (ns):\ntoCore 0 1 4098 4099\nfromCore\n"
       "0 NaN 10.5 20 30\n1 10.5 NaN 21 31\n4098 20 21 NaN 32.25\n4099 30 31 32.25 NaN\nStored plot to "
       "a.png\n"},
  };
}

LatencyMatrix expected() {
  LatencyMatrix matrix(4);
  matrix.set(0, 1, 10.5);
  matrix.set(0, 2, 20);
  matrix.set(1, 2, 21);
  matrix.set(0, 3, 30);
  matrix.set(1, 3, 31);
  matrix.set(2, 3, 32.25);
  return matrix;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// With every word in a cell of its own, as after an import.
std::string in_cells(std::string text) {
  while (text.find("  ") != std::string::npos) text = replaced(text, "  ", " ");
  text = replaced("\n" + text, "\n ", "\n").substr(1);
  return replaced(text, " ", ",");
}

std::string utf16(const std::string& text) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : text) bytes += {letter, '\0'};
  return bytes;
}

std::string refusal_of(const std::string& text) {
  return refusal([&] { parse_matrix(text, "m.csv"); });
}

TEST(MatrixFormats, EachToolIsRecognisedAndRead) {
  for (const Sample& sample : samples()) {
    const MatrixFile file = parse_matrix(sample.text, "m");
    EXPECT_THAT(file.format, HasSubstr(sample.format));
    EXPECT_EQ(file.matrix, expected()) << sample.format;
  }
}

TEST(MatrixFormats, EachReadsTheSameAfterASpreadsheetHasSavedIt) {
  for (const Sample& sample : samples()) {
    const std::string cells = in_cells(sample.text);
    const std::string quoted = "\"" + replaced(replaced(cells, ",", "\",\""), "\n", "\"\n\"") + "\"";
    for (const std::string& saved : {
             "\xEF\xBB\xBF" + replaced(sample.text, "\n", "\r\n"),
             replaced(cells, ",", "\t"),
             replaced(replaced(cells, ",", ";"), ".", ","),
             quoted,
             replaced(quoted, ".", ","),
             replaced(sample.text, "\n", ",,\n") + ",,,,\n,,,,\n",
             "Latencies of 3 May, in ns\n\n" + sample.text + "\nMeasured by us\n",
             "sep=;\n" + replaced(cells, ",", ";"),
             "," + replaced(cells, "\n", "\n,"),
         }) {
      EXPECT_EQ(parse_matrix(decode_text(saved, "m"), "m").matrix, expected()) << saved;
    }
  }
}

TEST(MatrixFormats, OneSavedAsUtf16IsRefusedWithTheRemedy) {
  EXPECT_THAT(refusal([] { decode_text(utf16(samples()[0].text), "m"); }), HasSubstr("save it as UTF-8"));
}

TEST(MatrixFormats, SpacedRowsMayHaveDecimalCommas) {
  EXPECT_EQ(parse_matrix(replaced(samples()[1].text, ".", ","), "m").matrix, expected());
}

TEST(MatrixFormats, CellsMayHaveTheirUnit) {
  EXPECT_EQ(parse_matrix(",,,\n10.5 ns,,,\n20ns,21 ns,,\n30 ns,31 ns,32.25 ns,\n", "m").matrix, expected());
  EXPECT_EQ(parse_matrix("x,1_000\n1_000,x\n", "m").matrix.at(0, 1), 1000);
  EXPECT_THAT(refusal_of(",,,\n10,,,\n20,21,,\n30,1us,32,\n"), HasSubstr("a latency in ns, not '1us'"));
}

TEST(MatrixFormats, ATriangleMayLoseItsEmptyCells) {
  EXPECT_EQ(parse_matrix("10,5\n20;21\n30;31;32,25", "m").matrix, expected());
}

TEST(MatrixFormats, ATriangleMayIncludeItsDiagonal) {
  const std::string triangle = "x\n10.5,x\n20,21,x\n30,31,32.25,x\n";
  EXPECT_EQ(parse_matrix(triangle, "m").matrix, expected());
  EXPECT_EQ(parse_matrix(replaced(triangle, "x", "0"), "m").matrix, expected());
}

TEST(MatrixFormats, AMissingFirstPairIsNoDiagonal) {
  LatencyMatrix without_first = expected();
  without_first.set(0, 1, 0);
  for (const char* mark : {"0", "NaN"})
    EXPECT_EQ(parse_matrix(replaced(samples()[0].text, "10.5", mark), "m").matrix, without_first) << mark;
}

TEST(MatrixFormats, ThreeCpusInASquareAreNotAListOfPairs) {
  EXPECT_EQ(parse_matrix("0,20,30\n20,0,40\n30,40,0\n", "m").matrix.at(1, 2), 40);
}

TEST(MatrixFormats, AMissingPairIsLeftOutWithAWarning) {
  const MatrixFile file = parse_matrix(",,,\n10,,,\n20,21,,\n30,,32,\n", "m");
  EXPECT_EQ(file.matrix.at(1, 3), 0);
  EXPECT_THAT(file.warnings, Contains("pairs of CPUs with no latency: 1"));
}

TEST(MatrixFormats, AFewZerosAreMissingAndManyAreRefused) {
  const MatrixFile file = parse_matrix(",,,\n10,,,\n20,21,,\n30,0,32,\n", "m");
  EXPECT_EQ(file.matrix.at(1, 3), 0);
  EXPECT_THAT(file.warnings, Contains(HasSubstr("cells of 0 are taken as missing")));
  EXPECT_THAT(refusal_of(",,,\n10,,,\n0,21,,\n30,0,32,\n"),
              HasSubstr("m.csv:3:1: '0' is not a hand-off, and 2 of the 6"));
}

TEST(MatrixFormats, RefusalsNameThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "m.csv: found no matrix"},
      {"machine: toy\n", "found no matrix"},
      {",,,\n10,,,\n20,21,,\n30,3l,32,\n", "m.csv:4:4: expected a latency in ns, not '3l'"},
      {",,,\n10,,,\n20,21,,\ninf,ERR,32,\n", "m.csv:4:1: expected a latency in ns, not 'inf'"},
      {",,,\n10,,,\n#DIV/0!,21,,\n30,31,32,\n", "m.csv:3:1: expected a latency in ns, not '#DIV/0!'"},
      {",,,\n#REF!,,,\n20,21,,\n30,31,32,\n", "m.csv:2:1: expected a latency in ns, not '#REF!'"},
      {",,,\n10,,,\n20,21,,\n30,-3,32,\n", "m.csv:4:4: '-3' is not a hand-off"},
      {",,,\n10,,,\n20,21,,\n30,31", "m.csv:4:1: expected 3 latencies in the row of CPU 3, but found 2"},
      {"10" + std::string(63, ',') + "\n20,21\n", "ends after 3 rows, but has 64 columns"},
      {"10.5\n1,234;21\n", "both decimal points and commas"},
      {"x,1,2,3\n1,x,2,3\n", "2 rows, but 4 columns"},
      {"CPU 0 1 2\n0 0 5 5\n1 5 0 5\n", "names 3 CPUs, but 2 rows follow"},
      {"CPU 0 1\n1 0 5\n0 5 0\n", "m.csv:2:1: expected the row of CPU '0'"},
      {"0,1,\n0,2,10\n1,2,10\n", "m.csv:1:1: expected two CPU numbers and a latency"},
      {"0,1,10\n0,1,12\n", "m.csv:2:1: this pair of CPUs is listed twice"},
      {",,\n10,,\n20,21,\n,,\n11,,\n21,22,\n", "m.csv:5:1: a second matrix starts here"},
      {"0\n10,0\n0\n11,0\n", "m.csv:3:1: a second matrix starts here"},
      {"x,10\n10,x\nx,11\n11,x\n", "m.csv:3:1: a second matrix starts here"},
      {"CPU 0 1\n0 0 5\n1 5 0\nCPU 0 1\n0 0 6\n1 6 0\n", "m.csv:4:1: a second matrix starts here"},
      {"0,1,10\n2,3,10\n", "CPU 0 is measured against only 1 of the other 3"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal_of(text), HasSubstr(message));
}

TEST(MatrixFormats, TooManyCpusAreRefusedBeforeTheMatrixIsMade) {
  std::string pairs;
  for (int cpu = 1; cpu <= most_matrix_cpus; ++cpu) pairs += "0," + std::to_string(cpu) + ",50\n";
  EXPECT_THAT(refusal_of(pairs), HasSubstr("2 to 1024 CPUs, and this has 1025"));
}

TEST(MatrixFormats, DamagedFilesAreRefusedOrGiveLatenciesInRange) {
  Random random(1);
  const std::string letters = "0123456789,;. \t\n\"x-e";
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = samples()[trial % 5].text;
    for (int edit = 0; edit < 3; ++edit) {
      text.replace(random.below(text.size()), random.below(4), 1, letters[random.below(letters.size())]);
    }
    if (refusal_of(text) != "accepted") continue;
    const LatencyMatrix matrix = parse_matrix(text, "m").matrix;
    for (int a = 1; a < matrix.size(); ++a) {
      const double ns = matrix.at(0, a);
      EXPECT_TRUE(ns == 0 || (ns >= shortest_handoff_ns && ns <= longest_handoff_ns)) << text;
    }
  }
}

}  // namespace
}  // namespace spinlab
