"""Cuts a forked process off from all that it inherited, and lets it only compute and read.

The kernel enforces this, with a seccomp filter, so it holds for C extensions too. A system call
that is not listed here is not made, and raises SIGSYS.
"""

import ctypes
import errno
import faulthandler
import mmap
import os
import signal
import struct
import sys
from pathlib import Path
from typing import NamedTuple


class Machine(NamedTuple):
    #: Its `AUDIT_ARCH` number, and its place in the pairs below.
    audit: int
    column: int


MACHINES = {"x86_64": Machine(0xC000003E, 0), "aarch64": Machine(0xC00000B7, 1)}

#: System calls by their numbers on each machine.
Calls = dict[str, tuple[int, int | None]]
# fmt: off
HARMLESS: Calls = {
    "mmap": (9, 222), "munmap": (11, 215), "mremap": (25, 216), "mprotect": (10, 226),
    "madvise": (28, 233), "brk": (12, 214), "futex": (202, 98), "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123), "set_robust_list": (273, 99), "rseq": (334, 293),
    "exit": (60, 93), "exit_group": (231, 94),
    "stat": (4, None), "lstat": (6, None), "newfstatat": (262, 79), "statx": (332, 291),
    "access": (21, None), "faccessat": (269, 48), "faccessat2": (439, 439),
    "readlink": (89, None), "readlinkat": (267, 78), "getcwd": (79, 17),
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "gettimeofday": (96, 169),
    "getrusage": (98, 165), "times": (100, 153), "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115), "poll": (7, None), "ppoll": (271, 73), "select": (23, None),
    "pselect6": (270, 72), "alarm": (37, None), "setitimer": (38, 103), "getitimer": (36, 102),
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132), "restart_syscall": (219, 128),
    "getpid": (39, 172), "getppid": (110, 173), "gettid": (186, 178), "getuid": (102, 174),
    "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177), "uname": (63, 160),
    "sysinfo": (99, 179), "getrandom": (318, 278),
}
#: These take a file descriptor first. It must not be an inherited one.
ON_A_FILE: Calls = {
    "read": (0, 63), "readv": (19, 65), "pread64": (17, 67), "write": (1, 64), "writev": (20, 66),
    "lseek": (8, 62), "close": (3, 57), "fstat": (5, 80), "fcntl": (72, 25),
    "getdents64": (217, 61),
}
#: Libraries try these, and do without them. A thread is then started by `clone`.
OPTIONAL: Calls = {
    "ioctl": (16, 29), "clone3": (435, 435), "prctl": (157, 167), "prlimit64": (302, 261),
    "mbind": (237, 235), "membarrier": (324, 283),
}
#: What it takes to keep children.
FORKING: Calls = {
    "clone": (56, 220), "fork": (57, None), "kill": (62, 129), "wait4": (61, 260),
    "pipe": (22, None), "pipe2": (293, 59), "prctl": (157, 167),
}
# fmt: on
#: `open` and `openat`, each with the argument that holds its flags.
OPENING: list[tuple[Calls, int]] = [({"open": (2, None)}, 1), ({"openat": (257, 56)}, 2)]
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
CLONE_THREAD = 0x10000

#: The instructions of a filter, its results, and the places of what it reads.
LOAD, SKIP, IF_EQUAL, IF_GREATER, IF_ANY_BIT, RETURN = 0x20, 0x05, 0x15, 0x25, 0x45, 0x06
KILL, TRAP, FAIL, ALLOW = 0x80000000, 0x30000, 0x50000 | errno.ENOSYS, 0x7FFF0000
NUMBER, ARCHITECTURE, ARGUMENTS, ARGUMENT_BYTES = 0, 4, 16, 8

PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
SECCOMP_MODE_FILTER, MAP_FIXED, PROT_NONE = 2, 0x10, 0
STDERR = 2
#: The bytes that it may map beyond what it inherited, so that a runaway edit starves nobody.
MORE_MEMORY = 4 << 30


def is_available() -> bool:
    is_linux = sys.platform == "linux" and hasattr(os, "fork")
    return is_linux and os.uname().machine in MACHINES and sys.maxsize > 2**32


class Sandbox:
    """Make it first thing in a forked process. Of the open files, only those in `keep` stay.

    Raises:
        OSError: If the system does not allow it.
    """

    def __init__(self, keep: list[int]) -> None:
        self._libc = ctypes.CDLL(None, use_errno=True)
        signal.set_wakeup_fd(-1)
        faulthandler.disable()
        last = _cut_off_files(keep)
        self._cut_off_memory()
        _limit_memory()
        # With this, a crash leaves no core dump.
        self._prctl(PR_SET_DUMPABLE, 0)
        self._prctl(PR_SET_NO_NEW_PRIVS, 1)
        self._strict = _filter(last, keep, may_fork=False)
        self._confine(_filter(last, keep, may_fork=True))

    def seal(self) -> None:
        """For a child of that process, which may start nothing in its turn."""
        self._confine(self._strict)

    def _confine(self, program: bytes) -> None:
        self._prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        code = ctypes.create_string_buffer(program)
        length = len(program) // len(_step(RETURN, ALLOW))
        header = ctypes.create_string_buffer(struct.pack("HP", length, ctypes.addressof(code)))
        self._prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(header))

    def _prctl(self, option: int, first: int, second: int = 0) -> None:
        if self._libc.prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))):
            raise OSError(ctypes.get_errno(), f"prctl({option}) failed")

    def _cut_off_memory(self) -> None:
        """To touch memory that is shared for writing is now a crash."""
        remap, flags = self._libc.mmap, MAP_FIXED | mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
        remap.restype = word = ctypes.c_ulong
        for line in Path("/proc/self/maps").read_bytes().splitlines():
            span, rights, *_ = line.split()
            if b"w" in rights and b"s" in rights:
                start, end = (int(address, 16) for address in span.split(b"-"))
                if remap(word(start), word(end - start), PROT_NONE, flags, -1, word(0)) != start:
                    raise OSError(ctypes.get_errno(), "a shared mapping stays")


def _cut_off_files(keep: list[int]) -> int:
    """Points every number up to the last open one at nothing, so that no new file gets it."""
    last = max(STDERR, *map(int, os.listdir("/proc/self/fd")))
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in range(last + 1):
        if number not in keep:
            os.dup2(nothing, number)
    return last


def _limit_memory() -> None:
    import resource  # Windows has none.

    mapped = int(Path("/proc/self/statm").read_bytes().split()[0]) * mmap.PAGESIZE
    if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (mapped + MORE_MEMORY, resource.RLIM_INFINITY))


def _step(operation: int, value: int, skip_if: int = 0, skip_unless: int = 0) -> bytes:
    """One instruction. A test skips the given number of instructions."""
    return struct.pack("HBBI", operation, skip_if, skip_unless, value)


def _filter(last: int, keep: list[int], *, may_fork: bool) -> bytes:
    """The first rule for a call decides. Files 3 to `last` are dead, but for `keep`."""
    machine = MACHINES[os.uname().machine]
    allow, trap = _step(RETURN, ALLOW), _step(RETURN, TRAP)

    def argument(place: int) -> bytes:
        return _step(LOAD, ARGUMENTS + ARGUMENT_BYTES * place)

    def rule(calls: Calls, *body: bytes) -> list[bytes]:
        numbers = [
            number for pair in calls.values() if (number := pair[machine.column]) is not None
        ]
        tests = [_step(IF_EQUAL, number, len(numbers) - at) for at, number in enumerate(numbers)]
        return [*tests, _step(SKIP, len(body)), *body]

    steps = [_step(LOAD, ARCHITECTURE), _step(IF_EQUAL, machine.audit, 1), _step(RETURN, KILL)]
    steps += [_step(LOAD, NUMBER), *rule(HARMLESS | (FORKING if may_fork else {}), allow)]
    is_kept = [_step(IF_EQUAL, file, len(keep) - at + 2) for at, file in enumerate(keep)]
    is_dead = _step(IF_GREATER, last, 2), _step(IF_GREATER, STDERR, 0, 1)
    steps += rule(ON_A_FILE, argument(0), *is_kept, *is_dead, trap, allow)
    for call, flags in OPENING:
        steps += rule(call, argument(flags), _step(IF_ANY_BIT, WRITING, 1), allow, trap)
    is_thread = _step(IF_ANY_BIT, CLONE_THREAD, 1)
    steps += rule({"clone": FORKING["clone"]}, argument(0), is_thread, trap, allow)
    return b"".join([*steps, *rule(OPTIONAL, _step(RETURN, FAIL)), trap])
