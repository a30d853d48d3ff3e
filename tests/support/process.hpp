// Running the real programs. A process that a test leaves behind is killed with the test.
#pragma once

#include <sys/resource.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.hpp"

namespace almanac::test {

using Arguments = std::vector<std::string>;

inline constexpr std::chrono::seconds kTimeout{25};

// Polls for something that another process does. False if it has not happened within kTimeout.
bool eventually(const std::function<bool()>& has_happened);

// The program's path. ALMANAC_TEST_SERVER selects another build of almanac-server, such as one with
// a sanitizer.
std::string program(const std::string& name);

class Process {
 public:
  // The process gets its own empty default data folder.
  explicit Process(const Arguments& command, const std::string& input = "");
  ~Process();

  // Throws, with its output, if the process exits or never becomes ready.
  void await_start(const std::function<bool()>& is_ready);

  // Waits for the text on its standard error. False if it never comes.
  bool comes_to_log(const std::string& text) const;

  void signal(int number) const;

  // Sets a soft limit, which can be lifted again.
  void limit(decltype(RLIMIT_AS) resource, rlim_t most) const;

  // The exit status, or 128 plus the number of the signal that ended the process.
  std::optional<int> poll();
  int wait();

  int pid() const { return pid_; }
  std::string out() const { return files_.read("out"); }
  std::string err() const { return files_.read("err"); }

 private:
  Scratch files_;
  int pid_ = 0;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

Outcome run(const Arguments& command, const std::string& input = "");

Arguments operator+(Arguments one, const Arguments& other);

}  // namespace almanac::test
