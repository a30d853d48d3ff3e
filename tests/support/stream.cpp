#include "tests/support/stream.hpp"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "tests/support/process.hpp"

namespace almanac::test {

struct RawStream::Parts {
  bool await() {
    void* tag = nullptr;
    bool ok = false;
    if (queue.AsyncNext(&tag, &ok, std::chrono::system_clock::now() + kPatience) ==
        grpc::CompletionQueue::GOT_EVENT) {
      return ok;
    }
    context.TryCancel();
    queue.Next(&tag, &ok);
    throw std::runtime_error("the stream is silent");
  }

  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call;
  std::optional<wire::Failure> ending;
};

RawStream::RawStream(const std::string& address, const std::string& method)
    : parts_(std::make_unique<Parts>()) {
  parts_->call = grpc::GenericStub(wire::connect(address))
                     .PrepareCall(&parts_->context, method, &parts_->queue);
  parts_->call->StartCall(this);
  parts_->await();
}

RawStream::~RawStream() { parts_->context.TryCancel(); }

bool RawStream::write(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  parts_->call->Write(grpc::ByteBuffer(&slice, 1), this);
  return parts_->await();
}

void RawStream::finish_writing() {
  parts_->call->WritesDone(this);
  parts_->await();
}

std::optional<std::string> RawStream::read() {
  if (parts_->ending) return std::nullopt;
  grpc::ByteBuffer buffer;
  parts_->call->Read(&buffer, this);
  if (parts_->await()) {
    grpc::Slice slice;
    static_cast<void>(buffer.DumpToSingleSlice(&slice));
    return std::string(slice.begin(), slice.end());
  }
  grpc::Status status;
  parts_->call->Finish(&status, this);
  parts_->await();
  parts_->ending = wire::to_failure(status, parts_->context);
  return std::nullopt;
}

wire::Failure RawStream::end() {
  while (read()) {
  }
  return *parts_->ending;
}

}  // namespace almanac::test
