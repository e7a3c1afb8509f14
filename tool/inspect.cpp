// Describing a key to a person, to PARI/GP or to SageMath.
#include <iostream>
#include <optional>
#include <string_view>
#include <vector>

#include "big.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "identify.hpp"
#include "variants/choice.hpp"

namespace sidh::tool {
namespace {

/// Every shipped prime is 3 mod 4, so i^2 = -1.
struct Dialect {
  std::string_view comment;
  std::string_view field;
  std::string_view end;
  std::string_view curve;
  std::string_view points;  // P has either sign, and x(P - Q) decides that of Q
};

constexpr Dialect gp{
    .comment = "\\\\ ",
    .field = "i = ffgen(Mod(1, p) * ('x^2 + 1), 'i);\n",
    .end = ";\n",
    .curve = "E = ellinit([0, A, 0, 1, 0]);\n",
    .points =
        "P = [xP, ellordinate(E, xP)[1]];\n"
        "Q = [xQ, ellordinate(E, xQ)[1]];\n"
        "if (ellsub(E, P, Q)[1] != xD, Q = ellneg(E, Q));\n",
};

constexpr Dialect sage{
    .comment = "# ",
    .field = "F.<i> = GF((p, 2), modulus=[1, 0, 1], proof=False)\n",
    .end = "\n",
    .curve = "E = EllipticCurve(F, [0, A, 0, 1, 0])\n",
    .points =
        "P = E.lift_x(xP)\n"
        "Q = E.lift_x(xQ)\n"
        "Q = Q if (P - Q)[0] == xD else -Q\n",
};

std::string_view form_name(Form form) {
  switch (form) {
    case Form::plain: return "a public key";
    case Form::padded: return "a padded public key";
    case Form::compressed: return "a compressed public key";
    case Form::in_secret_key: return "a KEM secret key, which holds a public key";
    case Form::from_secret_key: return "a KEM secret key, which gives a public key";
    case Form::in_ciphertext: return "a KEM ciphertext, which holds a public key";
  }
  return {};
}

/// Nothing for a key of SIDH that no variant of SIKE has.
std::optional<Chosen> variant_of(const Key& key, const Stored& stored, const Options& options) {
  const bool is_secret = key.form == Form::in_secret_key || key.form == Form::from_secret_key;
  const bool is_senders =
      key.form == Form::in_ciphertext || (key.form == Form::plain && key.owner->name == "Alice");
  Content content = is_senders ? Content::ciphertext : Content::public_key;
  if (is_secret) content = Content::secret_key;

  std::vector<Reading> readings =
      readings_of(stored, key.form == Form::plain ? Content::public_key : content, options);
  std::erase_if(readings, [&](const Reading& reading) {
    const bool fits_set = key.set->of_sike || reading.variant->set.name == key.set->name;
    return !fits_set || reading.bytes.size() != key.file_size ||
           reading.maker(content).name != key.owner->name;
  });
  if (readings.empty()) return std::nullopt;
  if (!is_secret) return choose_by_points(readings, content);
  Chosen chosen = choose_by_secret(readings);
  if (key.file_size == key.owner->secret_size) chosen.assumption = "a secret of SIDH looks the same";
  return chosen;
}

void print_variant(const Chosen& chosen, const Stored& stored, std::string_view prefix) {
  const Variant& variant = *chosen.reading.variant;
  if (!variant.set.of_sike) return;
  std::cout << prefix << "variant  " << variant.format.title;
  if (!stored.set_in_der.empty()) std::cout << ", in Bouncy Castle's DER";
  if (!chosen.assumption.empty()) std::cout << ", assumed: " << chosen.assumption;
  std::cout << '\n';
}

void print_summary(const Key& key, const Set& set, std::string_view prefix) {
  std::cout << prefix << "content  " << key.file_size << " bytes: " << form_name(key.form) << '\n';
  std::cout << prefix << "set      " << set.name << '\n';
  if (key.is_usable()) {
    const Role& carried = key.set->peer_of(*key.owner);
    std::cout << prefix << "owner    " << key.owner->name << ", with points of order " << carried.degree
              << '^' << carried.exponent << '\n';
  }
  std::cout << prefix << "verdict  " << (key.verdict ? "valid" : describe(key.verdict.error())) << '\n';
}

void print_curve(const Key& key, const Dialect* dialect) {
  const ModulusScope scope{integer_of(key.set->modulus)};
  const auto basis = basis_of(ByteView{key.plain});
  const auto curve = Curve<BigFp2>::from_basis(basis);
  if (!curve) return;

  const auto assign = [&](std::string_view name, const BigFp2& value) {
    std::cout << name << " = " << (value.is_real() ? "0*i + " : "") << value
              << (dialect ? dialect->end : "\n");
  };
  if (dialect != nullptr) {
    std::cout << "p = " << key.set->expression << dialect->end << dialect->field;
  } else {
    std::cout << "\nOn y^2 = x^3 + Ax^2 + x, with D = P - Q and i^2 = -1:\np = " << key.set->expression
              << '\n';
  }
  assign("A", curve->coefficient());
  assign("j", curve->j_invariant());
  assign("xP", basis.p);
  assign("xQ", basis.q);
  assign("xD", basis.difference);
  // The abscissas of a bad key may belong to the twist.
  if (dialect != nullptr) std::cout << dialect->curve << (key.is_usable() ? dialect->points : "");
}

}  // namespace

void inspect_key(const Options& options) {
  const Stored stored = read_stored(options.input, Content::anything, options);
  const Key key = identify_key(stored, Content::anything, options.party, options);
  if (key.form == Form::from_secret_key) stored.require_one_reading(key.file_size);
  const auto chosen = key.is_usable() ? variant_of(key, stored, options) : std::nullopt;
  const Dialect* dialect = nullptr;
  if (options.format == "gp") dialect = &gp;
  if (options.format == "sage") dialect = &sage;
  const std::string_view prefix = dialect != nullptr ? dialect->comment : "";
  // A key of p751_cln can pass for one of p751 until its generators are known.
  const bool has_other_set = chosen && !chosen->reading.variant->set.of_sike;
  print_summary(key, has_other_set ? chosen->reading.variant->set : *key.set, prefix);
  if (chosen) print_variant(*chosen, stored, prefix);
  const bool decodes = !key.plain.empty() && (key.verdict || key.verdict.error() != Error::not_canonical);
  if (decodes) print_curve(key, dialect);
  if (!key.is_usable()) value_of(key.verdict, stored.source);
}

}  // namespace sidh::tool
