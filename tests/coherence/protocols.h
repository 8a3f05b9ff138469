#pragma once

#include <array>
#include <string>
#include <vector>

#include "coherence/protocol.h"

namespace spinlab {

struct NamedProtocol {
  ProtocolKind kind;
  const char* name;
};

inline constexpr auto named_protocols =
    std::to_array<NamedProtocol>({{ProtocolKind::mesi, "mesi"},
                                  {ProtocolKind::msi, "msi"},
                                  {ProtocolKind::moesi, "moesi"},
                                  {ProtocolKind::mesif, "mesif"},
                                  {ProtocolKind::migratory, "migratory"}});

std::vector<CacheRow> cache_rows(const Protocol& protocol);
std::vector<HomeRow> home_rows(const Protocol& protocol);

// As a row of one of the manual's tables.
std::string describe(const CacheRow& row);
std::string describe(const HomeRow& row);

// Empty if the project has no such file.
std::string source_file(const std::string& path);

}  // namespace spinlab
