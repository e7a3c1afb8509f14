// A timing test in the manner of dudect: one fixed secret against random ones, in random order, and
// Welch's t on the two sets of times. It sees what Valgrind cannot run, AVX-512, and instructions whose
// time depends on their operands. The arguments are a case and the seconds to spend on it.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <sidh/params/p182.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/params/p751.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"
#include "support/units.hpp"

namespace sidh::test {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Chance alone stays far below this, even as the largest of several t.
constexpr double threshold = 10;

struct Sample {
  bool fixed;
  double seconds;
};

/// Welch's t over the samples that are no slower than `cutoff`.
double welch_t(const std::vector<Sample>& samples, double cutoff) {
  struct Moments {  // by Welford's method
    double count = 0;
    double mean = 0;
    double squares = 0;
    [[nodiscard]] double variance_of_mean() const { return squares / (count - 1) / count; }
  };
  std::array<Moments, 2> classes;
  for (const auto [fixed, seconds] : samples) {
    if (seconds > cutoff) continue;
    auto& [count, mean, squares] = classes[fixed ? 1 : 0];
    const double step = seconds - mean;
    mean += step / ++count;
    squares += step * (seconds - mean);
  }
  const auto& [random, fixed] = classes;
  if (random.count < 2 || fixed.count < 2) return HUGE_VAL;  // the classes do not even overlap
  return (fixed.mean - random.mean) / std::sqrt(fixed.variance_of_mean() + random.variance_of_mean());
}

/// Interrupts give the times a long tail, so the test is repeated with more and more of it cut off.
double largest_t(std::vector<Sample> samples) {
  std::ranges::sort(samples, {}, &Sample::seconds);
  double largest = 0;
  for (const std::size_t percent : {100U, 99U, 90U, 75U, 50U}) {
    const double cutoff = samples[(samples.size() - 1) * percent / 100].seconds;
    largest = std::max(largest, std::abs(welch_t(samples, cutoff)));
  }
  return largest;
}

/// make(source) gives an input. The fixed class draws zeros, and is prepared by the same code.
template <class Make, class Operate>
void measure(Seconds budget, Make make, Operate operate) {
  SeededRandom random;
  std::vector<Sample> samples;
  for (const auto end = Clock::now() + budget; Clock::now() < end;) {
    std::vector<bool> fixed;
    const auto inputs = several(256, [&] {
      fixed.push_back(random.word() % 2 == 1);
      return make([&, mask = fixed.back() ? 0U : 0xFFU](std::span<std::uint8_t> out) {
        for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(random.word() & mask);
      });
    });
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      const auto start = Clock::now();
      const auto result = operate(inputs[k]);
      __asm__ volatile("" : : "r"(&result) : "memory");
      const Seconds elapsed = Clock::now() - start;
      samples.push_back({fixed[k], elapsed.count()});
    }
  }
  const double t = largest_t(samples);
  std::printf("%zu samples, largest |t| = %.1f\n", samples.size(), t);
  expect(t < threshold, "the time does not depend on the secret");
}

/// A small prime gives many samples, of the same kernels and formulas.
template <class Unit, class Set = params::P182>
void measure_agreement(Seconds budget) {
  const std::vector peers(Unit::lanes, Exchange<Set>::generate_alice(SeededRandom{}).public_key);
  const auto secrets = [](auto source) {
    return several(Unit::lanes, [&] { return detail::SecretSampler<Set, Party::bob>::from_source(source); });
  };
  measure(budget, secrets, [&](const auto& own) { return BatchOn<Set, Unit>::agree(own, peers); });
}

}  // namespace
}  // namespace sidh::test

int main(int argc, char** argv) {
  using namespace sidh;
  using namespace sidh::test;
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  expect(argc == 3, "the arguments are a case and a number of seconds");
  const std::string_view name = arguments[1];
  const Seconds budget{std::stod(arguments[2])};

  using F = Fp2<primes::P751>;
  const auto element = [](auto source) { return F::random(source); };
  if (name == "control") measure(budget, element, [](const F& x) { return x.is_square_vartime(); });
  if (name == "inversion") measure(budget, element, [](const F& x) { return x.inverse(); });
  if (name == "multiplication") {  // by IFMA, if the processor has it
    measure(budget, element, [](F x) {
      for (int k = 0; k < 32; ++k) x = (x * x.square() + x) * x.real();
      return x;
    });
  }
  if (name == "pairs")
    measure_agreement<detail::ScalarUnit, params::P434>(budget);  // on IFMA, if there is one
  const auto on_unit = [&]<class Unit>(Unit) {
    if (name == Unit::name) measure_agreement<Unit>(budget);
  };
  on_unit(detail::ScalarUnit{});
  for_each_hardware_unit(on_unit);
}
