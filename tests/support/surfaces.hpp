// The inputs in a record of surfaces.rsp.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <sidh/surface/leg.hpp>

#include "vectors.hpp"

namespace sidh::test {

/// The first or the second of a field's two words. The second may be absent, and is then empty.
inline std::string word(const std::string& text, std::size_t index) {
  const std::size_t blank = text.find(' ');
  if (index == 0) return text.substr(0, blank);
  return blank == std::string::npos ? "" : text.substr(blank + 1);
}

template <class F, class Layout>
Result<detail::Leg<F>> leg_in_layout(const detail::ChainInput<F>& in) {
  return detail::LegWalk<F>::run(in, detail::Walker<F>::template on<Layout>());
}

template <class F>
struct SurfaceInput {
  SurfaceInput(const Record& record, bool from_above)
      : domain{curve(record.bytes("a1")), curve(record.bytes("a2"))},
        first{point(record.text(from_above ? "above1" : "kernel1"))},
        second{point(record.text(from_above ? "above2" : "kernel2"))},
        e{record.number("e")} {
    while (record.has(next_point())) points.push_back(point(record.text(next_point())));
  }

  Product<F> domain;
  ProductPoint<F> first;
  ProductPoint<F> second;
  std::size_t e;
  std::vector<ProductPoint<F>> points;

 private:
  [[nodiscard]] std::string next_point() const { return "point" + std::to_string(points.size() + 1); }

  static FullCurve<F> curve(ByteView a) {
    return FullCurve<F>{*Curve<F>::from_coefficient(*F::from_bytes(a))};
  }

  static ProductPoint<F> point(const std::string& text) {
    const auto part = [&](std::size_t index) {
      if (word(text, index) == "identity") return FullPoint<F>::identity();
      const Bytes xy = from_hex(word(text, index));
      return FullPoint<F>{*F::from_bytes(ByteView{xy}.first(F::size)),
                          *F::from_bytes(ByteView{xy}.last(F::size))};
    };
    return {part(0), part(1)};
  }
};

}  // namespace sidh::test
