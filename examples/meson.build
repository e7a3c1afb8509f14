demo = executable('sidh-demo', 'demo.cpp', dependencies: sidh_dep)
test('demo', demo, suite: 'examples')

# The other examples run for a moment and would take far longer to optimise.
example = {'dependencies': sidh_dep, 'override_options': ['optimization=0'], 'build_by_default': false}

foreach name : [
  'compression',
  'encryption',
  'exchange',
  'hybrid',
  'identification',
  'kem',
  'own_kernel',
  'pairings',
  'validation',
]
  test(name, executable(name, name + '.cpp', kwargs: example), suite: 'examples', timeout: 300)
endforeach

# Unoptimised vector code would lose to the scalar backend, and so never be chosen.
batch = executable('batch', 'batch.cpp', kwargs: example + {'override_options': ['optimization=1']})
test('batch', batch, suite: 'examples')

# These run for long enough to repay it.
optimised = example + {'override_options': []}
csidh_vectors = find_program('../tests/examples/csidh_vectors')
csidh = executable('csidh', 'csidh.cpp', kwargs: optimised)
test('csidh', csidh, suite: 'examples')
test('csidh_vectors', csidh_vectors, args: [csidh, files('../tests/vectors/csidh.rsp')], suite: 'examples')
test('smooth_degree', executable('smooth_degree', 'smooth_degree.cpp', kwargs: optimised), suite: 'examples')
why_broken = executable('why_broken', 'why_broken.cpp', kwargs: optimised)
test('why_broken', why_broken, suite: 'examples')
test(
  'why_broken_keys',
  find_program('../tests/examples/why_broken_keys'),
  args: [why_broken, files('../tests/vectors/broken_keys.rsp')],
  suite: 'examples',
  timeout: 300,
)

# In a project of your own, sidh_generate is find_program('sidh-generate').
my_set = custom_target(
  output: 'my_set.hpp',
  command: [sidh_generate, '--prime', '3^20*5^14*476-1', '--name', 'my_set', '--out', '@OUTDIR@'],
)
test('own_prime', executable('own_prime', 'own_prime.cpp', my_set, kwargs: example), suite: 'examples')

toy = custom_target(
  output: 'toy.hpp',
  command: [sidh_generate, '--prime', '2^24*3^18*23-1', '--walk', '100', '--name', 'toy', '--out', '@OUTDIR@'],
)
meet_in_the_middle = executable('meet_in_the_middle', 'meet_in_the_middle.cpp', toy, kwargs: example)
test('meet_in_the_middle', meet_in_the_middle, suite: 'examples', timeout: 300)

sike434 = shared_library('sike434', 'nist/api.cpp', gnu_symbol_visibility: 'hidden', kwargs: example)
nist_client = executable('nist_client', 'nist/client.cpp', link_with: sike434, kwargs: example)
test('nist_interface', nist_client, suite: 'examples')

python = find_program('python3', required: false, disabler: true)

# The C++ in the README and the manual, as one program.
manual = custom_target(
  input: '../tests/manual/extract.py',
  output: 'manual.cpp',
  depfile: 'manual.d',
  command: [python, '@INPUT@', meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
)
excerpt_flags = ['-Wno-shadow', '-Wno-unused']
manual_code = executable('manual', manual, my_set, cpp_args: excerpt_flags, kwargs: example)
test('manual', manual_code, suite: 'examples', timeout: 300)
