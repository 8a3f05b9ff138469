#include "commands/probe/findings.h"

#include <cmath>

#include "commands/probe/host_machine.h"
#include "experiment/input/text_file.h"
#include "fuzz/harness.h"

namespace spinlab::fuzz {
namespace {

// What an emitted probe prints: its facts, and then the table that `measure --from` reads too.
void check_findings(const std::string& text) {
  const probe::Findings read = probe::read_findings(decode_text(text, "fuzz"), "fuzz");
  for (const measure::Repeat& repeat : read.suite) {
    require(repeat.threads >= 0 && repeat.cpus >= 0, "counts are not negative");
    require(repeat.status != RunStatus::ok || std::isfinite(repeat.rate()), "a run that is ok has a rate");
  }
  // Fitting is far slower than parsing.
  if (text.size() % 8 != 0) return;
  try {
    const Calibration host = probe::host_machine(read.instructions, read.handoffs);
    require(host.machine.cpus.size() == read.handoffs.cpus.size(), "the host's machine has its CPUs");
  } catch (const std::runtime_error& error) {
    // This is how it refuses hand-offs that no idle host could give.
    throw InputError({}, error.what());
  }
}

std::vector<std::string> findings_seeds() {
  return {
      "fact,name,value\nhost,arm,0\nhost,lse,1\nhost,pinned,1\nhost,sockets,1\nhost,megahertz,2500\n"
      "cost,load,1500\ncost,store,400\ncost,swap,2000\ncost,cas,2000\ncost,add,2000\ncost,fence,9000\n"
      "cost,pause,26000\ncpu,0,0\ncpu,1,1\nhandoff,1 with 0,60000\nround,0,60000\nround,1,62000\n"
      "point,program,threads,cpus,repeat,ops,nanoseconds,ops_per_s,fairness,cpu_share,status,reason,"
      "arguments\n"
      "tas 2,p0,2,2,1,1000,100000,10000000,1,0.99,ok,,ttas --set threads%3d2\n"
      "mine,p1,2,2,1,0,0,0,0,0,broken,\"two holders, at once\",\n",
      "\xef\xbb\xbfHere it is:\r\n> Fact;Name;Value\r\n> host;arm;1\r\n> host;lse;0\r\n> host;pinned;0\r\n"
      "> host;sockets;2\r\n> host;megahertz;3000\r\n> cost;load;1300\r\n> cost;isb;12000\r\n"
      "> cost;store;400\r\n> cost;fence;5000\r\n> cost;yield;400\r\n> cost;load_exclusive;2000\r\n"
      "> cost;store_exclusive;4000\r\n> cpu;0;0\r\n"
      "> cpu;1;4\r\n> cpu;2;5\r\n> handoff;1 with 0;90000\r\n> handoff;2 with 0;91000\r\n"
      "> handoff;2 with 1;40000\r\n> point;program;threads;cpus;ops;nanoseconds;fairness;cpu_share;status\r\n"
      "> ping-pong;p2;2;2;900;100000;0,97;1;ok\r\n",
  };
}

}  // namespace

const Harness findings{"findings", check_findings, findings_seeds};

}  // namespace spinlab::fuzz
