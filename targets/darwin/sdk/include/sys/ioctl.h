#ifndef _SYS_IOCTL_H_
#define _SYS_IOCTL_H_

#define TIOCGWINSZ 0x40087468ul
#define FIONREAD 0x4004667ful

struct winsize {
  unsigned short ws_row;
  unsigned short ws_col;
  unsigned short ws_xpixel;
  unsigned short ws_ypixel;
};

int ioctl(int fd, unsigned long request, ...);

#endif
