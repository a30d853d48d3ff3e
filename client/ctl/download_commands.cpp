// `backup` and `timeline export`. They download over the admin port, so the server needs no write
// access to the file.
#include <grpcpp/channel.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "almanac/v1/admin_service.grpc.pb.h"
#include "client/ctl/commands.hpp"
#include "client/ctl/draft.hpp"
#include "client/net/timeline_reader.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/cli/world_source.hpp"
#include "shared/sky/replica/replica.hpp"
#include "shared/sky/replica/timeline_writer.hpp"

namespace almanac::ctl {
namespace {

namespace fs = std::filesystem;

void check_target(const std::string& file, bool may_replace) {
  std::error_code ignored;
  if (fs::exists(fs::path(file).replace_filename("server.lock"), ignored) &&
      fs::path(file).filename().string().starts_with("world.db"))
    or_fail<void>(refuse(Reason::kBadArgument, "{} is a data folder's own world; give another name",
                         text::printable(file)));
  if (fs::exists(file, ignored) && (!may_replace || !fs::is_regular_file(file, ignored)))
    or_fail<void>(refuse(Reason::kNameTaken,
                         "{} exists; give a new name, or --force to replace a file",
                         text::printable(file)));
}

void download_backup(Session& session, const Draft& draft) {
  grpc::ClientContext context;
  context.AddMetadata("authorization", "Bearer " + session.caller().token);
  v1::BackupRequest request;
  request.set_author(session.author());
  v1::AdminService::Stub stub(session.caller().channel);
  const auto reader = stub.Backup(&context, request);
  for (v1::BackupResponse part; reader->Read(&part);) draft.append(part.data());
  if (const grpc::Status status = reader->Finish(); !status.ok())
    throw Failed(rpc::to_failure(status, context));
}

// That of a world which has just begun, with its clock paused.
std::string natural_timeline(const config::Source& source, std::optional<Seed> given) {
  config::Settings settings = or_fail(source.load());
  const auto own = std::exchange(settings.world.seed, std::nullopt);
  const auto seed = given ? given : own;
  if (!seed)
    throw Failed(
        wire::to_failure({Reason::kBadArgument, "this world has no world.seed, so give --seed N"}));
  const auto world = sky::Replica::natural(settings, *seed);
  const auto timeline = std::make_shared<sky::Timeline>(world.timeline());
  timeline->revisions.front().stored = std::make_shared<const sky::StoredRules>(sky::StoredRules{
      .text = config::write_world(settings), .pictures = settings.sky.map_rules.pictures()});
  return sky::TimelineWriter(world.world_id(), *seed, timeline, world.clock()).whole();
}

// The file appears complete and synced to disk, or not at all. Only its owner can read it.
Action download(CLI::App& flags, const std::function<void(Session&, const Draft&)>& fill,
                const std::string& done) {
  const auto file = std::make_shared<std::string>();
  const auto replaces = std::make_shared<bool>();
  add_text(flags, "file", "FILE", file.get(), "A new file on this machine");
  flags.add_flag("--force", *replaces, "Replace an earlier file of that name");
  return [=](Session& session) {
    check_target(*file, *replaces);
    const Draft draft(*file);
    fill(session, draft);
    draft.keep();
    const auto bytes = fs::file_size(*file);
    std::cout << (session.options.json
                      ? wire::json_line({{"file", *file}, {"bytes", bytes}})
                      : fmt::format("{} {} ({} KiB).", done, text::printable(*file), bytes / 1'024))
              << '\n';
  };
}

}  // namespace

std::string fetch_timeline(Session& session) {
  std::string whole;
  const auto failure = client::read_timelines(session.caller(), {}, [&](std::string_view bytes) {
    whole = bytes;
    return false;
  });
  if (failure) throw Failed(*failure);
  return whole;
}

Action back_up(CLI::App& flags) { return download(flags, download_backup, "Backed up to"); }

Action export_timeline(CLI::App& flags) {
  const auto source = std::make_shared<config::Source>();
  const auto seed = std::make_shared<std::optional<Seed>>();
  cli::add_world_source(flags, *source, "--config", "A world file, in place of the server's world");
  cli::add_seed(flags, *seed, "With --config or --preset (default: the file's world.seed)");
  flags.callback([=] {
    if (*seed && !source->is_given()) throw CLI::RequiresError("--seed", "--config or --preset");
  });
  const auto fill = [=](Session& session, const Draft& draft) {
    draft.append(source->is_given() ? natural_timeline(*source, *seed) : fetch_timeline(session));
  };
  return download(flags, fill, "Wrote the timeline, which reveals all future weather, to");
}

}  // namespace almanac::ctl
