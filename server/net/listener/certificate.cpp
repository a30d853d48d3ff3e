#include "server/net/listener/certificate.hpp"

#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <sodium/randombytes.h>

#include <functional>
#include <memory>

#include "server/storage/files/durable_file.hpp"
#include "shared/base/files/text_file.hpp"

namespace almanac::net {
namespace {

constexpr std::size_t kMaxFileBytes = 1 << 20;
constexpr int kLifeDays = 36'500;

using Bio = std::unique_ptr<BIO, decltype(&BIO_free)>;
using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Signed = std::unique_ptr<X509, decltype(&X509_free)>;

Bio source_of(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free};
}

std::string as_pem(const std::function<int(BIO*)>& write) {
  const Bio sink(BIO_new(BIO_s_mem()), BIO_free);
  if (!sink || write(sink.get()) != 1)
    throw std::runtime_error("OpenSSL could not make a certificate");
  char* bytes = nullptr;
  const auto size = BIO_get_mem_data(sink.get(), &bytes);
  return {bytes, static_cast<std::size_t>(size)};
}

Certificate make_certificate() {
  const Key key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const Signed made(X509_new(), X509_free);
  if (!key || !made) throw std::runtime_error("OpenSSL could not make a key");
  X509* certificate = made.get();
  X509_set_version(certificate, X509_VERSION_3);
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate),
                          std::uint64_t{randombytes_random()} + 1);
  X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, nullptr);
  X509_time_adj_ex(X509_getm_notAfter(certificate), kLifeDays, 0, nullptr);
  X509_NAME* name = X509_get_subject_name(certificate);
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("almanac"), -1, -1, 0);
  X509_set_issuer_name(certificate, name);
  X509_set_pubkey(certificate, key.get());
  // With these host names, other gRPC clients can use the certificate file as their trust root.
  X509_EXTENSION* hosts = X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name,
                                              "DNS:almanac,DNS:localhost,IP:127.0.0.1,IP:::1");
  X509_add_ext(certificate, hosts, -1);
  X509_EXTENSION_free(hosts);
  return {as_pem([&](BIO* sink) {
            return X509_sign(certificate, key.get(), EVP_sha256()) > 0
                       ? PEM_write_bio_X509(sink, certificate)
                       : 0;
          }),
          as_pem([&](BIO* sink) {
            return PEM_write_bio_PrivateKey(sink, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
          })};
}

}  // namespace

Certificate read_certificate(const std::filesystem::path& chain, const std::filesystem::path& key) {
  Certificate files{or_throw(text::read_file(chain, kMaxFileBytes)),
                    or_throw(text::read_file(key, kMaxFileBytes))};
  const auto no_password = [](char*, int, int, void*) { return 0; };
  const Signed certificate(
      PEM_read_bio_X509(source_of(files.chain).get(), nullptr, no_password, nullptr), X509_free);
  const Key secret(
      PEM_read_bio_PrivateKey(source_of(files.key).get(), nullptr, no_password, nullptr),
      EVP_PKEY_free);
  if (!certificate) throw std::runtime_error(chain.string() + " holds no certificate in PEM form");
  if (!secret)
    throw std::runtime_error(key.string() +
                             " holds no private key in PEM form, or one that needs a password");
  if (X509_check_private_key(certificate.get(), secret.get()) != 1)
    throw std::runtime_error(fmt::format("{} is not the key of {}", key.string(), chain.string()));
  return files;
}

Certificate own_certificate(const std::filesystem::path& folder) {
  const auto chain = folder / "tls.crt";
  const auto key = folder / "tls.key";
  if (!std::filesystem::exists(chain)) {
    const Certificate made = make_certificate();
    storage::write_private_file(key, made.key);
    storage::write_private_file(chain, made.chain);
  }
  return read_certificate(chain, key);
}

}  // namespace almanac::net
