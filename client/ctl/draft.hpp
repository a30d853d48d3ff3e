// A file that appears complete and synced to disk, or not at all. Any failure throws Failed.
#pragma once

#include <string>
#include <string_view>

namespace almanac::ctl {

// A temporary file, which is deleted unless keep() renames it to its final name.
class Draft {
 public:
  explicit Draft(std::string final_name);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  // Only its owner can read it, unless this gives it the permissions of any new file.
  void share() const;

  void append(std::string_view bytes) const;
  void keep() const;

 private:
  void check(bool is_done) const;

  const std::string final_name_;
  std::string name_;
  const int descriptor_;
};

}  // namespace almanac::ctl
