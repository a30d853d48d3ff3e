#include "shared/base/types/table_memory.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace almanac::sky {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20U;

}  // namespace

TableMemory::TableMemory(std::size_t bytes)
    : alignment_{bytes < kHugePage ? kCacheLine : kHugePage},
      data_(bytes == 0 ? nullptr : ::operator new(bytes, alignment_)) {
#ifdef __linux__
  if (bytes >= kHugePage) madvise(data_, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace almanac::sky
