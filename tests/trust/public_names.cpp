// Every public name, used as a program would use it. A change that breaks this file breaks users:
// add to it, and never edit it to follow the library.
#include <array>
#include <concepts>
#include <sidh/batch.hpp>
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/surface.hpp>
#include <sstream>
#include <unordered_set>
#include <utility>
#include <vector>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"

static_assert(SIDH_VERSION == 10000 * SIDH_VERSION_MAJOR + 100 * SIDH_VERSION_MINOR + SIDH_VERSION_PATCH);
static_assert(SIDH_VERSION_STRING[0] == '0' + SIDH_VERSION_MAJOR);

namespace {

using sidh::Error;
using sidh::Party;
using sidh::Result;
using sidh::test::expect;
using Set = sidh::params::P182;
using Prime = sidh::primes::P182;
using F = sidh::Fp2<Prime>;
using Point = sidh::Point<F>;
using Dh = sidh::Exchange<Set>;
using Bytes = std::span<const std::uint8_t>;
constexpr std::size_t twos = Set::Alice::exponent;

static_assert(sidh::Field<F> && sidh::RandomSource<sidh::SystemRandom>);
static_assert(std::same_as<Set::Prime, Prime> && std::same_as<F::Base, sidh::Fp<Prime>>);
static_assert(Set::name == Prime::name && Prime::expression == "2^91*3^57-1" && Set::Bob::degree == 3);
static_assert(sidh::other(Party::alice) == Party::bob);

template <class T>
concept Value = requires(const T& value, Bytes bytes) {
  { T::from_bytes(bytes) } -> std::same_as<Result<T>>;
  { value.bytes() } -> std::same_as<std::span<const std::uint8_t, T::size>>;
  { value == value } -> std::same_as<bool>;
};

template <class... Ts>
constexpr bool are_values = (Value<Ts> && ...);

void use_core() {
  constexpr std::array errors{
      Error::wrong_length,    Error::not_canonical,     Error::out_of_range,      Error::singular_curve,
      Error::subfield_curve,  Error::not_supersingular, Error::wrong_order,       Error::dependent_points,
      Error::not_square,      Error::not_on_curve,      Error::point_at_infinity, Error::not_isomorphic,
      Error::not_in_subgroup, Error::wrong_curve,       Error::out_of_turn,       Error::no_canonical_basis};
  for (std::size_t number = 0; number < errors.size(); ++number) {
    expect(static_cast<std::size_t>(errors[number]) == number, "errors keep their numbers");
  }
  const Result<int>::value_type one = Result<int>{1}.value();
  const Result<void> failed{Error::wrong_order};
  expect(one == 1 && !failed && !failed.has_value() && sidh::describe(failed.error()).ends_with('.'),
         "Result");

  std::array<std::uint8_t, 2> digest{};
  sidh::shake256(digest, {});
  expect(digest[0] == 0x46 && digest[1] == 0xB9, "shake256");

  using sidh::Choice;
  const Choice yes = Choice::from_bit(1) & Choice::is_zero(0);
  expect(((yes | Choice{}) ^ !Choice::from_mask(yes.mask())).reveal(), "Choice");
  const sidh::Scalar five{5};
  expect(five.bit(2).reveal() && five.truncated(2).trimmed_vartime().size() == 1, "Scalar");
  expect(sidh::backend_name().starts_with(sidh::backend_name<Prime>()), "backend_name");
}

template <class G>
void use_field() {
  G x = G::random() + G{2};
  x *= G::one();
  x += G{};
  x -= G{};
  expect(G::one() / x == x.inverse() && x.pow(2) == x.square() && (x + -x).is_zero().reveal(), "arithmetic");
  expect(x.square().is_square_vartime() && *x.square().sqrt() == G::select(x.is_odd(), -x, x), "roots");
  const sidh::Choice is_square = x.is_square();
  expect(is_square.reveal() == x.sqrt().has_value(), "is_square");
  const std::array<std::uint8_t, G::size> bytes = x.to_bytes();
  G y;
  G::swap_if(sidh::Choice::from_bit(1), x, y);
  std::ostringstream text;
  text << y;
  expect(*G::from_bytes(bytes) == y && text.str() == y.to_string(), "encodings");
}

void use_fields() {
  using Base = F::Base;
  use_field<Base>();
  use_field<F>();
  const F x{3, 4};
  const Base::Words words = x.real().to_words();
  expect(x == F{*Base::from_words(words)} + x.imaginary() * F::i(), "parts");
  expect(x * x.conjugate() == F::one() * x.norm() && x == F{x.real(), x.imaginary()}, "norms");
}

void use_curves() {
  const sidh::Curve<F> curve = sidh::starting_curve<Set>();
  const sidh::Basis<F> basis = sidh::starting_basis<Set, Party::alice>();
  const Point p{basis.p};
  expect(*sidh::Curve<F>::from_basis(basis) == *sidh::Curve<F>::from_coefficient(curve.coefficient()),
         "Curve");
  expect(*curve.j_fraction().abscissa() == curve.j_invariant(), "j");
  expect(curve.a_plus_2c() - curve.a_minus_2c() == curve.four_c(), "projective coefficients");
  expect(sidh::differential_add(curve.doubled(p), p, p) == curve.tripled(p), "multiples");
  expect(Point::select(sidh::ladder(curve, p, 0).is_identity(), Point::identity(), p).z == F{}, "ladder");
  expect(sidh::three_point_ladder(curve, basis, 5) == sidh::linear_combination(curve, basis, 1, 5),
         "ladders");
  expect(sidh::is_supersingular(curve) && sidh::torsion_basis_vartime<3>(curve, 2), "torsion");
  const sidh::Isomorphism<F> map = *sidh::isomorphism_vartime(curve, curve);
  expect(map(p) == Point{p.x - map.shift, map.scale}, "Isomorphism");
}

void use_groups_and_pairings() {
  using FullPoint = sidh::FullPoint<F>;
  const auto basis = sidh::starting_basis<Set, Party::alice>();
  const sidh::FullCurve<F> group{sidh::starting_curve<Set>()};
  expect(sidh::FullCurve<F>::twisted(group.kummer(), group.b())->a() == group.a(), "FullCurve");
  const sidh::FullCurve<F>::Element p = *group.lift(basis.p);
  const FullPoint q = group.partner(p, basis);
  const FullPoint r = group.add(p, group.multiply(q, 2));
  expect(group.contains(-r) && group.subtract(r, r).is_identity().reveal(), "the group law");
  expect(*group.recover_y(p, q.kummer(), group.add(p, q).kummer()) == *q.normalized(), "ordinates");
  expect(FullPoint::select({}, p, FullPoint::identity()).y == F::one(), "FullPoint");
  expect(group.slope(p, q) == group.slope(q, p), "slope");
  const auto add = &sidh::FullCurve<F>::add;
  const auto slope = &sidh::FullCurve<F>::slope;
  expect((group.*add)(p, q) == group.add(q, p) && (group.*slope)(p, q) == group.slope(p, q),
         "member pointers");

  const F weil = *sidh::weil_pairing_vartime<2>(group, p, q, twos);
  expect(sidh::tate_pairing_vartime<2>(group, p, q, twos)->norm() == F::Base::one(), "Tate");
  using Logarithms = sidh::DiscreteLog<2, Prime>;
  const auto logarithms = Logarithms::for_base(weil, twos, 3);
  const Logarithms::Exponent seven = *logarithms->log_vartime(weil.pow(7));
  expect(seven == *sidh::discrete_log_vartime<2>(weil, weil.pow(seven), twos), "logarithms");
  const sidh::Coordinates<Prime> coordinates = *sidh::decompose_vartime<2>(group, p, q, r, twos);
  expect(coordinates.m[0] == 1 && coordinates.n[0] == 2 && logarithms->table_bytes() > 0, "coordinates");
}

void use_isogenies() {
  using sidh::Strategy;
  const auto curve = sidh::starting_curve<Set>();
  const auto basis = *sidh::torsion_basis_vartime<3>(curve, 1);
  const Point kernel{basis.p};
  const auto isogeny = *sidh::Isogeny<3, F>::from_kernel(curve, kernel);
  std::array points{Point{basis.q}};
  std::size_t steps = 0;
  const auto count = [&](const sidh::Curve<F>& /*reached*/) { ++steps; };
  expect(*sidh::isogeny_chain<3>(curve, kernel, 1, points) == isogeny.codomain(), "a chain");
  expect(points[0] == isogeny(Point{basis.q}) && points[0] == *sidh::dual_kernel<3>(curve, kernel, 1, basis),
         "images");
  expect(sidh::isogeny_chain<3>(curve, kernel, 1) && sidh::isogeny_chain<3>(curve, kernel, 1, {}, count) &&
             sidh::isogeny_chain<3>(curve, kernel, 1, {}, Strategy::balanced(1), count) && steps == 2,
         "observers");

  const Strategy::Counts counts = Strategy::from_splits(Strategy::optimal(2, 1.0, 1.0).splits())->counts();
  expect(counts.multiplications == counts.evaluations && Strategy::isogeny_based(2).counts() == counts &&
             Strategy::multiplication_based(2).leaves() == 2,
         "Strategy");
}

void use_numbers_and_text() {
  using sidh::Factored;
  using sidh::Natural;
  static_assert(static_cast<int>(Error::malformed_text) == 16);
  Natural n{sidh::Scalar{6}};
  n *= n + 1;
  n -= *Natural::parse("0x2");
  n += n / 8 % 5;
  expect(n == Natural::from_words(n.words()) && (n << 1) > n && n.pow(2).bit_length() == 11 &&
             n.to_string() == "40" && std::unordered_set{n, n}.size() == 1,
         "Natural");
  const Factored order{{5, 1}, {2, 3}};
  const Factored::Power first = order.powers()[0];
  expect(order == *Factored::parse(order.to_string()) && order.value() == n && order.bits() > 5 &&
             first.prime < Factored::limit && first.exponent == 3,
         "Factored");

  const F x = *F::parse("i + 2");
  expect(2 * x - 1 == F{3, 2} && std::unordered_set{x, x}.size() == 1 && F::characteristic() > n, "parse");
  std::ostringstream text;
  text << n << order << Point{x} << sidh::starting_curve<Set>() << sidh::Basis<F>{x, x, x};
  expect(text.str().starts_with("402^3*5") && text.str().ends_with(']'), "printing");
}

void use_smooth_degrees() {
  const auto curve = sidh::starting_curve<Set>();
  const sidh::Factored order{{2, 2}, {3, 1}};
  const sidh::Basis<F> basis = *sidh::torsion_basis_vartime(curve, order);
  const Point kernel{basis.p};
  sidh::Basis<F> twos_basis = *sidh::entangled_basis_vartime(curve, twos);
  std::array points{Point{twos_basis.p}};
  expect(*sidh::isogeny_chain(curve, kernel, order, points) == *sidh::isogeny_chain(curve, kernel, order),
         "a chain of composite degree");
  expect(sidh::neighbours_vartime(curve, 3)->size() == 4, "neighbours");

  const auto changed = *sidh::change_basis(curve, twos_basis, sidh::BasisMatrix{1, 0, 2, 1});
  const sidh::BasisMatrix matrix = *sidh::basis_matrix_vartime<2>(curve, twos_basis, changed, twos);
  expect(matrix.a == matrix.d && matrix.b == 0 && matrix.c != 0, "matrices");
  expect(*sidh::weil_pairing_vartime<2>(curve, changed, twos) ==
                 *sidh::weil_pairing_vartime<2>(curve, twos_basis, twos) &&
             sidh::tate_pairing_vartime<2>(curve, changed, twos),
         "pairings from a basis");

  const Point three = sidh::ladder(curve, kernel, 4);
  const sidh::FullCurve<F> group{curve};
  std::array full{*group.lift(twos_basis.p)};
  expect(sidh::isogeny_chain<3>(group, three, 1, full)->contains(full[0]) &&
             sidh::isogeny_chain(curve, three, sidh::Factored{{3, 1}}, twos_basis),
         "images of points and bases");
}

void use_counts_and_models() {
  using Counted = sidh::Counting<F>;
  static_assert(sidh::InvertibleField<Counted> && sidh::FieldWithRoots<Counted> &&
                sidh::FiniteField<Counted> && sidh::QuadraticField<Counted>);
  const sidh::OperationCounts cost = Counted::cost_of([] { return Counted{F::i()}.square().value(); });
  expect(cost == Counted::counts - sidh::OperationCounts{} && cost.weighted(1) == 1 && cost.squarings == 1 &&
             cost.multiplications + cost.inversions + cost.additions + cost.roots + cost.square_tests == 0,
         "Counting");

  // A point is the number of steps that it has left.
  struct Model {
    std::size_t steps = 0;
    static std::size_t multiply(std::size_t p, std::size_t first, std::size_t last) {
      return p - (last - first);
    }
    void step(std::size_t kernel, std::size_t /*index*/, std::span<std::size_t> waiting) {
      steps += kernel;
      for (std::size_t& p : waiting) --p;
    }
  };
  static_assert(sidh::ChainModel<Model, std::size_t>);
  Model model;
  const auto strategy = *sidh::Strategy::from_sike_array(sidh::Strategy::balanced(5).sike_array());
  sidh::traverse(model, std::size_t{5}, strategy);
  expect(model.steps == 5, "traverse");
}

template <class Scheme>
void use_exchange() {
  static_assert(are_values<typename Scheme::AliceSecretKey, typename Scheme::AlicePublicKey,
                           typename Scheme::BobSecretKey, typename Scheme::BobPublicKey,
                           typename Scheme::SharedSecret>);
  const typename Scheme::AliceKeyPair alice = Scheme::generate_alice();
  const typename Scheme::BobKeyPair bob = Scheme::generate_bob(sidh::test::SeededRandom{});
  const auto again = Scheme::template generate<Party::bob>(sidh::test::SeededRandom{});
  expect(Scheme::validate(bob.public_key) && Scheme::public_key(again.secret_key) == bob.public_key, "keys");
  expect(*Scheme::agree(alice.secret_key, bob.public_key) == *Scheme::agree(bob.secret_key, alice.public_key),
         "agree");
}

void use_keys() {
  using Key = sidh::PublicKey<Set, Party::bob>;
  const sidh::KeyPair<sidh::SecretKey<Set, Party::bob>, Key> bob = Dh::generate_bob();
  const auto alice = Dh::generate_alice();
  expect(Key::from_basis(bob.public_key.basis()) == bob.public_key, "bases");
  expect(Key::from_padded_bytes(std::array<std::uint8_t, Key::padded_size>{}).has_value(), "padded keys");

  static_assert(are_values<sidh::Compressed<Key>>);
  const sidh::Compressed<Key> small = *sidh::compress(bob.public_key);
  const sidh::SharedSecret<Set> shared = *sidh::agree(alice.secret_key, small);
  expect(shared == *Dh::agree(alice.secret_key, *sidh::decompress(small)), "decompress");
  expect(small == *sidh::compressed_public_key(bob.secret_key), "compressed_public_key");
}

template <class Kem>
void use_kem() {
  static_assert(are_values<typename Kem::SecretKey, typename Kem::PublicKey, typename Kem::Ciphertext,
                           typename Kem::SharedSecret>);
  static_assert(std::same_as<typename Kem::Encapsulation,
                             sidh::Encapsulation<typename Kem::Ciphertext, sidh::KemSecret<Set>>>);
  const typename Kem::KeyPair keys = Kem::generate();
  const auto sent = Kem::encapsulate(Kem::public_key(keys.secret_key));
  expect(Kem::decapsulate(keys.secret_key, sent->ciphertext) == sent->shared_secret, "a KEM");
}

void use_other_schemes() {
  using Ecdh = sidh::BigMont;
  static_assert(are_values<Ecdh::SecretKey, Ecdh::PublicKey, Ecdh::SharedSecret>);
  const Ecdh::KeyPair classical = Ecdh::generate();
  expect(Ecdh::agree(classical.secret_key, Ecdh::public_key(classical.secret_key)).has_value(), "BigMont");

  using Pke = sidh::Pke<Set>;
  static_assert(are_values<Pke::SecretKey, Pke::PublicKey>);
  const Pke::KeyPair keys = Pke::generate();
  const std::vector<std::uint8_t> message{1, 2, 3};
  const auto sent = *Pke::encrypt(Pke::public_key(keys.secret_key), message);
  expect(sent == *Pke::Ciphertext::from_bytes(sent.bytes()) &&
             *Pke::decrypt(keys.secret_key, sent) == message &&
             sent.bytes().size() == Pke::Ciphertext::overhead + message.size(),
         "Pke");

  using Id = sidh::Identification<Set>;
  static_assert(are_values<Id::SecretKey, Id::PublicKey, Id::Commitment, Id::Challenge, Id::Response>);
  const Id::KeyPair identity = Id::generate();
  Id::Verifier verifier{Id::public_key(identity.secret_key), 1};
  Id::Prover prover = Id::commit(identity.secret_key);
  const auto commitment = prover.commitment();
  const auto challenge = Id::Challenge::from_bit(verifier.challenge(commitment)->bit());
  const auto response = *std::move(prover).respond(challenge);
  expect(Id::verify(identity.public_key, commitment, challenge, response) && verifier.check(response) &&
             verifier.finished() && verifier.accepted(),
         "Identification");
}

void use_surfaces() {
  static_assert(static_cast<int>(Error::not_isotropic) == 17 && static_cast<int>(Error::not_split) == 18 &&
                static_cast<int>(Error::splits_early) == 19);
  const auto curve = sidh::starting_curve<Set>();
  const sidh::FullCurve<F> group{curve};
  const auto basis = *sidh::entangled_basis_vartime(curve, 3);
  const auto p = *group.lift(basis.p);
  const auto q = group.partner(p, basis);
  expect(curve.doubled(p.kummer(), 3).is_identity().reveal(), "a run of doublings");

  // (P, Q) -> (P + Q, P - Q)
  const sidh::Product<F> domain{group, group};
  const sidh::ProductPoint<F> u1{p, p};
  const sidh::ProductPoint<F> u2{q, q};
  const std::array points{sidh::ProductPoint<F>{u1.first, u2.second}};
  const sidh::ProductImage<F> image = *sidh::product_chain_from_above(domain, u1, u2, 1, points);
  const sidh::ProductImage<F>::Points& parts = image.points[0];
  expect(image.curves[1].j_invariant() == domain.second.kummer().j_invariant() &&
             !parts[1].is_identity().reveal() && image.generators.size() == 2,
         "product_chain_from_above");
  expect(sidh::product_chain(domain, u1, u2, 3).error() == Error::not_isotropic &&
             !sidh::product_chain(domain, u1, u2, 2, points) &&
             !sidh::product_chain_from_above(domain, u1, u2, 2),
         "product_chain");
}

void use_assignments_and_counted_fields() {
  sidh::Natural n = 100;
  n /= 3;
  n %= 10;
  expect(n >> 1 == 1 && n.words().size() == 1, "Natural's assignments");
  const std::array powers{sidh::Factored::Power{3, 2}};
  expect(sidh::Factored{powers}.value() == 9 && sidh::Factored{}.powers().empty(), "Factored from a span");

  using Counted = sidh::Counting<F>;
  const Counted x{F{3, 4}};
  const Counted::Base norm = x.norm();
  expect(x * x.conjugate() == Counted{norm} && (x / x).is_square().reveal() && x.square().sqrt() &&
             std::unordered_set{x, x}.size() == 1,
         "a counted field");
  const auto logarithms = sidh::DiscreteLog<2, Counted>::for_base(Counted::i(), 2);
  expect(*logarithms->log_vartime(-Counted::one()) == sidh::Natural{2}, "logarithms over a field");
}

void use_batches() {
  using Many = sidh::Batch<Set>;
  const std::array alice{Dh::generate_alice().secret_key};
  const std::array bob{Dh::generate_bob().secret_key};
  expect(
      *Many::agree(alice, Many::public_keys(bob))[0] == *Many::agree(bob, Many::public_keys(alice, 2), 2)[0],
      "batched agreement");
  const std::array secrets{sidh::Kem<Set>::generate().secret_key};
  const std::array keys{sidh::Kem<Set>::public_key(secrets[0])};
  for (const auto& sent :
       std::array{Many::encapsulate(keys), Many::encapsulate(keys, sidh::SystemRandom{}, 2)}) {
    expect(Many::decapsulate(secrets, std::array{sent[0]->ciphertext})[0] == sent[0]->shared_secret,
           "batched KEM");
  }
  expect(Many::backend_name(1) == "scalar" && !Many::backend_name().empty(), "Batch::backend_name");
}

}  // namespace

int main() {
  use_core();
  use_fields();
  use_curves();
  use_groups_and_pairings();
  use_isogenies();
  use_numbers_and_text();
  use_smooth_degrees();
  use_counts_and_models();
  use_assignments_and_counted_fields();
  use_surfaces();
  use_exchange<Dh>();
  use_exchange<sidh::Hybrid>();
  use_keys();
  use_kem<sidh::Kem<Set>>();
  use_kem<sidh::CompressedKem<Set>>();
  use_other_schemes();
  use_batches();
}
