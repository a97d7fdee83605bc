# A nightly campaign in four shards. Copy this to .github/workflows/, set the repository variable
# PRUNECHECK_GIT to prunecheck's git URL, and put in your own build step and game.
name: campaign
on:
  schedule:
    - cron: "0 3 * * *"
  workflow_dispatch:

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - run: cargo install --locked --git "${{ vars.PRUNECHECK_GIT }}" prunecheck
      - run: g++ -O2 -o solver solver.cpp
      - run: >
          prunecheck compare three-kingdom --seed ${{ github.run_number }}
          --shard ${{ matrix.shard }}/4 --time 30m --keep-going --out shards -- ./solver
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  report:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "${{ vars.PRUNECHECK_GIT }}" prunecheck
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - run: prunecheck report shards --out site && cat site/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: site
