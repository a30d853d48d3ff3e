// A webhook, and the private file that keeps them. That is apart from the database, so that no
// backup has a URL.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/queries/event.hpp"

namespace almanac::webhooks {

inline constexpr std::string_view kWebhooksFile = "webhooks.json";
inline constexpr std::size_t kMaxWebhooks = 32;

enum class Format { kJson, kDiscord };
constexpr std::string_view noun_for(Format) { return "format"; }

struct Webhook {
  std::string name;
  std::string url;
  Format format = Format::kJson;
  std::set<sky::EventKind> kinds;  // empty for all
  std::string key;                 // that signs JSON
  EventSequence cursor{};          // the last event that is done with

  bool wants(const sky::Event& event) const { return kinds.empty() || kinds.contains(event.kind); }
};

// Checks what an operator has typed, and makes a key. No refusal repeats the URL.
Result<Webhook> make_webhook(std::string_view name, std::string_view url, std::string_view format,
                             const std::vector<std::string>& kinds);

// A missing file has none. Those of another world start after `latest`. Throws if it is damaged.
std::vector<Webhook> read_webhooks(const std::filesystem::path& file, const std::string& world_id,
                                   EventSequence latest);
Result<void> write_webhooks(const std::filesystem::path& file, const std::string& world_id,
                            const std::vector<Webhook>& webhooks);

}  // namespace almanac::webhooks
