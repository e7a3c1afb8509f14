// `sidh-bench --papers`: this library's counts and times beside the papers' own figures, in Markdown.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <initializer_list>
#include <iomanip>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "../rows.hpp"

namespace sidh::bench {

// Each times some of the rows.
void print_de_feo_jao_plut(std::ostream& out, const Rows& rows);
void print_costello_longa_naehrig(std::ostream& out, const Rows& rows);
void print_faz_hernandez(std::ostream& out, const Rows& rows);
void print_zanon(std::ostream& out, const Rows& rows);

/// A part of print_faz_hernandez().
void print_faz_hernandez_ladders(std::ostream& out);

/// For one operation of each job. They take turns, and each keeps its fastest round, since other load only
/// ever adds time.
inline std::vector<double> milliseconds_of(const std::vector<Job>& jobs) {
  std::vector<double> best(jobs.size());
  for (int round = 0; round < 15; ++round) {
    for (std::size_t k = 0; k < jobs.size(); ++k) {
      const double each = milliseconds_each(jobs[k]);
      best[k] = round == 0 ? each : std::min(best[k], each);
    }
  }
  return best;
}

/// The first row of that name, which is on the fastest backend.
inline Job job_of(const Rows& rows, const std::string& set, const std::string& operation) {
  const auto row = std::ranges::find_if(
      rows, [&](const Row& each) { return each.set == set && each.operation == operation; });
  if (row == rows.end()) throw std::logic_error{"There is no row " + operation + " for " + set + "."};
  return row->prepare();
}

/// Those rows of one set, timed in turns.
inline std::vector<double> milliseconds_of(const Rows& rows, const std::string& set,
                                           std::initializer_list<const char*> operations) {
  std::vector<Job> jobs;
  for (const char* operation : operations) jobs.push_back(job_of(rows, set, operation));
  return milliseconds_of(jobs);
}

/// The phases of an exchange, in the order in which the papers list them.
inline constexpr std::array phases{"Alice's key", "Bob's key", "Alice agrees", "Bob agrees"};

/// Fractions get four significant digits, and no exponent.
template <class Cell>
void print_cell(std::ostream& out, const Cell& cell) {
  int digits = 4;
  if constexpr (std::floating_point<Cell>)
    digits = std::max(digits, static_cast<int>(std::log10(1 + cell)) + 1);
  out << ' ' << std::setprecision(digits) << cell << " |";
}

/// One line of a table.
template <class... Cells>
void print_line(std::ostream& out, const Cells&... cells) {
  out << '|';
  (print_cell(out, cells), ...);
  out << '\n';
}

template <class... Titles>
void print_head(std::ostream& out, const char* caption, const Titles&... titles) {
  out << '\n' << caption << "\n\n";
  print_line(out, titles...);
  print_line(out, (static_cast<void>(titles), "---")...);
}

}  // namespace sidh::bench
