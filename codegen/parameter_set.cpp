#include "parameter_set.hpp"

#include <algorithm>
#include <sidh/isogeny/chain.hpp>

#include "basis.hpp"
#include "compressed_sike.hpp"
#include "expression.hpp"
#include "refusal.hpp"

namespace sidh::codegen {
namespace {

/// Far more than a uniformly random curve needs, which is a small multiple of the bits of p.
constexpr std::size_t longest_walk = 100'000;

void check_options(const Shape& shape, const SetRequest& request) {
  if (request.walk > longest_walk) refuse("A walk may have at most ", longest_walk, " steps.");
  for (const auto& costs : {request.alice.costs, request.bob.costs}) {
    const auto is_sane = [](double cost) { return cost >= 1e-9 && cost <= 1e9; };
    if (costs && !std::ranges::all_of(*costs, is_sane))
      refuse("The costs of a strategy must lie in [1e-9, 1e9].");
  }
  if (request.generators == Generators::standard) return;
  if (request.coefficient || request.walk != 0 || request.alice.basis || request.bob.basis ||
      request.short_secrets) {
    refuse(
        "--generators cln and compressed fix the curve, the bases and the secrets. Leave out the options for "
        "those.");
  }
  if (!shape.in_p_plus_one || shape.alice.degree != 2 || shape.bob.degree != 3 || shape.alice.exponent < 3 ||
      shape.bob.exponent < 2) {
    refuse("--generators cln and compressed need the degrees 2 and 3, with 72 dividing p + 1.");
  }
}

BigCurve starting_curve(const SetRequest& request, const Progress& progress) {
  const auto curve = [&]() -> Result<BigCurve> {
    if (request.generators == Generators::cln) return BigCurve::from_coefficient(RuntimeFp2{});
    if (request.coefficient) return BigCurve::from_coefficient(parse_element(*request.coefficient));
    return default_curve();
  }();
  if (!curve) refuse("The coefficient gives a singular curve.");
  progress("checking the curve");
  if (!is_supersingular(*curve)) refuse("The curve with that coefficient is not supersingular.");
  return random_walk(*curve, request.walk, request.seed, progress);
}

struct Convention {
  BigBasis basis;
  Secrets secrets;
};

/// The basis and the secrets of the party that walks on `torsion`.
Convention convention(const Group& group, const Shape& shape, const Torsion& torsion,
                      const SetRequest& request, const Progress& progress) {
  const bool is_alice = torsion == shape.alice;
  if (request.generators == Generators::cln) {
    return {distortion_basis(group, torsion), Secrets::multiples_of_degree(torsion)};
  }
  if (request.generators == Generators::compressed) {
    const CompressedChoices& choices = compressed_choices(FieldScope::prime());
    if (!is_alice) return {compressed_bob_basis(shape), Secrets::compressed(torsion, choices.bob_draw_bits)};
    return {compressed_alice_basis(group, shape, choices),
            Secrets::compressed(torsion, torsion.exponent - 1)};
  }
  const Secrets secrets =
      request.short_secrets ? Secrets::whole_bits(torsion) : Secrets::below(torsion.order());
  if (const auto& given = (is_alice ? request.alice : request.bob).basis) {
    return {{parse_element((*given)[0]), parse_element((*given)[1]), parse_element((*given)[2])}, secrets};
  }
  return {standard_basis(group, torsion, progress), secrets};
}

Party derive_party(const Group& group, const Shape& shape, const Torsion& torsion, const SetRequest& request,
                   const Progress& progress) {
  const auto [basis, secrets] = convention(group, shape, torsion, request, progress);
  const std::size_t independence = independence_exponent(group, torsion, basis);
  // If P and Q share their point of order 2, P + [k]Q has the full order only for an even k.
  if (independence > 1 && secrets.step == 1) {
    refuse("In the basis of order 2^", torsion.exponent, ", P and Q are not independent.");
  }

  const detail::StepCosts usual = detail::step_costs(torsion.degree);
  const auto [multiplication, evaluation] =
      (torsion == shape.alice ? request.alice : request.bob)
          .costs.value_or(std::array{usual.multiplication, usual.evaluation});
  const Strategy strategy =
      Strategy::optimal(detail::step_count(torsion.degree, torsion.exponent), multiplication, evaluation);
  return {
      torsion,      basis,
      independence, secrets,
      strategy,     request.no_tables ? Tables{} : make_tables(group, torsion, basis, strategy, progress)};
}

}  // namespace

RuntimeFp2 parse_element(const std::string& text) {
  const Complex value = parse_complex(text);
  return {real_of(value.real), real_of(value.imaginary)};
}

ParameterSet derive_set(const Shape& shape, const SetRequest& request, const Progress& progress) {
  check_options(shape, request);
  const Group group{starting_curve(request, progress), shape};
  return {shape.in_p_plus_one, group.a(), derive_party(group, shape, shape.alice, request, progress),
          derive_party(group, shape, shape.bob, request, progress)};
}

}  // namespace sidh::codegen
