"""Runs a command on a new pseudo-terminal, and relays that to standard input and output.

Descriptor 3 takes "ROWS COLUMNS" to resize, "term" to send SIGTERM and "hangup" to close the terminal. The last thing
on standard error is JSON with the exit status and whether the terminal's modes were put back.
"""
import fcntl, json, os, select, signal, struct, subprocess, sys, termios

master, slave = os.openpty()


def resize(rows, columns):
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


resize(24, 80)
modes = termios.tcgetattr(slave)
child = subprocess.Popen(sys.argv[1:], stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
                         preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
os.set_blocking(master, False)
typed = b""
while True:
    has_exited = child.poll() is not None
    readable, writable, _ = select.select([0, 3, master], [master] if typed else [], [], 0.02)
    if master in readable:
        sys.stdout.buffer.write(os.read(master, 65536))
        sys.stdout.buffer.flush()
    elif has_exited:
        break
    if writable:
        typed = typed[os.write(master, typed):]
    if 0 in readable:
        keys = os.read(0, 65536)
        typed += keys
        if not keys:
            child.kill()
    if 3 in readable:
        order = os.read(3, 100).split()
        if order == [b"term"]:
            child.send_signal(signal.SIGTERM)
        elif order == [b"hangup"]:
            os.close(master)
            sys.exit(json.dumps({"status": child.wait()}))
        elif order:
            resize(int(order[0]), int(order[1]))
sys.exit(json.dumps({"status": child.returncode, "isRestored": termios.tcgetattr(slave) == modes}))
