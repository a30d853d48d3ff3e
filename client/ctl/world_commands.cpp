#include "client/ctl/commands.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::ctl {
namespace {

using Text = const std::string&;

constexpr int kDefaultLimit = 50;

Action status(CLI::App& /*flags*/) {
  return asks<v1::GetStatusResponse>(std::make_shared<v1::GetStatusRequest>());
}

Action zones(CLI::App& /*flags*/) {
  return lists<v1::SurveyZonesResponse>(std::make_shared<v1::SurveyZonesRequest>());
}

Action announce(CLI::App& flags) {
  const auto request = std::make_shared<v1::AnnounceRequest>();
  add_text(
      flags, "text", "TEXT", [=](Text message) { request->set_text(message); },
      "One line of at most 280 characters");
  add_text(
      flags, "--at", "MOMENT", [=](Text at) { request->mutable_at()->set_text(at); },
      "When to send it, in game time or at a real instant (default: now)");
  return [request](Session& session) {
    show(session, session.change<v1::AnnounceResponse>(*request));
  };
}

Action list_announcements(CLI::App& /*flags*/) {
  return asks<v1::ListAnnouncementsResponse>(std::make_shared<v1::ListAnnouncementsRequest>());
}

Action cancel_announcement(CLI::App& flags) {
  const auto request = std::make_shared<v1::CancelAnnouncementRequest>();
  flags
      .add_option_function<std::int64_t>(
          "id", [=](std::int64_t id) { request->set_id(id); }, "From the list")
      ->required();
  return changes<v1::CancelAnnouncementResponse>(request);
}

Action audit(CLI::App& flags) {
  const auto limit = std::make_shared<int>(kDefaultLimit);
  flags.add_option("--limit", *limit, "How many of the latest")
      ->check(CLI::Range(1, 10'000'000))
      ->capture_default_str();
  return [limit](Session& session) {
    v1::ListAuditResponse all;
    v1::ListAuditRequest request;
    for (bool has_more = true; has_more && all.entries_size() < *limit;
         has_more = !all.next_page_token().empty()) {
      request.set_page_size(*limit - all.entries_size());
      request.set_page_token(all.next_page_token());
      all.clear_next_page_token();
      all.MergeFrom(session.ask<v1::ListAuditResponse>(request));
    }
    show(session, all);
  };
}

Action events(CLI::App& flags) {
  const auto request = std::make_shared<v1::ListEventsRequest>();
  request->set_page_size(kDefaultLimit);
  flags.add_option_function<std::int64_t>(
      "--after", [=](std::int64_t cursor) { request->set_after_sequence(cursor); },
      "Start after this sequence number (default: show the latest)");
  flags
      .add_option_function<int>(
          "--limit", [=](int count) { request->set_page_size(count); }, "How many (default: 50)")
      ->check(CLI::Range(1, wire::kMaxPageSize));
  return asks<v1::ListEventsResponse>(request);
}

Action found(CLI::App& flags) {
  const auto request = std::make_shared<v1::FoundSettlementRequest>();
  add_text(
      flags, "name", "NAME", [=](Text name) { request->set_name(name); }, "At most 32 characters");
  cli::add_position(
      flags, [=](sky::Position near) { *request->mutable_position() = wire::encode(near); },
      "Take the free glade nearest to here (default: the middle of the map)");
  add_text(
      flags, "--owner", "NAME", [=](Text owner) { request->set_owner(owner); },
      "Who owns it (default: nobody)");
  return changes<v1::FoundSettlementResponse>(request);
}

Action list_settlements(CLI::App& /*flags*/) {
  return lists<v1::ListSettlementsResponse>(std::make_shared<v1::ListSettlementsRequest>());
}

std::shared_ptr<v1::GetSettlementRequest> name_settlement(CLI::App& flags) {
  auto request = std::make_shared<v1::GetSettlementRequest>();
  add_text(
      flags, "name", "NAME", [=](Text name) { request->set_name(name); }, "In any letter case");
  return request;
}

Action show_settlement(CLI::App& flags) {
  return asks<v1::GetSettlementResponse>(name_settlement(flags));
}

Action show_chronicle(CLI::App& flags) {
  return [request = name_settlement(flags)](Session& session) {
    session.show(session.ask<v1::GetSettlementResponse>(*request), report_chronicle);
  };
}

}  // namespace

void add_world_commands(CLI::App& root, Commands& commands) {
  commands.add(root, "status", "The clock, who is online, and what is forced", status);
  commands.add(root, "zones", "Every zone's weather", zones);
  commands.add(root, "announce", "Tell every client something", announce);
  auto& announcement =
      Commands::group(root, "announcement", "List and cancel scheduled announcements");
  commands.add(announcement, "list", "Those that are not yet sent", list_announcements);
  commands.add(announcement, "cancel", "Cancel one", cancel_announcement);
  commands.add(root, "audit", "Every change that an operator has made", audit);
  commands.add(root, "events", "What has happened in the world", events);
  auto& settlement = Commands::group(root, "settlement", "Found, list and show settlements");
  commands.add(settlement, "found", "Found one in a free glade", found);
  commands.add(settlement, "list", "All of them", list_settlements);
  commands.add(settlement, "show", "One of them", show_settlement);
  commands.add(settlement, "chronicle", "What has happened in one", show_chronicle);
}

}  // namespace almanac::ctl
