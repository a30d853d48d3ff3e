#include "kit/c/guard.hpp"

#include <new>

#include "shared/base/text/unicode.hpp"

namespace almanac::c {
namespace {

// A text that is too long is cut between two characters.
void copy_text(std::string_view from, std::span<char> to) {
  to[from.copy(to.data(), text::utf8_prefix(from.substr(0, to.size() - 1)))] = 0;
}

}  // namespace

void report_exception(almanac_error* error) noexcept {
  if (error == nullptr) return;
  const auto report = [&](std::string_view reason, std::string_view message) {
    copy_text(reason, error->reason);
    copy_text(message, error->message);
  };
  constexpr std::string_view kNoMemory = "there is not enough memory for this call";
  try {
    throw;
  } catch (const Refusal& refusal) {
    report(name(refusal.reason), refusal.message);
  } catch (const std::bad_alloc&) {
    report("out_of_memory", kNoMemory);
  } catch (const std::length_error&) {
    report("out_of_memory", kNoMemory);
  } catch (const std::exception& fault) {
    report("internal", fault.what());
  } catch (...) {
    report("internal", "the library met a fault of its own");
  }
}

void throw_null(std::string_view name) {
  throw refuse(Reason::kBadArgument, "{} is null", name).value();
}

}  // namespace almanac::c
