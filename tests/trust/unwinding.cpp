// A profiler or a debugger may stop a program at any instruction, and must then find the callers. So this
// steps through each backend's kernels with the trap flag of x86-64, and unwinds at every step.
// With the argument "control", it steps through a function that describes its frame wrongly.
#include <ucontext.h>
#include <unwind.h>

#include <atomic>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <sidh/field/fp2.hpp>
#include <sidh/params/csidh_512.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/params/p964.hpp>
#include <sidh/params/sqisign_324.hpp>
#include <string>
#include <string_view>
#include <type_traits>

#include "support/backends.hpp"
#include "support/expect.hpp"
#include "support/primes.hpp"

// It pushes a zero and does not say so, which an unwinder then takes for the end of the stack.
extern "C" void hides_its_caller();
__asm__(R"(
  .pushsection .text
hides_its_caller:
  .cfi_startproc
  push $0
  pop %rax
  ret
  .cfi_endproc
  .popsection
)");

namespace sidh::test {
namespace {

/// Where step_through() returns to, while it steps.
std::atomic<std::uintptr_t> caller;
std::atomic<std::size_t> steps;
std::atomic<std::size_t> lost_steps;

bool finds_caller() {
  const auto visit = [](_Unwind_Context* frame, void* found) {
    if (_Unwind_GetIP(frame) != caller) return _URC_NO_REASON;
    *static_cast<bool*>(found) = true;
    return _URC_END_OF_STACK;
  };
  bool found = false;
  _Unwind_Backtrace(visit, &found);
  return found;
}

/// With the trap flag set, the next instruction ends in this handler again.
void on_trap(int /*signal*/, siginfo_t* /*info*/, void* context) {
  constexpr greg_t trap_flag = 0x100;
  greg_t& flags = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_EFL];
  if (caller == 0) {
    flags &= ~trap_flag;
    return;
  }
  flags |= trap_flag;
  ++steps;
  if (!finds_caller()) ++lost_steps;
}

[[gnu::noinline]] void step_through(void (*work)()) {
  work();  // lets the dynamic linker do its part first
  steps = 0;
  lost_steps = 0;
  caller = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  __asm__ volatile("int3" : : : "memory");
  work();
  caller = 0;
}

void check(std::string_view name, std::size_t limbs, void (*work)()) {
  step_through(work);
  std::printf("%s, %zu limbs: %zu steps, %zu lost\n", std::string{name}.c_str(), limbs, steps.load(),
              lost_steps.load());
  expect(lost_steps == 0, "the caller is found at every instruction");
  expect(steps > limbs * limbs, "the trap flag stops every instruction");
}

/// The kernels take the same path on any values.
template <class F>
void each_kernel() {
  static F a;
  static F b;
  a = (detail::lazy(a) + b) * (detail::lazy(a) - b);
  b = (a + b).square() - b;
}

template <class Prime>
void check_prime() {
  for_each_backend<Prime>([]<class Backend>(Backend) {
    // Its frames are the compiler's own.
    if constexpr (!std::is_same_v<Backend, detail::PortableBackend>) {
      check(Backend::name, Prime::modulus.size(), [] {
        each_kernel<Fp<PrimeOn<Prime, Backend>>>();
        each_kernel<Fp2<PrimeOn<Prime, Backend>>>();
      });
    }
  });
}

template <class... Primes>
void check_primes() {
  (check_prime<Primes>(), ...);
}

}  // namespace
}  // namespace sidh::test

int main(int argc, char** argv) {
  using namespace sidh::primes;
  using namespace sidh::test;
  struct sigaction action{};
  action.sa_sigaction = on_trap;
  action.sa_flags = SA_SIGINFO;
  expect(sigaction(SIGTRAP, &action, nullptr) == 0, "the handler is installed");

  if (argc == 2 && argv[1] == std::string_view{"control"}) check("control", 1, hides_its_caller);
  report_skipped_backends();
  check_primes<P217, Sqisign324, P434, Csidh512, P751, P964, PseudoMersenne<384, 317>,
               PseudoMersenne<1024, 105>>();
  expect(steps > 0 || sidh::backend_name() == "portable", "some assembly has run");
}
