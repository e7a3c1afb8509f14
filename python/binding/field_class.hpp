// The class that stands for one field. Each of its methods is a function that is called under its prime.
#pragma once

#include <sidh/runtime/primality.hpp>
#include <type_traits>

#include "shapes.hpp"
#include "wire.hpp"

namespace sidh::python {

template <class F>
struct Field {
  detail::RuntimePrime prime;
};

template <class F>
class FieldClass {
 public:
  FieldClass(nb::module_& module, const char* name) : class_{module, name} {
    class_.def("__init__", [](Field<F>* place, const Natural& p) {
      const Unlocked unlocked;
      new (place) Field<F>{value_of(detail::prime_vartime(p, shapes()))};
    });
    class_.def_prop_ro("nonresidue", [](const Field<F>& field) { return field.prime.nonresidue(); });
    class_.def_prop_ro("backend", [](const Field<F>& field) { return field.prime.arithmetic().backend; });
  }

  /// One that exists already.
  explicit FieldClass(nb::handle type) : class_{nb::borrow<nb::class_<Field<F>>>(type)} {}

  /// For a few microseconds of work, which is less than it may take to get the interpreter's lock back.
  template <class Return, class... Arguments>
  void quick(const char* name, Return (*function)(Arguments...)) {
    class_.def(name, [function](const Field<F>& field, const Held<Arguments>&... held) {
      const detail::PrimeScope scope{field.prime};
      return Wire<Return>::out(function(Wire<std::remove_cvref_t<Arguments>>::in(held)...));
    });
  }

  /// Other threads run meanwhile, and signals are heeded.
  template <class Return, class... Arguments>
  void slow(const char* name, Return (*function)(Arguments...)) {
    class_.def(name, [function](const Field<F>& field, const Held<Arguments>&... held) {
      const Unlocked unlocked;
      const detail::PrimeScope scope{field.prime, Unlocked::poll};
      return Wire<Return>::out(function(Wire<std::remove_cvref_t<Arguments>>::in(held)...));
    });
  }

  template <class T>
  void handle(const char* name) {
    static_cast<void>(nb::class_<Handle<T>>{class_, name});
  }

 private:
  template <class T>
  using Held = typename Wire<std::remove_cvref_t<T>>::Held;

  nb::class_<Field<F>> class_;
};

}  // namespace sidh::python
