// One run of almanacctl: its global options, its calls to the server, and its JSON.
#pragma once

#include <google/protobuf/message.h>

#include <iostream>
#include <optional>
#include <string>

#include "client/net/identity.hpp"
#include "shared/rpc/call.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::ctl {

// Ends the run with exit status 1.
class Failed : public std::runtime_error {
 public:
  explicit Failed(wire::Failure why) : std::runtime_error(why.message), failure(std::move(why)) {}

  wire::Failure failure;
};

template <class Value>
Value or_fail(Result<Value> result) {
  if (!result) throw Failed(wire::to_failure(result.error()));
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

struct Options {
  std::optional<std::string> data;
  std::string admin;
  std::optional<std::string> token_file;
  std::string author;
  std::string request_id;
  bool json = false;
};

class Session {
 public:
  Options options;

  std::string author() const {
    return options.author.empty() ? client::login_name() : options.author;
  }

  // For a stream. It fails as a call would if the server is missing or the token is wrong.
  const rpc::Caller& caller();

  template <class Reply>
  Reply ask(const google::protobuf::Message& request) {
    Reply reply;
    call(request, reply, {});
    return reply;
  }

  // Sends the request with an id and an author.
  template <class Reply, class Request>
  Reply change(Request request) {
    request.set_request_id(options.request_id.empty() ? client::new_request_id()
                                                      : options.request_id);
    request.set_author(author());
    Reply reply;
    call(request, reply, request.request_id());
    return reply;
  }

  // Every page of a list, as one reply.
  template <class Reply, class Request>
  Reply ask_all(Request request) {
    Reply all;
    for (bool has_more = true; has_more; has_more = !request.page_token().empty()) {
      const auto page = ask<Reply>(request);
      request.set_page_token(page.next_page_token());
      all.MergeFrom(page);
    }
    all.clear_next_page_token();
    return all;
  }

  // Prints the reply as JSON, or what to_text() makes of it.
  template <class Reply, class ToText>
  void show(const Reply& reply, ToText to_text) const {
    std::cout << (options.json ? wire::to_json(reply) + "\n" : to_text(reply));
  }

 private:
  void connect();
  void check_version();

  // `request_id` is set for a change and empty for a query.
  void call(const google::protobuf::Message& request, google::protobuf::Message& reply,
            const std::string& request_id);

  rpc::Caller caller_;
};

}  // namespace almanac::ctl
