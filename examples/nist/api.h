/* SIKEp434 behind the C interface of NIST's competition. SIKE has been broken since 2022.
 * Each function returns 0, or -1 and writes nothing if a key is malformed or randomness fails.
 * Randomness comes from the program's randombytes(), which returns 0 on success as NIST's does, or
 * from the system if the program has none. */
#ifndef SIDH_EXAMPLES_NIST_API_H
#define SIDH_EXAMPLES_NIST_API_H

#define CRYPTO_ALGNAME "SIKEp434"
#define CRYPTO_SECRETKEYBYTES 374
#define CRYPTO_PUBLICKEYBYTES 330
#define CRYPTO_CIPHERTEXTBYTES 346
#define CRYPTO_BYTES 16

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)
int crypto_kem_keypair(unsigned char* pk, unsigned char* sk);
int crypto_kem_enc(unsigned char* ct, unsigned char* ss, const unsigned char* pk);
/* A forged ciphertext is no error: it gives an unrelated secret. */
int crypto_kem_dec(unsigned char* ss, const unsigned char* ct, const unsigned char* sk);
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
