// A batch gives its results however little stack its caller has, and however little the system gives to
// new threads.
#include <pthread.h>
#include <sys/resource.h>

#include <vector>

#include <sidh/params/p434.hpp>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"
#include "support/units.hpp"

namespace sidh::test {
namespace {

using Set = params::P434;
using Dh = Exchange<Set>;

void set_default_stack(std::size_t bytes) {
  pthread_attr_t attributes{};
  expect(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, bytes) == 0 &&
             pthread_setattr_default_np(&attributes) == 0 && pthread_attr_destroy(&attributes) == 0,
         "the default stack can be set");
}

template <class Many>
void check_keys(std::size_t count, unsigned threads) {
  SeededRandom random;
  const auto secrets =
      several(count, [&] { return detail::SecretSampler<Set, Party::alice>::from_source(random); });
  const auto keys = Many::public_keys(secrets, threads);
  for (std::size_t k = 0; k < count; ++k)
    expect(keys[k] == Dh::public_key(secrets[k]), "the key is the loop's");
}

void check_chains() {
  using F = Fp2<Set::Prime>;
  const auto curve = *Curve<F>::from_coefficient(F{6});
  const Factored degree{{2, 9}, {3, 5}};
  static const Point<F> kernel{torsion_basis_vartime(curve, degree)->p};
  static const Curve<F> expected = *isogeny_chain(curve, kernel, degree);
  for (const auto& codomain : isogeny_chains(curve, std::vector(16, kernel), degree, 2))
    expect(*codomain == expected, "the codomain is the loop's");
}

/// Calls `work` on a thread with that much stack.
void on_stack_of(std::size_t bytes, void (*work)()) {
  pthread_attr_t attributes{};
  pthread_t thread{};
  const auto call = [](void* function) -> void* {
    (*static_cast<void (**)()>(function))();
    return nullptr;
  };
  expect(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, bytes) == 0 &&
             pthread_create(&thread, &attributes, call, static_cast<void*>(&work)) == 0 &&
             pthread_join(thread, nullptr) == 0 && pthread_attr_destroy(&attributes) == 0,
         "a thread with a small stack can run");
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;

  // musl's, and the least that there is.
  for (const std::size_t stack : {std::size_t{128} << 10, static_cast<std::size_t>(PTHREAD_STACK_MIN)}) {
    set_default_stack(stack);
    const auto on_unit = []<class Unit>(Unit) { check_keys<BatchOn<Set, Unit>>(64, 2); };
    on_unit(detail::ScalarUnit{});
    for_each_hardware_unit(on_unit);
    check_chains();
  }

  const auto small_batch = [] {
    check_keys<Batch<Set>>(9, 1);
    check_chains();
  };
  for (const std::size_t kilobytes : {64U, 128U, 256U}) on_stack_of(kilobytes << 10, small_batch);

  // Room for about thirty threads, and then for none.
  constexpr rlim_t address_space = 256 << 20;
  const rlimit limit{address_space, address_space};
  expect(setrlimit(RLIMIT_AS, &limit) == 0, "the address space can be limited");
  set_default_stack(std::size_t{8} << 20);
  check_keys<Batch<Set>>(512, 500);
  set_default_stack(address_space);
  check_keys<Batch<Set>>(32, 500);
  on_stack_of(std::size_t{64} << 10, small_batch);
}
