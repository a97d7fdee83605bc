//! Says in a few sentences what a table shows.

use super::{Basis, Difference, Gain, Measured, Ratio, Row, Section, over_minimax, times};

impl Measured {
    /// What mattered, and what did not. It is empty if there is nothing to compare.
    pub fn headline(&self) -> String {
        let searches = Vec::from_iter(
            self.ladder()
                .skip(usize::from(!self.is_of_engines()))
                .filter(|row| row.section == Section::Ladder),
        );
        // Pruning itself would nearly always matter most, so the step from minimax is left out.
        let later = || searches.iter().copied().skip(1);
        let steps = Vec::from_iter(later().filter_map(|row| Some((row, row.gain.as_ref()?))));
        let those =
            |wanted| steps.iter().filter(move |(_, gain)| gain.nodes.difference() == wanted);

        let mut sentences = Vec::from_iter(later().filter_map(|row| {
            let (above, least) = self.least_gain(row).filter(|&(_, least)| least > 1.0)?;
            let (name, against) = (quoted(&row.name), quoted(&above.name));
            Some(format!("{name} gains more than {} in nodes over {against}.", times(least)))
        }));
        let largest =
            those(Difference::Gain).max_by(|a, b| a.1.nodes.value.total_cmp(&b.1.nodes.value));
        // A step from a row that hit its budget may be the largest of all.
        let is_ranked = steps.len() > 1 && searches.iter().all(|row| row.basis != Basis::Bound);
        sentences.extend(largest.map(|&(row, gain)| best_step(row, gain, is_ranked)));
        for (difference, one, many) in [
            (
                Difference::Loss,
                "takes more nodes than the row above",
                "take more nodes than the rows above",
            ),
            (Difference::Noise, "is within the noise", "are within the noise"),
            (Difference::None, "changes no count", "change no count"),
        ] {
            let names = Vec::from_iter(those(difference).map(|(row, _)| quoted(&row.name)));
            sentences.extend(match &names[..] {
                [] => None,
                [only] => Some(format!("{only} {one}.")),
                [some @ .., last] => Some(format!("{} and {last} {many}.", some.join(", "))),
            });
        }
        // Two builds of an engine often search alike, at different speeds.
        let alike = steps.iter().filter(|(_, gain)| gain.nodes.difference() != Difference::Gain);
        sentences.extend(
            alike.filter(|_| self.is_of_engines()).filter_map(|(row, gain)| speed(row, gain)),
        );
        if let Some(&last) = searches.last()
            && let Some(gain) = over_minimax(self, last)
        {
            let whole = if last.name.starts_with("+ ") {
                "the search".to_owned()
            } else {
                quoted(&last.name)
            };
            sentences.push(format!("In all, {whole} gains {gain} over naive minimax."));
        }
        sentences.extend(self.perfect().and_then(headroom));
        sentences.join(" ")
    }
}

fn best_step(row: &Row, Gain { against, nodes, time }: &Gain, is_ranked: bool) -> String {
    let time = time.map_or(String::new(), |time: Ratio| match time.difference() {
        Difference::Gain => format!(", and {} in time", times(time.value)),
        Difference::Loss => format!(", but takes {} the time", times(time.inverse().value)),
        Difference::Noise | Difference::None => ", but no time beyond the noise".to_owned(),
    });
    let rank = if is_ranked { " matters most: it" } else { "" };
    let (name, against) = (quoted(&row.name), quoted(against));
    format!("{name}{rank} gains {} in nodes over {against}{time}.", times(nodes.value))
}

fn speed(row: &Row, Gain { against, time, .. }: &Gain) -> Option<String> {
    let (name, against, time) = (quoted(&row.name), quoted(against), (*time)?);
    match time.difference() {
        Difference::Gain => {
            Some(format!("{name} gains {} in time over {against}.", times(time.value)))
        }
        Difference::Loss => {
            Some(format!("{name} takes {} the time of {against}.", times(time.inverse().value)))
        }
        Difference::Noise | Difference::None => None,
    }
}

fn headroom(perfect: &Row) -> Option<String> {
    let nodes = perfect.gain.as_ref()?.nodes;
    // The true minimum may be lower than its estimate.
    let is_exact = perfect.basis == Basis::Counted;
    Some(match nodes.difference() {
        Difference::Gain if is_exact => {
            format!("Perfect ordering would gain {} more.", times(nodes.value))
        }
        Difference::Gain => {
            format!("Perfect ordering would gain at least {} more.", times(nodes.value))
        }
        _ if !is_exact => return None,
        Difference::Loss => "That is more than perfect ordering alone would gain.".to_owned(),
        Difference::None => "That is as good as perfect ordering.".to_owned(),
        Difference::Noise => "The gap to perfect ordering is within the noise.".to_owned(),
    })
}

fn quoted(name: &str) -> String {
    format!("\"{name}\"")
}
