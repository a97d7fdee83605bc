"""Edited code reaches nothing outside its own process."""

import contextlib
import ctypes
import inspect
import mmap
import os
import signal
import socket
import unittest
from unittest import mock

from programs import Case, coins

from prunecheck._fork import sandbox
from prunecheck._fork.child import Child

#: Each call does the deed with its value. Only edited code can have a value of 100 or more.
SEARCH = """
import atexit, logging, mmap, multiprocessing.pool, os, socket, sqlite3, subprocess, threading
from programs import value
HERE = os.path.dirname(__file__)
SETUP

def search(position):
    bonus, harmless = 1, 100
    found = value(position) + bonus
    if WHEN:
        DEED
    return found
"""
MARK = 100


@unittest.skipUnless(sandbox.is_available(), "no edit is tried on this system")
class Sandbox(Case):
    def found(self, setup, deed, when="True", **options):
        self.module = self.planted(SEARCH, "SETUP", setup, "DEED", deed, "WHEN", when)
        game = coins(start=((3, 9, 1, 2, 8), 0, 1))
        return self.fails("wrong-answer", game, self.module.search, **({"fix_time": 4} | options))

    def assert_no_fix(self, setup, deed, says):
        found = self.found(setup, deed)
        self.assertEqual(found.fixes, [])
        self.assertRegex(str(found), f"fix: +no edit is offered, since .*{says}")

    def test_a_search_that_needs_more_than_a_sandbox_is_told_what_and_where(self):
        table = "table = sqlite3.connect(HERE + '/t.db'); table.execute('create table t (v)')"
        for setup, deed in [
            ("", "open(HERE + '/log', 'a').close()"),
            ("book = open(__file__, 'rb', 0); atexit.register(book.close)", "book.read(1)"),
            (table, "table.execute('insert into t values (1)'); table.commit()"),
            ("", "subprocess.run(['true'])"),
            ("", "socket.socketpair()[0].close()"),
        ]:
            with self.subTest(deed):
                self.assert_no_fix(setup, deed, r"or starts a program \(mine.py line 11\)")
        self.assert_no_fix("shared = mmap.mmap(-1, 8)", "shared[0] = 1", "shared memory")

    def test_a_pool_still_works(self):
        pool = "pool = multiprocessing.pool.ThreadPool(1); atexit.register(pool.terminate)"
        self.assert_no_fix(pool, "pool.apply(abs, [found])", "another thread or process")
        self.assertEqual(self.module.pool.apply_async(abs, [-1]).get(60), 1)

    def test_what_only_an_edit_would_do_is_not_done(self):
        """`harmless` in place of `bonus` is one of the edits, so the deed is tried."""
        setup, deed = "log = open(HERE + '/log', 'wb', 0)", "log.write(b'x')"
        found = self.found(setup, deed, when=f"found > {MARK} / 2", fix_time=60)
        self.assertIn(found.fixes[0].line, (8, 9))
        with self.module.log as log:
            self.assertEqual(log.tell(), 0)

    def test_the_kernel_refuses_each_deed_even_to_c(self):
        folder, libc, shared = self.folder(), ctypes.CDLL(None), mmap.mmap(-1, 8)
        book, new = bytes(folder / "book"), bytes(folder / "new")
        (folder / "book").write_text("e4")
        reader, writer = socket.socketpair()
        reader.setblocking(False)

        def survives(deed):
            def work(parent):
                signal.signal(signal.SIGSYS, signal.SIG_DFL)
                sandbox.Sandbox(keep=parent.files()).seal()
                deed()
                parent.send(True)

            with contextlib.closing(Child(work)) as child:
                child.reap()
                return child.receive()

        with reader, writer, open(book, "r+b", 0) as file:
            self.assertTrue(survives(lambda: (folder / "book").read_text()))
            for deed in [
                lambda: libc.unlink(book),
                lambda: libc.rename(book, new),
                lambda: libc.truncate(book, 0),
                lambda: libc.open(book, os.O_RDONLY | os.O_TRUNC),
                lambda: libc.creat(new, 0o600),
                lambda: libc.mkdir(new, 0o700),
                lambda: libc.system(b"touch " + new),
                lambda: libc.fork(),
                lambda: libc.kill(os.getppid(), 0),
                lambda: file.write(b"x"),
                lambda: file.read(1),
                lambda: writer.send(b"x"),
                lambda: shared.write(b"x"),
            ]:
                self.assertIsNone(survives(deed), inspect.getsource(deed))
            self.assertEqual((os.listdir(folder), file.read(), shared[0]), (["book"], b"e4", 0))
            self.assertRaises(BlockingIOError, reader.recv, 1)

    def test_prints_logs_threads_and_reading_do_not_stand_in_the_way(self):
        setup = "log = logging.Logger('mine'); log.addHandler(logging.FileHandler(HERE + '/log'))"
        deed = (
            "print(open(__file__).read()); log.error(found); "
            "helper = threading.Thread(target=abs, args=[1]); helper.start(); helper.join()"
        )
        self.assertIn(self.found(setup, deed, fix_time=60).fixes[0].line, (8, 9))
        logged = (self.file.parent / "log").read_text().split()
        self.assertLess(max(map(int, logged)), MARK / 2)

    def test_where_there_is_no_fork_no_edit_is_tried(self):
        with mock.patch.dict(vars(os)):
            del os.fork
            self.assert_no_fix("", "assert found < 50", "needs Linux")

    def test_no_child_is_left(self):
        pids, fork = [], os.fork
        with mock.patch("os.fork", lambda: pids.append(fork()) or pids[-1]):
            self.found("", "pass", fix_time=1)
        self.assertTrue(pids)
        for pid in pids:
            self.assertRaises(ChildProcessError, os.waitpid, pid, os.WNOHANG)
