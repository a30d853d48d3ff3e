// What the admin calls need from the process that serves them.
#pragma once

#include <filesystem>
#include <functional>

#include "server/api/admin/keyring.hpp"
#include "shared/config/settings.hpp"
#include "shared/wire/target.hpp"

namespace almanac::api {

struct AdminOptions {
  Keyring& keyring;
  wire::Target players;  // with no secret
  wire::Target admin;
  std::filesystem::path folder;  // where a backup is made before it is sent
  std::function<Result<config::Settings>()> load_settings;  // for a reload
};

}  // namespace almanac::api
