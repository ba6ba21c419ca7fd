#include "system/posix.h"
#include "system/zlib-stream.h"

#define Z_SOLO
#include "zlib.h"

#define ALIGNMENT 8
/* Either direction's own structure, with room to spare. zconf.h gives the sizes of the buffers. */
#define STATE_BYTES 8192
#define LARGEST_WINDOW (1 << MAX_WBITS)

/* The room that zlib allocates from follows it. The collector moves nothing, so pointers into the cell stay good. */
typedef struct cell {
  z_stream stream;
  unsigned char *next, *end;
} cell;

#define STREAM(handle) ((z_stream *)(void *)TS_BYTES_DATA(handle))

static voidpf allocate(voidpf opaque, uInt count, uInt size) {
  cell *owner = (cell *)opaque;
  unsigned char *start = owner->next + (0 - (size_t)owner->next) % ALIGNMENT;
  if ((size_t)(owner->end - start) < (size_t)count * size) return Z_NULL;
  owner->next = start + (size_t)count * size;
  return start;
}

static void release(voidpf opaque, voidpf memory) {
  (void)opaque, (void)memory;
}

static ts_ref stream_new(ts_i32 buffer_bytes) {
  ts_i32 room = STATE_BYTES + buffer_bytes;
  ts_ref handle = ts_bytes_new((ts_i32)sizeof(cell) + room);
  cell *owner = (cell *)(void *)STREAM(handle);
  owner->next = (unsigned char *)(owner + 1);
  owner->end = owner->next + room;
  owner->stream.zalloc = allocate;
  owner->stream.zfree = release;
  owner->stream.opaque = owner;
  return handle;
}

/* If zlib cannot start a stream, the first use of it fails. */
ts_ref ts_deflater_new(ts_i32 level, ts_i32 window_bits, ts_i32 memory_level, ts_i32 strategy) {
  ts_ref handle = stream_new(4 * LARGEST_WINDOW + (1 << (memory_level + 9)));
  deflateInit2(STREAM(handle), level, Z_DEFLATED, window_bits, memory_level, strategy);
  return handle;
}

ts_ref ts_inflater_new(ts_i32 window_bits) {
  ts_ref handle = stream_new(LARGEST_WINDOW);
  inflateInit2(STREAM(handle), window_bits);
  return handle;
}

static z_stream *between(ts_ref handle, ts_view *input, ts_view *output) {
  z_stream *stream = STREAM(handle);
  stream->next_in = TS_BYTES(input);
  stream->avail_in = (uInt)input->length;
  stream->next_out = TS_BYTES(output);
  stream->avail_out = (uInt)output->length;
  return stream;
}

ts_i32 ts_deflater_run(ts_ref stream, ts_view *input, ts_view *output, ts_i32 flush) {
  return deflate(between(stream, input, output), flush);
}

ts_i32 ts_inflater_run(ts_ref stream, ts_view *input, ts_view *output) {
  return inflate(between(stream, input, output), Z_NO_FLUSH);
}

ts_i32 ts_deflater_dictionary(ts_ref stream, ts_view *dictionary) {
  return deflateSetDictionary(STREAM(stream), TS_BYTES(dictionary), (uInt)dictionary->length);
}

ts_i32 ts_inflater_dictionary(ts_ref stream, ts_view *dictionary) {
  return inflateSetDictionary(STREAM(stream), TS_BYTES(dictionary), (uInt)dictionary->length);
}

void ts_deflater_effort(ts_ref stream, ts_i32 level, ts_i32 strategy) {
  deflateParams(STREAM(stream), level, strategy);
}

void ts_deflater_reset(ts_ref stream) {
  deflateReset(STREAM(stream));
}

void ts_inflater_reset(ts_ref stream) {
  inflateReset(STREAM(stream));
}

ts_i32 ts_zlib_unread(ts_ref stream) {
  return (ts_i32)STREAM(stream)->avail_in;
}

ts_i32 ts_zlib_unfilled(ts_ref stream) {
  return (ts_i32)STREAM(stream)->avail_out;
}

ts_string *ts_zlib_message(ts_ref stream) {
  const char *message = STREAM(stream)->msg;
  return ts_string_from_cstring(message ? message : "zlib error");
}

double ts_crc32(double initial, ts_view *data) {
  /* zlib takes a null pointer for a request to start afresh. */
  return data->length == 0 ? initial : (double)crc32((uLong)initial, TS_BYTES(data), (uInt)data->length);
}
