project('consumer', 'cpp', default_options: ['cpp_std=c++20'])

sidh_dep = dependency('sidh', version: '>= 1.0')

sources = ['exchange.cpp']
if get_option('generate')
  sources += custom_target(
    output: 'p182.hpp',
    command: [find_program('sidh-generate'), '--prime', '2^91*3^57-1', '--name', 'p182', '--force', '--out', '@OUTDIR@'],
  )
endif
executable('exchange', sources, dependencies: sidh_dep)
