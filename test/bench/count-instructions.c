/* A qemu plugin that counts the instructions executed below an address, and writes the count to a file at exit.
 * Its arguments are "limit=ADDRESS" and "output=PATH", in that order. Debian ships no header for this interface. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_REGISTERS 0

typedef uint64_t plugin_id;

void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id id, void (*callback)(plugin_id, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*callback)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_atexit_cb(plugin_id id, void (*callback)(plugin_id, void *), void *data);
size_t qemu_plugin_tb_n_insns(const void *block);
uint64_t qemu_plugin_tb_vaddr(const void *block);

int qemu_plugin_version = 1;

static unsigned long limit;
static char path[4096];
static uint64_t count;

static void add(unsigned processor, void *size) {
  (void)processor;
  count += (size_t)size;
}

static void instrument(plugin_id id, void *block) {
  (void)id;
  if (qemu_plugin_tb_vaddr(block) >= limit) return;
  qemu_plugin_register_vcpu_tb_exec_cb(block, add, NO_REGISTERS, (void *)qemu_plugin_tb_n_insns(block));
}

static void report(plugin_id id, void *data) {
  FILE *file = fopen(path, "w");
  (void)id, (void)data;
  if (file == NULL) return;
  fprintf(file, "%.0f\n", (double)count);
  fclose(file);
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
  (void)info;
  if (argc != 2) return 1;
  limit = strtoul(argv[0] + strlen("limit="), NULL, 0);
  strncpy(path, argv[1] + strlen("output="), sizeof path - 1);
  qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
  qemu_plugin_register_atexit_cb(id, report, NULL);
  return 0;
}
