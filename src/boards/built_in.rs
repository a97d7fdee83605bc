//! A built-in game, as the references see it.

use std::sync::Arc;

use super::{AnyBoard, BoardMove, InARow, Lines, Othello, letter};
use crate::core::{Model, Number, Options, Side, Size};
use crate::draw::{Playable, Reading, Scoring};
use crate::reference::{Aim, Halt, Mover, Node, Rules, Winnable};

/// The most stones that a line may need.
const LONGEST_LINE: u8 = 10;

#[derive(Clone)]
pub struct BuiltIn {
    pub model: Model,
    pub start: AnyBoard,
    pub size: Size,
    /// What a sentence calls it, such as "Connect Four on 5×4".
    pub name: String,
}

impl BuiltIn {
    /// The game on the board that the options give, or why there is no such game.
    pub fn new(model: Model, options: &Options) -> Result<Self, String> {
        let (name, (rows, columns), line) = match model {
            Model::TicTacToe => ("tic-tac-toe", (3, 3), Some(3)),
            Model::ConnectFour => ("Connect Four", (6, 7), Some(4)),
            Model::Gomoku => ("Gomoku", (15, 15), Some(5)),
            Model::Othello => ("Othello", (8, 8), None),
            Model::Chess => ("chess", (8, 8), None),
            Model::Other => return Err("the game is not a built-in one".into()),
        };
        let (usual, dialect) = (Size { rows, columns }, options.run.dialect);
        let size @ Size { rows, columns } = options.size.unwrap_or(usual);
        let is_even = |side: u8| side.is_multiple_of(2) && (4..=Othello::WIDEST).contains(&side);
        let start: AnyBoard = match (model, options.in_a_row.or(line)) {
            (_, Some(_)) if line.is_none() => {
                return Err(format!("{name} has no {}", dialect.option("in_a_row")));
            }
            (_, Some(length)) if (2..=rows.max(columns).min(LONGEST_LINE)).contains(&length) => {
                Arc::new(InARow::new(Lines::new(size, length, model == Model::ConnectFour)))
            }
            (_, Some(length)) => {
                let option = dialect.option("in_a_row");
                return Err(format!(
                    "{length} in a row cannot be played on {size}. Give {option} from 2 to {LONGEST_LINE}, and no longer than the board"
                ));
            }
            (Model::Othello, _) if is_even(rows) && is_even(columns) => {
                Arc::new(Othello::new(size))
            }
            (Model::Othello, _) => {
                return Err(format!(
                    "Othello needs 4, 6, 8 or 10 rows and columns, and not {size}"
                ));
            }
            _ if size != usual => {
                return Err(format!("chess is played on {usual}, and not {size}"));
            }
            #[cfg(feature = "chess")]
            _ => Arc::new(super::Chess::default()),
            #[cfg(not(feature = "chess"))]
            _ => return Err("chess needs the crate's feature `chess`".into()),
        };
        let mut name = name.to_owned();
        name.extend((size != usual).then(|| format!(" on {size}")));
        let length = options.in_a_row.filter(|&length| Some(length) != line);
        name.extend(length.map(|length| format!(" with {length} in a row")));
        Ok(Self { model, start, size, name })
    }

    pub fn player(&self, side: Side) -> String {
        match self.model {
            Model::Chess => ["White", "Black"][side as usize].to_owned(),
            _ => letter(side).to_string(),
        }
    }
}

impl Rules for BuiltIn {
    type Position = AnyBoard;
    type Move = BoardMove;

    fn turn(&self, board: &AnyBoard) -> Result<(Mover, Vec<BoardMove>), Halt> {
        let moves = board.moves();
        Ok((if moves.is_empty() { Mover::Nobody } else { Mover::Player(board.mover()) }, moves))
    }

    fn is_over(&self, board: &AnyBoard) -> bool {
        board.is_over()
    }

    fn play(&self, node: &Node<AnyBoard>, mv: &BoardMove) -> Result<Node<AnyBoard>, Halt> {
        Ok(Node { position: node.position.play(*mv), at: node.at.next(false) })
    }

    fn score(&self, node: &Node<AnyBoard>) -> Result<Number, Halt> {
        Ok(node.position.winner().map_or(0, Side::sign).into())
    }
}

impl Winnable for BuiltIn {
    const KNOWS_THREATS: bool = true;

    fn winner(&self, board: &AnyBoard) -> Result<Option<Side>, Halt> {
        Ok(board.winner())
    }

    fn identity(&self, board: &AnyBoard) -> Option<u64> {
        Some(board.identity())
    }

    fn worth_trying(&self, board: &AnyBoard, aim: Aim) -> Result<(Mover, Vec<BoardMove>), Halt> {
        Ok(match board.is_over() {
            true => (Mover::Nobody, Vec::new()),
            false => (Mover::Player(board.mover()), board.worth_trying(aim)),
        })
    }
}

impl Playable for BuiltIn {
    fn listed_starts(&self) -> u64 {
        1
    }

    fn has_generator(&self) -> bool {
        false
    }

    fn start(&self, number: u64) -> Result<AnyBoard, String> {
        let start = (number == 0).then(|| Arc::clone(&self.start));
        start.ok_or_else(|| format!("{} has no start {number}", self.name))
    }

    fn has_chance(&self) -> bool {
        false
    }

    fn is_scored_plainly(&self) -> bool {
        true
    }

    fn scoring(&self) -> Scoring {
        Scoring::ForMax
    }

    fn read_as(&self, _: &Reading) -> Self {
        self.clone()
    }

    fn show(&self, board: &AnyBoard) -> String {
        board.grid().to_string()
    }

    fn may_have_ended(&self, board: &AnyBoard) -> bool {
        board.may_be_drawn()
    }
}
