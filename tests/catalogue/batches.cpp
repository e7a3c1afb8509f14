// Batches, on every vector unit that this processor has and on their portable twins.
#include <string>
#include <string_view>
#include <vector>

#include <sidh/batch.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/params/p751.hpp>

#include "catalogue.hpp"
#include "support/batch_on.hpp"
#include "support/portable_unit.hpp"
#include "support/skipped.hpp"
#include "twist125.hpp"

namespace sidh::test {
namespace {

template <class T>
std::vector<T> decoded(const Rows& rows) {
  std::vector<T> values;
  values.reserve(rows.size());
  for (const Bytes& row : rows) values.push_back(*T::from_bytes(row));
  return values;
}

template <class T>
Result<Bytes> encoded(const T& value) {
  return bytes_of(value);
}

template <class Ciphertext, class Secret>
Result<Bytes> encoded(const Result<Encapsulation<Ciphertext, Secret>>& sent) {
  if (!sent) return sent.error();
  return joined({sent->ciphertext.bytes(), sent->shared_secret.bytes()});
}

template <class T>
BatchApi::Texts texts(const std::vector<T>& values) {
  BatchApi::Texts result;
  result.reserve(values.size());
  for (const T& value : values) result.push_back(text(encoded(value)));
  return result;
}

template <class Set, class Many, Party Who>
BatchApi::PartyBatch party_batch() {
  using Secret = SecretKey<Set, Who>;
  return {[](const Rows& secrets, unsigned threads) {
            return texts(Many::public_keys(decoded<Secret>(secrets), threads));
          },
          [](const Rows& secrets, const Rows& peers, unsigned threads) {
            return texts(
                Many::agree(decoded<Secret>(secrets), decoded<PublicKey<Set, other(Who)>>(peers), threads));
          }};
}

template <class Set, class Many, bool WithKem>
BatchApi batch_api(const std::string& name, std::string_view backend) {
  BatchApi api{name,
               std::string{backend},
               Many::backend_name,
               party_batch<Set, Many, Party::alice>(),
               party_batch<Set, Many, Party::bob>(),
               nullptr,
               nullptr};
  if constexpr (WithKem) {
    using K = Kem<Set>;
    api.encapsulate = [](const Rows& keys, Source random, unsigned threads) {
      return texts(Many::encapsulate(decoded<typename K::PublicKey>(keys), random, threads));
    };
    api.decapsulate = [](const Rows& secrets, const Rows& ciphertexts, unsigned threads) {
      return texts(Many::decapsulate(decoded<typename K::SecretKey>(secrets),
                                     decoded<typename K::Ciphertext>(ciphertexts), threads));
    };
  }
  return api;
}

template <class Set, bool WithKem, class... Units>
void add_units(Catalogue& catalogue, const std::string& name) {
  ((present_or_skipped(Units::name, Units::is_available())
        ? catalogue.batches.push_back(batch_api<Set, BatchOn<Set, Units>, WithKem>(name, Units::name))
        : void()),
   ...);
}

}  // namespace

void add_batches(Catalogue& catalogue) {
  using Twin = PortableUnit<false>;
  using FusedTwin = PortableUnit<true>;
  catalogue.batches.push_back(batch_api<params::P182, Batch<params::P182>, true>("p182", "fastest"));
  add_units<params::P182, true, detail::ScalarUnit, Twin, FusedTwin>(catalogue, "p182");
  add_units<params::P431, false, Twin>(catalogue, "p431");
  add_units<params::Twist125, false, FusedTwin>(catalogue, "twist125");
#if SIDH_DETAIL_X86_64
  add_units<params::P182, true, detail::Avx2Unit, detail::Avx512Unit<false>, detail::Avx512Unit<true>>(
      catalogue, "p182");
  add_units<params::P751, false, detail::Avx2Unit, detail::Avx512Unit<false>>(catalogue, "p751");
#endif
  add_units<params::P751, false, FusedTwin>(catalogue, "p751");
}

}  // namespace sidh::test
