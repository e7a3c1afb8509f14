// How C++ lives with the interpreter: its lock, its signals and its exceptions.
#pragma once

#include <unistd.h>

#include <sidh/core/result.hpp>
#include <utility>

#include "casters.hpp"

namespace sidh::python {

/// Becomes the exception of sidh/_errors.py for that error.
struct Refused {
  Error error;
};

/// A signal handler has raised, as Ctrl-C's does, and its exception is waiting.
struct Interrupted {};

template <class T>
T value_of(Result<T> result) {
  if (!result) throw Refused{result.error()};
  return *std::move(result);
}

/// Lets other threads run for as long as it lives.
class Unlocked {
 public:
  Unlocked() : outer_{std::exchange(thread, PyEval_SaveThread())} {}
  ~Unlocked() { lock(std::exchange(thread, outer_)); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

  /// Runs the handlers of the signals that have arrived.
  static void poll() {
    lock(thread);
    const bool has_raised = PyErr_CheckSignals() != 0;
    PyEval_SaveThread();
    if (has_raised) throw Interrupted{};
  }

 private:
  /// Once the interpreter is ending, Python before 3.14 ends a daemon thread here, by unwinding its stack.
  /// Through C++ that would abort the process, so the thread waits instead, as later versions have it do.
  [[gnu::noinline]] static void lock(PyThreadState* state) {
    struct Guard {  // NOLINT(*-special-member-functions): a local scope guard
      ~Guard() {
        while (is_unwinding) pause();  // NOLINT(bugprone-infinite-loop)
      }
      bool is_unwinding = true;
    } guard;
    PyEval_RestoreThread(state);
    guard.is_unwinding = false;
  }

  static inline thread_local PyThreadState* thread = nullptr;
  PyThreadState* outer_;
};

}  // namespace sidh::python
