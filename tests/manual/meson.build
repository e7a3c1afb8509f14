guide_prime = custom_target(
  output: 'guide_prime.hpp',
  command: [sidh_generate, '--prime', '2^206*(2^36-1)-1', '--name', 'guide_prime', '--prime-only', '--force', '--out', '@OUTDIR@'],
)

# The C++ in the README and the manual as one program, and their signatures as another.
manual_programs = {}
foreach name, script : {'manual': 'extract.py', 'signatures': 'signatures.py'}
  source = custom_target(
    input: script,
    output: name + '.cpp',
    depfile: name + '.d',
    command: [python, '-B', '@INPUT@', meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
  )
  program = executable(name, source, guide_prime, cpp_args: ['-Wno-shadow', '-Wno-unused'], kwargs: example)
  test(name, program, suite: 'examples', timeout: 300)
  manual_programs += {name: program}
endforeach

test(
  'guide_in_gp',
  find_program('guide_in_gp'),
  args: [manual_programs['manual'], meson.project_source_root() / 'docs/guide.md'],
  suite: 'examples',
  timeout: 300,
)
