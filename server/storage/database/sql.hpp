// Statements that bind and read our own types, so that a table's code is a list of its columns.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cassert>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "shared/base/types/enums.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/base/types/micro.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::storage {

// Marks a string as bytes rather than text.
struct Blob {
  const std::string& bytes;
};

template <class Value>
inline constexpr bool kIsOptional = false;
template <class Value>
inline constexpr bool kIsOptional<std::optional<Value>> = true;

template <class Value>
void bind(SQLite::Statement& statement, int index, const Value& value) {
  if constexpr (kIsOptional<Value>) {
    value ? bind(statement, index, *value) : statement.bind(index);
  } else if constexpr (std::is_same_v<Value, Blob>) {
    statement.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
  } else if constexpr (std::is_same_v<Value, std::string>) {
    statement.bind(index, value);
  } else if constexpr (sky::Named<Value>) {
    statement.bind(index, std::string(sky::name(value)));
  } else if constexpr (std::is_same_v<Value, sky::Micro>) {
    statement.bind(index, value.millionths());
  } else if constexpr (std::is_same_v<Value, GameDuration>) {
    statement.bind(index, value.count());
  } else if constexpr (std::is_class_v<Value>) {
    statement.bind(index, ms(value));
  } else {
    statement.bind(index, static_cast<std::int64_t>(value));
  }
}

template <class Value>
void read(const SQLite::Column& column, Value& value) {
  if constexpr (kIsOptional<Value>) {
    column.isNull() ? value.reset() : read(column, value.emplace());
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = column.getString();
  } else if constexpr (sky::Named<Value>) {
    const auto parsed = sky::parse<Value>(column.getString());
    if (!parsed) throw std::runtime_error("the stored world is damaged: " + parsed.error().message);
    value = *parsed;
  } else if constexpr (std::is_same_v<Value, sky::Micro>) {
    value = sky::Micro::from_millionths(column.getInt64());
  } else if constexpr (std::is_class_v<Value>) {
    value = Value(GameDuration(column.getInt64()));
  } else {
    value = static_cast<Value>(column.getInt64());
  }
}

inline void require_row(bool found, std::string_view table) {
  if (!found)
    throw std::runtime_error(fmt::format("the stored world is damaged: it has no {}", table));
}

class Query {
 public:
  template <class... Values>
  Query(SQLite::Database& connection, const char* sql, const Values&... values)
      : statement_(connection, sql) {
    [[maybe_unused]] int index = 0;
    (storage::bind(statement_, ++index, values), ...);
  }

  // Reads the next row's columns in order; false if there is none.
  template <class... Values>
  bool next(Values&... values) {
    if (!statement_.executeStep()) return false;
    assert(statement_.getColumnCount() == sizeof...(values));
    int index = 0;
    (storage::read(statement_.getColumn(index++), values), ...);
    return true;
  }

 private:
  SQLite::Statement statement_;
};

// Runs statements, preparing each only once.
class StatementCache {
 public:
  explicit StatementCache(SQLite::Database& connection) : connection_(connection) {}

  template <class... Values>
  void operator()(const char* sql, const Values&... values) {
    SQLite::Statement& statement = prepared_.try_emplace(sql, connection_, sql).first->second;
    assert(statement.getBindParameterCount() == sizeof...(values));
    [[maybe_unused]] int index = 0;
    (storage::bind(statement, ++index, values), ...);
    statement.exec();
    statement.reset();
  }

 private:
  SQLite::Database& connection_;
  std::map<const char*, SQLite::Statement> prepared_;
};

}  // namespace almanac::storage
