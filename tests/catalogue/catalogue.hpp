// The library on every prime under test, behind plain functions on bytes.
//
// Instantiating the templates is what takes time in a build, so each prime is instantiated once, in
// this folder, and the checks that run on many primes are not templates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <sidh/backend/cpu.hpp>

#include "support/backends.hpp"
#include "support/outcome.hpp"

namespace sidh::test {

using Source = std::function<void(std::span<std::uint8_t>)>;

/// The stored limbs of a field element, in Montgomery form: the real part, then any imaginary part.
using Limbs = std::vector<std::uint64_t>;

enum class Operation {
  add,
  subtract,
  negate,
  multiply,
  square,
  invert,
  sqrt,
  // These take operands up to the operand limit.
  multiply_unreduced,
  square_unreduced,
  reduce,
  // (a + b + a + b + a) (a - b - b - b), where every prime but the roomiest must reduce on the way.
  lazy_expression,
};

/// Fp or Fp2.
struct FieldApi {
  std::string name;
  std::string backend;
  std::size_t degree;
  Limbs modulus;
  std::int64_t nonresidue;
  unsigned reduced_bound;
  unsigned operand_limit;
  Result<Limbs> (*apply)(Operation operation, const Limbs& a, const Limbs& b);
  bool (*is_square)(const Limbs& a);
  bool (*is_square_vartime)(const Limbs& a);
  Bytes (*encode)(const Limbs& a);
  Result<Limbs> (*decode)(ByteView bytes);
};

/// A curve by its coefficient, and a point on it by its abscissa.
struct Quotient {
  Bytes j_invariant;
  Bytes coefficient;
  Bytes point;  // empty for the identity
};

struct ChainApi {
  std::string name;  // the prime's expression
  unsigned degree;
  Result<Quotient> (*quotient)(ByteView coefficient, ByteView kernel, std::size_t e, ByteView point);
};

/// The j-invariant of one factor of a codomain, and then the marks of the images on it, all in hex.
using Factor = std::vector<std::string>;

struct SurfaceApi {
  std::string name;  // the prime's expression
  std::string backend;
  /// On a record of surfaces.rsp.
  Result<std::array<Factor, 2>> (*chain)(const Record& record, bool from_above);
};

struct Keys {
  Bytes secret_key;
  Bytes public_key;
};

/// Each function decodes its arguments with from_bytes(), and passes on the error if that fails.
struct PartyApi {
  std::size_t secret_size;
  std::size_t public_size;
  Keys (*generate)(Source random);
  Result<Bytes> (*public_key)(ByteView secret);
  Result<Bytes> (*agree)(ByteView secret, ByteView peer);
  Result<void> (*validate)(ByteView own_key, Source random);
};

struct ExchangeApi {
  std::string name;
  std::string backend;
  PartyApi alice;
  PartyApi bob;
  /// A whole exchange that, unlike the functions above, has no vectors of its own to allocate.
  bool (*round_trip)(Source& random);
};

struct Encapsulated {
  Bytes ciphertext;
  Bytes shared_secret;
};

struct KemApi {
  std::string name;
  std::string backend;
  Keys (*generate)(Source random);
  Result<Bytes> (*public_key)(ByteView secret);
  Result<Encapsulated> (*encapsulate)(ByteView key, Source random);
  Result<Bytes> (*decapsulate)(ByteView secret, ByteView ciphertext);
  bool (*round_trip)(Source& random);
};

/// For the keys of one party.
struct CompressorApi {
  Result<Bytes> (*compress)(ByteView own_key);
  Result<Bytes> (*compressed_public_key)(ByteView secret);
  Result<Bytes> (*decompress)(ByteView own_compressed_key);
  Result<Bytes> (*agree)(ByteView secret, ByteView compressed_peer);
};

struct CompressionApi {
  std::string name;
  CompressorApi alice;
  CompressorApi bob;
};

using Rows = std::vector<Bytes>;

/// The inputs must decode. Each output is in hex, or is the name of its error.
struct BatchApi {
  using Texts = std::vector<std::string>;

  struct PartyBatch {
    Texts (*public_keys)(const Rows& secrets, unsigned threads);
    Texts (*agree)(const Rows& secrets, const Rows& peers, unsigned threads);
  };

  std::string name;
  std::string backend;
  std::string_view (*backend_name)(std::size_t count);
  PartyBatch alice;
  PartyBatch bob;
  /// Gives each ciphertext followed by its secret.
  Texts (*encapsulate)(const Rows& keys, Source random, unsigned threads);
  Texts (*decapsulate)(const Rows& secrets, const Rows& ciphertexts, unsigned threads);
};

/// One level of SQIsign.
struct SignatureApi {
  std::string name;
  /// Gives the secret key.
  Bytes (*generate)(Source random);
  /// The key is read `unchecked` if it is not to be checked.
  Result<Bytes> (*sign)(ByteView secret_key, bool is_checked, ByteView message, Source random);
};

struct Catalogue {
  std::vector<FieldApi> fields;
  std::vector<ChainApi> chains;
  std::vector<SurfaceApi> surfaces;
  std::vector<ExchangeApi> exchanges;
  std::vector<KemApi> kems;
  std::vector<CompressionApi> compressions;
  std::vector<BatchApi> batches;
  std::vector<SignatureApi> signatures;
};

// One for each source file of this folder.
void add_p434_and_p503(Catalogue& catalogue);
void add_p610(Catalogue& catalogue);
void add_p751(Catalogue& catalogue);
void add_research_sets(Catalogue& catalogue);
void add_generated_sets(Catalogue& catalogue);
void add_generated_primes(Catalogue& catalogue);
void add_sqisign_primes(Catalogue& catalogue);
void add_batches(Catalogue& catalogue);

/// Those that this processor has for such a prime, the fastest first. A file at -O0 would not see them all.
std::vector<std::string> backends_for(const detail::Shape& shape);

/// That of examples/sqisign.
bool verify_sqisign(ByteView public_key, ByteView message, ByteView signature);

inline const Catalogue& catalogue() {
  static const Catalogue all = [] {
    report_skipped_backends();
    Catalogue entries;
    for (const auto add : {add_p434_and_p503, add_p610, add_p751, add_research_sets, add_generated_sets,
                           add_generated_primes, add_sqisign_primes, add_batches}) {
      add(entries);
    }
    return entries;
  }();
  return all;
}

/// The entries with these names; of one name, that on the default backend comes first. A name with
/// no entry throws.
template <class Api>
std::vector<Api> named(const std::vector<Api>& entries, std::initializer_list<std::string_view> names) {
  std::vector<Api> found;
  for (const std::string_view name : names) {
    const std::size_t before = found.size();
    for (const Api& api : entries) {
      if (api.name == name) found.push_back(api);
    }
    if (found.size() == before) throw std::out_of_range{"The catalogue lacks " + std::string{name}};
  }
  return found;
}

/// The entry with this name on the default backend.
template <class Api>
Api entry(const std::vector<Api>& entries, std::string_view name) {
  return named(entries, {name}).front();
}

/// A source that gives exactly these bytes, in one draw.
inline Source replay(const Bytes& bytes) {
  return [bytes](std::span<std::uint8_t> out) {
    if (out.size() != bytes.size()) throw std::length_error{"The draw has another length than expected."};
    std::ranges::copy(bytes, out.begin());
  };
}

}  // namespace sidh::test
