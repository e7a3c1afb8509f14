// Many isogenies from one curve at once, in vector lanes and on threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <thread>
#include <type_traits>
#include <vector>

#include "../isogeny/many_chains.hpp"
#include "threads.hpp"

namespace sidh {
namespace detail {

/// A group holds fewer than 200 elements on the stack, and one in lanes is at most 16 times as large as F.
template <Field F>
inline constexpr std::size_t stack_for_chains = 32768 + sizeof(F) * 16 * 200;

}  // namespace detail

inline namespace SIDH_DETAIL_BUILD {

/// What isogeny_chain(curve, kernel, degree) gives for each kernel, in order, sooner. A bad kernel has its
/// own error, and spoils no other. It takes every core unless `threads` says how many; 0 throws
/// std::invalid_argument.
template <FieldWithRoots F>
std::vector<Result<Curve<F>>> isogeny_chains(
    const Curve<F>& curve, std::type_identity_t<std::span<const Point<F>>> kernels, const Factored& degree,
    unsigned threads = std::max<unsigned>(std::thread::hardware_concurrency(), 1)) {
  detail::require_threads(threads);
  std::vector<Result<Curve<F>>> codomains(kernels.size(), Error::wrong_order);
  if (kernels.empty()) return codomains;

  const detail::ManyChains<F> chains{curve, degree};
  const auto writer_from = [&](std::size_t first) {
    return [&, first](std::size_t index, const typename detail::ManyChains<F>::End& end) {
      codomains[first + index] =
          end ? detail::delivered_chain<F, F>(end->curve, end->twist, detail::is_even(degree), {}, {})
              : end.error();
    };
  };

  // Idle cores gain more than full lanes do.
  const std::size_t size =
      std::min<std::size_t>(chains.group_size(), detail::divide_rounding_up(kernels.size(), threads));
  const std::size_t groups = detail::divide_rounding_up(kernels.size(), size);
  const bool has_run =
      detail::run_tasks(groups, threads, detail::stack_for_chains<F>, [&](std::size_t group) {
        const auto rest = kernels.subspan(group * size);
        chains.run(rest.first(std::min<std::size_t>(size, rest.size())), writer_from(group * size));
      });
  if (!has_run) chains.run_singly(kernels, 0, writer_from(0));
  return codomains;
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh
