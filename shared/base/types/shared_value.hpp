// An optional, immutable value whose copies share it. Two are equal if their values are.
#pragma once

#include <memory>
#include <utility>

namespace almanac::sky {

template <class Value>
class SharedValue {
 public:
  SharedValue() = default;
  explicit SharedValue(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

  explicit operator bool() const { return value_ != nullptr; }
  const Value& operator*() const { return *value_; }
  const Value* operator->() const { return value_.get(); }

  bool operator==(const SharedValue& other) const {
    return value_ == other.value_ || (value_ && other.value_ && *value_ == *other.value_);
  }

 private:
  std::shared_ptr<const Value> value_;
};

}  // namespace almanac::sky
