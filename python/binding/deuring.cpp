// The Deuring correspondence and SQIsign, as methods of Fp2. Their curves have B = 1, so that a point has the
// same coordinates on the equation as on the Montgomery model.
#include <cstdint>
#include <memory>
#include <sidh/deuring/deuring.hpp>
#include <sidh/sqisign/signer.hpp>
#include <utility>
#include <vector>

#include "field_class.hpp"
#include "parts.hpp"
#include "quaternions.hpp"

namespace sidh::python {
namespace {

using F = detail::RuntimeFp2;
using Signer = detail::sqisign::Signer<F>;

template <class T>
using Shared = const std::shared_ptr<const T>&;

void bind_correspondence(FieldClass<F>& field) {
  using D = Shared<Deuring<F>>;
  using P = const FullPoint<F>&;
  field.handle<Deuring<F>>("Deuring");
  field.handle<IdealIsogeny<F>>("IdealMap");
  field.slow(
      "deuring", +[] {
        return std::make_shared<const Deuring<F>>(value_of(Deuring<F>::create({}, shaped_leg_function())));
      });
  field.slow(
      "endomorphism", +[](D e0, const Quaternion& alpha, P p) { return e0->endomorphism_vartime(alpha, p); });
  field.slow(
      "kernel_to_ideal",
      +[](D e0, P p, const Factored& order) { return e0->kernel_to_ideal_vartime(p, order); });
  field.slow(
      "ideal_to_kernel", +[](D e0, const Lattice& ideal) { return e0->ideal_to_kernel_vartime(ideal); });
  field.slow(
      "ideal_to_isogeny", +[](D e0, const Lattice& ideal) {
        const auto map =
            std::make_shared<const IdealIsogeny<F>>(value_of(e0->ideal_to_isogeny_vartime(ideal)));
        return std::pair{map, MontgomeryModel<F>{map->codomain()}};
      });
  field.slow("ideal_image", +[](Shared<IdealIsogeny<F>> map, P p) { return map->image_vartime(p); });
}

const detail::sqisign::Level& current_level() {
  const Natural points = F::characteristic() + 1;
  return detail::sqisign::levels.at(detail::sqisign::level_index(points));
}

void bind_sqisign(FieldClass<F>& field) {
  field.handle<Signer>("Signer");
  field.slow(
      "signer", +[] { return std::make_shared<const Signer>(current_level(), shaped_leg_function()); });
  field.slow(
      "generate", +[](Shared<Signer> signer) {
        SystemRandom source;
        auto random = detail::RandomStream::from(source);
        Bytes key{std::vector<std::uint8_t>(current_level().secret_size())};
        signer->generate_vartime(key.content, random);
        return key;
      });
  field.slow(
      "sign", +[](Shared<Signer> signer, const Bytes& key, const Bytes& message) {
        SystemRandom source;
        auto random = detail::RandomStream::from(source, key.content, message.content);
        Bytes signature{std::vector<std::uint8_t>(current_level().signature_size())};
        if (const auto done = signer->sign_vartime(signature.content, key.content, message.content, random);
            !done)
          throw Refused{done.error()};
        return signature;
      });
  field.slow(
      "verify", +[](const Bytes& key, const Bytes& message, const Bytes& signature) {
        return detail::sqisign::verify_vartime<F>(current_level(), key.content, message.content,
                                                  signature.content, shaped_leg_function());
      });
}

}  // namespace

void bind_deuring(nb::module_& module) {
  FieldClass<F> field{module.attr("Fp2")};
  bind_correspondence(field);
  bind_sqisign(field);

  nb::list levels;
  for (const auto& level : detail::sqisign::levels)
    levels.append(nb::make_tuple(level.prime(), level.public_size(), level.secret_size()));
  module.attr("sqisign_levels") = levels;
  module.attr("deuring_limits") =
      nb::make_tuple(detail::Translator<F>::cofactor_limit, detail::Translator<F>::least_exponent);
}

}  // namespace sidh::python
