#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>

namespace almanac::test {

bool eventually(const std::function<bool()>& has_happened) {
  // Sanitizers make the programs many times slower.
  const int slowness = std::getenv("ASAN_OPTIONS") || std::getenv("TSAN_OPTIONS") ? 4 : 1;
  const auto deadline = std::chrono::steady_clock::now() + slowness * kTimeout;
  while (!has_happened()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

std::string program(const std::string& name) {
  const char* other = name == "almanac-server" ? std::getenv("ALMANAC_TEST_SERVER") : nullptr;
  return other != nullptr ? other : ALMANAC_BIN "/" + name;
}

Process::Process(const Arguments& command, const std::string& input) {
  auto words = Arguments{"/usr/bin/env", "XDG_DATA_HOME=" + files_.path("data"),
                         "XDG_CONFIG_HOME=" + files_.path("config")} +
               command;
  std::vector<char*> pointers;
  for (auto& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  const Arguments paths{files_.write("in", input), files_.write("out", ""),
                        files_.write("err", "")};
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int stream = 0; stream < 3; ++stream) {
    dup2(open(paths[stream].c_str(), (stream == 0 ? O_RDONLY : O_WRONLY) | O_CLOEXEC), stream);
  }
  execv(pointers[0], pointers.data());
  _exit(127);
}

Process::~Process() {
  if (poll()) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::await_start(const std::function<bool()>& is_ready) {
  if (!eventually([&] { return poll() || is_ready(); }) || poll())
    throw std::runtime_error("it did not start: " + out() + err());
}

bool Process::comes_to_log(const std::string& text) const {
  return eventually([&] { return err().find(text) != std::string::npos; });
}

void Process::signal(int number) const {
  if (!status_) kill(pid_, number);
}

void Process::limit(decltype(RLIMIT_AS) resource, rlim_t most) const {
  rlimit now{};
  const bool is_known = prlimit(pid_, resource, nullptr, &now) == 0;
  now.rlim_cur = std::min(most, now.rlim_max);
  if (!is_known || prlimit(pid_, resource, &now, nullptr) != 0)
    throw std::runtime_error("cannot set the limit");
}

std::optional<int> Process::poll() {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_;
}

int Process::wait() {
  if (!eventually([&] { return poll().has_value(); }))
    throw std::runtime_error("it did not exit: " + err());
  return *status_;
}

Outcome run(const Arguments& command, const std::string& input) {
  Process process(command, input);
  const int status = process.wait();
  return {status, process.out(), process.err()};
}

Arguments operator+(Arguments one, const Arguments& other) {
  one.insert(one.end(), other.begin(), other.end());
  return one;
}

}  // namespace almanac::test
