//! Each law of make and undo holds for a right position, and is named when it is broken.

use prunecheck::{Check, Game, MakeUndo, Score, Side, Verdict};

use crate::games::{right, says, verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    MakeDiffers,
    UndoLeavesTotal,
    UndoLeavesKey,
    KeyMissesAMove,
    /// Only the last move can be undone.
    OneSlotOfHistory,
}

/// Players add to a total, seven times. The flaws show only late in the game.
#[derive(Clone, Debug, Default)]
struct Sum {
    moves: u64,
    total: u64,
    key: u64,
    last: u64,
    flaw: Option<Flaw>,
}

impl PartialEq for Sum {
    fn eq(&self, other: &Self) -> bool {
        (self.moves, self.total) == (other.moves, other.total)
    }
}

impl Sum {
    fn has(&self, flaw: Flaw, add: u64) -> bool {
        self.flaw == Some(flaw) && self.moves == 6 && add == 3
    }
}

impl Game for Sum {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        [Side::First, Side::Second][self.moves as usize % 2]
    }

    fn moves(&self) -> Vec<u64> {
        (1..=3).filter(|_| self.moves < 7).collect()
    }

    fn play(&self, add: &u64) -> Self {
        Self { moves: self.moves + 1, total: self.total + add, key: self.key + 100 + add, ..*self }
    }

    fn score(&self) -> Score {
        (self.total * 7 % 5) as Score
    }
}

impl MakeUndo for Sum {
    type Undo = ();

    fn make(&mut self, &add: &u64) {
        let added = add - u64::from(self.has(Flaw::MakeDiffers, add));
        self.key += if self.has(Flaw::KeyMissesAMove, add) { 0 } else { 100 + added };
        (self.moves, self.total, self.last) = (self.moves + 1, self.total + added, add);
    }

    fn undo(&mut self, &add: &u64, (): ()) {
        let add = if self.flaw == Some(Flaw::OneSlotOfHistory) { self.last } else { add };
        self.moves -= 1;
        self.total =
            self.total.wrapping_sub(if self.has(Flaw::UndoLeavesTotal, add) { 0 } else { add });
        self.key =
            self.key.wrapping_sub(if self.has(Flaw::UndoLeavesKey, add) { 0 } else { 100 + add });
    }

    fn kept_key(&self) -> Option<u64> {
        Some(self.key)
    }

    fn recomputed_key(&self) -> Option<u64> {
        Some(self.moves * 100 + self.total)
    }
}

#[test]
fn each_broken_law_is_named_with_its_move_before_any_search() {
    Check::new(Sum::default()).make_undo().unwrap();
    for (flaw, law, words, moves) in [
        (Flaw::MakeDiffers, Verdict::UndoLaw, "after making 3, and `play` differs", 6),
        (Flaw::UndoLeavesTotal, Verdict::UndoLaw, "position after making and undoing 3", 6),
        (Flaw::UndoLeavesKey, Verdict::UndoLaw, "kept key after making and undoing 3", 6),
        (Flaw::KeyMissesAMove, Verdict::KeyLaw, "kept key after making 3", 6),
        (Flaw::OneSlotOfHistory, Verdict::UndoLaw, "after undoing the last 1 of these", 2),
    ] {
        let check = Check::new(Sum { flaw: Some(flaw), ..Sum::default() });
        for result in [check.make_undo(), check.run_in_place(|| (), |(), _, _| 0)] {
            let mismatch = result.unwrap_err();
            assert_eq!((mismatch.verdict(), mismatch.moves().len()), (Some(law), moves));
            says(mismatch, &[words]);
        }
    }
}

#[test]
fn the_search_must_leave_the_position_and_its_key_as_they_were() {
    let changes: [fn(&mut Sum); 3] = [|sum| sum.last = 9, |sum| sum.total += 1, |sum| sum.key += 1];
    let verdicts = changes.map(|change| {
        let search = move |(): &mut (), sum: &mut Sum, query| {
            let value = right(sum, query);
            if sum.moves == 0 {
                change(sum);
            }
            value
        };
        verdict(Check::new(Sum::default()).cases(50).negamax().run_in_place(|| (), search))
    });
    assert_eq!(verdicts, [None, Some(Verdict::PositionChanged), Some(Verdict::PositionChanged)]);
}
