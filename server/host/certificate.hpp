// The server's TLS certificate. Failures throw, and say what to do.
#pragma once

#include <filesystem>

#include "server/watch/port.hpp"

namespace almanac::host {

// Checks that they are PEM, and belong together.
watch::Certificate read_certificate(const std::filesystem::path& chain,
                                    const std::filesystem::path& key);

// The self-signed one in the data folder, which is made the first time. It lasts a century, since
// invitations name it by its fingerprint.
watch::Certificate own_certificate(const std::filesystem::path& folder);

}  // namespace almanac::host
