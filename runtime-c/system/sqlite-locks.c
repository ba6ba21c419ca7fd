/* Locks for a database on a volume that has none, such as NFS through Mac OS X 10.2.
 *
 * Each lock is an empty file, a claim, in the folder DATABASE-locks. A connection makes its claim and then lists the
 * folder, and withdraws if it sees a claim that conflicts. Of two rivals at least one sees the other, so they never
 * both go on. A claim is named KIND.MACHINE.PROCESS.CONNECTION and so belongs to one connection only, which makes it
 * safe for anyone to remove once its owner is gone.
 *
 * MACHINE stands for one boot of one machine. A claim from any other has an owner that cannot be asked after, and
 * lapses with age. An owner that was merely slow finds its claim missing before it writes, and fails. */
#include "system/posix.h"
#include "system/sqlite-library.h"

#ifdef __APPLE__

#include <sys/stat.h>
#include <sys/sysctl.h>
#include <dirent.h>
#include <signal.h>

#define FOLDER_SUFFIX "-locks"
#define LAPSE_SECONDS 600
#define OWNER_SIZE 32
#define MACHINE_DIGITS 8
#define PATH_SIZE (TS_NAME_SIZE + 2 * OWNER_SIZE)

/* The kinds of claim. A writer has the first three, and one that rolls a journal back has no RESERVED. A TIMESTAMP only
 * reads the server's clock. */
enum { SHARED = 'S', RESERVED = 'R', PENDING = 'P', TIMESTAMP = 'T' };

/* This follows SQLite's own record of the open file. */
typedef struct {
  sqlite3_io_methods methods;
  const sqlite3_io_methods *usual;
  const char *database;
  char owner[OWNER_SIZE];
  int level, has_reserved;
} claimant;

static int usual_file_size;
static int (*usual_open)(sqlite3_vfs *, const char *, sqlite3_file *, int, int *);

static claimant *claimant_of(sqlite3_file *file) {
  return (claimant *)(void *)((char *)file + usual_file_size);
}

static char *folder_path(const claimant *self, char *path) {
  return sqlite3_snprintf(PATH_SIZE, path, "%s" FOLDER_SUFFIX, self->database);
}

static char *claim_path(const claimant *self, int kind, const char *owner, char *path) {
  return sqlite3_snprintf(PATH_SIZE, path, "%s" FOLDER_SUFFIX "/%c.%s", self->database, kind, owner);
}

static int make_claim(const claimant *self, int kind) {
  char path[PATH_SIZE];
  int fd;
  while ((fd = open(claim_path(self, kind, self->owner, path), O_WRONLY | O_CREAT, 0666)) < 0) {
    if (errno == ENOENT && (mkdir(folder_path(self, path), 0777) == 0 || errno == EEXIST)) {
      /* A link that leads nowhere would otherwise keep this going. */
      if (access(path, F_OK) == 0) continue;
    }
    if (errno != EINTR) return errno == EACCES || errno == EROFS ? SQLITE_PERM : SQLITE_IOERR_LOCK;
  }
  close(fd);
  return SQLITE_OK;
}

static int remove_claim(const claimant *self, int kind, const char *owner) {
  char path[PATH_SIZE];
  while (unlink(claim_path(self, kind, owner, path)) < 0 && errno != ENOENT) {
    if (errno != EINTR) return 0;
  }
  return 1;
}

/* Age is by the server's clock, which stamps a claim of this connection's as it did the other's. */
static int has_lapsed(const claimant *self, int kind, const char *owner) {
  char path[PATH_SIZE];
  struct stat theirs, now;
  int is_known =
      make_claim(self, TIMESTAMP) == SQLITE_OK && stat(claim_path(self, TIMESTAMP, self->owner, path), &now) == 0;
  remove_claim(self, TIMESTAMP, self->owner);
  return is_known && stat(claim_path(self, kind, owner, path), &theirs) == 0 &&
         now.st_mtime - theirs.st_mtime > LAPSE_SECONDS;
}

static int is_abandoned(const claimant *self, int kind, const char *owner) {
  if (strncmp(owner, self->owner, MACHINE_DIGITS + 1) != 0) return has_lapsed(self, kind, owner);
  return kill(atoi(owner + MACHINE_DIGITS + 1), 0) < 0 && errno == ESRCH;
}

/* Returns SQLITE_BUSY if another connection has a claim of this kind. Clears away those that were abandoned. */
static int look_for(const claimant *self, int kind) {
  char path[PATH_SIZE];
  struct dirent *entry;
  int result = SQLITE_OK, is_still_shared = self->level == SQLITE_LOCK_NONE;
  DIR *folder;
  while ((folder = opendir(folder_path(self, path))) == NULL) {
    if (errno != EINTR) return errno == ENOENT && is_still_shared ? SQLITE_OK : SQLITE_IOERR_LOCK;
  }
  while (errno = 0, (entry = readdir(folder)) != NULL || errno == EINTR) {
    const char *name = entry != NULL ? entry->d_name : "";
    if (name[0] == 0 || name[0] == '.' || name[1] != '.') continue;
    if (strcmp(name + 2, self->owner) == 0) {
      is_still_shared |= name[0] == SHARED;
    } else if (is_abandoned(self, name[0], name + 2)) {
      remove_claim(self, name[0], name + 2);
    } else if (name[0] == kind) {
      result = SQLITE_BUSY;
    }
  }
  if (errno != 0 || !is_still_shared) result = SQLITE_IOERR_LOCK;
  closedir(folder);
  return result;
}

/* Looking first keeps a connection that only waits out of the others' way. */
static int claim_unless(const claimant *self, int kind, int rival_kind) {
  unsigned char pause;
  int result = look_for(self, rival_kind);
  if (result != SQLITE_OK || (result = make_claim(self, kind)) != SQLITE_OK) return result;
  if ((result = look_for(self, rival_kind)) == SQLITE_OK) return result;
  remove_claim(self, kind, self->owner);
  /* Two that collided would otherwise wait equally long, and collide again. */
  sqlite3_randomness(1, &pause);
  usleep(pause * 128u);
  return result;
}

/* An NFS client checks its cache against the server when a file is opened. */
static void refresh_cache(const claimant *self) {
  int fd = open(self->database, O_RDONLY);
  if (fd >= 0) close(fd);
}

static int lock(sqlite3_file *file, int level) {
  claimant *self = claimant_of(file);
  int result = SQLITE_OK;
  if (self->level >= level) return SQLITE_OK;
  if (level == SQLITE_LOCK_SHARED) {
    if ((result = claim_unless(self, SHARED, PENDING)) == SQLITE_OK) refresh_cache(self);
  } else if (level == SQLITE_LOCK_RESERVED) {
    self->has_reserved = (result = claim_unless(self, RESERVED, RESERVED)) == SQLITE_OK;
  } else {
    /* This claim stays even while readers remain, so that no new ones come. */
    if (self->level < SQLITE_LOCK_PENDING && (result = make_claim(self, PENDING)) != SQLITE_OK) return result;
    self->level = SQLITE_LOCK_PENDING;
    result = look_for(self, SHARED);
  }
  if (result == SQLITE_OK) self->level = level;
  return result;
}

static int unlock(sqlite3_file *file, int level) {
  claimant *self = claimant_of(file);
  if (self->level <= level) return SQLITE_OK;
  if (self->level >= SQLITE_LOCK_PENDING && !remove_claim(self, PENDING, self->owner)) return SQLITE_IOERR_UNLOCK;
  if (self->has_reserved && !remove_claim(self, RESERVED, self->owner)) return SQLITE_IOERR_UNLOCK;
  self->has_reserved = 0;
  self->level = SQLITE_LOCK_SHARED;
  if (level == SQLITE_LOCK_NONE && !remove_claim(self, SHARED, self->owner)) return SQLITE_IOERR_UNLOCK;
  self->level = level;
  return SQLITE_OK;
}

static int check_reserved(sqlite3_file *file, int *is_reserved) {
  claimant *self = claimant_of(file);
  int result = self->has_reserved ? SQLITE_BUSY : look_for(self, RESERVED);
  *is_reserved = result == SQLITE_BUSY;
  return result == SQLITE_BUSY ? SQLITE_OK : result;
}

static int close_file(sqlite3_file *file) {
  unlock(file, SQLITE_LOCK_NONE);
  file->pMethods = claimant_of(file)->usual;
  return file->pMethods->xClose(file);
}

/* The host's name would not be enough: many a Mac is called "localhost", and process ids start afresh at each boot. */
static unsigned this_machine(void) {
  struct {
    struct timeval boot;
    char host[256];
  } facts;
  int query[2] = {CTL_KERN, KERN_BOOTTIME};
  size_t i, size = sizeof facts.boot;
  unsigned hash = 0;
  memset(&facts, 0, sizeof facts);
  while (sysctl(query, 2, &facts.boot, &size, NULL, 0) < 0 && errno == EINTR) continue;
  while (gethostname(facts.host, sizeof facts.host - 1) < 0 && errno == EINTR) continue;
  for (i = 0; i < sizeof facts; i++) hash = hash * 16777619u ^ ((unsigned char *)&facts)[i];
  return hash;
}

static int lacks_locks(sqlite3_file *file) {
  int is_reserved, error = 0;
  if (file->pMethods->xCheckReservedLock(file, &is_reserved) == SQLITE_OK) return 0;
  file->pMethods->xFileControl(file, SQLITE_FCNTL_LAST_ERRNO, &error);
  return TS_IS_UNSUPPORTED(error);
}

static int open_file(sqlite3_vfs *system, const char *name, sqlite3_file *file, int flags, int *granted) {
  static int connections;
  claimant *self = claimant_of(file);
  int result = usual_open(system, name, file, flags, granted);
  if (result != SQLITE_OK || name == NULL || !(flags & SQLITE_OPEN_MAIN_DB) || !lacks_locks(file)) return result;
  memset(self, 0, sizeof *self);
  self->database = name;
  sqlite3_snprintf(OWNER_SIZE, self->owner, "%08x.%d.%d", this_machine(), (int)getpid(), ++connections);
  self->usual = file->pMethods;
  self->methods = *file->pMethods;
  self->methods.xLock = lock;
  self->methods.xUnlock = unlock;
  self->methods.xCheckReservedLock = check_reserved;
  self->methods.xClose = close_file;
  file->pMethods = &self->methods;
  return SQLITE_OK;
}

void ts_sqlite_supply_missing_locks(void) {
  sqlite3_vfs *system = sqlite3_vfs_find(NULL);
  if (usual_open != NULL) return;
  usual_open = system->xOpen;
  usual_file_size = system->szOsFile;
  system->xOpen = open_file;
  system->szOsFile += (int)sizeof(claimant);
}

#else

void ts_sqlite_supply_missing_locks(void) {}

#endif
