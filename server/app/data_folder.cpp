#include "server/app/data_folder.hpp"

#include <fcntl.h>
#include <sodium.h>
#include <sys/file.h>

#include <stdexcept>
#include <vector>

namespace almanac::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kTokenBytes = 32;

fs::path prepare(const std::optional<std::string>& given, bool temporary) {
  fs::path path = temporary ? fs::temp_directory_path() / ("almanac-" + random_hex(8))
                            : fs::absolute(given.value_or(wire::default_data_folder()));
  std::error_code error;
  if (fs::create_directories(path, error)) fs::permissions(path, fs::perms::owner_all, error);
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot make the data folder {}: {}", path.string(), error.message()));
  }
  return path;
}

}  // namespace

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  randombytes_buf(random.data(), random.size());
  std::string digits;
  for (const unsigned char byte : random) digits += fmt::format("{:02x}", byte);
  return digits;
}

DataFolder::DataFolder(const std::optional<std::string>& path, bool ephemeral)
    : ephemeral_(ephemeral),
      temporary_(ephemeral && !path),
      path_(prepare(path, temporary_)),
      lock_(path_ / "server.lock", O_RDWR | O_CREAT) {
  if (flock(lock_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    const auto other = wire::read_endpoints(path_);
    throw std::runtime_error(fmt::format(
        "another almanac-server{} is using the data folder {}; stop it, or give another --data",
        other ? fmt::format(" (pid {}, on {})", other->pid, other->listen) : "", path_.string()));
  }
  fs::remove(path_ / wire::kEndpointsFile);  // left by a crash
}

DataFolder::~DataFolder() { tidy(); }

std::string DataFolder::admin_token() {
  const auto file = path_ / wire::kTokenFile;
  made_token_ = !fs::exists(file);
  if (made_token_) store::write_private_file(file, random_hex(kTokenBytes) + "\n");
  const auto token = wire::read_token(file);
  if (!token) throw std::runtime_error(token.error().message + "; delete it to get a new one");
  return *token;
}

void DataFolder::publish(const wire::Endpoints& endpoints) const {
  store::write_private_file(path_ / wire::kEndpointsFile, to_json(endpoints) + "\n");
}

void DataFolder::tidy() const noexcept {
  std::error_code ignored;
  fs::remove(path_ / wire::kEndpointsFile, ignored);
  if (ephemeral_ && made_token_) fs::remove(path_ / wire::kTokenFile, ignored);
  if (temporary_) fs::remove_all(path_, ignored);
}

}  // namespace almanac::app
