// Writes a file that a command was asked to make.
#pragma once

#include <cstring>
#include <fstream>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {

inline Result<void> write_output(const std::string& path, std::string_view bytes) {
  if (std::ofstream(path, std::ios::binary) << bytes << std::flush) return {};
  return refuse(Reason::kBadArgument, "cannot write {}: {}", text::printable(path),
                std::strerror(errno));
}

}  // namespace almanac::ctl
