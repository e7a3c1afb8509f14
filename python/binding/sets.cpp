// The shipped sets, as the tool's tables of operations on bytes.
#include <nanobind/stl/optional.h>

#include <cstddef>
#include <optional>
#include <sidh/core/random.hpp>
#include <type_traits>
#include <utility>
#include <vector>

#include "interpreter.hpp"
#include "parts.hpp"
#include "tool/set.hpp"

namespace sidh::python {
namespace {

using tool::KemScheme;
using tool::Role;
using tool::Set;

Bytes held(Result<tool::Bytes> result) { return {value_of(std::move(result))}; }
void held(const Result<void>& result) { value_of(result); }

std::pair<Bytes, Bytes> held(Result<tool::SecretAndPublic> result) {
  auto [secret, published] = value_of(std::move(result));
  return {{std::move(published)}, {std::move(secret)}};
}

/// A method that calls one entry of a table, while other threads run.
template <class Table, class Return, class... Views>
auto method(Return (*Table::*entry)(Views...)) {
  return [entry](const Table& table, const std::conditional_t<true, Bytes, Views>&... arguments) {
    const Unlocked unlocked;
    return held((table.*entry)(arguments.content...));
  };
}

template <class Table>
std::pair<Bytes, Bytes> generate(const Table& table) {
  const Unlocked unlocked;
  return held(table.generate(SystemRandom{}));
}

/// The real and the imaginary part of each of the three abscissas.
std::vector<Natural> basis_of(const Role& role) {
  std::vector<Natural> parts;
  for (std::size_t length = role.basis.size() / 6; parts.size() < 6;)
    parts.push_back(Natural::from_words(role.basis.subspan(parts.size() * length, length)));
  return parts;
}

}  // namespace

void bind_sets(nb::module_& module) {
  nb::class_<tool::Compression>(module, "Compression")
      .def_ro("size", &tool::Compression::size)
      .def("compress", method(&tool::Compression::compress))
      .def("decompress", method(&tool::Compression::decompress));

  nb::class_<Role>(module, "Role")
      .def_ro("name", &Role::name)
      .def_ro("degree", &Role::degree)
      .def_ro("exponent", &Role::exponent)
      .def_ro("secret_size", &Role::secret_size)
      .def_ro("compression", &Role::compression)
      .def_prop_ro("basis", basis_of)
      .def("generate", generate<Role>)
      .def("public_key", method(&Role::public_key))
      .def("agree", method(&Role::agree))
      .def("validate", method(&Role::validate));

  nb::class_<KemScheme>(module, "Kem")
      .def_ro("secret_size", &KemScheme::secret_size)
      .def_ro("public_size", &KemScheme::public_size)
      .def_ro("ciphertext_size", &KemScheme::ciphertext_size)
      .def("generate", generate<KemScheme>)
      .def("encapsulate", method(&KemScheme::encapsulate))
      .def("check_secret", method(&KemScheme::check_secret))
      .def("decapsulate", method(&KemScheme::decapsulate));

  nb::class_<Set>(module, "Set")
      .def_ro("name", &Set::name)
      .def_ro("expression", &Set::expression)
      .def_ro("key_size", &Set::key_size)
      .def_ro("alice", &Set::alice)
      .def_ro("bob", &Set::bob)
      .def_ro("kem", &Set::kem);

  module.def("sets", tool::shipped_sets);
}

}  // namespace sidh::python
