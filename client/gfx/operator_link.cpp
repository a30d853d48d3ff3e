#include "client/gfx/operator_link.hpp"

#include "client/core/follower.hpp"

namespace almanac::gfx {
namespace {

constexpr std::chrono::milliseconds kRefresh{500};

// A move that takes longer goes on all the same, and the status shows it.
constexpr std::chrono::seconds kTimeout{3};

std::string words_for(const std::optional<wire::Failure>& failure) {
  return !failure               ? ""
         : failure->from_server ? failure->message
                                : "no answer from the admin port: " + client::describe(*failure);
}

}  // namespace

OperatorLink::OperatorLink(const std::string& address, const std::string& token)
    : caller_{wire::connect(address), "AdminService", token, kTimeout},
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void OperatorLink::look_at(const Focus& focus) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(focus_, focus) != focus) wake_.notify_one();
}

std::shared_ptr<const OperatorLink::Findings> OperatorLink::findings() const {
  const std::scoped_lock lock(mutex_);
  return findings_;
}

void OperatorLink::run(const std::stop_token& stop) {
  Findings findings;
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const Focus focus = focus_;
    const auto changes = std::exchange(changes_, {});
    lock.unlock();
    for (const auto& change : changes) findings.refusal = words_for(change());
    findings.trouble = words_for(gather(focus, findings));
    lock.lock();
    findings_ = std::make_shared<Findings>(findings);
    wake_.wait_for(lock, stop, kRefresh, [&] { return !changes_.empty() || focus_ != focus; });
  }
}

std::optional<wire::Failure> OperatorLink::gather(const Focus& focus, Findings& findings) const {
  if (auto failure = caller_.call(v1::GetStatusRequest(), findings.status)) return failure;
  if (findings.biomes.revision() != findings.status.revision()) {
    if (auto failure = caller_.call(v1::ListBiomesRequest(), findings.biomes)) return failure;
  }
  findings.preview.reset();
  if (focus.zone_id.empty()) return std::nullopt;
  v1::ExplainWeatherRequest request;
  if (focus.previewed) {
    request.set_zone_id(focus.own_zone_id);
    request.mutable_at()->set_game_ms(ms(*focus.previewed));
    if (auto failure = caller_.call(request, findings.explanation)) return failure;
    findings.preview = findings.explanation.sky();
  }
  request.set_zone_id(focus.zone_id);
  return caller_.call(request, findings.explanation);
}

}  // namespace almanac::gfx
