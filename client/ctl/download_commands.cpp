// `backup` and `timeline export`. They download over the admin port, so the server needs no write
// access to the file.
#include <fcntl.h>
#include <grpcpp/channel.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "almanac/v1/admin_service.grpc.pb.h"
#include "client/ctl/commands.hpp"
#include "client/net/timeline_reader.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {
namespace {

namespace fs = std::filesystem;

// A temporary file, which is deleted unless keep() renames it to its final name.
class Draft {
 public:
  explicit Draft(std::string final_name)
      : final_name_(std::move(final_name)),
        name_(final_name_ + ".XXXXXX"),
        descriptor_(mkstemp(name_.data())) {
    check(descriptor_ >= 0);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    close(descriptor_);
    unlink(name_.c_str());
  }

  void append(std::string_view bytes) const {
    while (!bytes.empty()) {
      const auto written = write(descriptor_, bytes.data(), bytes.size());
      check(written >= 0);
      bytes.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  void keep() const {
    check(fsync(descriptor_) == 0 && rename(name_.c_str(), final_name_.c_str()) == 0);
    const int folder =
        open(fs::absolute(final_name_).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    fsync(folder);
    close(folder);
  }

 private:
  void check(bool is_done) const {
    if (!is_done)
      or_fail<void>(refuse(Reason::kBadArgument, "cannot write {}: {}",
                           text::printable(final_name_), std::strerror(errno)));
  }

  const std::string final_name_;
  std::string name_;
  const int descriptor_;
};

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

void download_timeline(Session& session, const Draft& draft) {
  const auto failure = client::read_timelines(session.caller(), {}, [&](std::string_view bytes) {
    draft.append(bytes);
    return false;
  });
  if (failure) throw Failed(*failure);
}

// The file appears complete and synced to disk, or not at all. Only its owner can read it.
Action download(CLI::App& flags, void (*fill)(Session&, const Draft&), const std::string& done) {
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

Action back_up(CLI::App& flags) { return download(flags, download_backup, "Backed up to"); }

Action export_timeline(CLI::App& flags) {
  return download(flags, download_timeline,
                  "Wrote the timeline, which reveals all future weather, to");
}

}  // namespace almanac::ctl
