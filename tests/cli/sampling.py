"""What the tests of enumerate and of the samplers share."""

import collections
import math

import brute
from support import Case, records


def deviations(counts, expected):
    """Chi-square, in standard deviations above its mean."""
    chi_square = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    return (chi_square - len(expected) + 1) / math.sqrt(2 * len(expected) - 2)


class DatasetCase(Case):
    def items(self, words):
        return records(self.minebase(words).out)

    def boards(self, words):
        return [item["board"] for item in self.items(words)]

    def assert_same_on_any_threads_and_shards(self, words):
        whole = self.minebase(f"{words} --threads 1").out
        self.assertEqual(self.minebase(f"{words} --threads 3").out, whole)
        self.assertEqual("".join(self.minebase(f"{words} --shard {k}/3").out for k in (1, 2, 3)), whole)

    def deviation(self, case, options, click=None, count=40000):
        layouts = [(rows, [click] if click else clicks) for rows, clicks in brute.winning_layouts(*case)
                   if click in (None, *clicks)]
        expected = {brute.clicked(rows, cell): count / len(layouts) / len(clicks)
                    for rows, clicks in layouts for cell in clicks}
        where = f"--click {click[0] + 1},{click[1] + 1}" if click else ""
        counts = collections.Counter(
            self.boards(f"sample --count {count} {options} {where} --rows %d --cols %d --mines %d" % case))
        self.assertEqual(set(counts), set(expected))
        return deviations(counts, expected)
