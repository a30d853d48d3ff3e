#include "tests/support/stream.hpp"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "tests/support/process.hpp"

namespace almanac::test {

struct RawStream::Impl {
  bool await() {
    void* tag = nullptr;
    bool ok = false;
    if (queue.AsyncNext(&tag, &ok, std::chrono::system_clock::now() + kTimeout) ==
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
    : impl_(std::make_unique<Impl>()) {
  impl_->call =
      grpc::GenericStub(rpc::connect(address)).PrepareCall(&impl_->context, method, &impl_->queue);
  impl_->call->StartCall(this);
  impl_->await();
}

RawStream::~RawStream() { impl_->context.TryCancel(); }

bool RawStream::write(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  impl_->call->Write(grpc::ByteBuffer(&slice, 1), this);
  return impl_->await();
}

void RawStream::finish_writing() {
  impl_->call->WritesDone(this);
  impl_->await();
}

std::optional<std::string> RawStream::read() {
  if (impl_->ending) return std::nullopt;
  grpc::ByteBuffer buffer;
  impl_->call->Read(&buffer, this);
  if (impl_->await()) {
    grpc::Slice slice;
    static_cast<void>(buffer.DumpToSingleSlice(&slice));
    return std::string(slice.begin(), slice.end());
  }
  grpc::Status status;
  impl_->call->Finish(&status, this);
  impl_->await();
  impl_->ending = rpc::to_failure(status, impl_->context);
  return std::nullopt;
}

wire::Failure RawStream::end() {
  while (read()) {
  }
  return *impl_->ending;
}

}  // namespace almanac::test
