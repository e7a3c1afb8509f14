# Every example checks its own result.
foreach name, program : example_programs + {'own_prime': own_prime, 'meet_in_the_middle': meet_in_the_middle}
  test(name, program, suite: 'examples', timeout: 300)
endforeach

test(
  'csidh_vectors',
  find_program('csidh_vectors'),
  args: [example_programs['csidh'], files('../vectors/csidh.rsp')],
  suite: 'examples',
)
test(
  'why_broken_keys',
  find_program('why_broken_keys'),
  args: [example_programs['why_broken'], files('../vectors/broken_keys.rsp')],
  suite: 'examples',
  timeout: 300,
)
