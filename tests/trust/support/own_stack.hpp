// Runs an operation on a stack of its own, and shows what it left there.
#pragma once

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "expect.hpp"

namespace sidh::test {

/// The words that `work` touched, from the deepest to the top. For one caller the stack is at one address, so
/// that two runs differ only where their data did. It is a piece of the thread's own,
/// since a batch would leave any other stack for a new thread.
[[gnu::noinline]] inline std::vector<std::uint64_t> dead_stack_of(const std::function<void()>& work) {
  constexpr std::uint64_t paint = 0xA5A5A5A5A5A5A5A5;
  std::array<std::uint64_t, std::size_t{1} << 19> stack;  // NOLINT(*-member-init): painted below
  static const std::function<void()>* pending = nullptr;
  static ucontext_t caller;
  static ucontext_t callee;
  // Captured once, since the callee pushes whatever its registers start with.
  static const bool captured = getcontext(&callee) == 0;

  std::ranges::fill(stack, paint);
  pending = &work;
  callee.uc_stack = {.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size() * sizeof paint};
  callee.uc_link = &caller;
  makecontext(&callee, +[] { (*pending)(); }, 0);
  expect(captured && swapcontext(&caller, &callee) == 0, "the stack can be switched");
  pending = nullptr;
  return {std::ranges::find_if(stack, [](std::uint64_t word) { return word != paint; }), stack.end()};
}

}  // namespace sidh::test
