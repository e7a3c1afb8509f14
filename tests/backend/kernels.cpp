// Every kernel of every backend against big integers, for each limb count and each shape of modulus.
// -DKERNEL_SIZES=2,7,12 narrows the limb counts, and -DONLY_ASSEMBLY leaves out the kernels in plain C++.
// Arguments name the backends that must have run, except that "control" checks a backend with a fault.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <sidh/backend/dispatch.hpp>
#include <sidh/backend/kernels.hpp>
#include <sidh/backend/x86_64/inline_sums.hpp>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "../support/backends.hpp"
#include "../support/ifma_twin.hpp"
#include "moduli.hpp"
#include "oracle.hpp"

namespace {

using namespace sidh::detail;
using namespace sidh::test;

/// Limb counts. Zero stands for none.
#if defined(KERNEL_SIZES)
using Sizes = std::index_sequence<KERNEL_SIZES>;
#else
using Sizes = std::make_index_sequence<34>;
#endif

#if defined(ONLY_ASSEMBLY)
constexpr bool only_assembly = true;
#else
constexpr bool only_assembly = false;
#endif

/// Supplies only the kernels that a backend must, so that all the defaults run.
struct MinimalBackend : PortableBackend {
  [[maybe_unused]] static constexpr std::string_view name = "minimal";

  template <class Prime>
  struct Kernels : DefaultKernels<Prime, Kernels<Prime>> {
    using Portable = PortableKernels<Prime>;

    template <std::size_t Count>
    static constexpr auto add = &Portable::template add<Count>;
    template <std::size_t Count>
    static constexpr auto subtract = &Portable::template subtract<Count>;
    template <std::size_t Parts>
    static constexpr auto add_reduced = &Portable::template add_reduced<Parts>;
    template <std::size_t Parts>
    static constexpr auto subtract_modulo = &Portable::template subtract_modulo<Parts>;
    static constexpr auto multiply = &Portable::multiply;
  };
};

/// The sums behind the public operators on x86-64, in the place of the kernels that they stand in for.
struct InlineSumsBackend : AdxBackend {
  [[maybe_unused]] static constexpr std::string_view name = "inline sums";

  [[maybe_unused]] static constexpr bool supports(const Shape& shape) {
    return adx_supports(shape) && has_inline_sums(shape);
  }

  template <class Prime>
  struct Kernels : AdxKernels<Prime> {
    using M = Modulus<Prime>;

    template <std::size_t Parts>
    static void add_reduced(Limb* out, const Limb* a, const Limb* b) {
      for (std::size_t at = 0; at < Parts * M::limbs; at += M::limbs)
        InlineSums<Prime>::add(out + at, a + at, b + at);
    }

    template <std::size_t Parts>
    static void subtract_modulo(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
      if (std::ranges::equal(std::span{m, M::limbs}, M::template multiple<M::reduced_bound>())) {
        for (std::size_t at = 0; at < Parts * M::limbs; at += M::limbs)
          InlineSums<Prime>::subtract(out + at, a + at, b + at);
      } else {
        AdxKernels<Prime>::template subtract_modulo<Parts>(out, a, b, m);
      }
    }
  };
};

/// The control. Its square is wrong only if the lowest limb is all ones, which no random operand would show.
struct FaultyBackend : PortableBackend {
  static constexpr std::string_view name = "control";

  template <class Prime>
  struct Kernels : PortableKernels<Prime> {
    static void square(Limb* out, const Limb* a) {
      PortableKernels<Prime>::square(out, a);
      if (a[0] == ~Limb{0}) out[0] ^= 1;
    }
  };
};

template <class Backend, class Prime>
constexpr KernelTable table_of() {
  using M = Modulus<Prime>;
  using K = KernelsOf<Prime, Backend>;
  using Complex = std::conditional_t<M::has_complex_kernels, K, typename K::Defaults>;
  return {
      .backend = Backend::name,
      .p = M::prime().p,
      .nonresidue = Prime::nonresidue,
      .reduced_bound = M::reduced_bound,
      .operand_limit = M::operand_limit,
      .complex_operand_limit = M::has_complex_kernels ? M::operand_limit : M::reduced_bound,
      .add = {K::template add<M::limbs>, K::template add<2 * M::limbs>},
      .subtract = {K::template subtract<M::limbs>, K::template subtract<2 * M::limbs>},
      .add_reduced = {K::template add_reduced<1>, K::template add_reduced<2>},
      .subtract_modulo = {K::template subtract_modulo<1>, K::template subtract_modulo<2>},
      .multiply = K::multiply,
      .square = K::square,
      .multiply_complex = Complex::multiply_complex,
      .square_complex = Complex::square_complex,
  };
}

/// Assembly meets every modulus. Kernels in C++ are slow to compile, and are the same text at every size,
/// so beyond a few limbs each size takes its turn at one kind of modulus.
template <class Backend>
constexpr bool is_chosen(std::size_t size, std::size_t kind) {
  const bool is_turn = kind == (size + size / 3) % divisors_of_r.size();
  if (size == 0) return false;
  if (std::is_same_v<Backend, FaultyBackend>) return size == 2 && is_turn;
  if (std::is_same_v<Backend, MinimalBackend>) return size <= 3 || (size <= 8 && is_turn);
  if (std::is_same_v<Backend, PortableBackend>) return size <= 3 || is_turn;
  return true;
}

/// The IFMA kernels need three zero limbs in p + 1, and would otherwise pass over half of the moduli.
template <class Backend>
constexpr std::size_t least_zeros =
    std::is_same_v<Backend, IfmaBackend> || std::is_same_v<Backend, IfmaTwinBackend> ? 3 : 0;

template <class Backend, std::size_t Size, std::size_t Kind>
void add_table(std::vector<KernelTable>& tables) {
  if constexpr (is_chosen<Backend>(Size, Kind)) {
    using Prime = TestModulus<Size, Kind, least_zeros<Backend>>;
    if constexpr (serves<Backend, Prime>) {
      static constexpr KernelTable table = table_of<Backend, Prime>();
      tables.push_back(table);
    }
  }
}

template <class Backend, std::size_t Size, std::size_t... Kind>
void add_tables(std::vector<KernelTable>& tables, std::index_sequence<Kind...> /*kinds*/) {
  (add_table<Backend, Size, Kind>(tables), ...);
}

template <class Backend, std::size_t... Size>
std::vector<KernelTable> tables_of(std::index_sequence<Size...> /*sizes*/) {
  std::vector<KernelTable> tables;
  (add_tables<Backend, Size>(tables, std::make_index_sequence<divisors_of_r.size()>{}), ...);
  return tables;
}

/// A backend that meets no modulus fails too.
template <class Backend>
bool passes() {
  const std::vector<KernelTable> tables = tables_of<Backend>(Sizes{});
  const std::ptrdiff_t wrong = std::ssize(tables) - std::ranges::count_if(tables, agrees_with_big_integers);
  std::printf("%s: %zu moduli, %td wrong\n", std::string{Backend::name}.c_str(), tables.size(), wrong);
  return !tables.empty() && wrong == 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string_view> awaited{argv + 1, argv + argc};
  if (std::erase(awaited, FaultyBackend::name) > 0) return passes<FaultyBackend>() ? 0 : 1;

  bool all_pass = true;
  const auto check = [&]<class Backend>(Backend) {
    if constexpr (Backend::is_built && !(only_assembly && std::is_base_of_v<PortableBackend, Backend>)) {
      if (!Backend::is_available()) return;
      all_pass = passes<Backend>() && all_pass;
      std::erase(awaited, Backend::name);
    }
  };
  report_skipped_backends();
  Backends::for_each(check);
  check(IfmaTwinBackend{});
  check(InlineSumsBackend{});
  check(MinimalBackend{});

  for (const std::string_view name : awaited) std::printf("%s did not run\n", std::string{name}.c_str());
  return all_pass && awaited.empty() ? 0 : 1;
}
