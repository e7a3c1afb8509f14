// Chains between products with secret curves, kernels and points, under Valgrind, with what each may
// disclose.
#include "support/taint.hpp"
// The library comes second.
#include <sidh/params/p434.hpp>
#include <sidh/surface.hpp>
#include <string>
#include <string_view>

#include "support/outcome.hpp"
#include "support/portable_unit.hpp"
#include "support/surfaces.hpp"

namespace sidh::test {
namespace {

using F = Fp2<primes::P434>;
using Input = SurfaceInput<F>;

// Whether the points are on the curves, the order is right, the first step leads to a Jacobian, the leg is
// sound, and it splits. Each root adds whether it exists, which it always does here.
constexpr std::size_t verdicts = 5;
constexpr std::size_t roots_of_two_steps = 6;
constexpr std::size_t roots_of_one_step = 9;

// A leg that is not sound tells of each step whether it ends on a product. A passage through one takes more
// legs, and tells for each point whether its reference has an order above 2, which it always has.
constexpr std::size_t verdicts_of_a_passage = 48;

template <class T>
void hide(const T& value) {
  make_secret({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
}

template <class Chain>
void check(const char* name, Chain chain, const Input& in, std::size_t more, std::string_view expected) {
  hide(in.domain);
  hide(in.first);
  hide(in.second);
  for (const ProductPoint<F>& point : in.points) hide(point);
  const auto image = disclosing({.verdicts = verdicts + more}, name,
                                [&] { return chain(in.domain, in.first, in.second, in.e, in.points); });
  expect(verdict(image) == expected, "the verdict is right");
  if (!image) return;
  expect(is_secret(image->curves[0].four_c().to_bytes()) && is_secret(image->points[0][1].x.to_bytes()),
         "the result is secret");
}

/// The first e steps of that chain.
Input shortened(Input in, std::size_t e) {
  const Natural k = Natural{1} << (in.e - e);
  for (ProductPoint<F>* t : {&in.first, &in.second})
    *t = {in.domain.first.multiply(t->first, k), in.domain.second.multiply(t->second, k)};
  in.e = e;
  return in;
}

/// Valgrind has AVX2 and no AVX-512, whose eight lanes run on their twin.
auto in_twin_lanes(const Product<F>& domain, const ProductPoint<F>& u1, const ProductPoint<F>& u2,
                   std::size_t e, std::span<const ProductPoint<F>> points) {
  using Layout = detail::VectorLayout<primes::P434, PortableUnit<true, 8>>;
  return detail::product_image<F>({domain, {u1, u2}, e, 2, points}, leg_in_layout<F, Layout>);
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;
  const auto records = read_vectors("surfaces");
  for (const std::size_t count : {22U, 27U, 28U, 29U, 30U}) {  // one on p434 for each verdict
    const Record& record = records.at(count);
    const std::string& expected = record.text("verdict");
    const std::string_view name = expected == "either" ? std::string_view{"ok"} : expected;
    const std::size_t steps = record.number("e");
    std::size_t search = expected == "not_isotropic" ? steps : 0;
    if (count == 27) search = steps * verdicts_of_a_passage;  // each of its steps ends on a product
    check("from the kernel", product_chain<F>, {record, false}, search + roots_of_two_steps, name);
    check("from above", product_chain_from_above<F>, {record, true}, search, name);
    if (expected != "ok") continue;
    check("one step", product_chain<F>, shortened({record, false}, 1), roots_of_one_step, "not_split");
    check("two steps", product_chain<F>, shortened({record, false}, 2), roots_of_two_steps, "not_split");
    check("in eight lanes", in_twin_lanes, shortened({record, true}, 12), 0, "not_split");
  }
}
