// Memory for a large table that is read at random.
#pragma once

#include <cstddef>
#include <new>

namespace almanac::sky {

// It starts on a cache line. On Linux a large one asks for huge pages, which make a random read
// about a quarter quicker.
class TableMemory {
 public:
  explicit TableMemory(std::size_t bytes);
  ~TableMemory() { ::operator delete(data_, alignment_); }

  TableMemory(const TableMemory&) = delete;
  TableMemory& operator=(const TableMemory&) = delete;

  void* data() const { return data_; }

 private:
  std::align_val_t alignment_;
  void* data_;
};

}  // namespace almanac::sky
