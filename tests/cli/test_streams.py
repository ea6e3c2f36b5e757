"""Seeded streams, which keep their bytes from release to release."""

import hashlib

from support import Case, main

STREAMS = {
    "sample --count 300 --uniform --rows 1-6 --cols 1-40 --mines 0-50": "f39bb11f17d743f9",
    "sample --count 300 --grown --rows 2-9 --cols 7 --impossible 0.1 --wrong 0.2": "6e9435032172e994",
    "sample --count 300 --hard --wrong 0.5": "eb7f303503d705e1",
    "sample --count 300 --hard --wrong 0.5 --split test": "8ae978ecce3f74bb",
    "sample --count 200 --split test --split-by shape --seed 7": "0151b603ed0cbac6",
    "sample --count 300 --uniform --wide --rows 9 --cols 40 --mines 70": "cbe9e163d2c137f6",
    "sample --count 300 --uniform --wide --rows 10 --cols 8 --mines 66 --click 2,7": "656a2ed21bd9ebd4",
    "puzzles --count 40 --impossible 0.3 --solutions 2 --split validation": "0caa4ac7934de9c6",
    "puzzles --count 40 --rows 5-8 --cols 5-8 --mines 0-63 --solutions 2": "b0fd6705ea77fffa",
}


class Streams(Case):
    def test_seeded_streams_never_change(self):
        for words, digest in STREAMS.items():
            without_clicks = self.minebase(words).stdout.replace(b',"click_row":2,"click_col":7', b"")
            self.assertEqual(hashlib.sha256(without_clicks).hexdigest()[:16], digest, words)


main()
