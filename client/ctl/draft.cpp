#include "client/ctl/draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "client/ctl/session.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {

Draft::Draft(std::string final_name)
    : final_name_(std::move(final_name)),
      name_(final_name_ + ".XXXXXX"),
      descriptor_(mkstemp(name_.data())) {
  check(descriptor_ >= 0);
}

Draft::~Draft() {
  close(descriptor_);
  unlink(name_.c_str());
}

void Draft::share() const {
  const mode_t withheld = umask(0);
  umask(withheld);
  check(fchmod(descriptor_, DEFFILEMODE & ~withheld) == 0);
}

void Draft::append(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto written = write(descriptor_, bytes.data(), bytes.size());
    check(written >= 0);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Draft::keep() const {
  check(fsync(descriptor_) == 0 && rename(name_.c_str(), final_name_.c_str()) == 0);
  const int folder = open(std::filesystem::absolute(final_name_).parent_path().c_str(),
                          O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  fsync(folder);
  close(folder);
}

void Draft::check(bool is_done) const {
  if (!is_done)
    or_fail<void>(refuse(Reason::kBadArgument, "cannot write {}: {}", text::printable(final_name_),
                         std::strerror(errno)));
}

}  // namespace almanac::ctl
