// Rows for the exchange and the KEMs.
#pragma once

#include <memory>
#include <string>

#include <sidh/sidh.hpp>

#include "arithmetic_rows.hpp"
#include "rows.hpp"

namespace sidh::bench {

inline std::string of_party(const std::string& operation, Party party) {
  return operation + (party == Party::alice ? "_alice" : "_bob");
}

template <class Set>
void add_row(Rows& rows, const std::string& operation, std::function<Job()> prepare) {
  rows.push_back({std::string{Set::name}, std::string{backend_name<typename Set::Prime>()}, operation,
                  std::move(prepare)});
}

/// Secrets cannot be copied, and a std::function must be.
template <class T>
auto shared(T value) {
  return std::make_shared<const T>(std::move(value));
}

/// Key generation and agreement, for Exchange or Hybrid.
template <class Set, class Scheme, Party Who>
void add_party(Rows& rows, const std::string& prefix) {
  add_row<Set>(rows, of_party(prefix + "keygen", Who), [] {
    const auto own = shared(Scheme::template generate<Who>());
    if constexpr (std::same_as<Scheme, Exchange<Set>>) {
      return Job{[=] { return copy_of(Scheme::public_key(own->secret_key).bytes()); },
                 1,
                 {copy_of(own->secret_key.bytes())}};
    } else {
      return repeated(1, [] { return Scheme::template generate<Who>(); });
    }
  });
  add_row<Set>(rows, of_party(prefix + "agree", Who), [] {
    const auto own = shared(Scheme::template generate<Who>());
    const auto peer = Scheme::template generate<other(Who)>().public_key;
    return Job{[=] { return copy_of(Scheme::agree(own->secret_key, peer)->bytes()); },
               1,
               {copy_of(own->secret_key.bytes()), copy_of(peer.bytes())}};
  });
}

template <class Set>
void add_exchange_on(Rows& rows) {
  add_party<Set, Exchange<Set>, Party::alice>(rows, "");
  add_party<Set, Exchange<Set>, Party::bob>(rows, "");
}

/// The arithmetic and the exchange, on each backend that runs here.
template <class Set>
void add_basics(Rows& rows) {
  add_arithmetic<typename Set::Prime>(rows, std::string{Set::name});
  add_exchange_on<Set>(rows);
  test::for_each_lesser_backend<typename Set::Prime>(
      [&]<class Backend>(Backend) { add_exchange_on<test::SetOn<Set, Backend>>(rows); });
}

/// An encapsulation returns the ciphertext and then the shared secret.
template <class Encapsulation>
Bytes bytes_of(const Encapsulation& sent) {
  Bytes bytes = copy_of(sent.ciphertext.bytes());
  for (const std::uint8_t byte : sent.shared_secret.bytes()) bytes.push_back(byte);
  return bytes;
}

/// For Kem or CompressedKem.
template <class Set, class Scheme>
void add_kem(Rows& rows) {
  add_row<Set>(rows, "encapsulate", [] {
    const auto keys = shared(Scheme::generate());
    return Job{[=] { return bytes_of(*Scheme::encapsulate(keys->public_key)); },
               1,
               {copy_of(keys->secret_key.bytes()), copy_of(keys->public_key.bytes())}};
  });
  add_row<Set>(rows, "decapsulate", [] {
    const auto keys = shared(Scheme::generate());
    const auto ciphertext = Scheme::encapsulate(keys->public_key)->ciphertext;
    return Job{[=] { return copy_of(Scheme::decapsulate(keys->secret_key, ciphertext).bytes()); },
               1,
               {copy_of(keys->secret_key.bytes()), copy_of(ciphertext.bytes())}};
  });
}

template <class Set, Party Owner>
void add_validation(Rows& rows) {
  add_row<Set>(rows, of_party("validate", Owner), [] {
    return repeated(1, [key = Exchange<Set>::template generate<Owner>().public_key] {
      return Exchange<Set>::validate(key);
    });
  });
}

/// All that a SIKE set has in common with the others.
template <class Set>
void add_sike(Rows& rows) {
  add_basics<Set>(rows);
  add_kem<Set, Kem<Set>>(rows);
  test::for_each_lesser_backend<typename Set::Prime>([&]<class Backend>(Backend) {
    using Lesser = test::SetOn<Set, Backend>;
    add_kem<Lesser, Kem<Lesser>>(rows);
  });
  add_validation<Set, Party::alice>(rows);
  add_validation<Set, Party::bob>(rows);
}

}  // namespace sidh::bench
