#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "coherence/protocol_tables.h"
#include "coherence/protocols.h"

namespace spinlab {
namespace {

// The rows that `known` lacks, under their heading; nothing if there are none.
template <class Row>
std::string table_of(const char* heading, const std::vector<Row>& rows, const std::vector<Row>& known) {
  std::string text;
  for (const Row& row : rows) {
    const auto same = [&](const Row& other) { return describe(other) == describe(row); };
    if (std::none_of(known.begin(), known.end(), same)) text += describe(row);
  }
  return text.empty() ? text : heading + text;
}

TEST(Manual, HasTheRowsOfMesiAndHowEachOtherProtocolDiffers) {
  const std::string manual = source_file("docs/protocols.md");
  for (const NamedProtocol& named : named_protocols) {
    const Protocol protocol = make_protocol(named.kind);
    const Protocol known = named.kind == ProtocolKind::mesi ? Protocol() : make_protocol(ProtocolKind::mesi);
    const std::string tables = table_of("\n| Copy | When | The cache | Next |\n|---|---|---|---|\n",
                                        cache_rows(protocol), cache_rows(known)) +
                               table_of(
                                   "\n| Leader | Request | Snoops | Answer | At the requester | Busy until "
                                   "|\n|---|---|---|---|---|---|\n",
                                   home_rows(protocol), home_rows(known));
    EXPECT_NE(manual.find(tables), std::string::npos) << "The tables of " << named.name << " should be:\n"
                                                      << tables;
  }
}

}  // namespace
}  // namespace spinlab
