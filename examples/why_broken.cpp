// Why SIDH is broken: Bob's secret from his public key (Castryck and Decru; Maino and Martindale; Robert; all
// 2022). docs/why-broken.md has the argument and its picture.
//
// Bob's secret is an isogeny phi of degree 3^b from the starting curve E0. His key shows its codomain, and
// what it does to the points of order 2^a. Suppose that gamma is an endomorphism of E0, and that the two
// degrees add up to 2^e. By Kani's lemma, the points (gamma(P), phi(P)), for P of order 2^e, are then the
// kernel of an isogeny between products of curves, and one of its four parts is the dual of phi.
#include <array>
#include <cctype>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <optional>
#include <sidh/params/p182.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/surface.hpp>
#include <string>
#include <utility>
#include <vector>

namespace {

using sidh::Natural;

Natural power_modulo(const Natural& base, const Natural& exponent, const Natural& modulus) {
  const sidh::Scalar bits{exponent};
  Natural power{1};
  for (std::size_t i = exponent.bit_length(); i-- > 0;)
    power = power * power * (bits.bit(i).reveal() ? base : Natural{1}) % modulus;
  return power;
}

/// c = u^2 + 4v^2, which is possible for every prime c = 1 mod 4. In Euclid's algorithm on c and a root of
/// -1, the first two remainders below the root of c have squares that add up to c (Hermite and Serret).
std::optional<std::array<Natural, 2>> as_sum_of_squares(const Natural& c) {
  for (unsigned base = 2; base < 16 && c % 4 == 1; ++base) {
    Natural x = power_modulo(base, c / 4, c);
    if (x * x % c != c - 1) continue;
    Natural y = c % x;
    while (x * x > c) x = std::exchange(y, x % y);
    return x % 2 == 1 ? std::array{x, y / 2} : std::array{y, x / 2};
  }
  return std::nullopt;
}

/// gamma = u + 2iv has the degree 2^e - 3^(b - guessed). That leaves the last steps of phi to be guessed.
struct Plan {
  std::size_t guessed;
  std::size_t e;
  Natural u;
  Natural v;
};

Plan plan_for(std::size_t a, std::size_t b) {
  for (std::size_t guessed = 1;; ++guessed) {
    const Natural degree = Natural{3}.pow(b - guessed);
    for (std::size_t e = degree.bit_length(); e <= a; ++e) {
      if (const auto squares = as_sum_of_squares((Natural{1} << e) - degree))
        return {guessed, e, (*squares)[0], (*squares)[1]};
    }
  }
}

template <class Set>
class Attack {
  using F = sidh::Fp2<typename Set::Prime>;
  using Group = sidh::FullCurve<F>;
  using Point = sidh::FullPoint<F>;
  using Pair = std::array<Point, 2>;
  static constexpr std::size_t a = Set::Alice::exponent;
  static constexpr std::size_t b = Set::Bob::exponent;

 public:
  /// Nothing if the three abscissas are no key of Bob's.
  [[nodiscard]] std::optional<Natural> secret_of(const sidh::Basis<F>& key) const {
    const auto curve = sidh::Curve<F>::from_basis(key);
    if (!curve) return std::nullopt;
    const Group end{*curve};
    const auto torsion = sidh::torsion_basis_vartime<3>(*curve, b);
    const auto revealed = lifted(end, key);
    const auto probes = torsion ? lifted(end, *torsion) : torsion.error();
    if (!revealed || !probes) return std::nullopt;

    // Going back over the last steps leaves a shorter isogeny times 3^guessed, so gamma gets that factor.
    const Natural shrink = Natural{1} << (a - plan_.e);
    const Pair alice = lifted(start_, sidh::starting_basis<Set, sidh::Party::alice>()).value();
    const Pair left =
        times(start_, {gamma(alice[0]), gamma(alice[1])}, shrink * Natural{3}.pow(plan_.guessed));
    const Pair right = times(end, *revealed, shrink);

    for (const Point& guess : cyclic_kernels(end, times(end, *probes, Natural{3}.pow(b - plan_.guessed)))) {
      std::array mapped{right[0], right[1], (*probes)[0], (*probes)[1]};
      const Group earlier = sidh::isogeny_chain<3>(end, guess.kummer(), plan_.guessed, mapped).value();
      const auto chain = [&](const std::vector<sidh::ProductPoint<F>>& points) {
        return sidh::product_chain<F>({start_, earlier}, {left[0], mapped[0]}, {left[1], mapped[1]}, plan_.e,
                                      points);
      };
      // Almost every surface is a Jacobian, so a wrong guess ends on one, and the right one on a product.
      const auto image = chain({});
      if (image) return read_secret(*chain({{Point::identity(), mapped[2]}, {Point::identity(), mapped[3]}}));
      if (image.error() != sidh::Error::not_split) break;
    }
    return std::nullopt;
  }

 private:
  static sidh::Result<Pair> lifted(const Group& group, const sidh::Basis<F>& basis) {
    const auto p = group.lift(basis.p);
    if (!p || p->y.is_zero().reveal()) return sidh::Error::wrong_order;
    return Pair{*p, group.partner(*p, basis)};
  }

  static Pair times(const Group& group, const Pair& points, const Natural& k) {
    return {group.multiply(points[0], k), group.multiply(points[1], k)};
  }

  /// E0 is y^2 = x^3 + 6x^2 + x. An isogeny of degree 2 takes it to y^2 = (x - 4)^3 - 16(x - 4), which has
  /// the automorphism i. Going there, applying i and coming back is the endomorphism 2i, whose square is -4.
  [[nodiscard]] Point gamma(const Point& point) const {
    const auto [x, y, one] = point.normalized().value();
    const F there_x = 8 - (y / x).square();
    const F there_y = F::i() * y * (1 - x.square()) / x.square();
    const Point twice_i{(there_y / (2 * there_x)).square(),
                        there_y * (32 - there_x.square()) / (8 * there_x.square())};
    return start_.add(start_.multiply(point, plan_.u), start_.multiply(twice_i, plan_.v));
  }

  /// A generator of each cyclic group of order n = 3^guessed. For k < n, they are R + [k]S, and also [k]R + S
  /// if 3 divides k.
  [[nodiscard]] std::vector<Point> cyclic_kernels(const Group& group, const Pair& basis) const {
    const auto& [r, s] = basis;
    std::vector<Point> kernels;
    Pair next = basis;
    for (Natural k; k < Natural{3}.pow(plan_.guessed); k += 1) {
      kernels.push_back(next[0]);
      if (k % 3 == 0) kernels.push_back(next[1]);
      next = {group.add(next[0], s), group.add(next[1], r)};
    }
    return kernels;
  }

  /// One factor is E0, and there the two probes have become their images under the dual of phi. Those
  /// generate the kernel of phi, so one of them is [m](P + [secret]Q), for an m that 3 does not divide.
  [[nodiscard]] std::optional<Natural> read_secret(const sidh::ProductImage<F>& image) const {
    const auto [p, q] = lifted(start_, sidh::starting_basis<Set, sidh::Party::bob>()).value();
    const Natural order = Natural{3}.pow(b);
    for (const std::size_t factor : {0U, 1U}) {
      const auto to_start = sidh::isomorphism_vartime(image.curves[factor], start_.kummer());
      if (!to_start) continue;
      for (const auto& probe : image.points) {
        const auto x = (*to_start)(probe[factor]).abscissa();
        if (!x) continue;
        const auto [m, n] = sidh::decompose_vartime<3>(start_, p, q, start_.lift(*x).value(), b).value();
        if (Natural{m} % 3 != 0)
          return Natural{n} * power_modulo(Natural{m}, order / 3 * 2 - 1, order) % order;
      }
    }
    return std::nullopt;
  }

  Group start_{sidh::starting_curve<Set>()};
  Plan plan_ = plan_for(a, b);
};

template <class Set>
std::optional<Natural> attack(const std::vector<std::uint8_t>& bytes) {
  const auto key = sidh::PublicKey<Set, sidh::Party::bob>::from_bytes(bytes);
  return key ? Attack<Set>{}.secret_of(key->basis()) : std::nullopt;
}

/// Blanks and line breaks may stand anywhere.
std::optional<std::vector<std::uint8_t>> from_hex(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isspace(c); });
  std::vector<std::uint8_t> bytes(text.size() / 2);
  for (std::size_t k = 0; k < bytes.size(); ++k) {
    const char* const digits = &text[2 * k];
    if (std::from_chars(digits, digits + 2, bytes[k], 16).ptr != digits + 2) return std::nullopt;
  }
  return text.size() % 2 == 0 ? std::optional{bytes} : std::nullopt;
}

int break_own_key() {
  const auto bob = sidh::Exchange<sidh::params::P217>::generate_bob();
  const Natural set_aside{bob.secret_key.bytes()};
  const auto key = bob.public_key.bytes();
  const auto found = attack<sidh::params::P217>({key.begin(), key.end()});
  std::cout << "On p217, Bob chose " << set_aside << ". From his public key alone:\n";
  if (found) std::cout << "secret = " << *found << '\n';
  std::cout << (found == set_aside ? "They are the same.\n" : "The attack failed.\n");
  return found == set_aside ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 1) return break_own_key();
  const auto bytes = from_hex(argv[1]);
  if (argc > 2 || !bytes || (bytes->size() != 138 && bytes->size() != 168 && bytes->size() != 330)) {
    std::cerr
        << "Give no argument, or one: a public key of Bob's as bare hex digits. It has 276 of them on p182, "
           "336 on p217 and 660 on p434.\n";
    return 2;
  }
  // Each set refuses the other two lengths.
  for (const auto on_set :
       {attack<sidh::params::P182>, attack<sidh::params::P217>, attack<sidh::params::P434>}) {
    if (const auto secret = on_set(*bytes)) {
      std::cout << "secret = " << *secret << '\n';
      return 0;
    }
  }
  std::cerr
      << "That is no public key of Bob's. It may be Alice's, damaged, big-endian, or for other generators.\n";
  return 1;
}
