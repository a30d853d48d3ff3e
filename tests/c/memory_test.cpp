// Runs out of memory at each allocation of a call in turn.
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <new>

#include "support.hpp"

namespace {

// Once it reaches 0, every allocation fails.
constexpr long kUnlimited = -1;
long allocations_left = kUnlimited;

void* allocate(std::size_t bytes, std::size_t alignment) {
  if (allocations_left == 0) throw std::bad_alloc();
  if (allocations_left > 0) --allocations_left;
  return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

}  // namespace

void* operator new(std::size_t bytes) { return allocate(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocate(bytes, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return allocations_left == 0 ? nullptr : operator new(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

namespace almanac::test {
namespace {

// Allows more allocations each time, until the call succeeds. A long call takes larger steps.
template <class Call>
void starve(const Call& call) {
  for (long allowed = 0;; allowed += 1 + allowed / 100) {
    almanac_error error{};
    allocations_left = allowed;
    const bool is_done = call(&error);
    allocations_left = kUnlimited;
    if (is_done) {
      EXPECT_GT(allowed, 0);
      return;
    }
    ASSERT_STREQ(error.reason, "out_of_memory") << "after " << allowed << ": " << error.message;
  }
}

TEST(NoMemory, IsAnErrorWhileAWorldLoads) {
  const std::string timeline = saved_timeline();
  starve([](auto* error) { return !!World(almanac_world_from_preset("archipelago", 1, error)); });
  starve([](auto* error) { return !!World(almanac_world_from_preset("highlands", 1, error)); });
  starve([&](auto* error) {
    return !!World(almanac_world_from_timeline(timeline.data(), timeline.size(), error));
  });
}

TEST(NoMemory, IsAnErrorWhileABadFileIsRefused) {
  for (const std::string_view toml :
       {"[weather]\nlatitude = 'north of here'", "a_long_enough_key = [1, "}) {
    starve([&](almanac_error* error) {
      return !World(almanac_world_from_toml(toml.data(), toml.size(), 1, error)) &&
             std::string_view(error->reason) == "bad_world_file";
    });
  }
}

TEST(NoMemory, IsAnErrorInAQueryAndSpoilsNoLaterAnswer) {
  const std::string timeline = saved_timeline();
  const auto answers = [&](const auto& attempt) {
    const World world(almanac_world_from_timeline(timeline.data(), timeline.size(), nullptr));
    const std::int64_t time = 170 * kDayMs;
    almanac_sky sky{};
    std::array<float, 64> depths{};
    std::array<almanac_spell, 4> spells{};
    std::size_t count = 0;
    const almanac_column column{"snow_depth_cm", depths.data()};
    const almanac_grid grid{{0, 0, 1000, 1000}, 8, 8};
    attempt([&](auto* error) {
      return almanac_sky_at(world.get(), time, &kInTheBlizzard, &sky, error);
    });
    attempt([&](auto* error) {
      return almanac_sample_grid(world.get(), time, &grid, 1, &column, error);
    });
    attempt([&](auto* error) {
      return almanac_forecast(world.get(), 0, time, &kInTheBlizzard, spells.size(), spells.data(),
                              &count, error);
    });
    return std::tuple(sky.temperature_c, sky.snow_depth_cm, depths, spells.back().end_ms);
  };
  EXPECT_EQ(answers([](const auto& call) { starve(call); }), answers([](const auto& call) {
              EXPECT_TRUE(call(static_cast<almanac_error*>(nullptr)));
            }));
}

TEST(NoMemory, IsAnErrorWhileStormsAreListed) {
  const World world(almanac_world_from_preset("archipelago", 1, nullptr));
  std::array<almanac_storm, 2> storms{};
  std::size_t total = 0;
  starve([&](auto* error) {
    return almanac_storms(world.get(), 0, 360 * kDayMs, storms.size(), storms.data(), &total,
                          error);
  });
  EXPECT_GT(total, storms.size());
  EXPECT_LT(storms[0].start_ms, storms[1].start_ms);
}

}  // namespace
}  // namespace almanac::test
