#include "server/api/admin/rules.hpp"

#include "server/api/admin/messages.hpp"
#include "server/api/admin/preconditions.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kLongestValue = 100;
constexpr std::size_t kExportPageBytes = 1 << 20;

v1::ReloadConfigResponse reply_to(const world::View& view, const PreparedReload& prepared,
                                  const world::ReloadEffects& effects) {
  v1::ReloadConfigResponse reply;
  reply.set_changed(prepared.plan.changes());
  reply.set_revision(raw(view.revision()));
  *reply.mutable_time() = encode(view, view.now());
  const auto list = [&](const auto& items, auto add) {
    const auto listed = std::min<std::ptrdiff_t>(std::ssize(items), wire::kMaxPageSize);
    std::for_each_n(items.begin(), listed, add);
    reply.set_unlisted_count(reply.unlisted_count() + static_cast<int>(std::ssize(items) - listed));
  };
  const config::Diff& diff = prepared.plan.diff;
  list(diff.keys, [&](const config::KeyChange& change) {
    auto& added = *reply.add_keys();
    added.set_key(change.key);
    added.set_before(text::shorten(change.before, kLongestValue));
    added.set_after(text::shorten(change.after, kLongestValue));
    added.set_cannot_apply(std::string(world::why_it_cannot_apply(prepared.plan, change.key)));
  });
  list(diff.added_zones, [&](const std::string& id) { reply.add_added_zones(id); });
  list(diff.removed_zones, [&](const std::string& id) { reply.add_removed_zones(id); });
  list(diff.renamed_zones, [&](const config::ZoneRename& rename) {
    auto& added = *reply.add_renamed_zones();
    added.set_from(rename.from);
    added.set_to(rename.to);
  });
  list(effects.ended,
       [&](const sky::Override& record) { *reply.add_ended() = encode(view, record, view.now()); });
  list(prepared.warnings, [&](const climate::Warning& warning) {
    auto& added = *reply.add_warnings();
    added.set_kind(std::string(warning.kind));
    added.set_key(warning.key);
    added.set_text(warning.text);
  });
  reply.set_dropped_watchers(effects.dropped_watchers);
  reply.set_dropped_players(effects.dropped_players);
  if (effects.skips_to) *reply.mutable_skips_to() = encode(view, *effects.skips_to);
  return reply;
}

// Watchers and players come and go all the time, so their numbers are no part of it.
std::string precondition_of_reload(const world::View& view, const PreparedReload& prepared) {
  const auto effects = effects_of(view, prepared.plan, {});
  return precondition_of(fmt::format("{} {} {} {}", prepared.digest, raw(view.revision()),
                                     list_ids(effects.ended), effects.skips_to.has_value()));
}

std::string digest_of(const world::WorldRevision& rules) {
  std::string all = rules.text;
  for (const auto& picture : rules.stored->pictures.values)
    all += picture ? std::to_string(raw(picture->hash())) : "-";
  return precondition_of(all);
}

}  // namespace

Result<PreparedReload> prepare_reload(const world::View& view, const AdminOptions& options) {
  if (!options.load_settings) {
    return PreparedReload{
        {view.world_revision, view.world_revision},
        {{"no_world_file", "--config",
          "The server was started with no world file, so it has none to read again. "
          "Save `almanacctl config export` as one, or use `map export` if the world has pictures, "
          "and start the server with it."}}};
  }
  return options.load_settings()
      .and_then(
          [&](config::Settings settings) { return world::plan_reload(view, std::move(settings)); })
      .map([&](const world::ReloadPlan& plan) {
        return PreparedReload{plan, options.rule_checker.check(plan.to), options.audience().zones,
                              digest_of(*plan.to)};
      });
}

v1::ReloadConfigResponse preview(const world::View& view, const PreparedReload& prepared) {
  auto reply = reply_to(view, prepared, effects_of(view, prepared.plan, prepared.watched));
  reply.set_dry_run(true);
  reply.set_precondition(precondition_of_reload(view, prepared));
  return reply;
}

Result<v1::ReloadConfigResponse> apply_reload(world::World& world, const world::Author& author,
                                              PreparedReload prepared,
                                              std::string_view precondition) {
  return check_precondition(precondition, precondition_of_reload(world.view(), prepared),
                            "the world file, or what it would end, has")
      .and_then([&] { return reload(world, author, prepared.plan, prepared.watched); })
      .map([&](const world::ReloadEffects& effects) {
        return reply_to(world.view(), prepared, effects);
      });
}

// A page token is the revision and an offset, so that no export mixes two revisions.
Result<v1::ExportConfigResponse> answer(const engine::Engine& engine,
                                        const v1::ExportConfigRequest& request) {
  const auto snapshot = engine.snapshot();
  const world::View& view = snapshot->view;
  const std::string& toml = view.world_revision->text;
  const auto prefix = fmt::format("{}-", raw(view.revision()));
  const std::string& token = request.page_token();
  const auto page = wire::decode_page(token.substr(std::min(prefix.size(), token.size())), 0);
  const auto start = static_cast<std::size_t>(page ? page->token : 0);
  if (!token.empty() &&
      (!token.starts_with(prefix) || start == 0 || start >= toml.size() || toml[start - 1] != '\n'))
    return refuse(Reason::kBadArgument, "{} is not a page of the rules now in force; start again",
                  text::quote(token));
  const auto end = std::min(toml.find('\n', start + kExportPageBytes), toml.size() - 1) + 1;
  v1::ExportConfigResponse reply;
  reply.set_toml(toml.substr(start, end - start));
  if (end < toml.size()) reply.set_next_page_token(prefix + std::to_string(end));
  reply.set_revision(raw(view.revision()));
  return reply;
}

}  // namespace almanac::api
