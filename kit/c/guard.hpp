// Keeps exceptions inside the C interface. A call's body throws a Refusal to fail, and guarded()
// turns whatever it throws into the caller's almanac_error.
#pragma once

#include <span>
#include <string_view>

#include "almanac/almanac.h"
#include "shared/base/refusal/refusal.hpp"

namespace almanac::c {

// Describes the exception that is being handled. It allocates nothing.
void report_exception(almanac_error* error) noexcept;

// What body() returns, or else false or null. A body that returns nothing gives true.
template <class Body>
auto guarded(almanac_error* error, Body body) noexcept {
  constexpr bool kIsVoid = std::is_void_v<decltype(body())>;
  try {
    if constexpr (kIsVoid) {
      body();
      return true;
    } else {
      return body();
    }
  } catch (...) {
    report_exception(error);
    return std::conditional_t<kIsVoid, bool, decltype(body())>{};
  }
}

template <class Value>
Value accepted(Result<Value> result) {
  if (!result) throw std::move(result.error());
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

[[noreturn]] void throw_null(std::string_view name);

// An argument that may not be null. `name` is its name in the header.
template <class Value>
Value& given(Value* pointer, std::string_view name) {
  if (pointer == nullptr) throw_null(name);
  return *pointer;
}

inline std::string_view given_text(const char* text, std::string_view name) {
  return &given(text, name);
}

// An array, which may be null if it is empty.
template <class Value>
std::span<Value> given_array(Value* first, std::size_t size, std::string_view name) {
  return {size == 0 ? first : &given(first, name), size};
}

// Writes item(0), item(1) and so on, as far as the caller has room, and then how many there are.
template <class Item, class Make>
void write_list(std::span<Item> room, std::size_t* total, std::size_t size, Make item) {
  given(total, "total") = size;
  for (std::size_t i = 0; i < std::min(size, room.size()); ++i) room[i] = item(i);
}

}  // namespace almanac::c
