"""Finds only the near-duplicates of a KB, with datasketch's MinHash LSH, as the speed to compare with."""
import pathlib
import re
import sys

import datasketch

PERMUTATIONS = 128
THRESHOLD = 0.6

files = sorted(pathlib.Path(sys.argv[1]).glob("**/*.md"))
bags = [set(re.findall(rb"\w+", file.read_bytes().split(b"---\n", 2)[-1].lower())) for file in files]
seen = datasketch.MinHashLSH(THRESHOLD, PERMUTATIONS)
duplicates = 0
for place, (bag, sketch) in enumerate(zip(bags, datasketch.MinHash.bulk(bags, num_perm=PERMUTATIONS))):
    for other in seen.query(sketch):
        if len(bag & bags[other]) > THRESHOLD * len(bag | bags[other]):
            duplicates += 1
    seen.insert(place, sketch)
print(duplicates)
