# The generators of round 1, on y^2 = x^3 + x, as x(P), x(Q) and x(P - Q). They are those of PQCrypto-SIDH
# v3.0, by Microsoft.
round1 = {
  'p503': {
    'prime': '2^250*3^159-1',
    'alice': [
      '0x1f6d52a7563bb9356b98a116a0ca9775dbb7382eb29e24e45299d8939959eaeeb47ff3113f60882d12103e4b8b8cd2b97da14657ae8c128be82209d2ddfca9'
      + '+i*0x2d44c3fad24e4cbddc8a2d9de336a92a9912ee6d09e2dd5c33ab26d60a268ac91f38e1af4c2d5bfa2b87dd55c8ca6019c6b0c08ed92b5aeb6c65a8e06e53e9',
      '0x97453912e12f3daf32eeffd618bd93d3bbbf399137bd39858cadefae382e42d6e60a62fd62417ad61a14b60db26125273ec980981325d86e55c45e3bb46b1',
      '0x173775ecbec79c78fd1ed5fe36075aace1f53f8ffb97d2a7e80dfc2875e77ec72d1d4a99e13353ec9d147badd96126948a72b30bdd7cebad7b54f8ddb5cd06'
      + '+i*0x2eaa224ddda149bbbb9089d2b2c471d068eca203465ce97dbc1c8ed0ebb0ff90e4fbe7e266bba99cbae051797b4d35d28e36c1b1cb994aeeed1cb59fe5015',
    ],
    'bob': [
      '0x21b7098b640a01d88708b729837e870cff9df6d4df86d86a7409f41156cb5f7b8514822730940c9b51e0d9821b0a67dd7ed98b9793685fa2e22d6d89d66a4e'
      + '+i*0x2f37f575bebbc33851f75b7ab5d89fc3f07e4df3cc52349804b8d17a17000a42fc6c5734b9fcfde669730f3e8569ceb53821d3e8012f7f391f57364f402909',
      '0x1e7d6ebceec9cfc47779affd696a88a971cdf3ec61e009df55caf4b6e01903b2cd1a12089c2ece106bdf745894c14d7e39b6997f70023e0a23b4b3787ef08f',
      '0xd4818d120a24abf48db51d129e6b1f24f4bbb2c16facc0c8c06323eeec2fa5b5e887e17226417b1907310bfe6784fdebbac8c2a9abbe753f52259a7b7d70e'
      + '+i*0x19e75f0f03312d22cbbf153747525d89e5155babb8bf0c130cb567ca532f69aaf57ea7682b9957021d90414433abbeedc233e9082185781c16724c8c356777',
    ],
  },
  'p751': {
    'prime': '2^372*3^239-1',
    'alice': [
      '0x54921c31f0dc9531cb890fc5ec66df2e7f0d55761363c6e375da69b0682cabe5c0fffcbe6e1ad46563f042fa06b9f207fcf3cdd2673652828ff50c3f7b755c0be072950d16ca747c146775c0267a401ffc738b03a49e9a36b39572afb363'
      + '+i*0x28849bc0d81e01993137a5b63d6e633c4e97ab4ff118ccf63dfe623092ac86b6d4a9b751797cba1a177500e9eb5af7852b7df02c334844d652efc4729178a1dbad8ca47bb7e757c6d43b799811a63bebe649c18101f03ad752cdcd73bf66',
      '0x3e82027a38e9429c8d36ff46bcc93fa23f89f6be06d2b1317ad90438621783fdb7a4ad3e83e86cae096d5db822c98e561e008fa0e3f3b9ac2f40c56d6fa4a58a20449af1f1335661d14ab7347693632646086ce3acd54b0346f5cce233e9',
      '0x22a0b5a35a2b0c56135a7cec5cfb97964a7c6226fe909f374362a8eca3ab14a1b7b0c87ac875dce5888d83b623bf0011a4ac138f62ef6b2d2d84f636548a9f920f238336e5a36e45e4055940e3c94385b8fc5374396432eef2ae178cefdd'
      + '+i*0xf9c4afcda809c3358b096b250c69b20310fdf2ef631711aa4efec49a4e76483f320b793f2ebc63365eed14aa3f6ea33feb56796f011ba6c6dfb4d0a00aac4d2786646d914ad026cbb4a592ec74b5485372e51382d44528dd491b83d9547',
    ],
    'bob': [
      '0x5fd1a3c4dd0f630974196fed3519152bc7098b9e2b121eca46bd10a5cc9f4bcc6c689b8e4c063b3798075fcee6edaa9eb108b3cd00495cf04dd8ce4a08fbe685a127d40e45f4cf45098a578deb44368699394c43bfc9bc5e00052f78e8d'
      + '+i*0x2b88a03360b3389547732c9140c05dea6516881fe108211be887cc43fcb80c06a1d86ff5457d3bb7db936394ec33821aa39333a60af84b537974cfa0ba8287d699d2bf79ba559026c64a6ed610501d2357c10b9a6c8f837424922275acbf',
      '0x2f1d80ef06ef960a01ab8ff409a2f8d5bce859ed725de145fe2d525160e0a3ad8e17b9f9238cd5e69cf26df237429bd3778659023b9ecb610e30288a7770d3785aaaa4d646c576aecb94b919aeedd9e1df566c1d26d376ed2325dcc93103',
      '0x77b3bb69009428a327d43ca60169715f547454f88cd017b32df58a7252c2b3c3d00d52ccd3133d54041d8bcaea291f2057202328712cd395575cd7ccd3ce70c0a1ebf633ba946559458878f41f9fdd1727e2c31125b2fe5b71306704829'
      + '+i*0x6d91393a57dbf47fd6dcf841f17ecd719cae1d33c6832a75b0f168855bcc38d2a4792dff9bc86deaca10b1aa808d539b167d73bba32168687fa3f85ae93a1adde5bd1fd5b681dcc6c34454d4496976c22d80c95e42b12576fc0fb4074b9f',
    ],
  },
}

round1_headers = []
foreach name, set : round1
  round1_headers += custom_target(
    output: name + '_round1.hpp',
    command: [
      sidh_generate,
      ['--prime', set['prime'], '--prime-from', name, '--name', name + '_round1', '--out', '@OUTDIR@'],
      ['--coefficient', '0', '--short-secrets', '--no-tables', '--force'],
      ['--alice-basis', ','.join(set['alice']), '--bob-basis', ','.join(set['bob'])],
    ],
  )
endforeach

# Thirteen sets would take minutes to optimise fully. The arithmetic is mostly assembly, so -Og
# gives most of the speed for the compile time of -O0.
tool_sets = static_library(
  'sidh_tool_sets',
  'p434.cpp',
  'p503.cpp',
  'p610.cpp',
  'p751.cpp',
  'p964.cpp',
  'round1.cpp',
  'small_primes.cpp',
  round1_headers,
  include_directories: include_directories('../../include/sidh/params'),
  dependencies: sidh_dep,
  override_options: ['optimization=g'],
  build_by_default: false,
)
