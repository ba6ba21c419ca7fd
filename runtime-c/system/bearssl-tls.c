#include "system/posix.h"
#include "system/bearssl-tls.h"

#include "system/bearssl-library.h"

#define CHAIN_LIMIT 32768

/* Stands in for BearSSL's validator. */
typedef struct {
  const br_x509_class *vtable;
  br_x509_decoder_context leaf;
  int certificates;
  int complete;
  size_t size;
  unsigned char chain[CHAIN_LIMIT];
} chain_collector;

typedef struct {
  br_ssl_client_context client;
  chain_collector collector;
  unsigned char records[BR_SSL_BUFSIZE_BIDI];
} connection;

#define CONNECTION(handle) ((connection *)(void *)TS_BYTES_DATA(handle))
#define ENGINE(handle) (&CONNECTION(handle)->client.eng)
#define COLLECTOR(context) ((chain_collector *)(void *)(context))

static void keep(chain_collector *collector, const unsigned char *bytes, size_t size) {
  if (collector->size + size <= CHAIN_LIMIT) memcpy(collector->chain + collector->size, bytes, size);
  collector->size += size;
}

static void start_chain(const br_x509_class **context, const char *server_name) {
  (void)server_name;
  br_x509_decoder_init(&COLLECTOR(context)->leaf, NULL, NULL);
}

static void start_certificate(const br_x509_class **context, uint32_t length) {
  unsigned char prefix[2];
  prefix[0] = (unsigned char)(length >> 8);
  prefix[1] = (unsigned char)length;
  keep(COLLECTOR(context), prefix, 2);
}

static void append(const br_x509_class **context, const unsigned char *bytes, size_t size) {
  chain_collector *collector = COLLECTOR(context);
  if (collector->certificates == 0) br_x509_decoder_push(&collector->leaf, bytes, size);
  keep(collector, bytes, size);
}

static void end_certificate(const br_x509_class **context) {
  COLLECTOR(context)->certificates++;
}

static unsigned end_chain(const br_x509_class **context) {
  chain_collector *collector = COLLECTOR(context);
  if (collector->certificates == 0) return BR_ERR_X509_EMPTY_CHAIN;
  if (collector->size > CHAIN_LIMIT) return BR_ERR_X509_LIMIT_EXCEEDED;
  collector->complete = 1;
  return (unsigned)br_x509_decoder_last_error(&collector->leaf);
}

static const br_x509_pkey *leaf_key(const br_x509_class *const *context, unsigned *usages) {
  if (usages != NULL) *usages = BR_KEYTYPE_SIGN;
  return br_x509_decoder_get_pkey(&COLLECTOR(context)->leaf);
}

static const br_x509_class collector_class = {
    sizeof(chain_collector), start_chain, start_certificate, append, end_certificate, end_chain, leaf_key,
};

/* ChaCha20 comes first: on PowerPC it costs less than a third as much as AES-GCM. */
static const uint16_t suites[] = {
    BR_TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, BR_TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256,
    BR_TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256,       BR_TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,
    BR_TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384,       BR_TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384,
};

static void choose_algorithms(br_ssl_client_context *client) {
  br_ssl_engine_context *engine = &client->eng;
  br_ssl_engine_set_versions(engine, BR_TLS12, BR_TLS12);
  br_ssl_engine_set_suites(engine, suites, TS_COUNT(suites));
  br_ssl_engine_add_flags(engine, BR_OPT_NO_RENEGOTIATION);
  br_ssl_engine_set_hash(engine, br_sha256_ID, &br_sha256_vtable);
  br_ssl_engine_set_hash(engine, br_sha384_ID, &br_sha384_vtable);
  br_ssl_engine_set_hash(engine, br_sha512_ID, &br_sha512_vtable);
  br_ssl_engine_set_prf_sha256(engine, br_tls12_sha256_prf);
  br_ssl_engine_set_prf_sha384(engine, br_tls12_sha384_prf);
  br_ssl_engine_set_ec(engine, &br_ec_all_m31);
  br_ssl_engine_set_ecdsa(engine, br_ecdsa_i31_vrfy_asn1);
  br_ssl_engine_set_rsavrfy(engine, br_rsa_i31_pkcs1_vrfy);
  br_ssl_engine_set_chapol(engine, &br_sslrec_in_chapol_vtable, &br_sslrec_out_chapol_vtable);
  br_ssl_engine_set_chacha20(engine, br_chacha20_ct_run);
  br_ssl_engine_set_poly1305(engine, br_poly1305_ctmul_run);
  br_ssl_engine_set_gcm(engine, &br_sslrec_in_gcm_vtable, &br_sslrec_out_gcm_vtable);
  /* Constant-time AES needs 64-bit registers to be as quick as tables. */
  br_ssl_engine_set_aes_ctr(engine, TS_BY_WORD(&br_aes_big_ctr_vtable, &br_aes_ct64_ctr_vtable));
  br_ssl_engine_set_ghash(engine, TS_BY_WORD(br_ghash_ctmul, br_ghash_ctmul64));
}

ts_ref ts_tls_new(ts_string *server_name, ts_view *seed, ts_view *session) {
  ts_ref tls = ts_bytes_new(sizeof(connection));
  const char *name = server_name != NULL ? ts_string_to_cstring(server_name) : NULL;
  connection *state = CONNECTION(tls);
  int resume = session->length == sizeof(br_ssl_session_parameters);
  br_ssl_client_zero(&state->client);
  choose_algorithms(&state->client);
  state->collector.vtable = &collector_class;
  br_ssl_engine_set_x509(ENGINE(tls), &state->collector.vtable);
  br_ssl_engine_set_buffer(ENGINE(tls), state->records, sizeof state->records, 1);
  br_ssl_engine_inject_entropy(ENGINE(tls), seed->data, (size_t)seed->length);
  if (resume) br_ssl_engine_set_session_parameters(ENGINE(tls), (const br_ssl_session_parameters *)session->data);
  br_ssl_client_reset(&state->client, name, resume);
  return tls;
}

ts_i32 ts_tls_put(ts_ref tls, ts_i32 part, ts_view *bytes, ts_i32 offset) {
  br_ssl_engine_context *engine = ENGINE(tls);
  size_t size, left = (size_t)(bytes->length - offset);
  unsigned char *room =
      part == TS_TLS_RECORDS ? br_ssl_engine_recvrec_buf(engine, &size) : br_ssl_engine_sendapp_buf(engine, &size);
  if (room == NULL || left == 0) return 0;
  if (size > left) size = left;
  memcpy(room, TS_BYTES(bytes) + offset, size);
  if (part == TS_TLS_RECORDS) {
    br_ssl_engine_recvrec_ack(engine, size);
  } else {
    br_ssl_engine_sendapp_ack(engine, size);
    br_ssl_engine_flush(engine, 0);
  }
  return (ts_i32)size;
}

static const void *locate(ts_ref tls, ts_i32 part, size_t *size) {
  const chain_collector *collector = &CONNECTION(tls)->collector;
  switch (part) {
  case TS_TLS_RECORDS:
    return br_ssl_engine_sendrec_buf(ENGINE(tls), size);
  case TS_TLS_PLAINTEXT:
    return br_ssl_engine_recvapp_buf(ENGINE(tls), size);
  case TS_TLS_CHAIN:
    *size = collector->complete ? collector->size : 0;
    return collector->chain;
  default:
    *size = sizeof(br_ssl_session_parameters);
    return &ENGINE(tls)->session;
  }
}

ts_i32 ts_tls_size(ts_ref tls, ts_i32 part) {
  size_t size;
  return locate(tls, part, &size) != NULL ? (ts_i32)size : 0;
}

void ts_tls_take(ts_ref tls, ts_i32 part, ts_view *bytes) {
  size_t size;
  const void *source = locate(tls, part, &size);
  if (source == NULL || size == 0) return;
  memcpy(bytes->data, source, size);
  if (part == TS_TLS_RECORDS) br_ssl_engine_sendrec_ack(ENGINE(tls), size);
  if (part == TS_TLS_PLAINTEXT) br_ssl_engine_recvapp_ack(ENGINE(tls), size);
}

int ts_tls_is_established(ts_ref tls) {
  return (br_ssl_engine_current_state(ENGINE(tls)) & (BR_SSL_SENDAPP | BR_SSL_RECVAPP)) != 0;
}

int ts_tls_is_closed(ts_ref tls) {
  return br_ssl_engine_current_state(ENGINE(tls)) == BR_SSL_CLOSED;
}

ts_i32 ts_tls_error(ts_ref tls) {
  return br_ssl_engine_last_error(ENGINE(tls));
}

ts_i32 ts_tls_suite(ts_ref tls) {
  return ENGINE(tls)->session.cipher_suite;
}

void ts_tls_close(ts_ref tls) {
  br_ssl_engine_close(ENGINE(tls));
}
