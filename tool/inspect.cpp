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

/// Which variants of SIKE the data may belong to, in words; nothing for a key that only SIDH has.
std::string variants_of(const Key& key, const Set& set, const Stored& stored, const Options& options) {
  const bool is_secret = key.form == Form::in_secret_key || key.form == Form::from_secret_key;
  // Nothing tells the owner of a bad key, so it is taken for the KEM's.
  const bool is_senders = key.form == Form::in_ciphertext ||
                          (key.form == Form::plain && key.owner->name == "Alice" && key.is_usable());
  Content content = is_senders ? Content::ciphertext : Content::public_key;
  if (is_secret) content = Content::secret_key;

  std::vector<Reading> readings =
      readings_of(stored, key.form == Form::plain ? Content::public_key : content, options);
  std::erase_if(readings, [&](const Reading& reading) {
    return reading.variant->set.of_sike != set.of_sike || reading.bytes.size() != key.file_size ||
           (key.is_usable() && reading.maker(content).name != key.owner->name);
  });
  if (readings.empty()) return {};
  if (is_secret) {
    const auto chosen = choose_by_secret(readings);
    if (chosen.is_whole) readings = {chosen.reading};
  } else {
    readings = narrowed_by_points(readings, content);
  }
  // On a set that SIKE never had, the library's own KEM is no variant of it.
  if (!set.of_sike && readings.front().variant->is_final()) return {};
  if (!is_secret && key.is_usable() && readings.front().has_other_generators(content))
    return "none: its points come from other generators";

  std::string names;
  for (const Reading& reading : readings)
    names.append(names.empty() ? "" : " or ").append(reading.variant->format.title);
  if (is_secret && readings.front().variant->stores_bare_secret()) names += ", or a secret of SIDH";
  return stored.set_in_der.empty() ? names : names + ", in Bouncy Castle's DER";
}

/// Whether it is a secret key whose secret does not give the public key beside it.
bool has_wrong_secret(const Key& key, const Stored& stored, const Options& options) {
  return key.form == Form::in_secret_key && key.is_usable() &&
         !choose_by_secret(readings_of(stored, Content::secret_key, options)).is_whole;
}

void print_summary(const Key& key, const Set& set, std::string_view verdict, std::string_view prefix) {
  std::cout << prefix << "content  " << key.file_size << " bytes: " << form_name(key.form) << '\n';
  std::cout << prefix << "set      " << set.name << '\n';
  if (key.is_usable()) {
    const Role& carried = key.set->peer_of(*key.owner);
    std::cout << prefix << "owner    " << key.owner->name << ", with points of order " << carried.degree
              << '^' << carried.exponent << '\n';
  }
  std::cout << prefix << "verdict  " << verdict << '\n';
}

void print_curve(const Key& key, const Dialect* dialect) {
  const FieldScope scope{integer_of(key.set->modulus)};
  const auto basis = basis_of(ByteView{key.plain});
  const auto curve = Curve<RuntimeFp2>::from_basis(basis);
  if (!curve) return;

  const auto assign = [&](std::string_view name, const RuntimeFp2& value) {
    std::cout << name << " = " << value << (dialect ? dialect->end : "\n");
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
  if (key.form == Form::from_secret_key && key.file_size == key.owner->secret_size)
    stored.require_one_reading(key.file_size);
  const Set& set = set_of_generators(key, options);
  const bool is_damaged = has_wrong_secret(key, stored, options);
  std::string_view verdict = key.verdict ? "valid" : describe(key.verdict.error());
  if (is_damaged) verdict = "The secret does not give the public key beside it.";

  const Dialect* dialect = nullptr;
  if (options.format == "gp") dialect = &gp;
  if (options.format == "sage") dialect = &sage;
  const std::string_view prefix = dialect != nullptr ? dialect->comment : "";
  print_summary(key, set, verdict, prefix);
  if (const std::string variants = variants_of(key, set, stored, options); !variants.empty()) {
    std::cout << prefix << "variant  " << variants << '\n';
  }
  const bool decodes = !key.plain.empty() && (key.verdict || key.verdict.error() != Error::not_canonical);
  if (decodes) print_curve(key, dialect);
  if (is_damaged || !key.is_usable()) refuse(stored.source, ": ", verdict);
}

}  // namespace sidh::tool
