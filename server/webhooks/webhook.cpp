#include "server/webhooks/webhook.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "server/storage/files/durable_file.hpp"
#include "server/webhooks/post.hpp"
#include "shared/base/secrets/secrets.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/kinds/states.hpp"

namespace almanac::webhooks {

Result<Webhook> make_webhook(std::string_view name, std::string_view url, std::string_view format,
                             const std::vector<std::string>& kinds) {
  using enum sky::EventKind;
  const auto clean = text::clean_line("the webhook's name", name, text::kMaxNameLength);
  if (!clean) return pass_on(clean);
  const auto known = format.empty() ? Format::kJson : sky::parse<Format>(format);
  if (!known) return pass_on(known);
  const bool is_discord = *known == Format::kDiscord;
  // Without `wait`, Discord answers before it has kept the message, and reports no failure.
  const auto address = http_url(text::trim(url), is_discord ? "wait=true" : "");
  if (!address) return pass_on(address);
  Webhook made{.name = *clean, .url = *address, .format = *known};
  for (const std::string& typed : kinds) {
    const auto kind = sky::parse<sky::EventKind>(typed);
    if (!kind && sky::parse<sky::State>(typed))
      return refuse(Reason::kBadArgument,
                    "{} is a kind of weather, not of event; ask for 'alert', and give a place an "
                    "alert for it",
                    text::quote(typed));
    if (!kind) return pass_on(kind);
    made.kinds.insert(*kind);
  }
  if (is_discord && kinds.empty())
    made.kinds = {kSeason, kScheduled, kScheduledWarning, kAnnouncement, kAlert};
  if (made.kinds.contains(kAlert)) made.kinds.insert(kAlertCancelled);
  if (!is_discord) made.key = secrets::random_hex(24);
  return made;
}

std::vector<Webhook> read_webhooks(const std::filesystem::path& file, const std::string& world_id,
                                   EventSequence latest) try {
  std::vector<Webhook> webhooks;
  if (!std::filesystem::exists(file)) return webhooks;
  const auto stored = nlohmann::json::parse(std::ifstream(file));
  for (const auto& each : stored.at("webhooks")) {
    Webhook webhook{.name = each.at("name"),
                    .url = each.at("url"),
                    .format = or_throw(sky::parse<Format>(each.at("format").get<std::string>())),
                    .key = each.at("key"),
                    .cursor = latest};
    for (const auto& kind : each.at("kinds"))
      webhook.kinds.insert(or_throw(sky::parse<sky::EventKind>(kind.get<std::string>())));
    if (stored.at("world_id") == world_id)
      webhook.cursor = std::min(latest, EventSequence{each.at("cursor").get<std::int64_t>()});
    webhooks.push_back(std::move(webhook));
  }
  return webhooks;
} catch (const std::exception&) {
  // The parser's own message may quote a URL.
  throw std::runtime_error(fmt::format(
      "{} is damaged or cannot be read; repair it, or delete it and add the webhooks again",
      text::printable(file.string())));
}

Result<void> write_webhooks(const std::filesystem::path& file, const std::string& world_id,
                            const std::vector<Webhook>& webhooks) {
  auto all = nlohmann::json::array();
  for (const auto& [name, url, format, kinds, key, cursor] : webhooks) {
    auto names = nlohmann::json::array();
    for (const sky::EventKind kind : kinds) names.push_back(sky::name(kind));
    all.push_back({{"name", name},
                   {"url", url},
                   {"format", sky::name(format)},
                   {"kinds", names},
                   {"key", key},
                   {"cursor", raw(cursor)}});
  }
  return storage::try_to_write_private_file(
      file, nlohmann::json{{"world_id", world_id}, {"webhooks", all}}.dump(2) + "\n");
}

}  // namespace almanac::webhooks
