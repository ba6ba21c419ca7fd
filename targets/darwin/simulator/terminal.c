/* ioctl, which is mostly about terminals. */
#include "simulator.h"

#include <sys/ioctl.h>
#include <termios.h>

#define WORD sizeof(long)
#define GET_SETTINGS BY_WORD(0x402c7413ul, 0x40487413ul)
#define SET_SETTINGS BY_WORD(0x802c7414ul, 0x80487414ul)
#define DARWIN_DISABLED 0xff
#define DARWIN_MIN 16
#define TABLE(name) {name, COUNT(name)}

static const translation input_flags[] = {
    {1, IGNBRK},   {2, BRKINT},    {4, IGNPAR},   {8, PARMRK},    {0x10, INPCK},  {0x20, ISTRIP},    {0x40, INLCR},
    {0x80, IGNCR}, {0x100, ICRNL}, {0x200, IXON}, {0x400, IXOFF}, {0x800, IXANY}, {0x2000, IMAXBEL},
};
static const translation output_flags[] = {{1, OPOST}, {2, ONLCR}};
static const translation control_flags[] = {{0x300, CS8}, {0x800, CREAD}, {0x1000, PARENB}, {0x4000, HUPCL}};
static const translation local_flags[] = {
    {1, ECHOKE},     {2, ECHOE},   {4, ECHOK},      {8, ECHO},       {0x10, ECHONL},
    {0x40, ECHOCTL}, {0x80, ISIG}, {0x100, ICANON}, {0x400, IEXTEN}, {0x400000, TOSTOP},
};
static const translation characters[] = {
    {0, VEOF},  {1, VEOL},   {2, VEOL2},   {3, VERASE}, {4, VWERASE}, {5, VKILL},     {6, VREPRINT}, {8, VINTR},
    {9, VQUIT}, {10, VSUSP}, {12, VSTART}, {13, VSTOP}, {14, VLNEXT}, {15, VDISCARD}, {16, VMIN},    {17, VTIME},
};

static const struct {
  const translation *rows;
  size_t count;
} flag_words[] = {TABLE(input_flags), TABLE(output_flags), TABLE(control_flags), TABLE(local_flags)};

static tcflag_t *flag_word(struct termios *settings, size_t index) {
  return index == 0   ? &settings->c_iflag
         : index == 1 ? &settings->c_oflag
         : index == 2 ? &settings->c_cflag
                      : &settings->c_lflag;
}

static long get_settings(int fd, long record) {
  struct termios settings;
  unsigned char *control = (unsigned char *)record + 4 * WORD;
  size_t i;
  if (tcgetattr(fd, &settings) < 0) return -1;
  for (i = 0; i < COUNT(flag_words); i++) {
    set_field(record, i * WORD, WORD,
              flags_to_darwin(flag_words[i].rows, flag_words[i].count, *flag_word(&settings, i)));
  }
  memset(control, DARWIN_DISABLED, 20);
  for (i = 0; i < COUNT(characters); i++) {
    cc_t value = settings.c_cc[characters[i].native];
    if (value != _POSIX_VDISABLE || characters[i].darwin >= DARWIN_MIN) control[characters[i].darwin] = value;
  }
  set_field(record, BY_WORD(36, 56), WORD, 38400);
  set_field(record, BY_WORD(40, 64), WORD, 38400);
  return 0;
}

static long set_settings(int fd, int when, long record) {
  struct termios settings;
  size_t i;
  if (tcgetattr(fd, &settings) < 0) return -1;
  if (get_field(record, BY_WORD(40, 64), WORD) == 0) violation("a speed of zero would hang up the terminal");
  for (i = 0; i < COUNT(flag_words); i++) {
    const translation *rows = flag_words[i].rows;
    unsigned long flags = (unsigned long)get_field(record, i * WORD, WORD);
    *flag_word(&settings, i) &= (tcflag_t)~flags_to_native(rows, flag_words[i].count, ~0ul);
    *flag_word(&settings, i) |= (tcflag_t)flags_to_native(rows, flag_words[i].count, flags);
  }
  for (i = 0; i < COUNT(characters); i++) {
    cc_t value = (cc_t)get_field(record, 4 * WORD + characters[i].darwin, 1);
    int is_disabled = value == DARWIN_DISABLED && characters[i].darwin < DARWIN_MIN;
    settings.c_cc[characters[i].native] = is_disabled ? _POSIX_VDISABLE : value;
  }
  return tcsetattr(fd, when, &settings);
}

long sys_ioctl(const long *argument) {
  /* These take the same structure in both systems. */
  static const translation plain[] = {{0x40087468, TIOCGWINSZ}, {0x4004667f, FIONREAD}};
  static const int moments[] = {TCSANOW, TCSADRAIN, TCSAFLUSH};
  unsigned long request = (unsigned long)argument[1];
  int fd = (int)argument[0];
  if ((request >> 8 & 0xff) == 'i') return interface_ioctl(fd, request, argument[2]);
  if (request == GET_SETTINGS) return get_settings(fd, argument[2]);
  if (request - SET_SETTINGS < COUNT(moments)) return set_settings(fd, moments[request - SET_SETTINGS], argument[2]);
  return ioctl(fd, (unsigned long)value_to_native(plain, COUNT(plain), argument[1], "ioctl"), argument[2]);
}
