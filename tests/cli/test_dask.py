"""The recipe in docs/datasets.md, on a cluster of two workers."""

import importlib.util
import re
import sys
import unittest

from package import PackageCase
from support import SOURCE, main, unsanitized, write

RECIPE_AND_COMMAND = r"```python\n([^`]*distributed[^`]*)```.*?`minebase (puzzles .*?)`"
LOOPBACK = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0", worker_dashboard_address="127.0.0.1:0")


@unsanitized
@unittest.skipUnless(importlib.util.find_spec("distributed"), "needs Dask")
class Dask(PackageCase):
    def test_the_parts_are_one_run_of_the_program(self):
        from distributed import Client, LocalCluster

        page = (SOURCE / "docs/datasets.md").read_text()
        recipe, words = re.search(RECIPE_AND_COMMAND, page, re.S).groups()
        with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster, Client(cluster) as client:
            self.call([sys.executable, write("cluster.py", recipe), cluster.scheduler_address, "parts"])
            tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
        self.assertEqual([count > 0 for count in tasks.values()], [True, True])
        self.assertEqual(self.call("cat parts/*.jsonl").stdout, self.minebase(words).stdout)


if __name__ == "__main__":
    main()
