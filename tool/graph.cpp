// The supersingular isogeny graph of a small prime, as Graphviz DOT.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <map>
#include <sidh/isogeny/graph.hpp>
#include <string>
#include <vector>

#include "big.hpp"
#include "catalogue.hpp"
#include "codegen/expression.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "walk.hpp"

namespace sidh::tool {
namespace {

/// The graph has about p/12 vertices, which must fit in a picture.
constexpr unsigned largest_graph_prime = 10'000;

/// For each j-invariant, how many isogenies lead to each other one.
using Graph = std::map<std::string, std::map<std::string, unsigned>>;

Graph explore(unsigned degree) {
  Graph graph;
  *detail::explore_graph_vartime<RuntimeFp2>(
      degree, [&](const RuntimeFp2& j, const std::vector<RuntimeFp2>& neighbours) {
        for (const RuntimeFp2& neighbour : neighbours)
          ++graph[codegen::text_of(j)][codegen::text_of(neighbour)];
      });
  return graph;
}

/// "87*i + 190" as "87i+190", in quotes.
std::string node(std::string j) {
  std::erase_if(j, [](char c) { return c == ' ' || c == '*'; });
  return '"' + j + '"';
}

/// Takes away the lines that a walk's arrows will stand for.
void remove_walked(Graph& graph, const Trail& trail) {
  for (std::size_t step = 1; step < trail.size(); ++step) {
    unsigned& forth = graph.at(trail[step - 1]).at(trail[step]);
    unsigned& back = graph.at(trail[step]).at(trail[step - 1]);
    if (forth == 0 || back == 0) continue;
    --forth;
    if (&back != &forth) --back;
  }
}

/// An isogeny and its dual share a line. Only j = 0 and j = 1728, with their extra automorphisms,
/// have isogenies left over, which get arrows.
void print_edges(const Graph& graph) {
  for (const auto& [from, targets] : graph) {
    for (const auto& [to, count] : targets) {
      const unsigned paired = std::min(count, graph.at(to).at(from));
      for (unsigned k = from <= to ? 0 : paired; k < count; ++k) {
        std::cout << "  " << node(from) << " -- " << node(to) << (k < paired ? "" : " [dir=forward]")
                  << ";\n";
      }
    }
  }
}

void print_marks(const std::vector<PartyTrails>& parties) {
  const auto draw = [](const Trail& trail, const char* colour, const char* style) {
    std::cout << "  " << node(trail.front());
    for (std::size_t step = 1; step < trail.size(); ++step) std::cout << " -- " << node(trail[step]);
    std::cout << " [dir=forward, penwidth=2.5, color=\"" << colour << "\", style=" << style << "];\n";
  };
  std::map<std::string, std::string> captions{{parties.front().to_public_key.front(), "\\nstart"}};
  for (const PartyTrails& party : parties) {
    const char* colour = party.role == parties.front().role ? "#d55e00" : "#0072b2";
    captions[party.to_public_key.back()] += "\\n" + std::string{party.role->name} + "'s key";
    draw(party.to_public_key, colour, "solid");
    draw(party.to_shared_secret, colour, "dashed");
  }
  captions[parties.front().to_shared_secret.back()] += "\\nshared";
  for (const auto& [j, caption] : captions) {
    std::cout << "  " << node(j) << R"( [fillcolor="#ffe9a8", penwidth=2, label="\N)" << caption << "\"];\n";
  }
}

}  // namespace

void print_graph(const Options& options) {
  const Integer prime = codegen::parse_integer(options.prime);
  if (prime < 11 || prime > largest_graph_prime || !codegen::is_probable_prime(prime)) {
    refuse("--prime: ", options.prime, " is not a prime from 11 to ", largest_graph_prime, ".");
  }
  const auto p = static_cast<unsigned>(prime);
  if ((p * p - 1) % options.degree != 0) refuse("--degree: ", options.degree, " must divide p + 1 or p - 1.");

  std::vector<PartyTrails> parties;
  for (const Set* set : sets_named({})) {
    if (!options.no_walks && integer_of(set->modulus) == prime) parties = trace_exchange(*set, options);
  }
  if (parties.empty() && !(options.alice_secret + options.bob_secret).empty()) {
    refuse("--alice and --bob need the prime of a shipped set, which is 431.");
  }

  const FieldScope scope{prime};
  Graph graph = explore(options.degree);
  for (const PartyTrails& party : parties) {
    if (party.role->degree != options.degree) continue;
    remove_walked(graph, party.to_public_key);
    remove_walked(graph, party.to_shared_secret);
  }
  std::cout << "graph isogenies {\n  label=\"Supersingular j-invariants for p = " << p
            << " (i^2 = " << FieldScope::nonresidue() << "): " << graph.size() << ". Grey: " << options.degree
            << "-isogenies.";
  if (!parties.empty()) {
    std::cout << "\\nOrange: Alice's 2-isogenies. Blue: Bob's 3-isogenies."
                 "\\nSolid: to the public key. Dashed: to the shared secret.";
  }
  std::cout
      << "\";\n  layout=neato; start=7; overlap=false; splines=true; sep=\"+14\"; esep=\"+8\"; pad=0.2; "
         "fontname=Helvetica;\n"
         "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=12,"
         " width=0.4, height=0.3];\n  edge [color=\"#aaaaaa\"];\n";
  for (const auto& [j, targets] : graph) std::cout << "  " << node(j) << ";\n";
  print_edges(graph);
  if (!parties.empty()) print_marks(parties);
  std::cout << "}\n";
}

}  // namespace sidh::tool
