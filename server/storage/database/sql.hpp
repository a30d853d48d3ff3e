// Statements that bind and read our own types, so that a table's code is a list of its columns.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <cassert>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "shared/base/types/enums.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/base/types/micro.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::storage {

[[noreturn]] inline void damaged(std::string_view what) {
  throw std::runtime_error(fmt::format("the stored world is damaged: {}", what));
}

// `rows` must be in order of id.
template <class Row, class Id>
Row& row_with(std::vector<Row>& rows, Id id, std::string_view fault = "a row belongs to nothing") {
  const auto found = std::ranges::lower_bound(rows, id, {}, &Row::id);
  if (found == rows.end() || found->id != id) damaged(fault);
  return *found;
}

// A table's columns, named once for both reading and writing. It must be a static constant.
struct Table {
  std::string_view name;
  std::string_view columns;
};

// Null if there is no `whole`.
template <class Whole, class Part>
std::optional<Part> part_of(const std::optional<Whole>& whole, Part Whole::*part) {
  return whole ? std::optional((*whole).*part) : std::nullopt;
}

// Marks a string as bytes rather than text. It is not copied, so it must outlive the statement's
// run.
struct Blob {
  std::string_view bytes;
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
    statement.bindNoCopy(index, static_cast<const void*>(value.bytes.data()),
                         static_cast<int>(value.bytes.size()));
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
    if (!parsed) damaged(parsed.error().message);
    value = *parsed;
  } else if constexpr (std::is_same_v<Value, sky::Micro>) {
    value = sky::Micro::from_millionths(column.getInt64());
  } else if constexpr (std::is_class_v<Value>) {
    value = Value(GameDuration(column.getInt64()));
  } else {
    value = static_cast<Value>(column.getInt64());
  }
}

// Wherever a statement takes values, a tuple stands for its members.
template <class Value, class Visit>
void for_each_column(Value& value, Visit visit) {
  if constexpr (requires { std::tuple_size<std::remove_const_t<Value>>::value; }) {
    std::apply([&](auto&... members) { (visit(members), ...); }, value);
  } else {
    visit(value);
  }
}

void bind_all([[maybe_unused]] SQLite::Statement& statement, const auto&... values) {
  [[maybe_unused]] int index = 0;
  (for_each_column(values, [&](const auto& each) { storage::bind(statement, ++index, each); }),
   ...);
  assert(statement.getBindParameterCount() == index);
}

class Query {
 public:
  template <class... Values>
  Query(SQLite::Database& connection, const std::string& sql, const Values&... values)
      : statement_(connection, sql) {
    bind_all(statement_, values...);
  }

  // Selects the table's columns. `clauses` follow its name.
  template <class... Values>
  Query(SQLite::Database& connection, const Table& table, std::string_view clauses = "",
        const Values&... values)
      : Query(connection, fmt::format("SELECT {} FROM {} {}", table.columns, table.name, clauses),
              values...) {}

  // Reads the next row's columns in order; false if there is none.
  template <class... Values>
  bool next(Values&&... values) {
    if (!statement_.executeStep()) return false;
    int index = 0;
    (for_each_column(values,
                     [&](auto& each) { storage::read(statement_.getColumn(index++), each); }),
     ...);
    assert(statement_.getColumnCount() == index);
    return true;
  }

 private:
  SQLite::Statement statement_;
};

// Runs statements, preparing each only once.
class StatementCache {
 public:
  explicit StatementCache(SQLite::Database& connection) : connection_(connection) {}

  void operator()(const char* sql, const auto&... values) {
    execute(prepared_.try_emplace({sql, nullptr}, connection_, sql).first->second, values...);
  }

  // These take a value for each of the table's columns.
  void insert(const Table& table, const auto&... values) {
    execute(prepare("INSERT INTO {} ({}) VALUES ({})", table), values...);
  }
  void replace(const Table& table, const auto&... values) {
    execute(prepare("REPLACE INTO {} ({}) VALUES ({})", table), values...);
  }
  void update(const Table& table, const auto&... values) {
    execute(prepare("UPDATE {} SET ({}) = ({})", table), values...);
  }

 private:
  SQLite::Statement& prepare(const char* form, const Table& table) {
    if (const auto found = prepared_.find({form, &table}); found != prepared_.end())
      return found->second;
    std::string marks = "?";
    for (auto commas = std::ranges::count(table.columns, ','); commas > 0; --commas) marks += ", ?";
    const auto sql = fmt::format(fmt::runtime(form), table.name, table.columns, marks);
    return prepared_.try_emplace({form, &table}, connection_, sql).first->second;
  }

  static void execute(SQLite::Statement& statement, const auto&... values) {
    bind_all(statement, values...);
    statement.exec();
    statement.reset();
  }

  SQLite::Database& connection_;
  std::map<std::pair<const char*, const Table*>, SQLite::Statement> prepared_;
};

// A write transaction that is committed whole, or rolled back and reported by an exception.
template <class Body>
void in_transaction(SQLite::Database& connection, Body body) {
  connection.exec("BEGIN IMMEDIATE");
  try {
    body();
    connection.exec("COMMIT");
  } catch (...) {
    // On a full disk, SQLite may have rolled the transaction back already.
    if (sqlite3_get_autocommit(connection.getHandle()) == 0) connection.tryExec("ROLLBACK");
    throw;
  }
}

}  // namespace almanac::storage
