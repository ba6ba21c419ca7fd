/* A qemu plugin that counts the instructions run inside a simulated Mac program, leaving out the simulator's own.
 *
 * It writes the total to the file named by $COUNT_FILE. Debian ships no header for the interface, so the few
 * prototypes are declared here. */
#define _DEFAULT_SOURCE 1
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PROGRAM_START 0x10000
#define SIMULATOR_START 0x1e00000
#define INLINE_ADD 0

struct qemu_plugin_tb;
typedef void translation_callback(uint64_t id, struct qemu_plugin_tb *block);

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, translation_callback *callback);
void qemu_plugin_register_vcpu_tb_exec_inline(struct qemu_plugin_tb *block, int operation, void *counter,
                                              uint64_t step);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*callback)(uint64_t, void *), void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *block);

int qemu_plugin_version = 1;

static uint64_t count;
static pid_t first_process;

static void on_translation(uint64_t id, struct qemu_plugin_tb *block) {
  uint64_t address = qemu_plugin_tb_vaddr(block);
  (void)id;
  if (address < PROGRAM_START || address >= SIMULATOR_START) return;
  qemu_plugin_register_vcpu_tb_exec_inline(block, INLINE_ADD, &count, qemu_plugin_tb_n_insns(block));
}

static void on_end(uint64_t id, void *path) {
  FILE *file = getpid() == first_process ? fopen(path, "w") : NULL;
  (void)id;
  if (file == NULL) return;
  fprintf(file, "%.0f\n", (double)count);
  fclose(file);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
  (void)info, (void)argc, (void)argv;
  first_process = getpid();
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
  qemu_plugin_register_atexit_cb(id, on_end, getenv("COUNT_FILE"));
  return 0;
}
