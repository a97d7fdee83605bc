//! Three Kingdom Chess with one rule misread.

use crate::core::{Game, Meter, Score, Side, Stopped};
use crate::explain::textbook::{Slip, TableSlip, Textbook};
use crate::games::three_kingdom::{Cell, Kind, Move, Soldier, Terrain, ThreeKingdom};

/// One way to misread the statement. The catalogue says what each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quirk {
    /// A lake is always in the way. These say what else is, and whether diagonal shots are affected.
    LineOfSight {
        mountains: bool,
        soldiers: bool,
        diagonals: bool,
    },
    ArcherOnlyAtTwo,
    /// No other move is allowed while some attack is.
    AttackWheneverPossible,
    /// A soldier that ends its walk with an enemy in range attacks.
    AttackAfterWalking {
        may_pass: bool,
    },
    ComradesBlock,
    RoundsUp,
    EnemiesDoNotBlock,
    FootmanFourCells,
    KindCodesSwapped {
        paces_too: bool,
    },
    AdvantageReversed,
    NoPass,
    OverkillCounts,
    PacesSwapped(Kind, Kind),
    RiderClimbs,
    StepIsForced {
        may_pass: bool,
    },
    TurnsCountRounds,
}

impl Quirk {
    pub fn solve(self, case: &ThreeKingdom, meter: &mut Meter) -> Result<Score, Stopped> {
        let mut position = case.clone();
        match self {
            Self::TurnsCountRounds => position.turns *= 2,
            Self::PacesSwapped(a, b) => position.paces.swap(a as usize, b as usize),
            Self::KindCodesSwapped { paces_too } => {
                let swapped = [Kind::Footman, Kind::Archer, Kind::Rider];
                position
                    .soldiers
                    .iter_mut()
                    .for_each(|soldier| soldier.kind = swapped[soldier.kind as usize]);
                position.paces.swap(1, if paces_too { 2 } else { 1 });
            }
            _ => {}
        }
        Ok(Textbook::with(Slip::Table(TableSlip::Sound))
            .solve(&Misread { position, quirk: self, overkill: 0 }, meter)?
            .0)
    }
}

#[derive(Clone, Hash)]
struct Misread {
    position: ThreeKingdom,
    quirk: Quirk,
    overkill: Score,
}

impl Misread {
    fn may_enter(&self, soldier: &Soldier, cell: Cell) -> bool {
        let kind = if self.quirk == Quirk::RiderClimbs { Kind::Footman } else { soldier.kind };
        kind.may_enter(self.position.board.at(cell))
            && self.position.soldier_on(cell).is_none_or(|other| {
                if other.side == soldier.side {
                    self.quirk != Quirk::ComradesBlock
                } else {
                    self.quirk == Quirk::EnemiesDoNotBlock
                }
            })
    }

    fn in_range(&self, soldier: &Soldier, from: Cell, to: Cell) -> bool {
        let adjacent = Kind::Rider.in_range(from, to);
        soldier.kind.in_range(from, to)
            && match (self.quirk, soldier.kind) {
                (Quirk::FootmanFourCells, Kind::Footman) => adjacent,
                (Quirk::ArcherOnlyAtTwo, Kind::Archer) => !adjacent,
                (Quirk::LineOfSight { mountains, soldiers, diagonals }, Kind::Archer)
                    if !adjacent =>
                {
                    let board = &self.position.board;
                    let is_clear = |cell: Cell| {
                        let occupied =
                            cell != soldier.cell && self.position.soldier_on(cell).is_some();
                        !(board.at(cell) == Terrain::Lake
                            || (mountains && board.at(cell) == Terrain::Mountain)
                            || (soldiers && occupied))
                    };
                    let diagonal = from.row != to.row && from.column != to.column;
                    (diagonal && !diagonals)
                        || board
                            .neighbours(from)
                            .filter(|&cell| Kind::Rider.in_range(cell, to))
                            .any(is_clear)
                }
                _ => true,
            }
    }
}

impl Game for Misread {
    type Move = Move;

    fn side_to_move(&self) -> Side {
        self.position.side
    }

    fn moves(&self) -> Vec<Move> {
        let Self { position, quirk, .. } = self;
        if position.is_over() {
            return Vec::new();
        }
        let (mut attacks, mut walks, mut may_idle) = (Vec::new(), Vec::new(), false);
        for soldier in position.army(position.side) {
            let from = soldier.cell;
            let may_stay = !matches!(quirk, Quirk::StepIsForced { .. });
            let may_stop =
                |&cell: &Cell| position.soldier_on(cell).is_none() || (cell == from && may_stay);
            for to in position.walk(soldier, |cell| self.may_enter(soldier, cell)).filter(may_stop)
            {
                let before = attacks.len();
                let targets = position
                    .army(!position.side)
                    .filter(|enemy| self.in_range(soldier, to, enemy.cell));
                attacks.extend(targets.map(|enemy| Move::Act {
                    from,
                    to,
                    target: Some(enemy.cell),
                }));
                if attacks.len() == before || !matches!(quirk, Quirk::AttackAfterWalking { .. }) {
                    may_idle |= to == from;
                    walks.extend((to != from).then_some(Move::Act { from, to, target: None }));
                }
            }
        }
        let may_pass = match *quirk {
            Quirk::AttackWheneverPossible if !attacks.is_empty() => return attacks,
            Quirk::AttackAfterWalking { may_pass } | Quirk::StepIsForced { may_pass } => {
                may_pass || may_idle
            }
            other => other != Quirk::NoPass,
        };
        attacks.append(&mut walks);
        attacks.extend((may_pass || attacks.is_empty()).then_some(Move::Pass));
        attacks
    }

    fn play(&self, mv: &Move) -> Self {
        let Move::Act { from, to, target: Some(target) } = *mv else {
            return Self { position: self.position.play(mv), ..*self };
        };
        let mut next =
            Self { position: self.position.play(&Move::Act { from, to, target: None }), ..*self };
        let attacker = self.position.soldier_on(from);
        let victim = next.position.soldiers.iter_mut().find(|soldier| soldier.cell == target);
        if let (Some(attacker), Some(victim)) = (attacker, victim) {
            victim.strength -= match self.quirk {
                Quirk::RoundsUp => (attacker.kind.blow(attacker.strength * 2, victim.kind) + 1) / 2,
                Quirk::AdvantageReversed => victim.kind.blow(attacker.strength, attacker.kind),
                _ => attacker.kind.blow(attacker.strength, victim.kind),
            };
            if self.quirk == Quirk::OverkillCounts {
                next.overkill -= victim.strength.min(0) * attacker.side.sign();
            }
        }
        next.position.soldiers.retain(|soldier| soldier.strength > 0);
        next
    }

    fn score(&self) -> Score {
        self.position.score() + self.overkill
    }
}
