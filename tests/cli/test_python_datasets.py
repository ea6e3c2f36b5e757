"""The package's datasets, rewards and bulk judging, compared with the program."""

import concurrent.futures
import multiprocessing
import operator
import pickle
import random
import threading
import time

from package import PackageCase, minebase, numpy
from support import case_of, main, records, write

GIVENS = "?????\n???*?\n?????\n.????"
RECIPES = [
    ("Samples", dict(count=40)),
    ("Samples", dict(count=60, seed=2 ** 64 - 1, rows=(2, 9), cols=7, mines=(1, 12), impossible=0.25, wrong=0.5)),
    ("Samples", dict(count=50, rows=7, cols=8, mines=6, uniform=True, hard=True, wrong=0.5, click=(1, 2),
                     split="test")),
    ("Samples", dict(count=50, rows=(3, 9), cols=(3, 9), grown=True, split="test", split_by="shape")),
    ("Samples", dict(count=50, rows=6, cols=20, mines=18, uniform=True, wide=True, wrong=0.2, click=(4, 1))),
    ("Samples", dict(count=50, split="validation", shard=(2, 3))),
    ("Puzzles", dict(count=20)),
    ("Puzzles", dict(count=20, rows=4, cols=5, mines=(0, 2 ** 31 - 1))),
    ("Puzzles", dict(count=12, seed=7, mines=(5, 12), level=(2, 3), impossible=0.4, split="train")),
    ("Puzzles", dict(count=20, rows=5, cols=6, solutions=3, click=(0, 4), shard=(4, 4))),
    ("Layouts", dict(rows=4, cols=5, mines=4)),
    ("Layouts", dict(rows=5, cols=4, mines=3, click=(0, 1), shard=(1, 2))),
    ("Layouts", dict(rows=4, cols=5, mines=4, givens=GIVENS)),
    ("Layouts", dict(rows=5, cols=5, mines=23)),
]


def command(kind, options):
    words = [{"Samples": "sample", "Puzzles": "puzzles", "Layouts": "enumerate"}[kind]]
    for name, value in options.items():
        if kind == "Layouts" and name in ("rows", "cols", "mines"):
            words.append(str(value))
        elif name == "givens":
            words.append(f"--given {write('givens', value)}")
        elif name == "click":
            words.append(f"--click {value[0] + 1},{value[1] + 1}")
        elif isinstance(value, tuple):
            words.append(f"--{name} {value[0]}{'/' if name == 'shard' else '-'}{value[1]}")
        else:
            words.append(f"--{name.replace('_', '-')} {'' if value is True else value}")
    return " ".join(words)


def dataset_of(kind, options):
    return getattr(minebase, kind)(**options)


INHERITED = []


def inherited_item(index):
    return INHERITED[0][index]


class Datasets(PackageCase):
    def test_an_item_is_the_commands_line(self):
        for recipe in RECIPES:
            lines, dataset = records(self.minebase(command(*recipe)).out), dataset_of(*recipe)
            self.assertEqual([list(item.items()) for item in dataset], [list(line.items()) for line in lines], recipe)
            self.assertEqual(len(dataset), len(lines))
            for index in random.Random(1).sample(range(-len(lines), len(lines)), min(len(lines), 9)):
                self.assertEqual(dataset[numpy.int8(index) if -99 < index < 99 else index], lines[index])
            self.assertEqual((dataset[-2:1:-5], list(dataset())), (lines[-2:1:-5], lines))
            for index in len(lines), -len(lines) - 1, 2 ** 70:
                self.assert_fails(IndexError, f"no item {index}", operator.getitem, dataset, index)

    def test_samples_and_their_copies_tell_their_sampler(self):
        for options, is_uniform in (dict(rows=5), False), (dict(rows=5, cols=5), True), (dict(grown=True), False):
            samples = minebase.Samples(1, **{"cols": (1, 255), **options})
            self.assertEqual((samples.is_uniform, pickle.loads(pickle.dumps(samples)).is_uniform), (is_uniform,) * 2)

    def test_the_largest_count_holds_nothing(self):
        most = 2 ** 63 - 1
        puzzles = minebase.Puzzles(most)
        self.assertEqual((len(puzzles), next(iter(puzzles))), (most, minebase.Puzzles(1)[0]))
        self.assertLess(len(pickle.dumps(puzzles)), 500)
        [line] = records(self.minebase(f"puzzles --count {10 ** 9} --shard 123456790/{10 ** 9}").out)
        self.assertEqual(puzzles[123_456_789], line)
        self.assertNotEqual(puzzles[-1], puzzles[most % 2 ** 32 - 1])

    def test_an_array_is_the_npy_format(self):
        for recipe in RECIPES + [("Samples", dict(count=500, wrong=0.5))]:
            if recipe[0] != "Puzzles":
                self.minebase(command(*recipe) + " --format npy -o out.npy")
                wanted, dataset = numpy.load("out.npy"), dataset_of(*recipe)
                for start, stop in (None, None), (3, 11), (-7, 10 ** 30), (5, 2):
                    found = dataset.array(start, stop)
                    self.assertEqual((found.dtype, found.tobytes()), (wanted.dtype, wanted[start:stop].tobytes()))

    def test_a_bad_recipe_has_the_commands_reason(self):
        for kind, options in [
            *(("Samples", {"count": 1, **each}) for each in [
                dict(count=0), dict(rows=256), dict(cols=(5, 3)), dict(wrong=1.5), dict(impossible=-1),
                dict(shard=(3, 2)), dict(split="dev"), dict(rows=3, cols=3, mines=9), dict(rows=2, click=(2, 0)),
                dict(rows=3, cols=3, mines=1, impossible=0.5), dict(rows=2, cols=2, hard=True, wrong=0.5),
                dict(uniform=True), dict(rows=12, cols=12, uniform=True, memory=10 ** 9),
                dict(uniform=True, grown=True), dict(rows=9, cols=9, memory=10 ** 7),
                dict(wide=True), dict(rows=9, cols=9, uniform=True, wide=True)]),
            *(("Puzzles", {"count": 1, **each}) for each in [
                dict(level=5), dict(level=2, solutions=2), dict(level=2, rows=(5, 19)), dict(solutions=0),
                dict(rows=3, cols=3, level=4), dict(rows=13, cols=13), dict(rows=5, cols=5, mines=23)]),
            ("Layouts", dict(rows=3, cols=3, mines=9)), ("Layouts", dict(rows=3, cols=3, mines=1, click=(3, 0))),
            ("Layouts", dict(rows=3, cols=3, mines=1, givens=GIVENS)), ("Layouts", dict(rows=17, cols=17, mines=1)),
        ]:
            with self.assertRaises((ValueError, minebase.TooLargeError), msg=options) as caught:
                dataset_of(kind, options)
            self.refused(2, str(caught.exception).split("; this message counts")[0], command(kind, options))

    def test_a_value_of_the_wrong_type_is_named(self):
        for name, value in ("count", 1e3), ("rows", "5-8"), ("mines", (1, 2, 3)), ("click", 4), ("seed", None):
            self.assert_fails(TypeError, f"{name} takes", minebase.Samples, **{"count": 1, name: value})
        self.assert_fails(ValueError, "out of range", minebase.Samples, 1, rows=2 ** 32 + 5)


class Workers(PackageCase):
    def test_forked_and_spawned(self):
        datasets = [dataset_of(*RECIPES[i]) for i in (2, 5, 8)]
        INHERITED[:] = datasets
        for method in "fork", "spawn":
            with multiprocessing.get_context(method).Pool(2) as pool:
                self.assertEqual(pool.map(list, datasets), [list(dataset) for dataset in datasets])
                if method == "fork":
                    self.assertEqual(pool.map(inherited_item, range(50)), list(datasets[0]))

    def test_threads_share_a_dataset_and_the_scorers(self):
        puzzles = pickle.loads(pickle.dumps(minebase.Puzzles(60, impossible=0.5)))
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            items = list(pool.map(puzzles.__getitem__, range(60)))
            scores = list(pool.map(minebase.score, items, ["Impossible"] * 60))
        self.assertEqual(items, list(minebase.Puzzles(60, impossible=0.5)))
        self.assertEqual(scores, [item["solutions"] == 0 for item in items])

    def test_making_an_item_releases_the_gil(self):
        """With so long a switch interval, the other thread runs only if this one gives way."""
        self.assertEqual(self.run_script("""
            import sys
            puzzles, samples, ticks = minebase.Puzzles(99), minebase.Samples(999), [0]
            cells = samples.array()["cells"]
            sys.setswitchinterval(1000)
            def tick():
                while True:
                    time.sleep(0.0001)
                    ticks[0] += 1
            threading.Thread(target=tick, daemon=True).start()
            def lets_it_run(call, times):
                before = ticks[0]
                return any(call() and ticks[0] > before for _ in range(times))
            print(lets_it_run(lambda: sum(range(10 ** 6)), 5))
            print(lets_it_run(lambda: list(puzzles), 999), lets_it_run(lambda: samples[:], 999))
            """).split(), ["False", "True", "True"])

    def test_a_fork_during_another_threads_item(self):
        INHERITED[:] = [minebase.Puzzles(10 ** 6, rows=5, cols=5)]
        stop = threading.Event()
        with concurrent.futures.ThreadPoolExecutor() as pool:
            pool.submit(lambda: any(stop.is_set() for _ in INHERITED[0]))
            time.sleep(0.01)
            with multiprocessing.get_context("fork").Pool(4) as children:
                found = children.map_async(inherited_item, range(20))
                found.wait(60)
            stop.set()
        self.assertEqual(found.get(0), INHERITED[0][:20])

    def test_ctrl_c_stops_slow_calls(self):
        slow = "dict(rows=12, cols=24, mines=144, puzzle='\\n'.join(['?' * 24] * 12))"
        for call in ("minebase.Samples(1, rows=12, cols=12, uniform=True, mines=22, threads=1)",
                     "minebase.Samples(1, rows=14, cols=14, uniform=True, wide=True, mines=30, threads=1)",
                     "minebase.Samples(10 ** 7, rows=9, cols=9).array()",
                     "minebase.reward(['Impossible'] * 99, strict=False,"
                     f" **{{k: [v] * 99 for k, v in {slow}.items()}})"):
            self.assert_ctrl_c_stops(call)


class Judging(PackageCase):
    def test_faults_are_the_samples_labels_and_the_judges(self):
        for click in None, (1, 1):
            items = minebase.Samples(3000, rows=(2, 9), cols=(2, 30), wrong=0.6, impossible=0.2, click=click).array()
            found = minebase.faults(items["rows"], items["cols"], items["mines"], items["cells"], click)
            self.assertEqual(found.tolist(), items["fault"].tolist())
            self.assertGreaterEqual(len(set(found)), 5)
        noise = numpy.random.default_rng(1)
        cells = numpy.where(noise.random((2000, 3, 4)) < 0.9, numpy.asarray(minebase.solve(3, 4, 3)),
                            noise.choice([0, 1, 2, 3, 4, 256, -1, 0.5], (2000, 3, 4)))
        self.assertEqual(minebase.faults(3, 4, 3, cells).tolist(),
                         [minebase.judge(3, 4, 3, board).fault for board in cells])

    def test_faults_broadcasts_and_names_a_bad_case(self):
        board = numpy.asarray(minebase.solve(3, 4, 3))
        self.assertEqual(minebase.faults([[3], [2]], 4, [3, 2], board).tolist(),
                         [["none", "mine_count"], ["size", "size"]])
        self.assertEqual((minebase.faults(3, 4, 3, board).shape, minebase.faults([], 4, 3, board).shape), ((), (0,)))
        self.assert_fails(ValueError, "index 1: a 3x4 board cannot have 12", minebase.faults, 3, 4, [3, 12], board)
        self.assert_fails(ValueError, "out of range", minebase.faults, 2 ** 32 + 3, 4, 3, board)
        self.assert_fails(TypeError, "array of codes", minebase.faults, 3, 4, 3, board[0])

    def test_reward_as_a_trainer_calls_it(self):
        items = minebase.Puzzles(20, impossible=0.5, level=(1, 4))[:]
        columns = {name: [item[name] for item in items] for name in items[0] if name != "prompt"}
        others = dict(prompts=[item["prompt"] for item in items], completion_ids=[[1]] * 20, trainer_state=None)
        tagged = [f"<think>Impossible</think><answer>{answer}</answer>" for answer in columns["answer"]]
        for completions, options, wanted in (
            (tagged, {}, [1.0] * 20), ([[{"role": "assistant", "content": text}] for text in tagged], {}, [1.0] * 20),
            (columns["answer"], {}, [0.0] * 20), (columns["answer"], dict(strict=False), [1.0] * 20),
            (["<answer>Impossible</answer>"] * 20, {}, [float(not count) for count in columns["solutions"]]),
        ):
            rewards = minebase.reward(completions=completions, **others, **columns, **options)
            self.assertEqual(repr(rewards), repr(wanted))

    def test_reward_is_none_for_the_rows_of_another_task(self):
        replies = ["<answer>Impossible</answer>"] * 3
        columns = dict(rows=[5, None, 5], cols=[5, None, 5], mines=[23, None, 1], puzzle=[None, 42, None],
                       width=[None, 800, None])
        self.assertEqual(minebase.reward(replies, **columns), [1.0, None, 0.0])
        self.assert_fails(ValueError, "cols field is missing", minebase.reward, replies, **columns | dict(rows=[5] * 3))
        self.assert_fails(ValueError, "the second is 'Click_Row'", minebase.reward, replies, **columns,
                          click_row=[None] * 3, Click_Row=[5] * 3)
        self.assert_fails(TypeError, "needs rows", minebase.reward, replies, question=[1, 2, 3])

    def test_reward_refuses_columns_that_do_not_match(self):
        self.assert_fails(ValueError, "mines has a length of 1", minebase.reward, ["", ""], rows=[1, 1], cols=[1, 1],
                          mines=[0])
        self.assert_fails(TypeError, "completions must be a list", minebase.reward, "c", rows=[1], cols=[1], mines=[0])

    def test_a_scorer_is_right_after_an_error(self):
        [item] = minebase.Puzzles(1, impossible=1)
        self.assert_fails(ValueError, "malformed", minebase.score, {**item, "puzzle": "c"}, "Impossible")
        self.assertEqual(minebase.score(item, "Impossible"), 1)
        self.assertEqual(minebase.score(dict(zip(("rows", "cols", "mines"), case_of(item))), "Impossible"), 0)


if __name__ == "__main__":
    main()
