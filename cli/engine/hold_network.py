"""Keeps a new network namespace alive, with loopback up, until its parent closes standard input."""

import fcntl
import socket
import struct
import sys

SIOCSIFFLAGS: int = 0x8914
IFF_UP: int = 0x1

with socket.socket() as handle:
    fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
print("up", flush=True)
sys.stdin.read()
