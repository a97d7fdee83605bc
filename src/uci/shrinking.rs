//! The steps to a shorter transcript: fewer searches, then fewer moves, then fewer pieces.

use cozy_chess::{BoardBuilder, CastleRights, Piece, Square};

use super::{Limit, Prelude, Root, Script, Search, THOROUGH_DEPTH};
use crate::boards::Board;
use crate::campaign::Shrink;

/// While a script has more searches than this, they are only dropped.
const FEW_SEARCHES: usize = 8;

/// From a list of at most this many moves, any two in a row may be dropped.
const FEW_MOVES: usize = 40;

type Edit = Box<dyn Fn(&Root) -> Option<Root>>;

impl Shrink for Script {
    fn size(&self) -> Vec<u64> {
        let measures: [fn(&Search) -> u64; 6] = [
            |_| 1,
            |search| search.root.moves.len() as u64,
            |search| pieces(&search.root),
            |search| details(&search.root),
            |search| rank(search.limit),
            |search| {
                search.prelude as u64
                    + search.stop_after.map_or(0, |wait| 1 + u64::from(!wait.is_zero()))
            },
        ];
        measures.map(|measure| self.0.iter().map(measure).sum()).to_vec()
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        let places = (0..self.0.len()).rev().filter(|_| self.0.len() <= FEW_SEARCHES);
        // A simpler limit goes early, since it makes every later try quicker and steadier.
        let simpler = places.clone().flat_map(move |place| {
            simpler(&self.0[place]).into_iter().map(move |search| self.with(place, search))
        });
        let edited = places.flat_map(move |place| {
            let root = &self.0[place].root;
            edits(root).filter_map(move |edit| self.edited(root, &edit))
        });
        let size = self.size();
        self.shorter().chain(simpler).chain(edited).filter(move |script| script.size() < size)
    }

    /// Each try is a search by another process, which is too slow for detours.
    fn is_large(&self) -> bool {
        true
    }
}

impl Script {
    /// Without a run of the searches before the last, long runs first.
    fn shorter(&self) -> impl Iterator<Item = Self> {
        let earlier = self.0.len() - 1;
        halvings(earlier).flat_map(move |run| {
            (0..earlier).step_by(run).map(move |start| {
                let mut searches = self.0.clone();
                let dropped = searches.drain(start..earlier.min(start + run));
                // The search that follows may be of another game now.
                let prelude = dropped.map(|search| search.prelude).fold(Prelude::Nothing, Ord::max);
                searches[start].prelude = searches[start].prelude.max(prelude);
                Self(searches)
            })
        })
    }

    fn with(&self, place: usize, search: Search) -> Self {
        let mut script = self.clone();
        script.0[place] = search;
        script
    }

    /// The edit is made to every search from the same start, so that they stay one game.
    fn edited(&self, root: &Root, edit: &Edit) -> Option<Self> {
        edit(root)?;
        let mut script = self.clone();
        for search in script.0.iter_mut().filter(|search| search.root.start == root.start) {
            let Some(root) = edit(&search.root) else { continue };
            // The side to move keeps its time. With the other's, it might think for minutes.
            if let Limit::Clock(clock) = &mut search.limit
                && root.board().mover() != search.root.board().mover()
            {
                clock.left.reverse();
            }
            search.root = root;
        }
        Some(script)
    }
}

/// A number, its half, and so on down to 1.
fn halvings(number: usize) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(number), |&number| (number > 1).then(|| number.div_ceil(2)))
        .filter(|&it| it > 0)
}

/// The usual start counts as none, since it is the easiest to read.
fn pieces(root: &Root) -> u64 {
    if root.is_from_the_usual_start() { 0 } else { root.start.pieces() as u64 }
}

/// What a FEN has besides its pieces.
fn details(root: &Root) -> u64 {
    let board = BoardBuilder::from_board(&root.start.0);
    let details = [
        board.castle_rights != [CastleRights::EMPTY; 2],
        board.en_passant.is_some(),
        board.halfmove_clock > 0,
        board.fullmove_number > 1,
    ];
    details.into_iter().map(u64::from).sum()
}

/// Limits that repeat exactly come first, and then the smaller.
fn rank(limit: Limit) -> u64 {
    let (kind, amount) = match limit {
        Limit::Depth(depth) => (0, depth),
        Limit::Nodes(nodes) => (1, nodes),
        Limit::Infinite => (2, 0),
        Limit::MoveTime(time) => (3, time),
        Limit::Clock(clock) => {
            let is_plain = limit == Limit::clock(clock.left[0]);
            (4 + u64::from(!is_plain), clock.left[0].min(clock.left[1]))
        }
    };
    (kind << 32) + amount
}

fn simpler(search: &Search) -> Vec<Search> {
    let mut limits =
        vec![Limit::Depth(1), Limit::Depth(2), Limit::Depth(THOROUGH_DEPTH), Limit::Nodes(1)];
    match search.limit {
        Limit::Depth(depth) => limits.extend((THOROUGH_DEPTH + 1..depth).map(Limit::Depth)),
        Limit::Nodes(nodes) => limits.push(Limit::Nodes(nodes.div_ceil(2))),
        Limit::MoveTime(_) => limits.push(Limit::MoveTime(1)),
        Limit::Clock(clock) => {
            limits.extend([1, clock.left[0].min(clock.left[1])].map(Limit::clock))
        }
        Limit::Infinite => {}
    }
    let stopped = |stop_after| Search { stop_after, ..search.clone() };
    let mut searches = vec![stopped(search.limit.least_stop())];
    searches.extend(limits.into_iter().map(|limit| Search { limit, ..stopped(None) }));
    searches.extend(
        [Prelude::Nothing, Prelude::Ready].map(|prelude| Search { prelude, ..search.clone() }),
    );
    searches
}

/// The boldest first.
fn edits(root: &Root) -> impl Iterator<Item = Edit> + use<> {
    let mut edits: Vec<Edit> = vec![Box::new(|_| Some(Root::default()))];
    for moves in halvings(root.moves.len()) {
        edits.push(Box::new(move |root| root.skipping(moves)));
        edits.push(Box::new(move |root| Some(root.earlier(moves))));
    }
    for place in (2..=root.moves.len()).filter(|_| root.moves.len() <= FEW_MOVES) {
        edits.push(Box::new(move |root| {
            let moves = [root.moves.get(..place - 2)?, root.moves.get(place..)?].concat();
            Root::new(root.start.clone(), moves)
        }));
    }
    let removable = Vec::from_iter(root.start.0.occupied() - root.start.0.pieces(Piece::King));
    for run in halvings(removable.len()) {
        for squares in removable.chunks(run).map(<[Square]>::to_vec) {
            edits.push(Box::new(move |root| root.edited(|board| remove(board, &squares))));
        }
    }
    let plainer: [fn(&mut BoardBuilder); 4] = [
        |board| (board.halfmove_clock, board.fullmove_number) = (0, 1),
        |board| board.halfmove_clock = 0,
        |board| board.castle_rights = [CastleRights::EMPTY; 2],
        |board| board.en_passant = None,
    ];
    edits.extend(plainer.map(|edit| Box::new(move |root: &Root| root.edited(edit)) as Edit));
    edits.into_iter()
}

/// Takes pieces off, with the rights that rest on them.
fn remove(board: &mut BoardBuilder, squares: &[Square]) {
    for &square in squares {
        let Some((piece, side)) = board.square_mut(square).take() else { continue };
        let (rights, file) = (board.castle_rights_mut(side), square.file());
        for rook in [&mut rights.short, &mut rights.long] {
            rook.take_if(|rook| piece == Piece::Rook && *rook == file);
        }
        board.en_passant.take_if(|passed| piece == Piece::Pawn && passed.file() == file);
    }
}
