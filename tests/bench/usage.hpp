// What another process has used, from /proc.
#pragma once

#include <fmt/core.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <string>

namespace almanac::test {

// Of a process's threads that have this name.
inline double cpu_seconds(int pid, const std::string& thread_name) {
  double total = 0;
  for (const auto& task : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", pid))) {
    std::string name;
    double nanoseconds = 0;
    std::ifstream(task.path() / "comm") >> name;
    std::ifstream(task.path() / "schedstat") >> nanoseconds;
    if (name == thread_name) total += nanoseconds / 1e9;
  }
  return total;
}

// Of all its threads, those that have ended too.
inline double cpu_seconds(int pid) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
    throw std::runtime_error("the process has gone");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

// `field` is "VmRSS:" for now, or "VmHWM:" for the most so far.
inline double memory_mib(int pid, const std::string& field) {
  std::ifstream status(fmt::format("/proc/{}/status", pid));
  for (std::string word; status >> word && word != field;) {
  }
  double kib = 0;
  status >> kib;
  return kib / 1024;
}

}  // namespace almanac::test
