#include "client/core/mute_list.hpp"

#include <sstream>

#include "shared/base/text/unicode.hpp"

namespace almanac::client {

MuteList::MuteList(Profile& profile, std::string world_id, std::string player)
    : profile_(&profile), world_id_(std::move(world_id)), player_(std::move(player)) {
  std::istringstream lines(profile.read_muted(world_id_, player_));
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
  std::string lines;
  for (const auto& each : folded_names_) lines += each + '\n';
  const bool is_saved = profile_ != nullptr && profile_->write_muted(world_id_, player_, lines);
  return fmt::format("You {} what {} says{}.", is_muted ? "no longer see" : "again see", *clean,
                     is_saved ? "" : ", but only until you quit, since the choice cannot be saved");
}

}  // namespace almanac::client
