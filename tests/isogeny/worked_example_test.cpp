// The key exchange that De Feo, Jao and Plût 2014 print in section 7.1, from their own numbers.
//
// The text says that each Q is psi(P), for the distortion map psi. But the printed keys were made with other
// points Q, which differ from those by a multiple of P. No pairing shows that, since e(P, P) = 1.
#include <array>
#include <string_view>

#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/curves.hpp"

namespace sidh::test::worked_example_test {
namespace {

using F = DjpField;

/// In the paper's order, with the imaginary part first.
F element(std::string_view imaginary, std::string_view real) {
  return F::parse(imaginary).value() * F::i() + F::parse(real).value();
}

/// A curve with the basis of the party that walks on from it.
struct Key {
  FullCurve<F> curve;
  std::array<FullPoint<F>, 2> basis;

  [[nodiscard]] F j() const { return curve.kummer().j_invariant(); }
};

struct Secret {
  Factored degree;
  Natural m;
  Natural n;

  /// The quotient by [m]P + [n]Q, with the images of `carried`.
  [[nodiscard]] Key walk(const Key& from, std::array<FullPoint<F>, 2> carried) const {
    const auto& [curve, basis] = from;
    const auto kernel = curve.add(curve.multiply(basis[0], m), curve.multiply(basis[1], n));
    return {isogeny_chain(curve, kernel, degree, carried).value(), carried};
  }

  [[nodiscard]] F agree(const Key& peer) const { return walk(peer, peer.basis).j(); }
};

/// From y^2 = x^3 + ax + b and two points on it.
Key printed_key(const F& a, const F& b, const FullPoint<F>& p, const FullPoint<F>& q) {
  const auto model = MontgomeryModel<F>::of_vartime({F{}, F{}, F{}, a, b}).value();
  return {model.curve(), {model.to_montgomery(p), model.to_montgomery(q)}};
}

/// Whether an isomorphism takes the one basis to the other. P - Q ties the two signs together.
bool is_same_key(const Key& a, const Key& b) {
  const auto map = isomorphism_vartime(a.curve.kummer(), b.curve.kummer());
  const auto difference = [](const Key& key) {
    return key.curve.subtract(key.basis[0], key.basis[1]).kummer();
  };
  return map && (*map)(a.basis[0].kummer()) == b.basis[0].kummer() &&
         (*map)(a.basis[1].kummer()) == b.basis[1].kummer() && (*map)(difference(a)) == difference(b);
}

FullPoint<F> psi(const FullPoint<F>& p) { return {-p.x, F::i() * p.y, p.z}; }

struct Printed {
  FullCurve<F> start{Curve<F>::from_coefficient(F{}).value()};
  FullPoint<F> pa{
      element("2374093068336250774107936421407893885897", "2524646701852396349308425328218203569693"),
      element("1944869260414574206229153243510104781725", "1309099413211767078055232768460483417201")};
  FullPoint<F> pb{
      element("1556716033657530876728525059284431761206", "1747407329595165241335131647929866065215"),
      element("3456956202852028835529419995475915388483", "1975912874247458572654720717155755005566")};
  Secret alice{Factored{{2, 63}}, Natural::parse("2575042839726612324").value(),
               Natural::parse("8801426132580632841").value()};
  Secret bob{Factored{{3, 41}}, Natural::parse("4558164392438856871").value(),
             Natural::parse("20473135767366569910").value()};
  Key alice_key = printed_key(
      element("428128245356224894562061821180718114127", "2147708009907711790134986624604674525769"),
      element("3230359267202197460304331835170424053093", "1577264336482370197045362359104894884862"),
      {element("1216243037955078292900974859441066026976", "1666291136804738684832637187674330905572"),
       element("3132921609453998361853372941893500107923", "28231649385735494856198000346168552366")},
      {element("2039728694420930519155732965018291910660", "2422092614322988112492931615528155727388"),
       element("1688115812694355145549889238510457034272", "1379185984608240638912948890349738467536")});
  Key bob_key = printed_key(
      element("2574722398094022968578313861884608943122", "464507557149559062184174132571647427722"),
      element("2863478907513088792144998311229772886197", "1767078036714109405796777065089868386753"),
      {element("2519086003347973214770499154162540098181", "1459702974009609198723981125457548440872"),
       element("2072057067933292599326928766255155081380", "891622100638258849401618552145232311395")},
      {element("53793994522803393243921432982798543666", "3698741609788138685588489568343190504844"),
       element("2853868073971808398649663652161215323750", "1869730480053624141372373282795858691139")});
  F j = element("1437145494362655119168482808702111413744", "833498096778386452951722285310592056351");
};

}  // namespace

TEST_CASE("De Feo-Jao-Plut, section 7.1: the printed keys and secrets give the printed j", "[isogeny]") {
  const Printed paper;
  CHECK(paper.alice.agree(paper.bob_key) == paper.j);
  CHECK(paper.bob.agree(paper.alice_key) == paper.j);
}

TEST_CASE("De Feo-Jao-Plut, section 7.1: the printed keys do not come from Q = psi(P)", "[isogeny]") {
  const Printed paper;
  const auto keys_from = [&](const FullPoint<F>& qa, const FullPoint<F>& qb) {
    return std::array{paper.alice.walk({paper.start, {paper.pa, qa}}, {paper.pb, qb}),
                      paper.bob.walk({paper.start, {paper.pb, qb}}, {paper.pa, qa})};
  };

  SECTION("the text's points give a sound exchange, but another one") {
    const auto [alice_key, bob_key] = keys_from(psi(paper.pa), psi(paper.pb));
    CHECK(alice_key.j() != paper.alice_key.j());
    CHECK(bob_key.j() != paper.bob_key.j());
    CHECK(paper.alice.agree(bob_key) == paper.bob.agree(alice_key));
    CHECK(paper.alice.agree(bob_key) != paper.j);
    CHECK(paper.alice.agree(bob_key) ==
          element("0x037C96DF3BAF5E7020A6C8E341AA042610", "0x01868F8FACB760BB14DB2CC1F81501AF02"));
  }

  SECTION("QA = psi(PA) + [2^62]PA and QB = psi(PB) + PB give the printed curves and points") {
    const auto [alice_key, bob_key] =
        keys_from(paper.start.add(psi(paper.pa), paper.start.multiply(paper.pa, Natural{1} << 62)),
                  paper.start.add(psi(paper.pb), paper.pb));
    CHECK(is_same_key(alice_key, paper.alice_key));
    CHECK(is_same_key(bob_key, paper.bob_key));
  }
}

}  // namespace sidh::test::worked_example_test
