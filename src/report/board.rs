//! A finding's position as SVG, one frame for each move of its best line.

use maud::{Markup, html};

use super::FindingRecord;
use crate::faults::Fault;
use crate::game::{Game, Side};
use crate::problem::{CaseFile, Paint, Picture, Problem, Shape};
use crate::registry::{ForGame, GameId};

/// A longer line is shown only this far.
const MOST_FRAMES: usize = 40;
/// Pixels for one unit of a picture.
const UNIT: f32 = 76.0;

/// The frames of a finding, or none if its game or its input cannot be read.
pub fn frames(game: &str, finding: &FindingRecord) -> Vec<Picture> {
    GameId::named(game).map(|game| game.run(Frames(finding))).unwrap_or_default()
}

struct Frames<'a>(&'a FindingRecord);

impl ForGame for Frames<'_> {
    type Output = Vec<Picture>;

    fn run<P: Problem>(self, _: fn() -> Vec<Fault<P>>) -> Vec<Picture> {
        let file = CaseFile::<P>::read(self.0.input.as_bytes(), &mut Vec::new());
        let mut next = file.ok().and_then(|mut file| file.cases.pop());
        let (mut steps, mut frames) = (self.0.best_line.iter().take(MOST_FRAMES), Vec::new());
        while let Some(case) = next {
            let mv =
                steps.next().and_then(|step| case.position().moves().into_iter().nth(step.choice));
            frames.push(case.picture(mv.as_ref()));
            next = mv.map(|mv| case.after(&mv));
        }
        frames
    }
}

fn class(paint: Paint) -> &'static str {
    match paint {
        Paint::Ground => "ground",
        Paint::Rock => "rock",
        Paint::Water => "water",
        Paint::Faint => "faint",
        Paint::Ink => "ink",
        Paint::Player(Side::First) => "first",
        Paint::Player(Side::Second) => "second",
        Paint::Move => "move",
        Paint::Attack => "attack",
    }
}

pub fn svg(picture: &Picture) -> Markup {
    let px = |length: f32| format!("{:.0}", length * UNIT);
    let (width, height) = (px(picture.size.0), px(picture.size.1));
    html! {
        svg.board viewBox={ "0 0 " (width) " " (height) } width=(width) role="img" aria-label=(picture.caption) {
            @for shape in &picture.shapes {
                @match *shape {
                    Shape::Polygon(ref points, paint) => {
                        polygon.(class(paint)) points={ @for &(x, y) in points { (px(x)) "," (px(y)) " " } } {}
                    }
                    Shape::Line((x1, y1), (x2, y2), paint) => {
                        line.(class(paint)) x1=(px(x1)) y1=(px(y1)) x2=(px(x2)) y2=(px(y2)) {}
                    }
                    Shape::Disc((x, y), radius, paint) => {
                        circle.(class(paint)) cx=(px(x)) cy=(px(y)) r=(px(radius)) {}
                    }
                    Shape::Label((x, y), size, ref label, paint) => {
                        text.(class(paint)) x=(px(x)) y=(px(y)) font-size=(px(size)) { (label) }
                    }
                }
            }
        }
    }
}
