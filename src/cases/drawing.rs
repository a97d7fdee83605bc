//! Cases and moves for people.

use super::{Case, MoveOf};
use crate::core::{Frame, Game, Picture, Step};

pub trait Drawing: Case {
    /// The case one move on. The judge's format may have no way to write it.
    fn after(&self, mv: &MoveOf<Self>) -> Self;

    /// A legal move in words.
    fn describe(&self, mv: &MoveOf<Self>) -> String {
        format!("{} plays {mv:?}", self.position().side_to_move())
    }

    /// The case for a terminal.
    fn draw(&self) -> String;

    /// The case for a page, with the move about to be played. Without one, a page shows the text.
    fn picture(&self, _next: Option<&MoveOf<Self>>) -> Option<Picture> {
        None
    }

    /// A line in words. It ends early at a move that the plain rules do not know.
    fn steps(&self, line: &[MoveOf<Self>]) -> Vec<Step> {
        let step = |case: &mut Self, mv: &MoveOf<Self>| {
            let choice = case.position().moves().iter().position(|legal| legal == mv)?;
            let text = case.describe(mv);
            *case = case.after(mv);
            Some(Step { choice, text })
        };
        line.iter().scan(self.clone(), step).collect()
    }

    /// The case before each step of a line, and after the last.
    fn frames(&self, line: &[Step]) -> Vec<Frame> {
        let (mut steps, mut frames, mut next) = (line.iter(), Vec::new(), Some(self.clone()));
        while let Some(case) = next.filter(|_| frames.len() < Frame::MOST) {
            let mv =
                steps.next().and_then(|step| case.position().moves().into_iter().nth(step.choice));
            frames.push(
                case.picture(mv.as_ref()).map_or_else(|| Frame::Text(case.draw()), Frame::Picture),
            );
            next = mv.map(|mv| case.after(&mv));
        }
        frames
    }
}
