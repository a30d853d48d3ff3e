#include "client/net/identity.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include <fstream>
#include <random>
#include "shared/base/files/text_file.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/data_folder.hpp"

namespace almanac::client {
namespace {

namespace fs = std::filesystem;

// Escapes the text, so that a world id or a player's name cannot form a path outside the folder.
std::string file_name(std::string_view text) {
  constexpr std::size_t kMaxBytes = 230;
  std::string safe;
  for (const char byte : text) {
    const bool is_plain = (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') ||
                          static_cast<unsigned char>(byte) >= 0x80;
    safe += is_plain ? std::string(1, byte) : fmt::format("%{:02x}", byte);
  }
  return safe.substr(0, kMaxBytes);
}

fs::path player_file(const std::string& world_id, const std::string& name, const char* extension) {
  return rpc::config_folder() / "tokens" / file_name(world_id) /
         (file_name(text::fold(name)) + extension);
}

// link() fails if the file exists, so two clients that race both end up with the winner's token.
bool create_token(const fs::path& file) {
  std::array<unsigned char, 32> secret{};
  if (getentropy(secret.data(), secret.size()) != 0) return false;
  std::string line;
  for (const unsigned char byte : secret) line += fmt::format("{:02x}", byte);
  line += '\n';
  std::string draft = file.string() + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return false;
  const bool done = write(descriptor, line.data(), line.size()) == std::ssize(line) &&
                    fsync(descriptor) == 0 &&
                    (link(draft.c_str(), file.c_str()) == 0 || errno == EEXIST);
  const int cause = errno;
  close(descriptor);
  unlink(draft.c_str());
  errno = cause;
  return done;
}

struct ProfileOnDisk final : Profile {
  Result<std::string> token(const std::string& world_id, const std::string& name) override {
    const fs::path file = player_file(world_id, name, ".token");
    const fs::path folder = file.parent_path();
    std::error_code error;
    if (!fs::exists(file, error)) {
      fs::create_directories(folder, error);
      if (!error && !create_token(file)) error.assign(errno, std::generic_category());
    }
    if (!error) return rpc::read_token(file);
    return refuse(Reason::kBadArgument, "cannot keep your token in {}: {}",
                  text::printable(folder.string()), error.message());
  }

  std::string read_muted(const std::string& world_id, const std::string& name) override {
    constexpr std::size_t kMostBytes = 1 << 20;
    return text::read_file(player_file(world_id, name, ".muted"), kMostBytes).value_or("");
  }

  bool write_muted(const std::string& world_id, const std::string& name,
                   const std::string& lines) override {
    return (std::ofstream(player_file(world_id, name, ".muted")) << lines).flush().good();
  }
};

}  // namespace

std::string login_name() {
  for (const char* variable : {"SUDO_USER", "USER", "LOGNAME"}) {
    const char* name = secure_getenv(variable);
    if (name != nullptr && text::clean_line("", name, text::kMaxNameLength)) return name;
  }
  return "";
}

std::string player_name() {
  const auto login = login_name();
  return login.empty() ? "Wanderer" : login;
}

std::string new_request_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

Profile& profile_on_disk() {
  static ProfileOnDisk profile;
  return profile;
}

}  // namespace almanac::client
