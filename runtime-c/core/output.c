#include "output.h"

#include "exception.h"
#include "utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include <sys/time.h>
#include <unistd.h>

#define BUFFER_SIZE 16384
#define BROKEN_PIPE_STATUS 141

static unsigned char buffer[BUFFER_SIZE];
static ts_i32 buffered;
static int buffered_file = 1;

static void write_all(int file, const unsigned char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, bytes, size);
    if (written >= 0) {
      bytes += written;
      size -= (size_t)written;
    } else if (errno == EAGAIN) {
      /* Another process that shares the terminal or pipe has made it non-blocking. */
      fd_set writable;
      FD_ZERO(&writable);
      FD_SET(file, &writable);
      select(file + 1, NULL, &writable, NULL, NULL);
    } else if (errno != EINTR) {
      if (file == 2) return;
      if (errno == EPIPE) _exit(BROKEN_PIPE_STATUS);
      buffered = 0;
      ts_die("Fatal error: cannot write to standard output", 1);
    }
  }
}

void ts_flush_output(void) {
  size_t size = (size_t)buffered;
  buffered = 0;
  write_all(buffered_file, buffer, size);
}

static void begin(int file) {
  if (file != buffered_file) ts_flush_output();
  buffered_file = file;
}

static void end(void) {
  static int is_terminal = -1;
  if (is_terminal < 0) is_terminal = isatty(1);
  if (buffered_file == 2 || is_terminal) ts_flush_output();
}

static void write_text(int file, ts_string *text) {
  ts_i32 position = 0;
  begin(file);
  for (;;) {
    buffered += ts_utf8_encode(text, &position, buffer + buffered, BUFFER_SIZE - buffered);
    if (position == text->length) break;
    ts_flush_output();
  }
  end();
}

static void write_bytes(int file, const void *bytes, ts_i32 size) {
  begin(file);
  if (size > BUFFER_SIZE - buffered) ts_flush_output();
  if (size > BUFFER_SIZE) {
    write_all(file, bytes, (size_t)size);
  } else {
    memcpy(buffer + buffered, bytes, (size_t)size);
    buffered += size;
  }
  end();
}

void ts_write_stdout(ts_string *text) {
  write_text(1, text);
}
void ts_write_stderr(ts_string *text) {
  write_text(2, text);
}
void ts_write_stdout_bytes(ts_view *bytes) {
  write_bytes(1, bytes->data, bytes->length);
}
void ts_write_stderr_bytes(ts_view *bytes) {
  write_bytes(2, bytes->data, bytes->length);
}

void ts_exit(ts_i32 status) {
  ts_flush_output();
  exit(status);
}

void ts_die(const char *line, ts_i32 status) {
  ts_flush_output();
  if (ts_before_dying != NULL) ts_before_dying();
  write_all(2, (const unsigned char *)line, strlen(line));
  write_all(2, (const unsigned char *)"\n", 1);
  _exit(status);
}
