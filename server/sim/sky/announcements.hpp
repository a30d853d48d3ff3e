// An operator's announcements to every client, at once or later. A refused command has changed
// nothing.
#pragma once

#include "server/sim/sky/world.hpp"

namespace almanac::world {

inline constexpr std::size_t kMaxAnnouncements = 1'000;

Result<sky::Event> announce(World& world, const Author& author, std::string_view message);

Result<Announcement> announce_at(World& world, const Author& author, std::string_view message,
                                 std::variant<GameTime, UtcTime> due);
Result<Announcement> cancel_announcement(World& world, const Author& author, AnnouncementId id);

// Sends those that are due at a real instant. The world sends the others as its clock reaches them.
void send_real_announcements(World& world);

}  // namespace almanac::world
