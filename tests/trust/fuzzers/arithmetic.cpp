// Each backend against big integers. The fuzzer chooses the stored limbs, not the values, so that it
// can reach the carries that random elements never do.
#include <array>
#include <sidh/batch.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/params/p503.hpp>
#include <sidh/params/p610.hpp>
#include <sidh/params/p751.hpp>
#include <vector>

#include "codegen/integer.hpp"
#include "input.hpp"
#include "support/backends.hpp"
#include "support/portable_unit.hpp"

namespace sidh::test {
namespace {

using codegen::Integer;
using detail::Limbs;

/// 2^Twos 3^Threes - 1, for the primes that have no header because no set is shipped on them.
template <std::size_t Twos, std::size_t Threes, std::size_t Size>
struct SmoothPrime {
  static constexpr unsigned format = 1;
  static constexpr int nonresidue = -1;
  static constexpr Limbs<Size> modulus = detail::subtract(
      detail::slice<Size>(detail::multiply(detail::power<Size>(2, Twos), detail::power<Size>(3, Threes))),
      Limbs<Size>{1});

  static constexpr auto times_radix = [](Limbs<Size> x) {
    for (std::size_t bit = 0; bit < 64 * Size; ++bit) {
      const auto room = detail::subtract(modulus, x);
      x = detail::is_less(x, room).mask() != 0 ? detail::add(x, x) : detail::subtract(x, room);
    }
    return x;
  };
  static constexpr Limbs<Size> radix = times_radix({1});
  static constexpr Limbs<Size> radix_squared = times_radix(radix);
};

Integer integer_of(std::span<const std::uint64_t> words) {
  Integer value;
  import_bits(value, words.begin(), words.end(), 64, false);
  return value;
}

/// Any representation that the field allows, with a taste for limbs near 0, 2^64 and those of p.
template <class Prime>
Fp<Prime> element(Input& input) {
  using M = detail::Modulus<Prime>;
  typename M::Value limbs{};
  for (std::size_t k = 0; k < M::limbs; ++k) {
    const std::uint8_t kind = input.byte();
    const std::array<std::uint64_t, 3> anchors{0, M::prime().p[k],
                                               M::template multiple<M::reduced_bound>()[k]};
    if (kind % 4 < 3) {
      limbs[k] = anchors[kind % 4] + kind / 4U % 4 - 2;
    } else {
      for (int count = 0; count < 8; ++count) limbs[k] = limbs[k] << 8 | input.byte();
    }
  }
  const Integer bound = M::reduced_bound * integer_of(M::prime().p);
  const Integer stored = integer_of(limbs) % bound;
  limbs = {};
  export_bits(stored, limbs.begin(), 64, false);
  return {detail::RawKey{}, limbs};
}

/// Fp2 by schoolbook. (The generator's field would test its prime anew for every input.)
template <class Prime>
struct Exact {
  Exact(const Integer& x, const Integer& y) : real{reduced(x)}, imaginary{reduced(y)} {}

  static Integer reduced(const Integer& x) {
    static const Integer p = integer_of(Prime::modulus);
    return (x % p + p) % p;
  }

  [[nodiscard]] Exact square() const { return *this * *this; }
  Exact operator+(const Exact& b) const { return {real + b.real, imaginary + b.imaginary}; }
  Exact operator-(const Exact& b) const { return {real - b.real, imaginary - b.imaginary}; }
  Exact operator*(const Exact& b) const {
    return {real * b.real - imaginary * b.imaginary, real * b.imaginary + imaginary * b.real};
  }
  bool operator==(const Exact&) const = default;

  Integer real;
  Integer imaginary;
};

/// The stored limbs over Montgomery's R.
template <class Prime>
Exact<Prime> value_of(const Fp2<Prime>& x) {
  static const Integer p = integer_of(Prime::modulus);
  static const Integer inverse_radix = powm((p + 1) / 2, 64 * Prime::modulus.size(), p);
  const auto part = [](const Fp<Prime>& y) { return integer_of(y.raw(detail::RawKey{})) * inverse_radix; };
  return {part(x.real()), part(x.imaginary())};
}

/// Reduced and unreduced operations, as the curve formulas mix them.
template <class F>
std::array<F, 6> formulas(const F& a, const F& b) {
  using detail::lazy;
  const auto sum = lazy(a) + b;
  const auto large = (sum + sum) + (sum + sum);
  return {a * b, a.square(), a + b, a - b, large * (large - b), (large - a).square()};
}

template <class Prime, class Unit>
void compare_lanes(const Fp2<Prime>& a, const Fp2<Prime>& b, const std::array<Fp2<Prime>, 6>& expected) {
  if (!Unit::is_available()) return;
  using Lanes = detail::LaneField<Prime, Unit>;
  Lanes x{b};
  x.set(1, 2, a);  // its neighbours hold another value
  const auto results = formulas(x, Lanes{b});
  for (std::size_t k = 0; k < results.size(); ++k) expect(results[k].lane(1) == expected[k], "lanes agree");
}

template <class Prime, class... Units>
void compare(Input& input) {
  using F = Fp2<Prime>;
  const F a{element<Prime>(input), element<Prime>(input)};
  const F b{element<Prime>(input), element<Prime>(input)};
  const auto results = formulas(a, b);
  const auto expected = formulas(value_of(a), value_of(b));
  for (std::size_t k = 0; k < results.size(); ++k) expect(value_of(results[k]) == expected[k], "Fp2 agrees");

  const F real{a.real()};
  expect(value_of(F{a.real() * b.real()}) == value_of(real) * value_of(F{b.real()}), "Fp agrees");
  expect(integer_of(a.real().to_words()) == value_of(a).real, "the encoding is canonical");
  expect(a == F{} || value_of(a.inverse()) * value_of(a) == Exact<Prime>{1, 0}, "inverses agree");
  (compare_lanes<Prime, Units>(a, b, results), ...);
}

template <class Prime>
void on_scalar_backends(Input& input) {
  std::vector<void (*)(Input&)> choices{compare<Prime>};
  for_each_lesser_backend<Prime>(
      [&]<class Backend>(Backend) { choices.push_back(compare<PrimeOn<Prime, Backend>>); });
  choices[input.byte() % choices.size()](input);
}

template <class Prime>
void on_every_backend(Input& input) {
  using namespace detail;
  input.choose(on_scalar_backends<Prime>, compare<Prime, Avx2Unit, Avx512Unit<false>, Avx512Unit<true>>,
               compare<Prime, PortableUnit<false>, PortableUnit<true>>);
}

}  // namespace
}  // namespace sidh::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ::sidh::primes;
  using namespace sidh::test;
  // The last two leave no spare bit in their top limb.
  Input{{data, size}}.choose(on_every_backend<P434>, on_scalar_backends<P503>, on_scalar_backends<P610>,
                             on_every_backend<P751>, on_scalar_backends<P182>, compare<P431>,
                             on_scalar_backends<SmoothPrime<92, 63, 3>>,
                             on_scalar_backends<SmoothPrime<246, 127, 7>>);
  return 0;
}
