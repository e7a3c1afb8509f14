// An isogeny of smooth degree on the prime of B-SIDH (Costello 2020), and its effect on another point.
// The argument is a degree that divides p + 1 or p - 1, such as '7^16*311'. By default it takes the smooth
// part of each: the first lies on the curve, and the second on its twist.
#include <array>
#include <chrono>
#include <iostream>
#include <sidh/params/bsidh_253.hpp>
#include <sidh/sidh.hpp>
#include <string_view>
#include <vector>

namespace {

using F = sidh::Fp2<sidh::primes::Bsidh253>;

sidh::Result<void> take_isogeny(std::string_view text) {
  const auto degree = sidh::Factored::parse(text);
  if (!degree) return degree.error();
  const auto curve = sidh::Curve<F>::from_coefficient(F{6}).value();
  const auto basis = sidh::torsion_basis_vartime(curve, *degree);
  if (!basis) return basis.error();

  // P + [k]Q has the full order for every k. With it in the kernel, the image of Q spans that of the dual.
  const auto kernel = sidh::linear_combination(curve, *basis, 1, F::Base::random().to_words());
  std::array points{sidh::Point<F>{basis->q}};
  const auto begin = std::chrono::steady_clock::now();
  const auto image = sidh::isogeny_chain(curve, kernel, *degree, points);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - begin;
  if (!image) return image.error();
  std::cout << "The degree " << *degree << ", of " << degree->value().bit_length() << " bits, took "
            << time.count() << " ms and leads to\n  " << *image << '\n';

  const auto back = sidh::isogeny_chain(*image, points[0], *degree);
  if (!back) return back.error();
  if (back->j_invariant() != curve.j_invariant()) return sidh::Error::wrong_curve;
  std::cout << "Its dual leads back to j = " << back->j_invariant() << ".\n";
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string_view> degrees(argv + 1, argv + argc);
  if (degrees.empty()) {
    degrees = {"2^4*3*7^16*17^9*31^8*311*571*1321*5119*6011*14207*28477*76667",
               "11^18*19*23^13*47*79*83*89*151*3347*17449*33461*51193"};
  }
  for (const std::string_view degree : degrees) {
    if (const auto done = take_isogeny(degree); !done) {
      std::cerr << degree << ": " << sidh::describe(done.error())
                << " A degree is a product of prime powers that divides p + 1 or p - 1.\n";
      return 1;
    }
  }
}
