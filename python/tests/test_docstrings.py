"""The examples in the package's docstrings are true."""

import doctest
import unittest

import prunecheck


class Docstrings(unittest.TestCase):
    def test_each_example_gives_what_it_shows(self):
        names = vars(prunecheck).copy()
        # The later examples use the game of the first.
        for item in (prunecheck.Game, prunecheck.check, prunecheck.gains):
            test = doctest.DocTestParser().get_doctest(item.__doc__, names, item.__name__, None, 0)
            result = doctest.DocTestRunner().run(test, clear_globs=False)
            self.assertGreater(result.attempted, 0)
            self.assertEqual(result.failed, 0, item.__name__)
            names = test.globs
