#include "client/core/mute_list.hpp"

#include <fstream>
#include <sstream>

#include "shared/text/file.hpp"
#include "shared/text/unicode.hpp"

namespace almanac::client {
namespace {

constexpr std::size_t kMostMuteListBytes = 1 << 20;

}  // namespace

MuteList::MuteList(std::filesystem::path file) : file_(std::move(file)) {
  std::istringstream lines(text::read_file(file_, kMostMuteListBytes).value_or(""));
  for (std::string line; std::getline(lines, line);)
    folded_names_.insert(text::fold(text::trim(line)));
  folded_names_.erase("");
}

bool MuteList::has(std::string_view name) const {
  return !folded_names_.empty() && folded_names_.contains(text::fold(name));
}

Result<std::string> MuteList::set(std::string_view name, bool is_muted) {
  auto clean = text::clean_line("A name", name, text::kMaxNameLength);
  if (!clean) return clean;
  if (is_muted) {
    folded_names_.insert(text::fold(*clean));
  } else if (folded_names_.erase(text::fold(*clean)) == 0) {
    return refuse(Reason::kNotNeeded, "You have not muted {}.", *clean);
  }
  std::ofstream file(file_);
  for (const auto& each : folded_names_) file << each << '\n';
  return fmt::format(
      "You {} what {} says{}.", is_muted ? "no longer see" : "again see", *clean,
      file.flush() ? "" : ", but only until you quit, since the choice cannot be saved");
}

}  // namespace almanac::client
