// The commands. Each prints its result, or throws an exception whose message names the cause.
#pragma once

#include "options.hpp"

namespace sidh::tool {

void list_sets(const Options& options);
void list_variants(const Options& options);
void generate_keys(const Options& options);
void agree_on_secret(const Options& options);
void encapsulate_secret(const Options& options);
void decapsulate_secret(const Options& options);
void compress_key(const Options& options);
void decompress_key(const Options& options);
void validate_key(const Options& options);
void inspect_key(const Options& options);
void check_known_answers(const Options& options);
void print_walks(const Options& options);
void print_graph(const Options& options);

}  // namespace sidh::tool
