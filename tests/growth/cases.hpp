// The things that can grow, each as a load on a real server.
#pragma once

#include <span>
#include <string>

#include "tests/growth/stall_probe.hpp"

namespace almanac::test {

struct Finding {
  Stalls stalls;
  std::string figure;  // what else the case has measured
};

struct GrowthCase {
  std::string_view name;
  std::string_view unit;
  int size;  // it is also run at ten times this
  Finding (*run)(int size);
};

std::span<const GrowthCase> growth_cases();

}  // namespace almanac::test
