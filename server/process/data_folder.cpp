#include "server/process/data_folder.hpp"

#include <fcntl.h>

#include <sys/file.h>

#include <cstdio>
#include <stdexcept>
#include "server/process/process.hpp"
#include "shared/base/secrets/secrets.hpp"

namespace almanac::process {
namespace {

namespace fs = std::filesystem;
using secrets::random_hex;

constexpr std::size_t kTokenBytes = 32;

fs::path prepare(const std::optional<std::string>& given, bool temporary) {
  fs::path path = temporary ? fs::temp_directory_path() / ("almanac-" + random_hex(8))
                            : fs::absolute(given.value_or(rpc::default_data_folder()));
  std::error_code error;
  if (fs::create_directories(path, error)) fs::permissions(path, fs::perms::owner_all, error);
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot make the data folder {}: {}", path.string(), error.message()));
  }
  return path;
}

}  // namespace

DataFolder::DataFolder(const std::optional<std::string>& path, bool ephemeral)
    : ephemeral_(ephemeral),
      temporary_(ephemeral && !path),
      path_(prepare(path, temporary_)),
      lock_(path_ / "server.lock", O_RDWR | O_CREAT) {
  if (flock(lock_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    const auto other = rpc::read_endpoints(path_);
    throw std::runtime_error(fmt::format(
        "another almanac-server or relay{} is using the data folder {}; stop it, or give another "
        "--data",
        other ? fmt::format(" (pid {}, on {})", other->pid, other->listen) : "", path_.string()));
  }
  fs::remove(path_ / rpc::kEndpointsFile);  // left by a crash
}

DataFolder::~DataFolder() { clean_up(); }

std::string DataFolder::admin_token() { return secret(rpc::kTokenFile, kTokenBytes); }

bool DataFolder::has_join_secret() const {
  return std::filesystem::exists(path_ / rpc::kJoinSecretFile);
}

std::string DataFolder::join_secret() {
  return secret(rpc::kJoinSecretFile, secrets::kJoinSecretBytes);
}

std::string DataFolder::secret(std::string_view name, std::size_t bytes) {
  const auto file = path_ / name;
  if (!fs::exists(file)) {
    storage::write_private_file(file, random_hex(bytes) + "\n");
    made_.push_back(file);
  }
  const auto token = rpc::read_token(file);
  if (!token) throw std::runtime_error(token.error().message + "; delete it to get a new one");
  return *token;
}

void DataFolder::write_endpoints(const rpc::Endpoints& endpoints) const {
  storage::write_private_file(path_ / rpc::kEndpointsFile, to_json(endpoints) + "\n");
}

void DataFolder::publish(const rpc::Endpoints& endpoints) const {
  write_endpoints(endpoints);
  static_cast<void>(std::puts(to_json(endpoints).c_str()));
  static_cast<void>(std::fflush(stdout));
  notify_supervisor("READY=1");
}

void DataFolder::clean_up() const noexcept {
  std::error_code ignored;
  fs::remove(path_ / rpc::kEndpointsFile, ignored);
  for (const auto& file : made_) {
    if (ephemeral_) fs::remove(file, ignored);
  }
  if (temporary_) fs::remove_all(path_, ignored);
}

}  // namespace almanac::process
