#include "client/ctl/commands.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::ctl {
namespace {

constexpr int kDefaultLimit = 50;

Action announce(CLI::App& flags) {
  const auto request = std::make_shared<v1::AnnounceRequest>();
  add_text(flags, "text", "TEXT", request->mutable_text(), "One line of at most 280 characters");
  add_time(flags, "--at", *request, &v1::AnnounceRequest::mutable_at,
           "When to send it, in game time or at a real instant (default: now)");
  return changes<v1::AnnounceResponse>(request);
}

Action cancel_announcement(CLI::App& flags) {
  const auto request = std::make_shared<v1::CancelAnnouncementRequest>();
  add_field(flags, "id", *request, &v1::CancelAnnouncementRequest::set_id, "From the list")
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
  add_field(flags, "--after", *request, &v1::ListEventsRequest::set_after_sequence,
            "Start after this sequence number (default: show the latest)");
  add_field(flags, "--limit", *request, &v1::ListEventsRequest::set_page_size,
            "How many (default: 50)")
      ->check(CLI::Range(1, wire::kMaxPageSize));
  return asks<v1::ListEventsResponse>(request);
}

Action found(CLI::App& flags) {
  const auto request = std::make_shared<v1::FoundSettlementRequest>();
  add_text(flags, "name", "NAME", request->mutable_name(), "At most 32 characters");
  cli::add_position(
      flags, [=](sky::Position near) { *request->mutable_position() = wire::encode(near); },
      "Take the free glade nearest to here (default: the middle of the map)");
  add_text(flags, "--owner", "NAME", request->mutable_owner(), "Who owns it (default: nobody)");
  return changes<v1::FoundSettlementResponse>(request);
}

Action give_settlement(CLI::App& flags) {
  const auto request = std::make_shared<v1::HandOverSettlementRequest>();
  add_text(flags, "name", "NAME", request->mutable_name(), "In any letter case");
  add_text(flags, "player", "PLAYER", request->mutable_owner(), "Its new owner");
  return changes<v1::HandOverSettlementResponse>(request);
}

Action remove_settlement(CLI::App& flags) {
  const auto request = std::make_shared<v1::RemoveSettlementRequest>();
  add_text(flags, "name", "NAME", request->mutable_name(), "In any letter case");
  add_field(flags, "--dry-run", *request, &v1::RemoveSettlementRequest::set_dry_run,
            "Only say what would be removed");
  return [request](Session& session) {
    session.show(session.change<v1::RemoveSettlementResponse>(*request),
                 [&](const auto& reply) { return report(reply, request->dry_run()); });
  };
}

std::shared_ptr<v1::GetSettlementRequest> name_settlement(CLI::App& flags) {
  auto request = std::make_shared<v1::GetSettlementRequest>();
  add_text(flags, "name", "NAME", request->mutable_name(), "In any letter case");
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
  commands.add(root, "status", "The clock, who is online, and what is forced",
               asks<v1::GetStatusResponse, v1::GetStatusRequest>());
  commands.add(root, "zones", "Every zone's weather",
               lists<v1::SurveyZonesResponse, v1::SurveyZonesRequest>());
  commands.add(root, "announce", "Tell every client something", announce);
  auto& announcement =
      Commands::group(root, "announcement", "List and cancel scheduled announcements");
  commands.add(announcement, "list", "Those that are not yet sent",
               asks<v1::ListAnnouncementsResponse, v1::ListAnnouncementsRequest>());
  commands.add(announcement, "cancel", "Cancel one", cancel_announcement);
  commands.add(root, "audit", "Every change that an operator has made", audit);
  commands.add(root, "events", "What has happened in the world", events);
  auto& settlement =
      Commands::group(root, "settlement", "Found, list, show, give and remove settlements");
  commands.add(settlement, "found", "Found one in a free glade", found);
  commands.add(settlement, "list", "All of them",
               lists<v1::ListSettlementsResponse, v1::ListSettlementsRequest>());
  commands.add(settlement, "show", "One of them", show_settlement);
  commands.add(settlement, "chronicle", "What has happened in one", show_chronicle);
  commands.add(settlement, "give", "Hand one over to another player", give_settlement);
  commands.add(settlement, "remove", "Remove one for good, and free its glade", remove_settlement);
}

}  // namespace almanac::ctl
