#include "server/sim/sky/announcements.hpp"

#include "server/sim/sky/real_starts.hpp"

namespace almanac::world {
namespace {

// "We restart in five minutes" would mislead if it came hours late, after downtime.
constexpr std::chrono::minutes kLatestAnnouncement{10};

Result<std::string> clean_announcement(std::string_view message) {
  return text::clean_line("an announcement", message, text::kMaxLineLength);
}

std::string describe(const Announcement& announcement, const sky::Calendar& calendar) {
  const auto* real = std::get_if<UtcTime>(&announcement.due);
  return fmt::format("#{} at {}: {}", raw(announcement.id),
                     real != nullptr
                         ? sky::format_instant(*real)
                         : sky::format_date(calendar.date(std::get<GameTime>(announcement.due))),
                     announcement.text);
}

Result<void> check_is_ahead(const View& view, std::variant<GameTime, UtcTime> due) {
  if (const auto* real = std::get_if<UtcTime>(&due))
    return plan_real_start(view, *real).map([](GameTime) {});
  if (std::get<GameTime>(due) > view.now()) return {};
  return refuse(Reason::kInThePast, "an announcement cannot be scheduled for {}, which is past",
                sky::format_date(view.calendar().date(std::get<GameTime>(due))));
}

}  // namespace

Result<sky::Event> announce(World& world, const Author& author, std::string_view message) {
  const auto line = clean_announcement(message);
  if (!line) return pass_on(line);
  world.audit(author, "announce", *line);
  return world.emit(
      {.kind = sky::EventKind::kAnnouncement, .time = world.view().now(), .text = *line});
}

Result<Announcement> announce_at(World& world, const Author& author, std::string_view message,
                                 std::variant<GameTime, UtcTime> due) {
  const View& view = world.view();
  const auto line = clean_announcement(message);
  if (!line) return pass_on(line);
  if (const auto ahead = check_is_ahead(view, due); !ahead) return pass_on(ahead);
  if (view.announcements->size() >= kMaxAnnouncements) {
    return refuse(Reason::kOverLimit,
                  "the limit of {} scheduled announcements is reached; cancel some first",
                  kMaxAnnouncements);
  }
  Announcement announcement{successor(view.clock.last_announcement), due, *line, author.name};
  world.schedule(announcement);
  world.audit(author, "announcement schedule", describe(announcement, view.calendar()));
  return announcement;
}

Result<Announcement> cancel_announcement(World& world, const Author& author, AnnouncementId id) {
  const auto all = world.view().announcements;
  const auto found = std::ranges::find(*all, id, &Announcement::id);
  if (found == all->end()) {
    return refuse(Reason::kUnknownAnnouncement,
                  "announcement {} is not scheduled; it may have been sent or cancelled", raw(id));
  }
  world.unschedule(id);
  world.audit(author, "announcement cancel", describe(*found, world.view().calendar()));
  return *found;
}

void send_real_announcements(World& world) {
  const View& view = world.view();
  const auto all = view.announcements;  // sending replaces the view's list
  for (const Announcement& each : *all) {
    const auto* due = std::get_if<UtcTime>(&each.due);
    if (due == nullptr || *due > view.utc()) continue;
    if (view.utc() - *due <= kLatestAnnouncement) {
      world.send(each);
    } else {
      world.unschedule(each.id);
      world.audit({"server"}, "announcement missed", describe(each, view.calendar()));
    }
  }
}

}  // namespace almanac::world
