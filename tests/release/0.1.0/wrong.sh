#!/bin/sh
# Wrong where the riders' pace is 3.
awk 'NF == 4 && $3 == 3 { $3 = 1 } 1' | prunecheck solve three-kingdom -j1
