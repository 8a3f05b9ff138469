#pragma once

#include <string>

#include "machine/machine.h"
#include "settings/node.h"

namespace spinlab {

// Why a dotted key, such as "topology.socket_link", cannot change a run on this machine. Empty if it can.
// `file` is what the machine was read from.
std::string why_key_has_no_effect(const Machine& machine, const Node& file, const std::string& key);

}  // namespace spinlab
