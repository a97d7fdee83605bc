//! A picture as SVG.

use maud::{Markup, html};

use crate::core::{Paint, Picture, Shape};

/// Pixels for one unit of a picture.
const UNIT: f32 = 76.0;

fn class(paint: Paint) -> &'static str {
    match paint {
        Paint::Ground => "ground",
        Paint::Rock => "rock",
        Paint::Water => "water",
        Paint::Faint => "faint",
        Paint::Ink => "ink",
        Paint::First => "first",
        Paint::Second => "second",
        Paint::Move => "move",
        Paint::Attack => "attack",
    }
}

pub fn board_svg(picture: &Picture) -> Markup {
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
